"""Access paths: which part of a value is tainted. The empty path is all of it."""

from collections.abc import Sequence

from sekterm.ir.instructions import ANY, ITEM, KEYS, RESULTS, WHOLE

type Path = tuple[str, ...]

DEEPEST = 6


def is_element(key: str) -> bool:
    return key == ANY or key.isdigit()


def load(path: Path, key: str) -> Path | None:
    """The taint of the value under a key; None if that value is clean."""
    if not path:
        return path
    stored = path[0]
    if stored == key:
        matches = True
    elif key in RESULTS and stored not in RESULTS:
        return path if key == RESULTS[0] else None
    elif key == ITEM:
        matches = stored == KEYS or is_element(stored)
    else:
        matches = KEYS not in (stored, key) and ANY in (stored, key)
    return path[1:] if matches else None


def load_any(path: Path, keys: Sequence[str]) -> Path | None:
    for key in keys:
        if (rest := load(path, key)) is not None:
            return rest
    return None


def store(key: str, path: Path) -> Path:
    """The taint of a container that holds the value. Past the bound, the tail is dropped."""
    if key == WHOLE:
        return path
    return (ANY if key == ITEM else key, *path[: DEEPEST - 1])


def shuffled(path: Path) -> Path:
    """The same taint, once the elements' positions are no longer known."""
    return (ANY, *path[1:]) if path and path[0].isdigit() else path
