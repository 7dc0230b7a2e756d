"""Where a specifier leads: relative paths, `tsconfig` aliases and the tree's own packages."""

import posixpath
import re
from collections.abc import Iterable, Sequence
from functools import cached_property
from typing import Final

from msgspec import Struct

from sekterm.languages import imports as base
from sekterm.languages.javascript.manifests import (
    Config,
    Package,
    mapped,
    read_manifest,
    targets,
)

EXPORTS: Final = "%exports"
GLOBALS: Final = "window"
"""The namespace of scripts that are not modules: a page gives them one set of names."""

_SUFFIXES = (".ts", ".tsx", ".js", ".jsx", ".mjs", ".cjs", ".mts", ".cts", ".vue", ".svelte")
_COMPILED = re.compile(r"(?:\.(?:d|min|esm?|umd|cjs|common|bundle))*\.[cm]?[jt]sx?$")
_BUILD_FOLDER = re.compile(r"^(?:\./)?(?:(?:dist|build|lib|out|output|esm?|cjs|umd|src)/)*")
_CONFIGS = ("tsconfig.json", "jsconfig.json")
# Bundlers and frameworks set these up in code, which is never run here.
_USUAL_ALIASES = {
    "@/*": ["src/*", "*"],
    "~/*": ["src/*", "app/*", "*"],
    "$lib": ["src/lib"],
    "$lib/*": ["src/lib/*"],
}
_MOST_FILES = 12
_LIBRARY_SUFFIX = re.compile(r"(?:/index)?\.[cm]?js$")
_MEMBER_MODULE = re.compile(r"^(fs|path|dns|stream|timers|readline|lodash)/")


class Imports(base.Imports):
    exports = EXPORTS
    prototypes = True

    def __init__(self, layout: base.Layout) -> None:
        super().__init__(layout)
        self._configs: dict[str, list[tuple[str, Config]]] = {}

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        folder = posixpath.dirname(importer)
        if "*" in specifier:
            return self._matching(posixpath.normpath(posixpath.join(folder, specifier)))
        if specifier.startswith("."):
            return self._first(folder, [specifier.partition("?")[0]])
        return (
            self._aliased(folder, specifier)
            or self._in_own_package(folder, specifier)
            or self._in_workspace(specifier)
        )

    def library_name(self, specifier: str) -> str:
        name = _LIBRARY_SUFFIX.sub("", specifier) if "/" in specifier else specifier
        name = name.removeprefix("node:").replace("lodash-es", "lodash")
        return _MEMBER_MODULE.sub(r"\1.", name)

    def shared(self, name: str) -> bool:
        return not name.startswith("%")

    def published(self, path: str) -> bool:
        return path in self._public

    def _manifest[M: Struct](self, path: str, kind: type[M]) -> M:
        declared = read_manifest(self.layout.read(path), kind)
        if declared is None:
            self.broken.add(path)
        return declared or kind()

    @cached_property
    def _packages(self) -> dict[str, Package]:
        return {
            posixpath.dirname(path): self._manifest(path, Package)
            for path in sorted(self.layout.paths)
            if posixpath.basename(path) == "package.json" and "node_modules/" not in path
        }

    @cached_property
    def _workspace(self) -> dict[str, str]:
        return {package.name: folder for folder, package in self._packages.items() if package.name}

    @cached_property
    def _public(self) -> frozenset[str]:
        found: list[str] = []
        for folder, package in self._packages.items():
            if package.name and not package.private:
                found += self._entries(folder)
                for target in targets(package.exports):
                    found += self._sources(folder, [target])
        return frozenset(found)

    def _file(self, path: str) -> str:
        """TypeScript imports its own files by the names that they have once compiled."""
        paths = self.layout.paths
        if path in paths and path.endswith(_SUFFIXES):
            return path
        stems = path, _COMPILED.sub("", path), posixpath.normpath(f"{path}/index")
        return next((s + end for s in stems for end in _SUFFIXES if s + end in paths), "")

    def _matching(self, pattern: str) -> Sequence[str]:
        """The few files that a computed specifier can name, such as one for each platform."""
        prefix, _, suffix = pattern.partition("*")
        shape = re.compile(rf"{re.escape(prefix)}[^/]*{re.escape(suffix)}(?:/index)?(?:\.\w+)?")
        paths = (path for path in self.layout.paths if path.startswith(prefix))
        found = sorted(path for path in paths if path.endswith(_SUFFIXES) and shape.fullmatch(path))
        return found if len(found) <= _MOST_FILES else ()

    def _first(self, folder: str, relatives: Iterable[str]) -> Sequence[str]:
        for relative in relatives:
            path = posixpath.normpath(posixpath.join(folder, relative))
            if found := self._file(path):
                return (found,)
            if (root := "" if path == "." else path) in self._packages:
                return self._entries(root)
        return ()

    def _sources(self, folder: str, built: Iterable[str]) -> list[str]:
        """A manifest names built files. Their sources usually lie under `src`, by the same name."""
        found = []
        for path in built:
            inner = _BUILD_FOLDER.sub("", path)
            options = (f"src/{inner}", path, f"lib/{inner}", inner)
            files = (self._file(posixpath.normpath(posixpath.join(folder, o))) for o in options)
            found.append(next(filter(None, files), ""))
        return [path for path in dict.fromkeys(found) if path]

    def _entries(self, folder: str) -> list[str]:
        package = self._packages[folder]
        return self._sources(folder, package.entries()) or self._sources(folder, ["index"])

    def _in_own_package(self, folder: str, specifier: str) -> Sequence[str]:
        root = next((place for place in base.upwards(folder) if place in self._packages), "")
        declared = self._packages[root].imports if root in self._packages else {}
        return self._first(root, mapped(declared, specifier) + mapped(_USUAL_ALIASES, specifier))

    def _in_workspace(self, specifier: str) -> Sequence[str]:
        parts = specifier.split("/")
        length = 2 if specifier.startswith("@") else 1
        folder, inner = self._workspace.get("/".join(parts[:length])), "/".join(parts[length:])
        if folder is None:
            return ()
        if not inner:
            return self._entries(folder)[:1]
        declared = mapped(self._packages[folder].subpaths(), f"./{inner}")
        return self._sources(folder, [*declared, inner])[:1]

    def _aliased(self, folder: str, specifier: str) -> Sequence[str]:
        configs = self._configs_for(folder)
        roots = [
            posixpath.join(place, config.compiler_options.base_url)
            for place, config in configs
            if config.compiler_options.base_url is not None
        ][:1]
        for place, config in configs:
            relatives = mapped(config.compiler_options.paths or {}, specifier)
            if found := self._first(roots[0] if roots else place, relatives):
                return found
        return self._first(roots[0], [specifier]) if roots else ()

    def _configs_for(self, folder: str) -> list[tuple[str, Config]]:
        """The nearest configuration, then those that it names, each with its folder."""
        if folder not in self._configs:
            nearby = (
                posixpath.join(place, name) for place in base.upwards(folder) for name in _CONFIGS
            )
            pending = [path for path in nearby if path in self.layout.paths][:1]
            if pending and (home := posixpath.dirname(pending[0])) != folder:
                return self._configs.setdefault(folder, self._configs_for(home))
            self._configs[folder] = []
            for path in pending:
                place, config = posixpath.dirname(path), self._manifest(path, Config)
                self._configs[folder].append((place, config))
                for name in [*targets(config.extends), *(item.path for item in config.references)]:
                    other = posixpath.normpath(posixpath.join(place, name))
                    other = other.removesuffix(".json") + ".json"
                    if other in self.layout.paths and other not in pending:
                        pending.append(other)
        return self._configs[folder]
