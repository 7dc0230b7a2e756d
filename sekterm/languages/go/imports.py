"""Go's import rules: `go.mod` files map import paths to folders."""

import posixpath
import re
from collections.abc import Sequence
from functools import cached_property

from sekterm.languages import imports

OWN_PACKAGE = "."
_MODULE = re.compile(r'^\s*module\s+"?([^\s"]+)', re.MULTILINE)
_MAIN = r"(?m)^package\s+main\b"
_IGNORED = r"(?m)^//\s*(?:go:|\+)build\s+(?:ignore|tools|mage)\b"
_VERSION = re.compile(r"[/.]v\d+(?=/|$)")
_NOT_INTERFACE = frozenset({"internal", "cmd", "example", "examples", "_examples", "tools", "hack"})
_STANDARD_TREES = frozenset(
    {"archive", "compress", "container", "crypto", "database", "debug", "encoding", "go", "hash"}
    | {"html", "image", "io", "log", "math", "mime", "net", "os", "path", "regexp", "runtime"}
    | {"sync", "testing", "text", "time", "unicode"}
)


def without_version(specifier: str) -> str:
    return _VERSION.sub("", specifier)


def _holds(folder: str, path: str) -> bool:
    return not folder or path.startswith(f"{folder}/")


class Imports(imports.Imports):
    @cached_property
    def _modules(self) -> list[tuple[str, str]]:
        """Each module's folder and import path, the deepest folder first."""
        manifests = [path for path in self.layout.paths if posixpath.basename(path) == "go.mod"]
        return [
            (posixpath.dirname(path), match[1])
            for path in sorted(manifests, key=lambda path: (-len(path), path))
            if (match := _MODULE.search(self.layout.read(path)))
        ]

    @cached_property
    def _programs(self) -> frozenset[str]:
        """The folders that hold a `main` package."""
        sources = [path for path in self.layout.paths if path.endswith(".go")]
        first = {posixpath.dirname(path): path for path in sorted(sources, reverse=True)}
        finds = self.layout.finds
        return frozenset(f for f, p in first.items() if finds(p, _MAIN) and not finds(p, _IGNORED))

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        if specifier.startswith("."):
            return self._first([posixpath.join(posixpath.dirname(importer), specifier)])
        modules = sorted(self._modules, key=lambda module: not _holds(module[0], importer))
        folders = [
            posixpath.join(folder, specifier[len(name) + 1 :])
            for folder, name in modules
            if f"{specifier}/".startswith(f"{name}/")
        ]
        if modules and _holds(modules[0][0], importer):
            return self._first(folders)
        # With no `go.mod` above the importer, the tree is a part of some module or of a GOPATH.
        parts = specifier.split("/")
        if parts[0] in _STANDARD_TREES:
            return ()
        skipped = 3 if "." in parts[0] else 1
        return self._first(folders + ["/".join(parts[i:]) for i in range(skipped, len(parts))])

    def _first(self, folders: list[str]) -> Sequence[str]:
        found = (posixpath.normpath(folder) for folder in folders)
        return [folder for folder in found if folder in self.layout.namespaces][:1]

    def library_name(self, specifier: str) -> str:
        return without_version(specifier)

    def published(self, path: str) -> bool:
        """A module whose root is a program is an application, whatever it exports."""
        folder = posixpath.dirname(path)
        for root, name in self._modules:
            if _holds(root, path):
                importable = "." in name.partition("/")[0]
                hidden = not _NOT_INTERFACE.isdisjoint(folder.split("/"))
                return importable and not hidden and self._programs.isdisjoint((root, folder))
        return False
