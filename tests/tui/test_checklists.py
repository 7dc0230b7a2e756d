from sekterm.audit import checklists, findings, queue
from sekterm.core.vocabulary import Outcome, State


def outcomes(project):
    return [item.outcome for item in checklists.items(project, staleness=False)]


async def test_one_key_answers_and_advances(workstation, project):
    async with workstation() as ui:
        await ui.press("2", "o", "a", "n", *"no build", "enter", "v")
        assert outcomes(project)[:4] == [
            Outcome.OK,
            Outcome.NOT_APPLICABLE,
            Outcome.NOT_VERIFIABLE,
            Outcome.NOT_COVERED,
        ]
        await ui.press("u")
        assert "no build" in ui.screen
        await ui.press("k", "x")
        assert outcomes(project)[1:3] == [Outcome.NOT_COVERED] * 2


async def test_an_item_opens_on_its_evidence_and_an_issue_promotes_it(workstation, project):
    async with workstation() as ui:
        await ui.press("2", "/", *"python.sql", "enter")
        await ui.settle()
        assert str(ui.page.source.here) == "orders.py:7"
        await ui.press("i", "enter")
        assert checklists.item_state(project, "python.sql").findings == ("F-1",)
        assert queue.entries(project)[1].state is State.PROMOTED
        await ui.press("u")
        assert findings.findings(project) == []


async def test_an_issue_at_any_place_and_a_link_to_it(workstation, project):
    async with workstation() as ui:
        await ui.press("2", "}", "enter")
        item = ui.page.list.current.id
        await ui.open_file("refu", 2)
        await ui.press("@", "@", "@", "i", "enter")
        state = checklists.item_state(project, item)
        assert (state.outcome, str(state.locations[0])) == (Outcome.ISSUE, "admin/refunds.py:2")
        assert findings.findings(project)[0].path == "admin/refunds.py"
        await ui.press("I", "enter", "{")
        assert len(findings.findings(project)[0].items) == 2
        assert ui.page.list.current.id == item


async def test_adding_and_dismissing_a_whole_checklist(workstation, project):
    async with workstation() as ui:
        await ui.press("2", "+", *"java", "enter", "D", *"No Java here", "enter")
        java = checklists.items(project, "java", staleness=False)
        assert {(item.outcome, item.note) for item in java} == {
            (Outcome.NOT_APPLICABLE, "No Java here")
        }


async def test_a_proposal_waits_for_a_key(workstation, project, server):
    async with workstation() as ui:
        await ui.press("2", "t")
        await ui.settle()
        assert "The model proposes" in ui.screen
        assert outcomes(project)[0] is Outcome.NOT_COVERED
        await ui.press("y")
        assert outcomes(project)[0] is not Outcome.NOT_COVERED
