from sekterm.audit import decide, findings, queue, report, status
from sekterm.audit.project import open_project
from sekterm.core.vocabulary import FindingStatus, Severity
from tests.tui.driver import opened
from tests.tui.shop import SHOP


def promote_all(project):
    decide.promote(project, [entry.id for entry in queue.entries(project)], together=False)


def first(project):
    return next(finding for finding in findings.findings(project) if finding.cwe == 78)


async def test_editing_keeps_what_was_typed_until_it_is_valid(workstation, project, editor):
    async with workstation() as ui:
        await ui.press("p", "3", "e", "ctrl+u", "enter")
        assert "needs a title" in ui.screen
        await ui.press(*"Shell", "tab", "ctrl+u", "l", "tab", "enter", *"More.", "tab")
        await ui.press("shift+tab", "ctrl+o", "escape", "escape", "ctrl+s")
        finding = first(project)
        assert (finding.title, finding.severity) == ("Shell", Severity.LOW)
        assert finding.description.endswith("\nMore.\nFrom the editor.")
        await ui.press("e", "x", "escape", "enter", "E", "C", *"77", "enter")
        [finding] = findings.findings(project)
        assert (finding.title, finding.cwe) == ("Shell", 77)
        assert finding.description.count("From the editor.") == 2


async def test_the_cvss_picker(workstation, project):
    async with workstation() as ui:
        await ui.press("p", "3", "c", *"nlnnuhhh")
        assert "9.8 critical" in ui.screen
        await ui.press("right", "right", "left", "enter")
        assert first(project).vector == "CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:L"
        await ui.press("c", "v")
        assert "CVSS:4.0/AV:N/AC:L/AT:N" in ui.screen
        await ui.press(
            "t", "ctrl+u", *"cvss:3.1/av:p/ac:h/pr:h/ui:r/s:u/c:l/i:n/a:n", "enter", "enter"
        )
        assert (first(project).score, first(project).severity) == (1.6, Severity.LOW)


async def test_the_life_of_a_finding(workstation, project):
    async with workstation() as ui:
        await ui.press("p", "3", "s", "a", *"Internal only", "enter")
        assert "an approver" in ui.screen
        await ui.press("tab", *"The owner", "enter")
        assert first(project).acceptance.approver == "The owner"
        await ui.press("s", "x", *"Not deployed", "enter")
        assert first(project).status is FindingStatus.FALSE_POSITIVE
        for key, expected in (("d", FindingStatus.FALSE_POSITIVE), ("a", FindingStatus.FIXED)):
            status.propose_status(project, "F-1", FindingStatus.FIXED, f"patched {key}", "an agent")
            ui.app.desk.refresh()
            await ui.press(key)
            assert (first(project).status, first(project).proposal) == (expected, None)
        await ui.press("shift+tab", "z")
        assert "Set F-1 to fixed" in ui.screen


async def test_merging_grouping_and_deleting(workstation, project):
    promote_all(project)
    async with workstation() as ui:
        await ui.press("3", "g", "f")
        assert "▾ orders.py" in ui.screen
        await ui.press("m", *"sql", "enter")
        assert len(first(project).locations) == 2
        await ui.press("-", "down", "enter")
        assert [at.path for at in first(project).locations] == ["app.py"]
        await ui.press("D", "enter", "f", *"csrf", "enter", "enter")
        assert sorted(finding.cwe for finding in findings.findings(project)) == [352, 916]
        assert "whole project" in ui.screen
        await ui.press("/", *"password", "enter", "enter")
        assert (ui.page.source.active, ui.page.source.line) == (True, 32)


async def test_retest_shows_the_old_and_the_new_code(make_tree):
    root = make_tree(SHOP)
    with open_project(root) as project:
        async with opened(project) as ui:
            await ui.press("p")
            fixed = SHOP["app.py"].replace('os.system("ping " + host)', "print(len(host))")
            (root / "app.py").write_text("# moved\n" + fixed)
            await ui.press("r")
            await ui.settle()
            await ui.press("3", "R")
            assert "no longer detected" in ui.screen
            row = next(
                row for row in ui.screen.split("\n") if "print(len(host))" in row and "+ " in row
            )
            assert "os.system" in row
            assert first(project).status is FindingStatus.OPEN


async def test_preview_summary_and_export(workstation, project, tmp_path):
    async with workstation() as ui:
        await ui.press(
            "p", "3", "p", "U", "enter", *"All told.", "ctrl+s", "/", *"All told", "enter"
        )
        assert "All told." in ui.screen
        assert report.summary(project).edited
        await ui.press("q", "x", "m", "ctrl+u", *"out.md", "enter")
        assert "Command injection" in (tmp_path / "out.md").read_text()
        await ui.press("x", "c", "ctrl+u", *"out.md", "enter", "escape")
        assert "All told." in (tmp_path / "out.md").read_text()


async def test_a_push_shows_what_it_sends_first(workstation, monkeypatch):
    from tests.llm.scripted import Raw, ScriptedServer

    async with workstation() as ui:
        await ui.press("p", "3", "P")
        assert "SEKTERM_SERVER_TOKEN" in ui.message
        monkeypatch.setenv("SEKTERM_SERVER_TOKEN", "not-a-real-token")
        with ScriptedServer(default=Raw(401)) as dojo:
            await ui.press("P", "d", *dojo.url, "enter")
            assert "F-1" in ui.screen
            assert "Send this to" in ui.screen
            await ui.press("escape")
            assert dojo.requests == []
