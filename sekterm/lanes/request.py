"""Everything that the deterministic lanes need to know."""

from pathlib import Path

from msgspec import Struct

from sekterm.core.files import Scope
from sekterm.core.lessons import Lesson
from sekterm.core.vocabulary import DEFAULT_THREATS, Lane, Threat

DETERMINISTIC_LANES = (Lane.FLOW, Lane.ROUTE, Lane.PATTERN, Lane.REGEX, Lane.DEPENDENCY)


class ScanRequest(Struct, frozen=True, kw_only=True):
    root: Path
    scope: Scope = Scope()
    lanes: tuple[Lane, ...] = DETERMINISTIC_LANES
    threats: tuple[Threat, ...] = DEFAULT_THREATS
    rule_folders: tuple[Path, ...] = ()
    """The auditor's own rules and models. A later folder overrides an earlier one."""
    disabled_rules: frozenset[str] = frozenset()
    lessons: tuple[Lesson, ...] = ()
    cache: Path | None = None
    """This project's folder for what is derived from its code; None turns the cache off."""
    library_cache: Path | None = None
    """The folder, shared by all projects, for compiled rules and models."""
    advisories: Path | None = None
    """The offline OSV database, which may not exist yet."""
    workers: int = 0
    """Zero follows the cores and the memory."""
