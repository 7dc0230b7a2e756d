"""The layout of the screens, as text. To accept a change, run with UPDATE_SNAPSHOTS=1.

Runs and Library are left out: one shows the time, and the other changes with every rule.
"""

import os
from pathlib import Path

import pytest

SNAPSHOTS = Path(__file__).with_name("snapshots")
SCREENS = ("triage", "checklists", "findings", "files", "routes", "query")


@pytest.mark.parametrize("size", [(80, 24), (120, 36)])
async def test_each_screen_keeps_its_layout(workstation, size):
    async with workstation(size=size) as ui:
        for number, name in enumerate(SCREENS, 1):
            await ui.press(str(number))
            await ui.settle()
            shown = "".join(f"{line.rstrip()}\n" for line in ui.screen.split("\n"))
            path = SNAPSHOTS / f"{name}-{size[0]}x{size[1]}.txt"
            if os.environ.get("UPDATE_SNAPSHOTS"):
                path.write_text(shown, encoding="utf-8")
            assert shown == path.read_text(encoding="utf-8"), path.name
