"""Which files name dependencies. The readers load only when there is something to check."""

import re
from functools import cache
from importlib import import_module
from typing import TYPE_CHECKING

from msgspec import MsgspecError, Struct

from sekterm.core.dependencies import Ecosystem, Package
from sekterm.core.errors import InputError
from sekterm.core.text import one_line

if TYPE_CHECKING:
    from sekterm.lanes.manifests.manifest import Manifest


class Format(Struct, frozen=True):
    names: str
    """A pattern for the end of the path, in lower case."""
    reader: str
    """Empty for a file that is recognised only to say that it was not checked."""
    ecosystem: Ecosystem | None


_FORMATS = (
    Format(
        r"[^/]*(?:requirements|constraints)[^/]*\.(?:txt|in|pip)|requirements/[^/]+\.(?:txt|in)",
        "python:read_requirements",
        Ecosystem.PYPI,
    ),
    Format(r"pyproject\.toml", "python:read_pyproject", Ecosystem.PYPI),
    Format(r"pipfile", "python:read_pipfile", Ecosystem.PYPI),
    Format(r"pipfile\.lock", "python:read_pipfile_lock", Ecosystem.PYPI),
    Format(r"(?:uv|poetry|pdm)\.lock|pylock[^/]*\.toml", "python:read_lock", Ecosystem.PYPI),
    Format(r"setup\.py", "", Ecosystem.PYPI),
    Format(r"package\.json", "javascript:read_package_json", Ecosystem.NPM),
    Format(r"(?:package-lock|npm-shrinkwrap)\.json", "javascript:read_npm_lock", Ecosystem.NPM),
    Format(r"pnpm-lock\.yaml", "javascript:read_pnpm_lock", Ecosystem.NPM),
    Format(r"yarn\.lock", "javascript:read_yarn_lock", Ecosystem.NPM),
    Format(r"bun\.lock", "javascript:read_bun_lock", Ecosystem.NPM),
    Format(r"bun\.lockb", "", Ecosystem.NPM),
    Format(r"pom\.xml", "java:read_pom", Ecosystem.MAVEN),
    Format(r"[^/]+\.gradle(?:\.kts)?", "java:read_gradle_script", Ecosystem.MAVEN),
    Format(r"[^/]+\.versions\.toml", "java:read_gradle_catalogue", Ecosystem.MAVEN),
    Format(r"[^/]*gradle\.lockfile", "java:read_gradle_lock", Ecosystem.MAVEN),
    Format(r"go\.mod", "go:read_go_mod", Ecosystem.GO),
    Format(r"composer\.lock", "php:read_composer_lock", Ecosystem.PACKAGIST),
    Format(r"composer\.json", "", Ecosystem.PACKAGIST),
    Format(r"cargo\.lock", "rust:read_cargo_lock", Ecosystem.CRATES),
    Format(r"cargo\.toml", "", Ecosystem.CRATES),
    Format(r"gemfile\.lock|gems\.locked", "ruby:read_gemfile_lock", Ecosystem.RUBYGEMS),
    Format(r"gemfile", "", Ecosystem.RUBYGEMS),
    Format(r"[^/]+\.csproj", "", Ecosystem.NUGET),
    Format(
        r"(?:[^/]*[._-])?(?:s?bom|cdx|cyclonedx)\.(?:json|xml)", "cyclonedx:read_cyclonedx", None
    ),
)
_ENDINGS = (
    *(".txt", ".in", ".pip", ".toml", ".json", ".xml", ".yaml", ".mod", ".gradle", ".kts"),
    *(".lock", ".lockb", ".locked", ".csproj", "file", "setup.py"),
)


def format_of(path: str) -> Format | None:
    path = path.lower()
    found = _any_format().search(path) if path.endswith(_ENDINGS) else None
    return _FORMATS[found.lastindex - 1] if found and found.lastindex else None


def read_packages(kind: Format, manifest: Manifest) -> list[Package]:
    module, _, name = kind.reader.partition(":")
    reader = getattr(import_module(f"{__package__}.{module}"), name)
    try:
        return list(reader(manifest))
    except RecursionError as error:
        raise InputError("it is nested too deeply") from error
    except (ValueError, MsgspecError) as error:
        raise InputError(one_line(str(error))) from error


@cache
def _any_format() -> re.Pattern[str]:
    return re.compile("(?:^|/)(?:" + "|".join(f"({each.names})" for each in _FORMATS) + ")$")
