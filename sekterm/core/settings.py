"""The user's own settings. None is ever read from the audited tree or from a project file."""

import os
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from sekterm.core.errors import InputError
from sekterm.core.given import given_bytes, read_given
from sekterm.core.home import Home, find_home, private_folder
from sekterm.core.text import decode

Count = Annotated[int, Meta(ge=0)]
Positive = Annotated[int, Meta(ge=1)]
Price = Annotated[float, Meta(ge=0)]


class Settings(Struct, frozen=True, kw_only=True):
    """Each field but `home` is a key of `config.toml`, and the variable `SEKTERM_<KEY>`."""

    home: Home
    auditor: str = ""
    """The name that signs each decision. The login name, unless it is set."""
    workers: Count = 0
    rules: tuple[str, ...] = ()
    """Folders of the user's own rules, for every scan."""
    theme: str = ""
    keys: dict[str, str] = field(default_factory=dict)
    server_url: str = ""

    base_url: str = ""
    model: str = ""
    sceptic_base_url: str = ""
    sceptic_model: str = ""
    window: Positive = 4096
    reply_tokens: Count = 0
    concurrency: Positive = 4
    timeout: Annotated[float, Meta(gt=0)] = 300
    gguf: str = ""
    llama_server: str = "llama-server"
    price_input: Price = 0
    price_output: Price = 0
    """Both prices are for a million tokens."""
    cvss_version: Literal["3.1", "4.0"] = "3.1"
    agent_shell: Literal["", "bubblewrap", "docker", "podman"] = ""
    agent_image: str = ""


KEYS = tuple(name for name in Settings.__struct_fields__ if name != "home")


def load_settings(config: Path | None = None) -> Settings:
    """Read `config`, or the user's `config.toml`, and then the environment."""
    home = find_home()
    if config is not None:
        home = msgspec.structs.replace(home, config_file=config.expanduser().resolve())
    settings = Settings(home=home)
    if config is not None or os.path.exists(home.config_file):
        for key, value in _parse(home).items():
            settings = _with(settings, key, value, str(home.config_file))
        # A relative folder must not depend on the working directory, which may be the tree.
        folders = (home.config_file.parent / os.path.expanduser(name) for name in settings.rules)
        settings = msgspec.structs.replace(settings, rules=tuple(map(str, folders)))
    for key in KEYS:
        variable = f"SEKTERM_{key.upper()}"
        if text := os.environ.get(variable, "").strip():
            value = text.split(os.pathsep) if key == "rules" else text
            settings = _with(settings, key, value, variable)
    return msgspec.structs.replace(settings, auditor=settings.auditor.strip() or _login())


def save_settings(settings: Settings, **changes: object) -> Settings:
    """Change keys in the settings file, and keep its comments and its other keys."""
    import tomlkit

    from sekterm.core.output import write_whole

    file = settings.home.config_file
    document = tomlkit.parse(read_given(file)) if file.exists() else tomlkit.document()
    for key, value in changes.items():
        settings = _with(settings, key, value, "The new setting")
        document[key] = value
    private_folder(file.parent)
    write_whole(file.resolve(), tomlkit.dumps(document))
    file.chmod(0o600)
    return settings


def _with(settings: Settings, key: str, value: object, source: str) -> Settings:
    if key not in KEYS:
        raise InputError(f"{source}: `{key}` is no setting. {_suggestion(key)}")
    if key == "cvss_version":
        value = str(value)
    elif key == "rules" and isinstance(value, str):
        value = [value]
    try:
        checked = msgspec.convert(value, Settings.__annotations__[key], strict=False)
    except msgspec.ValidationError as error:
        raise InputError(f"{source}: `{key}` cannot be {value!r}. {error}.") from error
    return msgspec.structs.replace(settings, **{key: checked})


def _suggestion(key: str) -> str:
    from difflib import get_close_matches

    if key.lower().endswith(("key", "token")):
        return "Secrets come from SEKTERM_API_KEY and SEKTERM_SERVER_TOKEN, never from a file."
    near = get_close_matches(key.lower(), KEYS, n=1)
    return f"Did you mean `{near[0]}`?" if near else f"The settings are {', '.join(KEYS)}."


def _parse(home: Home) -> dict[str, Any]:
    import tomllib

    from sekterm.core.kept import keep, load_kept

    # A process's first decoding takes longer than a whole listing, so the text is kept.
    file, kept = home.config_file, home.cache / "settings"
    data = given_bytes(file)
    if (text := load_kept(kept, data, str)) is None:
        keep(kept, data, text := decode(data))
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        raise InputError(f"{file} is not valid TOML: {error}. Correct that line.") from error


def _login() -> str:
    import getpass

    try:
        return getpass.getuser()
    except KeyError, OSError:
        return "auditor"
