"""Java's import rules: a specifier is a package, and a build file says what is published."""

import posixpath
import re
from collections.abc import Sequence

from sekterm.languages import imports

_BUILD_FILES = ("pom.xml", "build.gradle", "build.gradle.kts")
_PUBLISHES = re.compile(
    r"<distributionManagement>|nexus-staging|central-publishing|maven-gpg-plugin|oss-parent"
    r"|<scm>\s*<(?:url|connection)>[^<]"
    r"|maven-publish|maven\.publish|uploadArchives|mvn-push|\bjava-library\b"
)
_APPLICATION = re.compile(
    r"<packaging>\s*(?:war|ear)\s*<|spring-boot-maven-plugin|quarkus-maven-plugin"
    r"|(?:\bid|plugin:)[ (]*['\"]"
    r"(?:war|application|org\.springframework\.boot|com\.android\.application)['\"]"
)
_RUNS = re.compile(r"spring-boot|[mM]ainClass|<modules>")
_NOT_INTERFACE = re.compile(
    r"(?:^|/)(?:internal|impl)(?:/|$)|\b(?:examples?|samples?|demo)/.*\bsrc\b"
)


class Imports(imports.Imports):
    implicit = ("java.lang",)
    overloads = True

    def __init__(self, layout: imports.Layout) -> None:
        super().__init__(layout)
        self._builds: dict[str, str] = {}
        self._libraries: dict[str, bool] = {}

    def locate(self, importer: str, specifier: str) -> Sequence[str]:
        return (specifier,) if specifier in self.layout.namespaces else ()

    def published(self, path: str) -> bool:
        folder = posixpath.dirname(path)
        if folder not in self._libraries:
            self._libraries[folder] = self._is_library(folder)
        return self._libraries[folder]

    def _is_library(self, folder: str) -> bool:
        """Its own build makes no application, and it stands alone or some build publishes it."""
        builds = [text for each in imports.upwards(folder) if (text := self._build(each))]
        if not builds or _APPLICATION.search(builds[0]) or _NOT_INTERFACE.search(folder):
            return False
        plain_jar = len(builds) == 1 and not _RUNS.search(builds[0])
        return plain_jar or any(map(_PUBLISHES.search, builds))

    def _build(self, folder: str) -> str:
        if folder not in self._builds:
            paths = (posixpath.join(folder, name) for name in _BUILD_FILES)
            present = (path for path in paths if path in self.layout.paths)
            self._builds[folder] = "".join(map(self.layout.read, present))
        return self._builds[folder]
