"""Choose a model, and say where code may be sent."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from pathlib import Path
from threading import Event
from typing import TYPE_CHECKING

import msgspec

from sekterm.audit.project import Project
from sekterm.core.addresses import host
from sekterm.core.calibration import Calibration
from sekterm.core.errors import InputError
from sekterm.core.home import private_folder
from sekterm.core.models import FoundServer
from sekterm.core.output import write_whole
from sekterm.core.settings import Settings, save_settings
from sekterm.llm import endpoint
from sekterm.llm.endpoint import Endpoint

if TYPE_CHECKING:
    from sekterm.workflow.triage.plan import Models

USUAL_URLS = tuple(f"http://127.0.0.1:{port}/v1" for port in (11434, 8080, 1234, 8000))
RECOMMENDATION = (
    "For local use, start with gpt-oss-20b: it has open weights, runs in 16 GB of memory, and "
    "in a published study removed 33 of 35 false alarms from evidence of this kind, losing 5 of "
    "23 real bugs. Measure any model with `sekterm model calibrate` before you rely on it."
)
_GGUF_WINDOW = 8192


def is_configured(settings: Settings) -> bool:
    return bool(settings.model if settings.base_url else settings.gguf)


def model_names(settings: Settings) -> tuple[str, str]:
    """The verdict's model and the sceptic's."""
    name = settings.model if settings.base_url or not settings.gguf else Path(settings.gguf).stem
    return name, settings.sceptic_model or name


def discover(urls: Sequence[str] = USUAL_URLS) -> list[FoundServer]:
    """The servers that answer on the usual loopback ports of Ollama, llama.cpp, LM Studio, vLLM."""
    import asyncio

    from sekterm.llm import discovery

    return asyncio.run(discovery.discover(urls))


def inspect(url: str) -> FoundServer:
    import asyncio

    from sekterm.llm import discovery

    return asyncio.run(discovery.inspect(endpoint.base_url(url), _key("SEKTERM_API_KEY")))


def choose(settings: Settings, server: FoundServer, model: str, sceptic: str = "") -> Settings:
    """Save a server's model as the user's own."""
    if not model.strip():
        raise InputError("The model's name is empty. Give the name that the server knows it by.")
    defaults = Settings(home=settings.home)
    return save_settings(
        settings,
        base_url=endpoint.base_url(server.base_url),
        model=model.strip(),
        sceptic_base_url="",
        sceptic_model=sceptic.strip(),
        gguf="",
        window=server.window or defaults.window,
        concurrency=server.slots or defaults.concurrency,
    )


def choose_gguf(settings: Settings, file: str, program: str = "", window: int = 0) -> Settings:
    """Save a GGUF file, on which llama-server is then started for each run and stopped after it."""
    from sekterm.llm.llama import checked_gguf, checked_program

    gguf = checked_gguf(file)
    return save_settings(
        settings,
        base_url="",
        model=gguf.stem,
        sceptic_base_url="",
        sceptic_model="",
        gguf=str(gguf),
        llama_server=checked_program(program or settings.llama_server),
        window=window or _GGUF_WINDOW,
        concurrency=1,
    )


def hosts_needing_consent(project: Project) -> list[str]:
    consents = project.consents
    urls = [url for url in _urls(project.settings) if not consents.allows(url)]
    return list(dict.fromkeys(map(host, urls)))


def allow_remote(project: Project) -> None:
    """Consent, for this project, to each host that the settings now name."""
    for url in _urls(project.settings):
        project.consents.grant(url)


def require_model(settings: Settings) -> None:
    if settings.base_url and not settings.model:
        raise InputError("The model has no name. Give --model NAME, or run `sekterm model setup`.")
    if not is_configured(settings):
        raise InputError(
            "No model is configured. Run `sekterm model setup`, or give --base-url and --model."
        )


def require_consent(project: Project) -> None:
    require_model(project.settings)
    if hosts := hosts_needing_consent(project):
        raise InputError(
            f"This would send the project's code to {' and '.join(hosts)}, off this machine.\n"
            "Add --allow-remote to consent, once for this project and host."
        )


@contextmanager
def served(settings: Settings, cancel: Event | None = None) -> Iterator[Models]:
    """The configured models, ready to be called."""
    from sekterm.llm.llama import checked_gguf, serve
    from sekterm.workflow.triage.plan import Models

    require_model(settings)
    name, sceptic_name = model_names(settings)
    with ExitStack() as stack:
        if settings.base_url:
            url, key = endpoint.base_url(settings.base_url), _key("SEKTERM_API_KEY")
        else:
            server = serve(
                settings.llama_server, checked_gguf(settings.gguf), settings.window, cancel
            )
            url, key = stack.enter_context(server)
        verdict = Endpoint(
            base_url=url,
            model=name,
            key=key,
            window=settings.window,
            reply_tokens=settings.reply_tokens,
            timeout=settings.timeout,
        )
        other = endpoint.base_url(settings.sceptic_base_url or url)
        # One server's key is never shown to another.
        other_key = key if other == url else _key("SEKTERM_SCEPTIC_API_KEY")
        sceptic = msgspec.structs.replace(
            verdict, base_url=other, model=sceptic_name, key=other_key
        )
        yield Models(verdict, sceptic)


def calibration_of(settings: Settings, model: str) -> Calibration | None:
    return _calibrations(settings).get(model)


def save_calibration(settings: Settings, calibration: Calibration) -> None:
    known = _calibrations(settings) | {calibration.model: calibration}
    private_folder(settings.home.data)
    write_whole(_calibration_file(settings), msgspec.json.encode(known).decode())


def _calibrations(settings: Settings) -> dict[str, Calibration]:
    file = _calibration_file(settings)
    try:
        return msgspec.json.decode(file.read_bytes(), type=dict[str, Calibration])
    except FileNotFoundError:
        return {}
    except (OSError, msgspec.DecodeError) as error:
        raise InputError(f"Cannot read {file}: {error}. Delete it and calibrate again.") from error


def _calibration_file(settings: Settings) -> Path:
    return settings.home.data / "calibrations.json"


def _urls(settings: Settings) -> list[str]:
    return [endpoint.base_url(url) for url in (settings.base_url, settings.sceptic_base_url) if url]


def _key(variable: str) -> str:
    key = os.environ.get(variable, "").strip()
    if not (key.isascii() and key.isprintable()):
        raise InputError(f"{variable} holds a character that no key has. Copy the key again.")
    return key
