"""The report's way out: preview, summary, export and push."""

from functools import partial

from textual.app import ComposeResult

from sekterm.audit import report
from sekterm.core.errors import InputError
from sekterm.core.exchange import Server
from sekterm.core.report import ReportFormat
from sekterm.core.text import split_lines
from sekterm.tui.desk import Desk
from sekterm.tui.findings.markdown import readable
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Choice, Confirm, Dialog, Menu, Prompt, ask_where_to_write
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.form import Field, Form
from sekterm.tui.kit.ink import Ink
from sekterm.tui.viewer.text import Text
from sekterm.tui.viewer.view import ProseView

_FORMATS = (
    Choice("h", "HTML", ReportFormat.HTML, "one file that prints well"),
    Choice("m", "Markdown", ReportFormat.MARKDOWN),
    Choice("s", "SARIF", ReportFormat.SARIF, "for code scanning"),
    Choice("j", "JSON", ReportFormat.JSON),
    Choice("c", "CSV", ReportFormat.CSV, "for a spreadsheet"),
)
_SERVERS = (
    Choice("t", "The team server", Server.SECURITY_REVIEW, "security-review"),
    Choice("d", "DefectDojo", Server.DEFECTDOJO),
)


class Preview(Dialog[None]):
    def __init__(self, delivery: Delivery) -> None:
        super().__init__("Report", "-full")
        self.view = ProseView()
        self.companions = (delivery,)

    def compose(self) -> ComposeResult:
        yield self.view

    @action("report.close", "q", "Close the preview")
    def done(self) -> None:
        self.close()


class Delivery:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._project = desk.project
        self._shell = desk.shell
        self._preview: Preview | None = None

    @action("report.preview", "p", "Preview the report", "preview", lambda d: not d._preview)
    async def preview(self) -> None:
        text = await self._markdown()
        self._preview = Preview(self)
        self._preview.view.text = text
        try:
            await self._shell.ask(self._preview)
        finally:
            self._preview = None

    @action("report.export", "x", "Export the report to a file", "export")
    async def export(self) -> None:
        kind = await self._shell.ask(Menu("Export as", _FORMATS))
        path = await ask_where_to_write(self._shell, report.default_output(self._project, kind))
        await self._shell.wait("Writing", lambda: report.export_report(self._project, kind, path))
        self._shell.say(f"Wrote {path}", Ink.GOOD)

    @action("report.summary", "U", "Edit the report's summary", "summary")
    async def summary(self) -> None:
        before = report.summary(self._project).text

        field = Field("Summary", before, "Leave it empty for the engine's own", lines=12)
        await self._shell.ask(
            Form("The report's summary", [field], partial(report.set_summary, self._project))
        )
        self._shell.say("Saved the summary.")
        if self._preview:
            self._preview.view.show_text(await self._markdown())

    @action("report.push", "P", "Push to the team server or DefectDojo", "push")
    async def push(self) -> None:
        from sekterm.audit import push
        from sekterm.export.http import server_token

        project, shell = self._project, self._shell
        server_token()
        server = await shell.ask(Menu("Push to", _SERVERS))
        known = project.settings.server_url if server is Server.SECURITY_REVIEW else ""
        if not (url := await shell.ask(Prompt("The server's URL", known))):
            raise InputError("A push needs the server's URL.")
        plan = await shell.wait(
            f"Comparing with {url}", lambda: push.plan_push(project, server, url)
        )
        if plan.empty:
            shell.say(" ".join(plan.lines))
            return
        await shell.ask(
            Confirm(f"Send this to {url}?", Sheet().text("\n".join(plan.lines)), "send")
        )
        self._desk.jobs.start(
            "push",
            # The auditor has just agreed to this host, and to what goes there.
            lambda job: push.push(project, plan, allow_remote=True),
            lambda outcome: shell.say(" ".join(outcome.lines), Ink.GOOD),
        )

    async def _markdown(self) -> Text:
        def render() -> Text:
            text = report.render_report(self._project, ReportFormat.MARKDOWN)
            return Text(list(readable(split_lines(text))), "markdown")

        return await self._shell.wait("Writing the report", render)
