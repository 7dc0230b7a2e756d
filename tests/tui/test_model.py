import threading

from sekterm.audit import findings, model, queue
from sekterm.core.candidates import Location
from sekterm.core.findings import Draft
from sekterm.core.settings import load_settings, save_settings
from sekterm.core.vocabulary import Severity, State, Verdict
from tests.llm.scripted import Raw, ScriptedServer


def verdicts(project):
    return [entry.judgements.verdict_word for entry in queue.entries(project)]


async def test_the_first_t_sets_a_model_up_and_its_citations_are_links(workstation, project):
    with ScriptedServer() as server:
        async with workstation(size=(160, 50)) as ui:
            await ui.press("t")
            assert "No Ollama" in ui.screen
            await ui.press("u", *server.url, "enter")
            await ui.settle()
            assert verdicts(project) == [Verdict.CONFIRMED, None, None]
            assert load_settings().model == "scripted"
            assert "upheld the verdict “confirmed”" in ui.screen
            assert "never calibrated" in ui.screen
            await ui.press("]", "tab", "tab", "tab", "l", "h", "enter")
            assert (ui.page.source.active, str(ui.page.source.here)) == (True, "app.py:27")
    assert findings.findings(project) == []


async def test_a_server_that_was_found_takes_one_key(workstation, project, monkeypatch):
    models = {"/v1/models": {"data": [{"id": "large"}, {"id": "small"}]}}
    with ScriptedServer(pages=models) as server:
        monkeypatch.setattr(model, "discover", lambda: [model.inspect(server.url)])
        async with workstation() as ui:
            await ui.run("choose the model")
            await ui.press("1", "enter", "down", "enter")
            await ui.run("test the model")
            await ui.settle()
            assert ui.message.startswith("large: ")
    assert (project.settings.model, project.settings.sceptic_model) == ("large", "small")


async def test_another_host_needs_consent(workstation, project):
    project.settings = save_settings(project.settings, base_url="https://llm.invalid/v1", model="m")
    async with workstation() as ui:
        await ui.press("t")
        assert "Send code to another host?" in ui.screen
        await ui.press("escape")
        assert not ui.app.desk.jobs.running
    assert model.hosts_needing_consent(project)


async def test_the_whole_queue_after_an_estimate_and_its_history(workstation, project, server):
    async with workstation() as ui:
        await ui.press("T")
        assert "For 3 candidates: about" in ui.screen
        assert server.requests == []
        await ui.press("b", *"lots", "enter")
        assert "not a number" in ui.message
        await ui.press("T", "enter")
        await ui.settle()
        assert verdicts(project) == [Verdict.CONFIRMED] * 3
        await ui.press("7", "}", "{", "]", "[")
        assert '"verdict": "confirmed"' in ui.screen
        await ui.press("enter", "enter", "enter", "/", *"Prompt: user", "enter")
        assert "Location: " in ui.screen
        calls = len(server.requests)
        await ui.press("R")
        await ui.settle()
        assert "3 judged" in ui.message
        assert len(server.requests) == calls


async def test_keys_do_not_wait_for_a_model_and_a_failed_run_resumes(workstation, project, server):
    release = threading.Event()
    server.scripts["verdict"] = lambda request: release.wait(60) and Raw(401, "no")
    async with workstation() as ui:
        await ui.press("t", "j", "d")
        assert queue.entries(project)[1].state is State.REVIEWED
        release.set()
        await ui.settle()
        assert "key" in ui.message
        del server.scripts["verdict"]
        await ui.press("7", "c")
        await ui.settle()
        assert verdicts(project)[0] is Verdict.CONFIRMED


async def test_a_models_text_is_labelled_until_it_is_approved(workstation, project, server):
    draft = Draft(title="Refund", severity=Severity.LOW, fix="Check it.", model_written=("fix",))
    findings.add_finding(project, draft, [Location("admin/refunds.py", 2)])
    async with workstation(size=(200, 50)) as ui:
        await ui.press("3")
        assert "a model's text" in ui.screen
        await ui.press("A", "t")
        await ui.settle()
        assert "a model's text" not in ui.screen
        assert "Triaged again" in ui.screen


async def test_calibration_shows_beside_the_verdict(workstation, server):
    async with workstation(size=(200, 50)) as ui:
        await ui.run("calibrate")
        await ui.settle()
        await ui.press("t")
        await ui.settle()
        assert "calibration failed" in ui.screen
