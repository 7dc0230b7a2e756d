from sekterm.audit import library, query, queue, reading
from sekterm.core.library import EntryKind

SYSTEM = 'cpg.call.name("system")'


async def test_the_tree_shows_the_marks_and_suggests_what_to_read(workstation, project):
    async with workstation() as ui:
        await ui.press("4", "enter")
        assert "refunds.py" not in "".join(row[:38] for row in ui.screen.split("\n")[:8])
        await ui.press("l", "j", "h", "m")
        await ui.settle()
        assert reading.read_lines(project) == {"admin/refunds.py": 3}
        assert "✓" in ui.screen.split("\n")[2]
        await ui.press("/", *"orders", "enter", "enter")
        assert (ui.page.source.active, ui.page.source.path) == (True, "orders.py")
        await ui.press("]")
        assert ui.page.source.here.path == reading.riskiest_unread(project)[0].location.path


async def test_routes_show_their_guards_and_sinks(workstation, project):
    async with workstation() as ui:
        await ui.press("5")
        assert "3 routes · 3 with no guard" in ui.screen
        await ui.press("s", "p", "/", *"method:post sink:command", "enter")
        assert [route.route for route in ui.page.table.items] == ["/ping"]
        await ui.press("]")
        assert ui.page.source.line == 27
        await ui.press("m", "enter")
        assert 27 in reading.read_sets(project)["app.py"]
        assert "1 read" in ui.screen


async def test_a_query_with_completion_history_and_a_mistake(workstation):
    async with workstation() as ui:
        await ui.press("6", "g")
        assert "reachableBy" in ui.screen
        await ui.press("enter", "/", "down", "up", *"cpg.cal", "tab", *'.name("system")', "enter")
        assert ui.page.question.text == SYSTEM
        assert str(ui.page.source.here) == "app.py:27"
        await ui.press("e", *".nonsense", "enter")
        assert "Press e to correct it." in ui.screen
        await ui.press("/", *'cpg.call.name("nothing")', "enter")
        assert "After each step" in ui.screen
        await ui.press("/", "ctrl+t", *"$TEXT.strip()", "enter", "enter")
        assert (ui.page.source.active, str(ui.page.source.here)) == (True, "orders.py:11")


async def test_results_go_to_the_queue_and_a_query_becomes_a_preset(workstation, project):
    async with workstation() as ui:
        await ui.press("6", "/", *'cpg.call.name("strip")', "enter", "a", *"xss", "enter", "enter")
        assert [e.line for e in queue.entries(project) if e.cwe == 79] == [11]
        await ui.press("s", *"xss", "enter", "enter")
        assert len(query.presets(project)) == 1
        await ui.press("D", "enter")
        assert query.presets(project) == []


async def test_variants_of_a_candidate_and_of_a_finding(workstation):
    async with workstation() as ui:
        for keys, place in ((["V"], "app.py:27"), (["1", "j", "p", "3", "V"], "orders.py:7")):
            await ui.press(*keys)
            assert place in [str(hit.location) for hit in ui.page.results.items]


async def test_a_rule_is_switched_off_without_a_restart(workstation, project):
    async with workstation() as ui:
        rule = queue.entries(project)[2].rule
        await ui.press("8", "/", *rule, "enter", "t")
        assert ui.message == f"{rule} passes."
        await ui.press("space")
        await ui.settle()
        assert rule not in [entry.rule for entry in ui.app.desk.queue.entries.values()]


async def test_editing_exporting_and_importing_checklists(workstation, project, tmp_path):
    def company(owner):
        return library.entries(owner, EntryKind.CHECKLIST, "company.")

    async with workstation() as ui:
        await ui.press(
            "8", "[", "]", "]", "/", *"company.", "enter", "e", "enter", *"bad: [", "ctrl+s"
        )
        assert ui.app.dialogs
        await ui.press(*["backspace"] * 6, "ctrl+s")
        assert company(project)[0].edited
        await ui.press("D", "enter", "x", "enter")
        assert "Wrote 7 checklists" in ui.message
        await ui.press("w", "a", "enter")
        assert not any(entry.enabled or entry.edited for entry in company(project.settings))
        await ui.press("i", *"checklists.yaml", "enter")
        assert {entry.origin for entry in company(project.settings)} == {"user"}


async def test_a_rule_of_the_engine_cannot_be_edited(workstation):
    async with workstation() as ui:
        await ui.press("8", "/", *"flow-sql", "enter", "e")
        assert "the engine's own" in ui.message
        assert not ui.app.dialogs
