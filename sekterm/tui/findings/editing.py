"""Changing a finding: its text, weakness, score and locations; merging and deleting."""

from msgspec.structs import replace

from sekterm.audit import findings
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft, Finding
from sekterm.tui.desk import Desk
from sekterm.tui.findings.cvss import CvssPicker
from sekterm.tui.findings.list import FindingList
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Confirm
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.editor import edit_text
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.writing import WeaknessPicker, draft_form, write_finding


class Editing:
    def __init__(self, desk: Desk, listed: FindingList) -> None:
        self._desk = desk
        self._project = desk.project
        self._ask = desk.shell.ask
        self._list = listed

    def has_model_text(self) -> bool:
        return bool(self._list.current and self._list.current.model_written)

    @action("finding.edit", "e", "Edit the title, severity, description and fix", "edit")
    async def edit(self) -> None:
        finding = self._list.require()

        def save(draft: Draft) -> Finding:
            return findings.edit_finding(self._project, finding.id, draft)

        draft = findings.draft_of(finding)
        await self._ask(draft_form(f"Edit {finding.id}", draft, finding.locations, save))
        self._desk.decided(f"Edited {finding.id}")

    @action("finding.score", "c", "Score it in the CVSS picker", "CVSS")
    async def score(self) -> None:
        finding = self._list.require()
        version = self._project.settings.cvss_version
        vector = await self._ask(CvssPicker(f"Score {finding.id}", finding.vector, version))
        self._change(finding, "Scored", vector=vector)

    @action("finding.editor", "E", "Write the description in $EDITOR")
    def in_editor(self) -> None:
        finding = self._list.require()
        if (text := edit_text(self._desk.shell, finding.description)) != finding.description:
            self._change(finding, "Edited", description=text)

    @action("finding.weakness", "C", "Change the CWE")
    async def weakness(self) -> None:
        self._change(
            self._list.require(), "Changed the CWE of", cwe=await self._ask(WeaknessPicker())
        )

    @action("finding.approve", "A", "Approve a model's text as your own", "approve", has_model_text)
    def approve(self) -> None:
        finding = findings.approve_text(self._project, self._list.require().id)
        self._desk.decided(f"Approved the text of {finding.id}")

    @action("finding.new", "f", "Write a finding about the project as a whole")
    async def new(self) -> None:
        finding = await write_finding(self._desk, [])
        self._desk.decided(f"{finding.id} {finding.title}")
        self._list.reveal(finding.id)

    @action("finding.merge", "m", "Merge a duplicate into this finding")
    async def merge(self) -> None:
        kept = self._list.require()
        others = [other for other in self._list.everything if other.id != kept.id]
        if not others:
            raise InputError("There is no other finding to merge into this one.")
        others.sort(key=lambda other: other.cwe != kept.cwe)
        options = [Option(f"{f.id} {f.title}", f.id, f"{f.path}:{f.line}") for f in others]
        other = await self._ask(Picker(f"Merge into {kept.id} {kept.title}", options))
        merged = findings.merge_findings(self._project, kept.id, [other])
        self._desk.decided(f"Merged {other} into {kept.id}", merged.candidates)

    @action("finding.remove_location", "-", "Remove one of its locations")
    async def remove_location(self) -> None:
        finding = self._list.require()
        options = [Option(str(place), index) for index, place in enumerate(finding.locations)]
        index = await self._ask(Picker(f"Remove a location from {finding.id}", options))
        findings.remove_location(self._project, finding.id, index)
        self._desk.decided(f"Removed {finding.locations[index]}", finding.candidates)

    @action("finding.delete", "D", "Delete the finding; its candidates are open again")
    async def delete(self) -> None:
        finding = self._list.require()
        about = Sheet().text(f"{finding.id} {finding.title} will leave the record and the report.")
        await self._ask(Confirm("Delete the finding?", about, "delete"))
        findings.delete_finding(self._project, finding.id)
        self._desk.decided(f"Deleted {finding.id}", finding.candidates)

    def _change(self, finding: Finding, verb: str, **fields: object) -> None:
        findings.edit_finding(
            self._project, finding.id, replace(findings.draft_of(finding), **fields)
        )
        self._desk.decided(f"{verb} {finding.id}")
