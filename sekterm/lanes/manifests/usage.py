"""Whether the tree's code imports a package."""

import re
from collections.abc import Iterable

from sekterm.core.dependencies import Ecosystem, Package

_PYTHON_MODULES = {
    "beautifulsoup4": "bs4",
    "djangorestframework": "rest_framework",
    "djangorestframework-simplejwt": "rest_framework_simplejwt",
    "dnspython": "dns",
    "gitpython": "git",
    "grpcio": "grpc",
    "mysql-connector-python": "mysql",
    "mysqlclient": "mysqldb",
    "opencv-python": "cv2",
    "opencv-python-headless": "cv2",
    "pillow": "pil",
    "protobuf": "google.protobuf",
    "pycryptodome": "crypto",
    "pycryptodomex": "cryptodome",
    "scikit-learn": "sklearn",
    "websocket-client": "websocket",
}
_PYTHON_AFFIXES = re.compile(r"^(?:python-|py-?|django-)|-(?:python|py|binary)$")
_JAVA_PACKAGES = {
    "com.google.code.gson": "com.google.gson",
    "com.google.guava": "com.google.common",
    "com.h2database": "org.h2",
    "log4j": "org.apache.log4j",
    "mysql": "com.mysql",
}


class ImportedNames:
    """Every import of the tree, under each of its leading parts."""

    def __init__(self, specifiers: Iterable[str]) -> None:
        self._paths: set[str] = set()
        self._dotted: set[str] = set()
        self._whole = frozenset(specifiers)
        for specifier in self._whole:
            self._paths.update(_prefixes(specifier, "/"))
            self._dotted.update(_prefixes(_dotted(specifier), "."))

    def has(self, package: Package) -> bool | None:
        """None where the engine reads no imports for that language, or saw none at all."""
        if not self._whole:
            return None
        if package.ecosystem in (Ecosystem.NPM, Ecosystem.GO):
            return not self._paths.isdisjoint(package.modules or (package.name,))
        modules = _modules(package)
        return not self._dotted.isdisjoint(map(_dotted, modules)) if modules else None

    def among(self, paths: Iterable[str]) -> list[str]:
        return sorted(self._whole.intersection(paths))


def _modules(package: Package) -> tuple[str, ...]:
    if package.ecosystem is Ecosystem.PYPI:
        key = Ecosystem.PYPI.key(package.name)
        names = (key, _PYTHON_AFFIXES.sub("", key), _PYTHON_MODULES.get(key, key))
        return tuple(name.replace("-", joint) for name in names for joint in "_.")
    if package.ecosystem is Ecosystem.MAVEN:
        group, _, artifact = package.name.partition(":")
        part = artifact.rpartition("-")[2]
        if artifact.startswith("commons-"):
            return (f"org.apache.commons.{part}",)
        # Jackson's databind is in the group `jackson.core` and the package `jackson.databind`.
        sibling = f"{group.rpartition('.')[0]}.{part}"
        return _JAVA_PACKAGES.get(group, group), sibling
    return package.modules


def _dotted(name: str) -> str:
    return name.replace("\\", ".").strip(".").lower()


def _prefixes(name: str, separator: str) -> Iterable[str]:
    parts = name.split(separator, 12)
    return (separator.join(parts[:count]) for count in range(1, len(parts) + 1))
