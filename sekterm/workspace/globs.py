"""Globs in gitignore's syntax."""

from collections.abc import Callable
from functools import lru_cache

from sekterm.core.errors import InputError
from sekterm.core.files import Scope


@lru_cache(maxsize=1024)
def glob_matcher(globs: tuple[str, ...]) -> Callable[[str], bool]:
    """A test of whether a path matches. A glob that names a folder matches all below it."""
    if not globs:
        return lambda path: False
    from pathspec import PathSpec

    try:
        # A shell's completion writes `./src`, which git would never match.
        lines = [glob[1:] if glob.startswith("./") else glob for glob in globs]
        spec = PathSpec.from_lines(
            "gitignore", ["*" if line in (".", "/") else line for line in lines]
        )
    except ValueError as error:
        raise InputError(
            f"Cannot use the glob: {error}. Globs follow gitignore's syntax."
        ) from None
    return spec.match_file


def outside_scope(scope: Scope, path: str) -> str:
    """Why the scope leaves a path out; empty if it does not."""
    if scope.exclude and glob_matcher(scope.exclude)(path):
        return "out of scope: excluded"
    if scope.include and not glob_matcher(scope.include)(path):
        return "out of scope: not included"
    return ""
