"""Make every picture in this folder, by pressing keys in the real workstation on the demo.

    python -m screenshots.make [--sizes FOLDER]

It needs librsvg's `rsvg-convert` and the DejaVu Sans Mono font. The verdicts in verdicts.png and
runs.png come from the tests' scripted server, not from a model. --sizes writes each screen at three
sizes, dark and light, to that folder instead.
"""

import argparse
import asyncio
import io
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image

from screenshots.picture import png
from sekterm.audit.project import Project, open_project
from sekterm.core.settings import save_settings
from sekterm.library.bundled import bundled
from tests.llm.scripted import ScriptedServer
from tests.tui.driver import Driver, opened

HERE = Path(__file__).parent
SIZE, SIZES = (144, 38), [(80, 24), (120, 36), (200, 50)]
TO_SQL = ["1", "/", *"cwe:89", "enter", "escape"]
AUDIT = [
    *["p", "p", "end", "d"],
    *["2", "j", "i", "o", "o", "home"],
    *["3", "c", *"nlnnuhhh", "enter", "j", "c", *"nlhnuhhh", "enter"],
]
SCREENS = {
    "triage": TO_SQL,
    "checklists": ["2", "home"],
    "findings": ["3"],
    "files": ["4", "F", *"auth.py", "enter", "/", *"def login", "enter", "escape", "m"],
    "routes": ["5", "j", "j"],
    "query": ["6", "/", *'cpg.sink("sql").reachableByFlows(cpg.source("remote"))', "enter"],
    "library": ["8", "/", "ctrl+u", *"python", "enter"],
}
RECORDING = [
    *[["j"]] * 2,
    ["/", *"sql"],
    ["enter", "escape"],
    *[["]"]] * 5,
    ["p"],
    ["x"],
    ["s"],
    ["u"],
    ["2"],
    ["]"],
    ["5"],
    ["/", *"/admin", "enter"],
    ["j", "enter", "v", "j", "j"],
    ["f", *"authori"],
    ["enter"],
    ["enter"],
    ["3", "end"],
    ["c", *"nllnuhhn"],
    ["enter"],
    ["p"],
]


async def picture(ui: Driver, keys: list[str], scale: float = 1) -> Image.Image:
    await ui.press(*keys)
    await ui.settle()
    return Image.open(io.BytesIO(png(ui.app, scale))).convert("RGB")


async def save(ui: Driver, keys: list[str], file: Path, scale: float = 1.25) -> None:
    (await picture(ui, keys, scale)).quantize(256).save(file, optimize=True)


async def judge(ui: Driver) -> None:
    with ScriptedServer() as server:
        settings = ui.project.settings
        ui.project.settings = save_settings(settings, base_url=server.url, model="scripted")
        await ui.press("1", "T", "enter")
        await ui.settle()


async def record(project: Project) -> None:
    async with opened(project, size=(120, 34)) as ui:
        frames = [await picture(ui, keys) for keys in [[], *RECORDING]]
    # With one small palette, a frame stores only what has changed.
    palette = frames[0].quantize(48, Image.Quantize.FASTOCTREE)
    first, *rest = (frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    first.save(HERE / "audit.gif", save_all=True, append_images=rest, duration=1200, loop=0)


async def screens(project: Project) -> None:
    async with opened(project, size=SIZE) as ui:
        await ui.press(*AUDIT)
        for name, keys in SCREENS.items():
            await save(ui, keys, HERE / f"{name}.png")
        await judge(ui)
        await save(ui, ["7"], HERE / "runs.png")
        await save(
            ui, ["1", "/", *"verdict:confirmed lane:flow", "enter", "escape"], HERE / "verdicts.png"
        )
        await ui.pilot.resize_terminal(80, 24)
        await save(ui, ["ctrl+t"], HERE / "small-light.png")


async def sizes(project: Project, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    async with opened(project) as ui:
        await ui.press(*AUDIT)
        await judge(ui)
        for name, keys in (SCREENS | {"runs": ["7"]}).items():
            await ui.press(*keys)
            for theme in ("dark", "light"):
                for width, height in SIZES:
                    await ui.pilot.resize_terminal(width, height)
                    await save(ui, [], folder / f"{name}-{theme}-{width}x{height}.png", 1)
                await ui.press("ctrl+t")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--sizes", type=Path, metavar="FOLDER")
    folder = parser.parse_args().sizes
    for scene in [lambda project: sizes(project, folder)] if folder else [record, screens]:
        with tempfile.TemporaryDirectory() as home:
            os.environ.update(SEKTERM_HOME=f"{home}/home", SEKTERM_AUDITOR="auditor")
            with open_project(Path(shutil.copytree(bundled("demo"), f"{home}/shop"))) as project:
                asyncio.run(scene(project))
    if not folder:
        subprocess.run([sys.executable, HERE / "report.py"], check=True)


if __name__ == "__main__":
    main()
