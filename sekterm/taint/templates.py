"""The templates that a render call can mean, and what they write without escaping."""

from collections.abc import Callable, Sequence
from functools import cached_property

from sekterm.core.files import TreeFile
from sekterm.graph.texts import Texts
from sekterm.matchers.templates import TemplateOutput, unescaped_outputs

_LANGUAGES = ("html", "template", "php")
_MOST_NAMESAKES = 4


type Outputs = Callable[[str, str], Sequence[TemplateOutput]]
"""From the path of the code and the name that it gives, to that template's unescaped outputs."""


class Templates:
    def __init__(self, files: Sequence[TreeFile], texts: Texts, raw: Sequence[str] = ()) -> None:
        """`raw` names the files that turn automatic escaping off, each for its own application."""
        self._files = [file for file in files if file.language in _LANGUAGES and not file.skipped]
        self._texts = texts
        self._raw = {file for path in raw for file in _nearest(self._files, path)}
        self._outputs: dict[TreeFile, list[TemplateOutput]] = {}

    @cached_property
    def _by_name(self) -> dict[str, list[TreeFile]]:
        """Code names a template by the end of its path, with or without its suffixes."""
        found: dict[str, list[TreeFile]] = {}
        for file in self._files:
            *folders, name = file.path.split("/")
            for start in range(len(folders) + 1):
                for last in dict.fromkeys((name, name.partition(".")[0])):
                    found.setdefault("/".join((*folders[start:], last)), []).append(file)
        return found

    def outputs(self, path: str, name: str) -> list[TemplateOutput]:
        plain = name.lstrip("./")
        namesakes = self._by_name.get(plain) or self._by_name.get(plain.replace(".", "/"), [])
        files = _nearest(namesakes, path)[:_MOST_NAMESAKES]
        for file in files:
            if file not in self._outputs:
                text = self._texts.read(file.path)
                self._outputs[file] = unescaped_outputs(
                    file, text, file not in self._raw, self._texts.mask
                )
        return [output for file in files for output in self._outputs[file]]


def _nearest(files: Sequence[TreeFile], path: str) -> list[TreeFile]:
    """Those in the innermost folder around a path that holds any."""
    while path:
        path = path.rpartition("/")[0]
        if found := [file for file in files if file.path.startswith(f"{path}/")]:
            return found
    return list(files)
