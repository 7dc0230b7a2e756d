"""What a model may propose, and why the engine refuses a proposal before running it."""

import re
from collections.abc import Sequence
from typing import Annotated

from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Severity
from sekterm.llm.schema import at_most
from sekterm.taint.analysis import Analysis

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


def as_lesson(proposal: Proposal, analyses: Sequence[Analysis]) -> Lesson:
    """It must name one function, and one that the tree uses."""
    target = proposal.text.strip().replace("()", "")
    match = _TARGET.fullmatch(target)
    if match is None:
        raise InputError("it does not name one function, as PATH:NAME or PACKAGE.NAME.")
    programs = [analysis.program for analysis in analyses]
    if match["path"] and not any(match["path"] in program.files for program in programs):
        raise InputError("its path is no analysed file of the tree.")
    name = match["name"]
    if not any(program.calls.files(name) or program.reads.files(name) for program in programs):
        raise InputError(f"nothing in the tree uses `{name}`.")
    target = f"*.{name}" if target == name else target
    if proposal.form == SOURCE:
        return Lesson(LessonKind.SOURCE, target)
    if proposal.kind not in kinds_of(analyses):
        raise InputError("its kind is not one that the engine knows.")
    if not 0 <= proposal.argument <= _MOST_ARGUMENTS:
        raise InputError(f"its argument is not between 0 and {_MOST_ARGUMENTS}.")
    return Lesson(LessonKind.SINK, target, (proposal.kind,), proposal.argument)


def kinds_of(analyses: Sequence[Analysis]) -> list[str]:
    """The kinds that a flow can cause."""
    tables = (analysis.catalog.kinds.by_name for analysis in analyses)
    return list({name: None for table in tables for name, kind in table.items() if kind.threats})
