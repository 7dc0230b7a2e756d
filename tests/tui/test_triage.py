from sekterm.audit import decide, findings, queue, scan
from sekterm.audit.project import open_project
from sekterm.core.scans import Found
from sekterm.core.vocabulary import Severity, State
from tests.tui.driver import opened
from tests.tui.shop import SHOP


def states(project):
    return [entry.state for entry in queue.entries(project)]


async def test_every_pane_follows_the_queue(workstation):
    async with workstation() as ui:
        assert 'os.system("ping " + host)' in ui.screen
        await ui.press("j")
        for text in ("orders.py", "SQL injection", "CWE-89", "Flow 1 of 2", "analysed"):
            assert text in ui.screen
        assert "os.system" not in ui.screen
        await ui.press("k", "k")
        assert ui.page.queue.cursor == 0


async def test_keys_typed_ahead_decide_in_order(workstation, project):
    async with workstation() as ui:
        await ui.press("p", "x", "s", "d")
        assert states(project) == [State.PROMOTED, State.REJECTED, State.REVIEWED]
        assert queue.entries(project)[1].reason == "sanitised"
        assert [finding.cwe for finding in findings.findings(project)] == [78]
        assert "0 open of 3" in ui.screen


async def test_undo_goes_back_to_the_candidate(workstation, project):
    async with workstation() as ui:
        await ui.press("p", "u")
        assert (ui.page.queue.cursor, set(states(project))) == (0, {State.OPEN})
        assert findings.findings(project) == []
        await ui.press("u")
        assert ui.message == "There is nothing to undo."


async def test_a_reason_of_ones_own_and_reopening(workstation, project):
    async with workstation() as ui:
        await ui.press("x", "escape", "x", "o", "enter")
        assert "needs a reason" in ui.message
        await ui.press("x", "o", *"behind a VPN", "enter", "k")
        assert "Rejected: behind a VPN" in ui.screen
        await ui.press("x")
        assert "decided already" in ui.message
        await ui.press("o")
        assert set(states(project)) == {State.OPEN}


async def test_marked_candidates_are_decided_with_one_undo(workstation, project):
    async with workstation() as ui:
        await ui.press("space", "space")
        assert "2 marked" in ui.screen
        await ui.press("P")
        assert [len(finding.locations) for finding in findings.findings(project)] == [2]
        await ui.press("u", "ctrl+a", "escape", "ctrl+a", "x", "down", "enter")
        assert set(states(project)) == {State.REJECTED}
        await ui.press("u")
        assert set(states(project)) == {State.OPEN}


async def test_deciding_a_group_keeps_the_decisions_in_it(workstation, project):
    async with workstation() as ui:
        await ui.press("p", "g", "f", "home", "enter")
        assert "▸ app.py" in ui.screen
        await ui.press("x", "t")
        assert states(project) == [State.PROMOTED, State.OPEN, State.REJECTED]


async def test_the_filter_narrows_as_it_is_typed(workstation):
    async with workstation() as ui:
        await ui.press("/", *"cwe:89")
        assert "1 open of 1" in ui.screen
        await ui.press("escape")
        assert "3 open of 3" in ui.screen
        await ui.press("/", *"colour:red", "enter")
        assert "is no field" in ui.message
        await ui.press("tab", "/", *"zzz", "enter")
        assert "Nothing matches" in ui.screen
        await ui.press("p")
        assert "no candidate" in ui.message
        await ui.press("escape", "s", "p")
        assert ui.page.queue.entry.path == "app.py"
        await ui.press("end")
        assert ui.page.queue.entry.path == "orders.py"


async def test_walking_a_flow_moves_the_source(workstation):
    async with workstation() as ui:
        await ui.press("j", "]")
        first = ui.page.source.here
        assert first.path == "app.py"
        await ui.press("}", "]")
        assert "Flow 2 of 2" in ui.screen
        assert ui.page.source.line != first.line
        await ui.press("{", "[", "tab", "enter")
        assert (ui.page.source.active, ui.page.source.here.path) == (True, "orders.py")
        await ui.press("escape", "enter")
        assert ui.page.source.active


async def test_reopening_restores_the_place_and_the_note(workstation):
    async with workstation() as ui:
        await ui.press("/", *"lane:flow", "enter", "j", "n", *"ask the team", "enter", "3", "q")
    async with workstation() as ui:
        assert ui.app.current == "findings"
        await ui.press("1")
        assert (ui.page.queue.filter, ui.page.queue.entry.cwe) == ("lane:flow", 89)
        assert "ask the team" in ui.screen


async def test_a_decision_made_elsewhere_appears(workstation, project):
    async with workstation() as ui:
        first = ui.page.queue.entry.id
        ui.app.aside(lambda: decide.reject(project, [first], "by a command"), lambda _: None)
        await ui.settle()
        ui.app.inbox.put(ui.app.desk.poll)
        await ui.settle()
        assert "Rejected: by a command" in ui.screen
        await ui.press("H")
        assert "Reject Command injection" in ui.screen


async def test_the_most_severe_lead_the_queue_while_a_first_scan_runs(make_tree, monkeypatch):
    def streaming(project, options, on_event, cancel):
        on_event(Found(list(reversed(found))))
        cancel.wait(60)

    with open_project(make_tree(SHOP), name="ended") as ended:
        scan.scan(ended)
        found = queue.entries(ended)
    monkeypatch.setattr(scan, "scan", streaming)
    with open_project(ended.root, name="running") as project:
        async with opened(project, settle=False) as ui:
            while not ui.page.queue.items:
                await ui.answered()
            assert ui.page.queue.entry.severity is Severity.CRITICAL
