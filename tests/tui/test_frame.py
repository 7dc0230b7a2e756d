import threading
from concurrent.futures import wait
from pathlib import Path

import pytest
from msgspec.structs import replace
from textual.color import Color

from sekterm.audit import decide, queue, scan
from sekterm.audit.project import open_project
from sekterm.core.errors import InputError
from sekterm.core.queue import Place
from sekterm.core.scans import ScanResult
from sekterm.core.settings import load_settings
from sekterm.core.vocabulary import ReviewType, State, Threat
from sekterm.tui.frame.bars import Footer
from sekterm.tui.frame.catalogue import every_action, manual, read_keymap
from sekterm.tui.kit.pane import Pane
from sekterm.tui.workstation import Workstation
from tests.tui.driver import PATIENCE, opened


@pytest.mark.parametrize("size", [(80, 24), (200, 50)])
async def test_every_pane_of_every_screen_can_be_reached_and_has_room(workstation, size):
    async with workstation(size=size) as ui:
        for key in "12345678":
            await ui.press(key)
            for pane in ui.page.panes:
                assert pane.active
                assert pane.size.width >= 24
                assert pane.size.height >= 1
                assert ui.app.screen.region.contains_region(pane.region)
                await ui.press("tab")
            assert f" {key} {ui.app.current.title()} " in ui.screen
            assert "? help" in ui.screen


async def test_a_small_terminal_folds_the_right_column_into_tabs(workstation):
    async with workstation() as ui:
        await ui.pilot.resize_terminal(80, 24)
        await ui.answered()
        assert "[Verdict] · Sceptic · Coverage" in ui.screen
        await ui.press("shift+tab")
        assert "Verdict · Sceptic · [Coverage]" in ui.screen
        await ui.press("z")
        assert [p for p in ui.page.query(Pane) if p.region] == [ui.page.coverage]
        await ui.press("pagedown", "pageup", "y", "escape")
        assert "Queue" in ui.screen
        assert "Analysed" in ui.app.clipboard


async def test_help_and_palette_come_from_the_focused_pane(workstation, project):
    async with workstation() as ui:
        await ui.press("?")
        assert "Promote to a finding" in ui.screen
        await ui.press("?", "ctrl+p", *"defer", "down", "up", "pagedown", "pageup", "enter")
        assert queue.entries(project)[0].state is State.REVIEWED
        await ui.run("export the report")
        assert (ui.app.current, "Export as" in ui.screen) == ("findings", True)


async def test_keys_can_be_remapped(workstation, project):
    project.settings = replace(project.settings, keys={"triage.defer": "s, Ctrl-B"})
    async with workstation() as ui:
        assert "s defer" in ui.screen
        await ui.press("d", "s", "ctrl+b")
        assert [e.state for e in queue.entries(project)] == [State.REVIEWED] * 2 + [State.OPEN]
    with pytest.raises(InputError, match=r"Did you mean `triage\.defer`"):
        read_keymap({"triage.deffer": "s"})


async def test_the_mouse(workstation):
    async with workstation() as ui:
        await ui.pilot.click(ui.page.queue, offset=(5, 3))
        await ui.answered()
        assert ui.page.queue.entry.cwe == 89
        await ui.pilot.click(offset=(ui.screen.index("Files"), 0))
        await ui.answered()
        assert ui.app.current == "files"


async def test_the_theme_is_remembered(workstation):
    async with workstation() as ui:
        await ui.press("ctrl+t")
        assert Color.parse(ui.app.current_theme.background).brightness > 0.9
    assert load_settings().theme == "light"


