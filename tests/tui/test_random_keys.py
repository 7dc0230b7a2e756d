from tests.tui.monkey import rampage


async def test_random_keys_never_crash_and_lose_no_decision(workstation, server, tmp_path):
    async with workstation() as ui:
        await ui.press("p")
        await rampage(ui, seed=1, count=300, folder=tmp_path)
        assert ui.project.store.value("PRAGMA integrity_check") == "ok"
