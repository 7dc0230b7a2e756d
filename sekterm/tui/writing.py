"""Writing a finding: choose its CWE, then fill in the form."""

from collections.abc import Callable, Sequence
from contextlib import suppress

from msgspec.structs import replace

from sekterm.audit import findings
from sekterm.core import cwe
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft, Finding
from sekterm.core.text import visible
from sekterm.core.vocabulary import Severity
from sekterm.tui.desk import Desk
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.form import Field, Form, word_of
from sekterm.tui.kit.ink import Ink, joined
from sekterm.tui.kit.picker import Option, Picker


class WeaknessPicker(Picker[int]):
    def __init__(self) -> None:
        hint = "A few letters, such as sql, idor or csrf, or any CWE's number"
        super().__init__("Which weakness?", self.matching(""), hint)

    def matching(self, typed: str) -> list[Option[int]]:
        options = [Option(known.name, known.id, f"CWE-{known.id}") for known in cwe.search(typed)]
        with suppress(InputError):
            if cwe.weakness(number := cwe.parse_cwe(typed)) is None:
                options.insert(0, Option(cwe.name_of(number), number, "not in the short list"))
        return options


async def write_finding(desk: Desk, places: Sequence[Location]) -> Finding:
    draft = findings.draft_for(await desk.shell.ask(WeaknessPicker()))

    def save(written: Draft) -> Finding:
        return findings.add_finding(desk.project, written, places)

    return await desk.shell.ask(draft_form("New finding", draft, places, save))


def draft_form(
    title: str, draft: Draft, places: Sequence[Location], save: Callable[[Draft], Finding]
) -> Form[Finding]:
    def submit(title: str, severity: str, description: str, fix: str) -> Finding:
        written = replace(
            draft,
            title=title,
            severity=word_of(Severity, severity),
            description=_kept(draft.description, description),
            fix=_kept(draft.fix, fix),
        )
        return save(written)

    where = [Ink.MUTED(str(place)) for place in places[:3]] or [Ink.MUTED("the whole project")]
    about = Sheet().line(*joined([Ink.ACCENT(f"CWE-{draft.cwe}" if draft.cwe else ""), *where]))
    fields = [
        Field("Title", draft.title),
        Field("Severity", draft.severity, ", ".join(Severity)),
        Field("Description", draft.description, "What is wrong, and what an attacker gains", 5),
        Field("Fix", draft.fix, "What to change", 3),
    ]
    return Form(title, fields, submit, about)


def _kept(given: str, typed: str) -> str:
    """Text that was only shown has not been edited, so a model's keeps its label."""
    return given if typed == visible(given).strip() else typed
