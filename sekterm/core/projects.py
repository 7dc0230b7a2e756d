"""What a project holds about itself. Nothing here can make sekterm connect or run anything."""

import re
import unicodedata

from msgspec import Struct

from sekterm.core.files import Scope
from sekterm.core.vocabulary import DEFAULT_THREATS, ReviewType, Severity, Threat


class Details(Struct, frozen=True, kw_only=True):
    name: str
    scope: Scope = Scope()
    review: ReviewType = ReviewType.CODEBASE
    threats: tuple[Threat, ...] = DEFAULT_THREATS
    client: str = ""
    contact: str = ""
    reference: str = ""
    """The engagement's number or title."""
    notes: str = ""
    """What the auditor wants a model to know about the project."""
    server_name: str = ""
    """Its name on the team server, if that is not `name`."""


class Posture(Struct, frozen=True):
    """A project's standing after one scan, or now."""

    at: str
    commit: str
    undecided: int
    open_findings: dict[Severity, int]
    fixed: int
    accepted: int


class ProjectSummary(Struct, frozen=True, kw_only=True):
    name: str
    file: str
    root: str = ""
    posture: Posture | None = None
    trend: tuple[Posture, ...] = ()
    error: str = ""
    """Why the file cannot be opened."""


def normalise_name(name: str) -> str:
    """A name as the team server spells it: `Shop API` and `shop_api.git` give `shop-api`."""
    plain = unicodedata.normalize("NFKC", name).strip().lower().replace("\\", "/")
    last = plain.rstrip("/").rpartition("/")[2].removesuffix(".git")
    return re.sub(r"[\W_]+", "-", last).strip("-")
