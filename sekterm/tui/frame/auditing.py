"""Actions on the audit as a whole, which every screen has."""

from sekterm.audit import decide, teach
from sekterm.core.errors import InputError
from sekterm.tui.desk import Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Confirm, Notice, Prompt
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.scanning import SCAN, start_scan, tell
from sekterm.tui.words import local_time


class Auditing:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._project = desk.project
        self._shell = desk.shell

    @action("audit.undo", "u", "Undo the last decision, whatever it was", "undo")
    def undo(self) -> None:
        undone = decide.undo(self._project)
        if undone is None:
            raise InputError("There is nothing to undo.")
        self._desk.refresh([id for id in undone.subjects if id in self._desk.queue.entries])
        self._shell.say(f"Undone: {undone.summary}")
        if "lesson" in undone.topics:
            start_scan(self._desk)
        self._desk.screens.show_undone(undone)

    @action("audit.rescan", "r", "Scan the tree again")
    def rescan(self) -> None:
        start_scan(self._desk)

    @action("audit.scan_change", "", "Scan only what has changed since a git revision")
    async def scan_change(self) -> None:
        if ref := await self._shell.ask(
            Prompt("Scan the change since", hint="main, HEAD~3, a tag")
        ):
            start_scan(self._desk, diff=ref)

    @action(
        "audit.cancel",
        "ctrl+x",
        "Cancel the scan or the model's run; what has finished is kept",
        "cancel run",
        when=lambda self: self._desk.jobs.running,
    )
    def cancel(self) -> None:
        self._desk.jobs.cancel()

    @action("audit.details", ",", "Set the review type, scope, threats and client")
    async def details(self) -> None:
        from sekterm.tui.frame.details import edit_details

        await edit_details(self._desk)

    @action("audit.log", "H", "Show the history of decisions")
    async def log(self) -> None:
        sheet = Sheet()
        for done in decide.log(self._project, 500):
            when = Ink.MUTED(f"{local_time(done.at)}  ")
            sheet.line(when, Ink.TEXT(done.summary), Ink.FAINT(f"  {done.auditor}"), hanging=18)
        await self._shell.ask(Notice("Decisions", sheet or sheet.text("Nothing is decided yet.")))

    @action("audit.lessons", "L", "List what the engine was taught, and forget a lesson")
    async def lessons(self) -> None:
        options = [
            Option(lesson.target, lesson, " ".join((lesson.kind, *lesson.kinds)))
            for lesson in teach.lessons(self._project)
        ]
        if not options:
            raise InputError("The engine has no lessons. Press ! on a call in the source pane.")
        lesson = await self._shell.ask(Picker("Lessons: pick one to forget", options))
        about = Sheet().text(f"`{lesson.target}` will no longer count as a {lesson.kind}.")
        await self._shell.ask(Confirm("Forget the lesson?", about, "forget it and scan again"))
        self._desk.jobs.start(
            SCAN,
            lambda job: teach.forget(self._project, lesson, cancel=job.cancel),
            lambda result: tell(self._desk, result),
        )
