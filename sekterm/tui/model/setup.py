"""The dialogs that choose a model, and that ask before code leaves this machine."""

from msgspec.structs import replace

from sekterm.audit import model as models
from sekterm.core.errors import InputError
from sekterm.core.models import FoundServer
from sekterm.core.settings import Settings
from sekterm.tui.desk import Desk
from sekterm.tui.kit.dialogs import Choice, Confirm, Menu, Prompt
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.ink import Ink
from sekterm.tui.kit.picker import Option, Picker


async def ensure_model(desk: Desk) -> None:
    """Returns once there is a model that may see this project's code."""
    project = desk.project
    if not models.is_configured(project.settings):
        await choose_model(desk)
    if hosts := models.hosts_needing_consent(project):
        about = Sheet().text(
            f"The model runs at `{', '.join(hosts)}`, which is not this machine. It would be sent "
            f"parts of the code of {project.name}, with the secrets that were found masked."
        )
        await desk.shell.ask(Confirm("Send code to another host?", about, "allow for this project"))
        models.allow_remote(project)


async def choose_model(desk: Desk) -> None:
    shell = desk.shell
    servers = await shell.wait("Looking for a model server on this machine", models.discover)
    about = Sheet()
    if not servers:
        about.text("No Ollama, llama.cpp, LM Studio or vLLM answers on this machine.", Ink.WARN)
    about.gap().text(models.RECOMMENDATION)
    choices: list[Choice[FoundServer | str]] = [
        Choice(str(number), server.kind, server, server.base_url)
        for number, server in enumerate(servers, 1)
    ]
    choices.append(Choice("u", "A server at a URL…", "url", "any OpenAI-compatible API"))
    choices.append(Choice("g", "A GGUF file…", "gguf", "llama-server runs it when it is needed"))
    chosen = await shell.ask(Menu("Choose a model", choices, about))
    if chosen == "gguf":
        file = await shell.ask(Prompt("The GGUF file", desk.project.settings.gguf))
        desk.project.settings = models.choose_gguf(desk.project.settings, file)
    else:
        server = chosen if isinstance(chosen, FoundServer) else await _typed_server(desk)
        desk.project.settings = await _choose_on(desk, server)
    shell.say(f"The model is {desk.project.settings.model}. The palette can test and calibrate it.")


async def _typed_server(desk: Desk) -> FoundServer:
    hint = "As in http://127.0.0.1:8080/v1. A key comes from SEKTERM_API_KEY"
    url = await desk.shell.ask(Prompt("The server's URL", desk.project.settings.base_url, hint))
    server = await desk.shell.wait(f"Asking {url} for its models", lambda: models.inspect(url))
    if server.models:
        return server
    if not (name := await desk.shell.ask(Prompt("It lists no model. The model's name"))):
        raise InputError("A model needs a name.")
    return replace(server, models=(name,))


async def _choose_on(desk: Desk, server: FoundServer) -> Settings:
    verdict, sceptic = server.models[0], ""
    if len(server.models) > 1:
        options = [Option(name, name) for name in server.models]
        verdict = await desk.shell.ask(Picker("The model for verdicts", options))
        others = [option for option in options if option.value != verdict]
        same = Option(verdict, "", "the same")
        sceptic = await desk.shell.ask(Picker("The model for the sceptic", [same, *others]))
    return models.choose(desk.project.settings, server, verdict, sceptic)
