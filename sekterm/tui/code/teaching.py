"""Teaching the engine what a call is: say it, see what would change, then solve again."""

from sekterm.audit import query, teach
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.queue import QueueEntry
from sekterm.core.scans import LessonEffect
from sekterm.core.wording import counted
from sekterm.library.models import bundled_models
from sekterm.tui import words
from sekterm.tui.desk import Desk
from sekterm.tui.kit.dialogs import Choice, Confirm, Menu
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.scanning import SCAN, tell

_KINDS: tuple[Choice[LessonKind | None], ...] = (
    Choice("s", "a sanitiser", LessonKind.SANITISER, "its result is safe"),
    Choice("o", "a source", LessonKind.SOURCE, "an attacker controls its result"),
    Choice("k", "a sink", LessonKind.SINK, "input must not reach it"),
    Choice("g", "a guard", LessonKind.GUARD, "it checks authorisation"),
)
_ARGUMENTS = (Choice("a", "Any", 0), *(Choice(str(n), f"Argument {n}", n) for n in range(1, 5)))
_LISTED = 8


async def teach_call(desk: Desk, at: Location) -> None:
    from sekterm.audit.navigate import lesson_targets

    shell, project = desk.shell, desk.project
    targets = await shell.wait("Resolving", lambda: lesson_targets(project, at))
    if not targets:
        raise InputError("There is no call here. Move to a function's name with h and l.")
    # The graph loads while the auditor answers the questions.
    shell.aside(lambda: query.warm(project))
    lesson = await _describe(desk, targets)
    effect = await shell.wait("Solving with the lesson", lambda: teach.preview(project, lesson))
    await shell.ask(Confirm("Teach the engine?", _effect_sheet(lesson, effect), "teach it"))
    desk.jobs.start(
        SCAN,
        lambda job: teach.teach(project, lesson, cancel=job.cancel),
        lambda result: tell(desk, result, f"Learnt that {teach.describe(lesson)}"),
    )


async def _describe(desk: Desk, targets: list[str]) -> Lesson:
    ask, target = desk.shell.ask, targets[0]
    another: list[Choice[LessonKind | None]]
    another = [Choice("n", "another name…", None, targets[1])] if len(targets) > 1 else []
    while (kind := await ask(Menu(f"{target} is", [*_KINDS, *another]))) is None:
        target = await ask(Picker("The lesson is about", [Option(name, name) for name in targets]))
    flaws: list[Option[tuple[str, ...]]] = [
        Option(flaw.title, (name,), name)
        for model in bundled_models("python")
        for name, flaw in model.content.kinds.items()
    ]
    if kind is LessonKind.SANITISER:
        every: Option[tuple[str, ...]] = Option("Every kind of flaw", ())
        return Lesson(kind, target, await ask(Picker("It protects against", [every, *flaws])))
    if kind is LessonKind.SINK:
        flaw = await ask(Picker("Input that reaches it causes", flaws))
        return Lesson(kind, target, flaw, await ask(Menu("The dangerous argument", _ARGUMENTS)))
    return Lesson(kind, target)


def _effect_sheet(lesson: Lesson, effect: LessonEffect) -> Sheet:
    sheet = Sheet().line(Ink.STRONG(teach.describe(lesson)))
    if not (effect.cleared or effect.added):
        return sheet.text("That changes no candidate now. It would hold for later scans.")
    _add_entries(sheet, "It would clear", effect.cleared)
    _add_entries(sheet, "It would add", effect.added)
    if effect.cleared:
        sheet.gap().text("What it clears stays in the queue, marked as cleared.", Ink.MUTED)
    return sheet


def _add_entries(sheet: Sheet, title: str, entries: list[QueueEntry]) -> None:
    sheet.heading(f"{title} {counted(len(entries), 'candidate')}")
    for entry in entries[:_LISTED]:
        place = Ink.MUTED(f"{entry.path}:{entry.line}")
        sheet.line(words.severity_tag(entry.severity), Ink.TEXT(f" {entry.title} "), place)
    sheet.text(f"and {len(entries) - _LISTED:,} more" if len(entries) > _LISTED else "", Ink.MUTED)
