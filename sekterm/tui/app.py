"""Open the workstation, and leave the terminal and the project in order when it closes."""

import logging
import os
import sys

from sekterm.audit.project import Project
from sekterm.core.errors import StepError
from sekterm.core.home import private_folder
from sekterm.tui.workstation import Workstation

_PATIENCE_SECONDS = 3


def run_workstation(project: Project) -> None:
    # Threads that scan share the interpreter with the keys, which must not wait 5 ms for each turn.
    sys.setswitchinterval(0.0005)
    log = private_folder(project.settings.home.data) / "workstation.log"
    logging.basicConfig(handlers=[logging.FileHandler(log, encoding="utf-8", delay=True)])
    workstation = Workstation(project, no_colour=bool(os.environ.get("NO_COLOR")))
    try:
        workstation.run()
    finally:
        workstation.wind_down(_PATIENCE_SECONDS)
    if workstation.return_code:
        raise StepError(f"The workstation failed. Every decision is saved; {log} has the cause.")
