"""Press random keys, click and resize in the workstation, on the demo with a scripted model.

    python -m benchmarks.random_keys [--keys 5000] [--seed 1]

It fails if anything crashes, or if an acknowledged decision is not in the project.
"""

import argparse
import asyncio
import logging
import os
import tempfile
from pathlib import Path

from sekterm.audit import decide
from sekterm.audit.project import open_project
from sekterm.core.settings import save_settings
from sekterm.library.bundled import bundled
from tests.llm.scripted import ScriptedServer
from tests.tui.driver import opened
from tests.tui.monkey import rampage


async def run(keys: int, seed: int, folder: Path) -> None:
    with open_project(bundled("demo")) as project, ScriptedServer() as server:
        project.settings = save_settings(project.settings, base_url=server.url, model="scripted")
        async with opened(project) as ui:
            acknowledged = await rampage(ui, seed, keys, folder)
        actions = len(decide.log(project, keys))
        soundness = project.store.value("PRAGMA integrity_check")
    print(f"{keys:,} keys, no crash; {acknowledged:,} acknowledged decisions, all stored.")
    print(f"The log holds {actions:,} actions, and the integrity check says {soundness}.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("--keys", type=int, default=5_000)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    logging.basicConfig()
    with tempfile.TemporaryDirectory() as folder:
        os.environ["SEKTERM_HOME"] = f"{folder}/home"
        asyncio.run(run(options.keys, options.seed, Path(folder)))


if __name__ == "__main__":
    main()
