"""A pattern or regex rule, as it is written in a pack and as it runs."""

from typing import Any

from msgspec import Struct

from sekterm.core.files import Gap
from sekterm.core.vocabulary import Confidence, Lane, Severity

EVERY_LANGUAGE = "*"


class Rule(Struct, frozen=True, kw_only=True, omit_defaults=True, forbid_unknown_fields=True):
    id: str
    title: str
    severity: Severity
    confidence: Confidence = Confidence.MEDIUM
    cwe: int
    reason: str = ""
    fix: str = ""
    languages: tuple[str, ...] = (EVERY_LANGUAGE,)
    paths: tuple[str, ...] = ()
    """Globs, of which the file's path must match one."""
    keywords: tuple[str, ...] = ()
    """The rule runs only where one of these occurs, in any case. With none it always runs."""

    pattern: tuple[str, ...] = ()
    """ast-grep patterns, of which any may match."""
    rule: dict[str, Any] | None = None
    """An ast-grep rule object, which must hold as well as `pattern`."""
    where: dict[str, str] = {}
    """For each metavariable, a regex that its text must contain."""
    dynamic: str = ""
    """A metavariable that must not be a constant."""
    built: str = ""
    """A metavariable that must be a string assembled from something that is not a constant."""
    backstop: bool = False
    """A sink with no source. In a function that handles a request, the flow lane decides."""

    regex: str = ""
    ignore_case: bool = False
    multiline: bool = False
    """Match against the whole file, not one line at a time."""
    wraps: bool = False
    """After a line that ends in `(`, `=` or `:`, read on, as a formatter may have split it."""
    comments: bool = False
    """Match in lines that are comments too."""

    unless: str = ""
    """A regex that clears a match when the matched node, or the matched lines, contain it."""
    nearby: str = ""
    """A regex that the lines around the match must contain."""
    unless_nearby: str = ""
    """A regex that the lines around the match must not contain."""
    requires: str = ""
    """A regex that the file must contain."""
    unless_file: str = ""
    """A regex that the file must not contain."""
    secret: bool = False
    """The match, or its group named `secret`, is a credential: mask it, skip placeholders."""
    once: bool = False
    """A habit of the whole file: report its first match, with the others as related places."""
    every_file: bool = False
    """Run on test, vendored and generated files too, as secret rules do."""

    match: tuple[str, ...] = ()
    clean: tuple[str, ...] = ()
    pack: str = ""
    """The file that defines the rule."""

    @property
    def lane(self) -> Lane:
        return Lane.REGEX if self.regex else Lane.PATTERN


class RulePack(Struct, frozen=True):
    rules: tuple[Rule, ...] = ()
    disabled: tuple[str, ...] = ()
    faults: tuple[Gap, ...] = ()
    """One for each rule that could not be read, or one for the whole file."""
    replaced: tuple[Rule, ...] = ()
    """Those whose ids a later pack has taken."""


class RuleSet(Struct, frozen=True):
    """The enabled rules, in the order of their packs."""

    rules: tuple[Rule, ...]
    gaps: tuple[Gap, ...] = ()
    secrets: tuple[Rule, ...] = ()
    """Every secret rule. What a disabled or replaced one finds is still masked."""

    def ids(self, lane: Lane) -> tuple[str, ...]:
        return tuple(rule.id for rule in self.rules if rule.lane is lane)
