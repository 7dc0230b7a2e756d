import shutil

import pytest

from sekterm.audit import model, scan
from sekterm.audit.project import open_project
from sekterm.core.settings import save_settings
from tests.llm.scripted import ScriptedServer
from tests.tui.driver import opened
from tests.tui.shop import SHOP


@pytest.fixture(scope="session")
def scanned(tmp_path_factory):
    """A folder with the shop, and a copy of a home in which it has been scanned."""
    folder = tmp_path_factory.mktemp("scanned")
    for path, text in SHOP.items():
        (folder / "shop" / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / "shop" / path).write_text(text)
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SEKTERM_HOME", str(folder / "home"))
        with open_project(folder / "shop") as project:
            scan.scan(project)
    shutil.copytree(folder / "home", folder / "pristine")
    return folder


@pytest.fixture(autouse=True)
def confined(sekterm_home, monkeypatch, tmp_path):
    """No look for a model on the usual ports, no real editor, and exports in a folder of ours."""
    monkeypatch.setattr(model, "discover", list)
    for name in ("VISUAL", "EDITOR", "NO_COLOR"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def project(scanned, confined, monkeypatch):
    shutil.rmtree(scanned / "home")
    shutil.copytree(scanned / "pristine", scanned / "home")
    monkeypatch.setenv("SEKTERM_HOME", str(scanned / "home"))
    with open_project(scanned / "shop") as project:
        yield project


@pytest.fixture
def server(project):
    with ScriptedServer() as server:
        project.settings = save_settings(project.settings, base_url=server.url, model="scripted")
        yield server


@pytest.fixture
def editor(monkeypatch, tmp_path):
    """An editor that logs its arguments, and adds a line to any file that is not Python."""
    script = tmp_path / "editor"
    script.write_text(
        f'#!/bin/sh\necho "$@" >> {tmp_path}/edited\n'
        'case "$2" in *.py) ;; *) printf "\\nFrom the editor." >> "$2";; esac\n'
    )
    script.chmod(0o755)
    monkeypatch.setenv("EDITOR", str(script))
    return tmp_path / "edited"


@pytest.fixture
def workstation(project):
    """`async with workstation() as ui` opens the scanned shop."""
    return lambda **options: opened(project, **options)
