"""Write this release's fixture with `python -m tests.store.released.make`. Older ones stay."""

import os
import tempfile
from pathlib import Path

from sekterm import __version__
from sekterm.audit import decide, marks, queue, reading, status
from sekterm.audit.project import open_project
from sekterm.audit.scan import scan
from sekterm.core.candidates import Location
from sekterm.core.vocabulary import FindingStatus
from tests.cli.shop import SHOP


def make(folder: Path, target: Path) -> None:
    root = folder / "shop"
    root.mkdir()
    for path, text in SHOP.items():
        (root / path).write_text(text)
    with open_project(root) as project:
        scan(project)
        ids = {entry.cwe: entry.id for entry in queue.entries(project)}
        decide.promote(project, [ids[89]])
        status.set_status(project, "F-1", FindingStatus.ACCEPTED, "internal", "CISO", "2999-01-01")
        decide.reject(project, [ids[78]], "trusted input")
        marks.add_note(project, Location("views.py", 22), "It only trims.")
        reading.mark_read(project, [reading.whole_file(project, "dao.py")])
        project.store.copy_to(target)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory(prefix="sekterm-") as scratch:
        os.environ |= {"SEKTERM_HOME": f"{scratch}/home", "SEKTERM_AUDITOR": "auditor"}
        make(Path(scratch), Path(__file__).with_name(f"{__version__}.db"))
