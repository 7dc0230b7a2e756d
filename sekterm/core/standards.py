"""An organisation's coding conventions. They are for reading: no standard changes a rule."""

from msgspec import Struct


class Standard(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    slug: str
    title: str
    description: str = ""
    technologies: tuple[str, ...] = ()
    file_patterns: tuple[str, ...] = ()
    enabled: bool = True
    content: str
    """Markdown."""
    pack: str = ""
    """The file that defines the standard."""


class Selection(Struct, frozen=True):
    standards: tuple[Standard, ...]
    uncovered: tuple[str, ...]
    """The technologies asked for that no standard covers."""
