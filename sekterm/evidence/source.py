"""The tree's text as a model may see it."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache

from sekterm.core.errors import InputError
from sekterm.core.text import split_lines
from sekterm.evidence import outline
from sekterm.matchers.secrets import mask_secrets

_FILES_KEPT = 128


class Source:
    """Whole files are masked before any line is cut from them: a secret may span several."""

    def __init__(
        self, read: Callable[[str], str], mask: Callable[[str], str] = mask_secrets
    ) -> None:
        self.mask = mask
        self.read = read
        self.lines = lru_cache(_FILES_KEPT)(self._lines)
        self._defined = lru_cache(_FILES_KEPT)(lambda path: outline.definitions(self.lines(path)))

    def _lines(self, path: str) -> Sequence[str]:
        """No lines for a path that is outside the tree or cannot be read."""
        try:
            return split_lines(self.mask(self.read(path)))
        except InputError:
            return ()

    def line(self, path: str, number: int) -> str | None:
        lines = self.lines(path)
        return lines[number - 1] if 0 < number <= len(lines) else None

    def definitions(self, path: str, names: Iterable[str]) -> list[int]:
        """The first two lines of a file that define each name."""
        defined = self._defined(path)
        return sorted(number for name in names for number in defined.get(name, ())[:2])
