"""Which files an `include` may mean, and which namespaces are the tree's own."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property
from typing import Any, Final

import msgspec
from msgspec import Struct, field

from sekterm.languages import imports as base

GLOBALS: Final = "\\"
"""Classes, functions and constants carry their full names, so all files share one namespace."""

_SUFFIXES = re.compile(r"\.(?:php\d?|phtml|inc)$")
_UPWARDS = re.compile(r"^(?:\.{0,2}/)+")
_MOST_FILES = 12


class _Autoload(Struct, frozen=True):
    current: dict[str, Any] = field(name="psr-4", default_factory=dict)
    older: dict[str, Any] = field(name="psr-0", default_factory=dict)


class _Composer(Struct, frozen=True):
    autoload: _Autoload = _Autoload()


class Imports(base.Imports):
    """A specifier is a namespace that ends in a backslash, or a path with `*` for what is computed.

    A path that starts with `/` starts at the root of the tree.
    """

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        if specifier.endswith("\\"):
            is_own = any(
                specifier.startswith(own) or own.startswith(specifier) for own in self._own
            )
            return (GLOBALS,) if is_own else ()
        folder = posixpath.dirname(importer)
        if not specifier.startswith("*"):
            exact = posixpath.normpath(posixpath.join("/", folder, specifier)).lstrip("/")
            if found := self._matching(exact, anywhere=False):
                return found
            if specifier.startswith("/"):
                return ()
        # The include path and the entry script's folder are unknown: take the nearest that fits.
        found = self._matching(_UPWARDS.sub("", specifier.lstrip("*")), anywhere=True)
        shared = [len(posixpath.commonpath([importer, path])) for path in found]
        return [path for path, length in zip(found, shared, strict=True) if length == max(shared)]

    def library_name(self, specifier: str) -> str:
        return specifier.rstrip("\\")

    def shared(self, name: str) -> bool:
        return not name.startswith(("$", "%", "&"))

    def _matching(self, pattern: str, anywhere: bool) -> list[str]:
        prefix, star, rest = pattern.partition("*")
        if not star:
            named = self._by_name.get(posixpath.basename(pattern), [])
            found = [p for p in named if p == pattern or (anywhere and p.endswith(f"/{pattern}"))]
        elif "*" in rest or "/" not in prefix:
            return []
        else:
            start = "(?:^|/)" if anywhere else "^"
            shape = re.compile(f"{start}{re.escape(prefix)}[^/]*{re.escape(rest)}$")
            found = [path for path in self._scripts if prefix in path and shape.search(path)]
        return found if len(found) <= _MOST_FILES else []

    @cached_property
    def _scripts(self) -> list[str]:
        return sorted(filter(_SUFFIXES.search, self.layout.paths))

    @cached_property
    def _by_name(self) -> dict[str, list[str]]:
        found: dict[str, list[str]] = {}
        for path in self._scripts:
            found.setdefault(posixpath.basename(path), []).append(path)
        return found

    @cached_property
    def _own(self) -> frozenset[str]:
        prefixes: set[str] = set()
        for path in self.layout.paths:
            if posixpath.basename(path) == "composer.json" and "vendor/" not in path:
                try:
                    declared = msgspec.json.decode(self.layout.read(path), type=_Composer).autoload
                except msgspec.DecodeError, RecursionError:
                    self.broken.add(path)
                    continue
                prefixes |= {*declared.current, *declared.older} - {""}
        return frozenset(prefixes)
