"""The life of a finding: its status, and the proposals that wait for the auditor."""

from datetime import date, timedelta

from sekterm.audit import status
from sekterm.core.findings import Finding
from sekterm.core.vocabulary import FindingStatus
from sekterm.tui.desk import Desk
from sekterm.tui.findings.list import FindingList
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Choice, Menu, Prompt
from sekterm.tui.kit.form import Field, Form
from sekterm.tui.words import spoken

_KEYS = dict(zip(FindingStatus, "ofax", strict=True))
_USUAL_ACCEPTANCE = timedelta(days=90)


class Statuses:
    def __init__(self, desk: Desk, findings: FindingList) -> None:
        self._desk = desk
        self._project = desk.project
        self._list = findings

    def has_proposal(self) -> bool:
        return bool(self._list.current and self._list.current.proposal)

    @action("finding.accept_proposal", "a", "Accept the proposed status", "accept", has_proposal)
    async def accept_proposal(self) -> None:
        finding = self._list.require()
        if finding.proposal and finding.proposal.status is FindingStatus.ACCEPTED:
            self._tell(await self._accept_risk(finding, finding.proposal.reason))
        else:
            self._tell(status.accept_proposal(self._project, finding.id))

    @action("finding.dismiss_proposal", "d", "Dismiss the proposal", "dismiss", has_proposal)
    def dismiss_proposal(self) -> None:
        finding = status.dismiss_proposal(self._project, self._list.require().id)
        self._desk.decided(f"Dismissed the proposal on {finding.id}")

    @action("finding.status", "s", "Set the status, or accept the risk", "status")
    async def set_status(self) -> None:
        finding, ask = self._list.require(), self._desk.shell.ask
        choices = [Choice(key, spoken(word), word) for word, key in _KEYS.items()]
        chosen = await ask(Menu(f"Status of {finding.id}", choices))
        if chosen is FindingStatus.ACCEPTED:
            self._tell(await self._accept_risk(finding, finding.status_reason))
            return
        wants_reason = chosen is FindingStatus.FALSE_POSITIVE
        reason = await ask(Prompt("Why is it a false positive?")) if wants_reason else ""
        self._tell(status.set_status(self._project, finding.id, chosen, reason))

    async def _accept_risk(self, finding: Finding, reason: str) -> Finding:
        def save(reason: str, approver: str, expires: str) -> Finding:
            accepted = FindingStatus.ACCEPTED
            return status.set_status(self._project, finding.id, accepted, reason, approver, expires)

        fields = [
            Field("Reason", reason, "Why the risk is acceptable"),
            Field(
                "Approver", finding.acceptance.approver if finding.acceptance else "", "Who owns it"
            ),
            Field("Expires", str(date.today() + _USUAL_ACCEPTANCE), "YYYY-MM-DD; then it reopens"),
        ]
        return await self._desk.shell.ask(Form(f"Accept the risk of {finding.id}", fields, save))

    def _tell(self, finding: Finding) -> None:
        self._desk.decided(f"{finding.id} is {spoken(finding.status)}", finding.candidates)
