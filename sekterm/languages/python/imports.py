"""Where Python finds a module. A tree may hold several applications, each with its own root."""

import re
import sys
from collections.abc import Iterator, Sequence
from functools import cached_property

from sekterm.languages import imports as base

_INIT = "__init__.py"
_NOT_FOR_PUBLISHING = re.compile(r"Private :: |package-mode\s*=\s*false|\bpackage\s*=\s*false")
_NOT_INTERFACE = re.compile(
    r"(?:^|/)(?:_(?!_init__)|(?:docs?|examples?|samples?|demos?|scripts?|tools|bin|benchmarks?"
    r"|migrations|management)/|(?:setup|noxfile|tasks|versioneer|fabfile|cli|manage)\.py)"
)


def dirname(path: str) -> str:
    return path.rpartition("/")[0]


def join(folder: str, name: str) -> str:
    return f"{folder}/{name}" if folder else name


class Imports(base.Imports):
    explicit_receiver = True

    def __init__(self, layout: base.Layout) -> None:
        super().__init__(layout)
        self._located: dict[tuple[str, str], Sequence[str]] = {}
        self._publishable: dict[str, bool] = {}

    @cached_property
    def _folders(self) -> set[str]:
        found: set[str] = set()
        for folder in {dirname(path) for path in self.layout.paths if path.endswith(".py")}:
            while folder and folder not in found:
                found.add(folder)
                folder = dirname(folder)
        return found

    @cached_property
    def _names(self) -> set[str]:
        """Every module's and folder's own name. Most imports name none of them."""
        modules = (path[:-3] for path in self.layout.paths if path.endswith(".py"))
        return {path.rpartition("/")[2] for path in (*modules, *self._folders)}

    @cached_property
    def _roots(self) -> dict[str, list[str]]:
        """The folders that hold each top-level package."""
        found: dict[str, list[str]] = {}
        for folder in sorted(self._folders):
            parent, _, name = folder.rpartition("/")
            if self._is_package(folder) and not self._is_package(parent):
                found.setdefault(name, []).append(parent)
        return found

    def _is_package(self, folder: str) -> bool:
        return join(folder, _INIT) in self.layout.paths

    def _module(self, stem: str) -> Sequence[str]:
        for path in (join(stem, _INIT), f"{stem}.py"):
            if path in self.layout.paths:
                return (path,)
        return (f"{stem}/",) if not stem or stem in self._folders else ()

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        if specifier.endswith(".*"):
            folders = [dirname(place) for place in self.locate(importer, specifier[:-2])]
            return sorted(
                p for p in self.layout.paths if p.endswith(".py") and dirname(p) in folders
            )
        key = dirname(importer), specifier
        found = self._located.get(key)
        if found is None:
            found = self._located[key] = next(filter(None, self._search(*key)), ())
        return found

    def _search(self, folder: str, specifier: str) -> Iterator[Sequence[str]]:
        name = specifier.lstrip(".")
        path, top = name.replace(".", "/"), name.partition(".")[0]
        if dots := len(specifier) - len(name):
            for _ in range(dots - 1):
                folder = dirname(folder)
            yield self._module(join(folder, path).rstrip("/"))
            return
        if top in sys.stdlib_module_names or top not in self._names:
            return
        ancestors = list(base.upwards(folder))
        roots = [each for each in ancestors if not self._is_package(each)]
        # Last come a script's neighbours and Python 2's implicit relative imports.
        for root in (*roots, *self._roots.get(top, ()), "src", *ancestors):
            yield self._module(join(root, path))

    def child(self, place: str, name: str) -> Sequence[str]:
        if not place.endswith((_INIT, "/")):
            return ()
        return self._module(join(dirname(place).lstrip("/"), name))

    def published(self, path: str) -> bool:
        for folder in base.upwards(dirname(path)):
            manifests = [join(folder, name) for name in ("setup.py", "pyproject.toml", "setup.cfg")]
            if not self.layout.paths.isdisjoint(manifests):
                inside = path[len(folder) :].lstrip("/")
                return not _NOT_INTERFACE.search(inside) and self._publishes(folder, manifests)
        return False

    def _publishes(self, folder: str, manifests: list[str]) -> bool:
        if folder not in self._publishable:
            text = "\n".join(
                self.layout.read(path) for path in manifests if path in self.layout.paths
            )
            builds = "setup(" in text or "[build-system]" in text or "[metadata]" in text
            site = any(
                path.endswith("manage.py") and dirname(dirname(path)) in (folder, dirname(folder))
                for path in self.layout.paths
                if "test" not in path and "example" not in path
            )
            self._publishable[folder] = builds and not site and not _NOT_FOR_PUBLISHING.search(text)
        return self._publishable[folder]
