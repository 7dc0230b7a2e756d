"""`package.json` and `tsconfig.json`, as far as they say where modules are."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

import msgspec
from msgspec import Struct

_STRING = r'("(?:[^"\\\n]|\\.)*+"?)'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?(?:\*/|\Z)", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*+[}\]])")


class Package(Struct, frozen=True):
    name: str = ""
    private: Any = False
    main: Any = None
    module: Any = None
    source: Any = None
    browser: Any = None
    exports: Any = None
    imports: dict[str, Any] = {}

    def entries(self) -> list[str]:
        """The files that importing the package by its name may give."""
        subpaths = self.subpaths()
        main = targets(subpaths["."]) if "." in subpaths else ()
        fields = (self.source, self.main, self.module, self.browser)
        return [*main, *(path for path in fields if isinstance(path, str))]

    def subpaths(self) -> dict[str, Any]:
        exports = self.exports
        if isinstance(exports, dict) and any(key.startswith(".") for key in exports):
            return exports
        return {".": exports} if exports else {}


class CompilerOptions(Struct, frozen=True, rename="camel"):
    base_url: str | None = None
    paths: dict[str, list[str]] | None = None


class Reference(Struct, frozen=True):
    path: str = ""


class Config(Struct, frozen=True, rename="camel"):
    extends: str | list[str] = []
    references: list[Reference] = []
    compiler_options: CompilerOptions = CompilerOptions()


def read_manifest[Manifest: Struct](text: str, kind: type[Manifest]) -> Manifest | None:
    """The compiler allows comments and a last comma. None if the manifest is broken."""
    plain = _LAST_COMMA.sub(r"\1", _COMMENT.sub(r"\1", text))
    try:
        return msgspec.json.decode(plain, type=kind)
    except msgspec.DecodeError, RecursionError:
        return None


def targets(entry: Any) -> Iterator[str]:
    """The paths under an entry of `exports`, `imports` or `paths`, whatever their conditions."""
    pending = [entry]
    for item in pending:
        if isinstance(item, str):
            yield item
        elif isinstance(item, list | dict):
            pending += item.values() if isinstance(item, dict) else item


def mapped(patterns: Mapping[str, Any], specifier: str) -> list[str]:
    """Where a table with `*` patterns sends a specifier. The longest prefix wins."""
    if specifier in patterns:
        return list(targets(patterns[specifier]))
    for pattern in sorted(patterns, key=lambda pattern: -pattern.find("*")):
        prefix, star, suffix = pattern.partition("*")
        if star and specifier.startswith(prefix) and specifier.endswith(suffix):
            middle = specifier.removeprefix(prefix).removesuffix(suffix)
            return [target.replace("*", middle) for target in targets(patterns[pattern])]
    return []
