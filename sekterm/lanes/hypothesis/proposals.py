"""What a model may propose, and why the engine refuses a proposal before running it."""

import re
from collections.abc import Collection, Sequence
from typing import Annotated

from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Severity
from sekterm.llm.schema import at_most

SOURCE, SINK, QUERY, PATTERN = FORMS = ("source", "sink", "query", "pattern")
MOST_PROPOSALS = 8
_LONGEST_TEXT = 600
_MOST_ARGUMENTS = 20
_TARGET = re.compile(r"(?:(?P<path>[^{}*]+):|\*\.)?(?:[\w$@/\\.-]+\.)?(?P<name>[\w$]+)")


class Proposal(Struct, frozen=True, kw_only=True):
    reason: str = ""
    form: str
    """Any text, so that a form that is not allowed is refused by name and not as nonsense."""
    text: str = ""
    kind: str = ""
    argument: int = 0
    language: str = ""
    title: str = ""
    cwe: int = 0
    severity: Severity = Severity.MEDIUM

    def __str__(self) -> str:
        kind = f" ({self.kind})" if self.form == SINK else ""
        return one_line(f"{self.form[:20]} `{self.text[:120]}`{kind}")

    @property
    def name(self) -> str:
        """The last name of a source's or a sink's function."""
        return re.split(r"[.:]", self.text.strip().removesuffix("()"))[-1]


class Proposals(Struct, frozen=True):
    proposals: Annotated[tuple[Proposal, ...], at_most(items=MOST_PROPOSALS)]


def check(proposal: Proposal, position: int) -> None:
    if position >= MOST_PROPOSALS:
        raise InputError(f"it is past the cap of {MOST_PROPOSALS} proposals.")
    if proposal.form not in FORMS:
        raise InputError("a model may add only sources, sinks, queries and patterns.")
    if not 0 < len(proposal.text.strip()) <= _LONGEST_TEXT:
        raise InputError(f"its text is empty, or longer than {_LONGEST_TEXT} characters.")


def as_lesson(proposal: Proposal, kinds: Sequence[str], paths: Collection[str]) -> Lesson:
    """It must name one function: a wildcard could make every call a source or a sink."""
    target = proposal.text.strip().replace("()", "")
    match = _TARGET.fullmatch(target)
    if match is None:
        raise InputError("it does not name one function, as PATH:NAME or PACKAGE.NAME.")
    if match["path"] and match["path"] not in paths:
        raise InputError("its path is no file of the tree under review.")
    target = f"*.{target}" if target == match["name"] else target
    if proposal.form == SOURCE:
        return Lesson(LessonKind.SOURCE, target)
    if proposal.kind not in kinds:
        raise InputError("its kind is not one that the engine knows.")
    if not 0 <= proposal.argument <= _MOST_ARGUMENTS:
        raise InputError(f"its argument is not between 0 and {_MOST_ARGUMENTS}.")
    return Lesson(LessonKind.SINK, target, (proposal.kind,), proposal.argument)
