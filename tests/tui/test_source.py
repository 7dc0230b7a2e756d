from sekterm.audit import decide, findings, marks, queue, reading, teach
from sekterm.core.candidates import Location


def place(ui):
    return str(ui.page.source.here)


async def test_a_finding_by_reading_takes_eight_keys(workstation, project):
    async with workstation() as ui:
        await ui.open_file("refu", 1)
        await ui.press("v", "j", "f", *"ido", "enter", "enter")
        [finding] = findings.findings(project)
        assert (finding.cwe, finding.provenance.lane) == (639, "auditor")
        assert finding.locations == (Location("admin/refunds.py", 1, end_line=2),)
        await ui.open_file("orders", 10)
        await ui.press("A", "enter")
        await ui.settle()
        assert len(findings.findings(project)[0].locations) == 2
        assert "◆ F-1" in ui.screen


async def test_notes_and_bookmarks(workstation, project):
    async with workstation() as ui:
        await ui.open_file("refu", 2)
        await ui.press("n", *"negative?", "enter", "j", "b")
        assert "✎ negative?" in ui.screen
        await ui.open_file("orders", 1)
        await ui.press("B", *"negat", "enter")
        assert place(ui) == "admin/refunds.py:2"
        await ui.press("n", "backspace", "!", "enter")
        assert [note.text for note in marks.notes(project)] == ["negative!", ""]
        await ui.press("n", "ctrl+u", "enter", "j", "b")
        assert marks.notes(project) == []


async def test_read_marks(workstation, project):
    async with workstation() as ui:
        await ui.open_file("orders", 5)
        await ui.press("m")
        assert reading.read_sets(project) == {"orders.py": {4, 5, 6, 7}}
        await ui.press("v", "j", "m")
        assert reading.read_sets(project) == {"orders.py": {4, 7}}
        await ui.press("M")
        assert reading.read_lines(project) == {"orders.py": 11}


async def test_search_and_copy(workstation):
    async with workstation() as ui:
        await ui.open_file("app", 1)
        await ui.press("/", *"FIND_o", "escape", "/", *"find_o", "enter", "n", "n", "N")
        assert place(ui) == "app.py:14"
        await ui.press("escape", "v", "k", "y")
        assert ui.app.clipboard == '    name = request.args["name"]\n    find_orders(name)'
        await ui.press("Y")
        assert ui.app.clipboard == "app.py:13"
        await ui.press(":", "x", "enter")
        assert "not a line number" in ui.message


async def test_definition_callers_references_and_the_way_back(workstation):
    async with workstation() as ui:
        await ui.open_file("app", 26)
        await ui.press("l", "l", "h", "enter")
        assert place(ui) == "orders.py:10"
        await ui.press("backspace")
        assert place(ui) == "app.py:26"
        await ui.press("ctrl+r", "O", *"find", "enter", "c", *"form", "enter")
        assert place(ui) == "app.py:20"
        await ui.press("R", *"(name)", "enter")
        assert place(ui) in ("app.py:14", "orders.py:4")


async def test_finding_symbols_and_text(workstation):
    async with workstation() as ui:
        await ui.press("S", *"refu", "enter")
        assert place(ui) == "admin/refunds.py:1"
        await ui.press("ctrl+f", *"strip()", "enter")
        assert place(ui) == "orders.py:11"
        await ui.open_file("app", 20)
        await ui.press("*", *"def", "enter")
        assert place(ui) == "orders.py:4"


async def test_letters_typed_for_a_list_that_never_opens_decide_nothing(workstation, project):
    async with workstation() as ui:
        await ui.press("ctrl+f", *"nowhere", "enter", *"prod")
        assert "found no line" in ui.message
        assert decide.log(project) == []


async def test_what_reaches_a_value(workstation):
    async with workstation() as ui:
        await ui.open_file("orders", 11)
        await ui.press("l", "W")
        assert "What reaches `text`" in ui.screen
        assert 'request.form["host"]' in ui.screen


async def test_teaching_shows_the_change_first_and_can_be_undone(workstation, project):
    def cleared():
        return [entry.cwe for entry in queue.entries(project) if entry.cleared]

    async with workstation() as ui:
        await ui.open_file("app", 26)
        await ui.press("l", "!", "s", "enter")
        assert "It would clear 1 candidate" in ui.screen
        assert teach.lessons(project) == []
        await ui.press("enter")
        await ui.settle()
        assert cleared() == [78]
        assert "cleared" in ui.screen
        await ui.press("L", "enter", "y")
        await ui.settle()
        assert cleared() == []
        await ui.press("u")
        await ui.settle()
        assert cleared() == [78]


async def test_the_editor_opens_at_the_line(workstation, project, editor, monkeypatch):
    async with workstation() as ui:
        await ui.press("enter", "e")
        assert editor.read_text() == f"+27 {project.root / 'app.py'}\n"
        monkeypatch.setenv("EDITOR", "no-such-editor")
        await ui.press("e")
        assert "did not start" in ui.message


async def test_a_narrow_pane_halves_the_indentation(workstation):
    async with workstation(size=(80, 24)) as ui:
        await ui.open_file("refunds", 2)
        assert "│ 2     order.balance" in ui.screen
        await ui.press("z")
        assert "│ 2       order.balance" in ui.screen
