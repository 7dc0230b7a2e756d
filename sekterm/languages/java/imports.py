"""Java's import rules: a specifier is a package, and a build file says what is published."""

import re
from collections.abc import Sequence
from pathlib import PurePosixPath

from sekterm.languages import imports

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_PUBLISHES = re.compile(
    r"<distributionManagement>|nexus-staging|central-publishing|maven-gpg-plugin|oss-parent"
    r"|<scm>\s*<(?:url|connection)>[^<]|maven-publish|maven\.publish|uploadArchives|mvn-push|\bjava-library\b"
)
_APPLICATION = re.compile(
    r"<packaging>\s*(?:war|ear)\s*<|spring-boot-maven-plugin|quarkus-maven-plugin"
    r"|(?:\bid|plugin:)[ (]*['\"]"
    r"(?:war|application|org\.springframework\.boot|com\.android\.application)['\"]"
)
_NOT_INTERFACE = frozenset({"internal", "impl", "example", "examples", "sample", "samples", "demo"})


class Imports(imports.Imports):
    implicit = ("java.lang",)
    overloads = True

    def __init__(self, layout: imports.Layout) -> None:
        super().__init__(layout)
        self._builds: dict[PurePosixPath, str] = {}
        self._libraries: dict[PurePosixPath, bool] = {}

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        return (specifier,) if specifier in self.layout.namespaces else ()

    def published(self, path: str) -> bool:
        folder = PurePosixPath(path).parent
        if folder not in self._libraries:
            self._libraries[folder] = self._is_library(folder)
        return self._libraries[folder]

    def _is_library(self, folder: PurePosixPath) -> bool:
        """Its own build makes no application, and that build or a parent's publishes."""
        if not _NOT_INTERFACE.isdisjoint(folder.parts):
            return False
        builds = [text for each in (folder, *folder.parents) if (text := self._build(each))]
        return any(map(_PUBLISHES.search, builds)) and not _APPLICATION.search(builds[0])

    def _build(self, folder: PurePosixPath) -> str:
        if folder not in self._builds:
            paths = ((folder / name).as_posix() for name in _BUILD_FILES)
            present = (path for path in paths if path in self.layout.paths)
            self._builds[folder] = "".join(map(self.layout.read, present))
        return self._builds[folder]
