"""`sekterm model setup|check|calibrate`, and the options that name a model."""

import sys
from typing import Annotated

import typer
from msgspec.structs import replace

from sekterm.audit import model as models
from sekterm.audit.project import Project
from sekterm.cli.options import Json, project_of, settings_of
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.cli.progress import progress_bars
from sekterm.core.errors import InputError, StepError
from sekterm.core.models import FoundServer
from sekterm.core.settings import Settings

BaseUrl = Annotated[
    str,
    typer.Option(metavar="URL", help="An OpenAI-compatible API, like http://127.0.0.1:8080/v1."),
]
ModelName = Annotated[str, typer.Option(metavar="NAME", help="The model's name on that server.")]
AllowRemote = Annotated[
    bool,
    typer.Option("--allow-remote", help="Consent to send this project's code to the model's host."),
]


def setup(
    ctx: typer.Context,
    base_url: BaseUrl = "",
    model: ModelName = "",
    sceptic_model: Annotated[
        str, typer.Option(metavar="NAME", help="Another of its models, for the sceptic.")
    ] = "",
    gguf: Annotated[
        str, typer.Option(metavar="FILE", help="Start llama-server on this file for each run.")
    ] = "",
    llama_server: Annotated[
        str, typer.Option(metavar="PATH", help="The program, if it is not on the PATH.")
    ] = "",
    window: Annotated[
        int | None, typer.Option(metavar="TOKENS", min=1024, help="The model's context window.")
    ] = None,
) -> None:
    """Choose a model, and save the choice in your settings.

    With no option, look for Ollama, llama.cpp, LM Studio and vLLM on this machine. A key, if the
    server needs one, comes from SEKTERM_API_KEY and is never saved.
    """
    settings = settings_of(ctx)
    if gguf and base_url:
        raise InputError("Give --gguf or --base-url, not both.")
    if gguf:
        settings = models.choose_gguf(settings, gguf, llama_server, window or 0)
    else:
        server, name = _pick(_servers(base_url, model), model)
        server = replace(server, window=window or server.window)
        settings = models.choose(settings, server, name, sceptic_model)
    print_text(
        f"Saved {settings.model} at {settings.base_url or settings.gguf}, with a window of "
        f"{settings.window:,} tokens, in {settings.home.config_file}."
    )
    say("Test it with `sekterm model check`, and measure it with `sekterm model calibrate`.")


def check(
    ctx: typer.Context, base_url: BaseUrl = "", model: ModelName = "", as_json: Json = False
) -> None:
    """Test that the model keeps to a schema and reads a whole window, and time it."""
    from sekterm.audit import measure

    checks = measure.check(_overridden(settings_of(ctx), base_url, model))
    if as_json:
        print_json(checks)
    for one in () if as_json else checks:
        print_text(f"{one.model} at {one.base_url}")
        print_table((), [(r.name, "ok" if r.passed else "FAILED", r.detail) for r in one.results])
    if failed := [r for one in checks for r in one.results if not r.passed]:
        raise StepError(f"The {failed[0].name} check failed: {failed[0].detail}.")


def calibrate(
    ctx: typer.Context, base_url: BaseUrl = "", model: ModelName = "", as_json: Json = False
) -> None:
    """Measure the model's verdicts on model-labelled twins, one vulnerable and one safe.

    The result shows beside each verdict. A model that fails cannot auto-promote.
    """
    from sekterm.audit import measure

    with progress_bars() as show:
        result = measure.calibrate(_overridden(settings_of(ctx), base_url, model), show)
    shares = {
        "false_alarms_removed": result.false_alarms_removed,
        "real_bugs_lost": result.real_bugs_lost,
        "real_bugs_confirmed": result.real_bugs_confirmed,
        "false_alarms_confirmed": result.false_alarms_confirmed,
    }
    if as_json:
        print_json(
            {"model": result.model, "passed": result.passed, "has_signal": result.has_signal}
            | {"cases": result.cases, "not_judged": result.not_judged}
            | {
                name: {"count": share.count, "total": share.total, "interval": share.interval}
                for name, share in shares.items()
            }
        )
        return
    rows = [(name.replace("_", " ").capitalize(), str(share)) for name, share in shares.items()]
    print_table((), [*rows, ("Not judged", f"{result.not_judged} of {result.cases} cases")])
    print_text(f"\n{result.model} {result.summary}.")
    if not result.passed:
        print_text("It cannot auto-promote, and its verdicts should not guide your review.")


def project_with_model(ctx: typer.Context, base_url: str, model: str, consent: bool) -> Project:
    project = project_of(ctx)
    project.settings = _overridden(project.settings, base_url, model)
    if consent:
        models.allow_remote(project)
    return project


def _overridden(settings: Settings, base_url: str, model: str) -> Settings:
    if base_url:
        # The flag names the only place to which this run sends anything.
        same = base_url == settings.base_url
        kept = settings.sceptic_model if same and not settings.sceptic_base_url else ""
        if settings.base_url or settings.gguf:
            settings = replace(settings, sceptic_base_url="", sceptic_model=kept)
        settings = replace(settings, base_url=base_url)
    return replace(settings, model=model.strip() or settings.model)


def _servers(base_url: str, model: str) -> list[FoundServer]:
    if not base_url:
        return models.discover()
    try:
        return [models.inspect(base_url)]
    except StepError as error:
        if not model:
            raise
        # Not every server lists its models, and this one may not be running yet.
        say(f"{error} It is saved untested.")
        return [FoundServer("a server", base_url, ())]


def _pick(servers: list[FoundServer], model: str) -> tuple[FoundServer, str]:
    offered = [(server, name) for server in servers for name in server.models]
    if model and len(servers) == 1:
        return servers[0], model
    offered = [(server, name) for server, name in offered if model in ("", name)]
    if len(offered) == 1:
        return offered[0]
    say(models.RECOMMENDATION)
    if not offered:
        raise InputError(
            "Found no server with such a model.\n"
            "Start Ollama, llama.cpp, LM Studio or vLLM, or give --base-url URL or --gguf FILE."
        )
    for number, (server, name) in enumerate(offered, 1):
        say(f"{number:>3}  {name}  ({server.kind} at {server.base_url})")
    number = typer.prompt("Which one", type=int, err=True) if sys.stdin.isatty() else 0
    if not 0 < number <= len(offered):
        raise InputError("No model was chosen. Name one with --base-url URL --model NAME.")
    return offered[number - 1]