async def test_no_colour(workstation, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    async with workstation(no_colour=True) as ui:
        styles = [s.style for strip in ui.app.screen._compositor.render_strips() for s in strip]
        colours = {colour for s in styles if s for colour in (s.color, s.bgcolor) if colour}
        assert all(colour.is_default for colour in colours)
        assert any(style and style.reverse for style in styles)


async def test_hostile_text_stays_text(make_tree):
    line = 'os.system(request.args["[/x]\x1b[2J\u202e"] + a[i])'
    code = f"import os\nfrom flask import request\ndef run(a, i):\n    {line}\n"
    with open_project(make_tree({"[b]old\x1b[31m.py": code})) as project:
        async with opened(project, size=(200, 50)) as ui:
            assert "[/x]␛[2J‹202E›" in ui.screen
            assert "a[i]" in ui.screen
            for keys in (
                ["x"],
                ["escape", "p", "3"],
                ["e"],
                ["escape", "4"],
                ["F"],
                ["enter", "H"],
            ):
                await ui.press(*keys)
                assert "[b]old␛[31m.py" in ui.screen
                assert not {"\x1b", "\u202e"} & set(ui.screen)
            await ui.press("escape", "1", "enter", "y")
            assert "[/x]␛[2J‹202E›" in ui.app.clipboard
            await ui.press("Y")
            assert ui.app.clipboard == "[b]old␛[31m.py:4"


async def test_keys_work_during_a_scan_which_can_be_cancelled(workstation, project, monkeypatch):
    real, started = scan.scan, threading.Event()

    def slow(project, options, on_event, cancel):
        started.set()
        cancel.wait(60)
        return real(project, options, on_event, cancel)

    monkeypatch.setattr(scan, "scan", slow)
    async with workstation() as ui:
        await ui.press("r", "p", "2", "1")
        assert started.wait(60)
        assert queue.entries(project)[0].state is State.PROMOTED
        assert "cancel run" in ui.screen
        await ui.press("ctrl+x")
        await ui.settle()
        assert "cancelled" in ui.message


async def test_a_failure_is_a_message_and_the_work_goes_on(workstation, project, monkeypatch):
    def broken(*_):
        raise RuntimeError("no [/such] luck")

    monkeypatch.setattr(scan, "scan", broken)
    monkeypatch.setattr(decide, "defer", broken)
    async with workstation() as ui:
        for key in "rd":
            await ui.press(key)
            await ui.settle()
            assert "RuntimeError: no [/such] luck" in ui.screen
        await ui.press("p")
        assert queue.entries(project)[0].state is State.PROMOTED
        ui.app.faults.clear()


async def test_the_projects_details(workstation, project):
    async with workstation() as ui:
        await ui.press(",", "c", *"Acme", "enter", ",", "a", "l")
        await ui.press(",", "s", "tab", *"admin/", "tab", *", stol", "enter")
        assert "not one of" in ui.screen
        await ui.press("backspace", "enter", ",", "r", "3")
        await ui.settle()
        await ui.run("changed since")
        await ui.press(*"main", "enter")
        await ui.settle()
        assert "git" in ui.message
    details = project.details
    assert (details.client, details.scope.exclude) == ("Acme", ("admin/",))
    assert (details.threats[-1], details.review) == (Threat.STORED, ReviewType.API)


async def test_an_empty_tree_is_not_called_safe(make_tree):
    with open_project(make_tree({})) as project:
        async with opened(project) as ui:
            assert "raised no candidate" in ui.screen
            await ui.press("p", "3", "e", "4", "m", "]", "5", "m", "7", "c", "2", "a")


def test_the_manual_lists_every_action():
    page = (Path(__file__).parents[2] / "docs" / "keys.md").read_text()
    assert page == manual(), "Run `python -m sekterm.tui.frame.catalogue > docs/keys.md`"
    assert all(f"`{action.id}`" in page for action in every_action())


async def test_news_of_a_scan_outlasts_the_keys_being_typed(workstation):
    async with workstation() as ui:
        await ui.press("r")
        await ui.settle()
        await ui.press("j")
        assert "Scanned" in ui.message
        await ui.press("d")
        assert "Deferred" in ui.message
        await ui.press("k")
        assert not ui.message


async def test_routes_are_not_called_missing_before_a_scan_has_ended(make_tree, monkeypatch):
    monkeypatch.setattr(scan, "scan", lambda *_: ScanResult(run=0, ids=[], cancelled=True))
    with open_project(make_tree({"app.py": "x = 1\n"})) as project:
        async with opened(project) as ui:
            await ui.press("5")
            assert "once a scan has ended" in ui.screen


async def test_a_place_that_cannot_be_restored_still_opens(workstation, project):
    queue.save_place(project, Place(filter="sev:nonsense"))
    async with workstation() as ui:
        assert "nonsense" in ui.message
        await ui.press("escape", "d")
        assert "Deferred" in ui.message


async def test_a_crash_logs_its_cause_and_no_variable(project, monkeypatch, capfd, caplog):
    def broken(self, width, height):
        secret = "".join(reversed("2retnuh"))
        raise RuntimeError(len(secret))

    monkeypatch.setattr(Footer, "draw", broken)
    app = Workstation(project)
    await app.run_async(headless=True)
    app.wind_down(PATIENCE)
    wait(app.working, PATIENCE)
    assert app.return_code
    assert "RuntimeError: 7" in caplog.text
    assert "hunter2" not in caplog.text + "".join(capfd.readouterr())
