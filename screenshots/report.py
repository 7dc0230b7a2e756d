"""Picture the HTML report: audit a tree, print the report to PDF, and lay three pages side by side.

    python screenshots/report.py [TREE [PICTURE]]

By default it makes report.png, of the demo. It needs Chromium, poppler's `pdftoppm` and librsvg's
`rsvg-convert`. A script stands in for the auditor: it promotes every flow.
"""

import os
import shlex
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from sekterm.audit import decide, findings, queue
from sekterm.audit.project import open_project
from sekterm.audit.report import export_report
from sekterm.audit.scan import scan
from sekterm.core.report import ReportFormat
from sekterm.core.vocabulary import Lane
from sekterm.library.bundled import bundled

WIDTH, HEIGHT, GAP, PAGES = 794, 1123, 24, 3
TAKEOVER = "CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:C/C:H/I:H/A:H"


def write_report(tree: Path, output: Path) -> None:
    with open_project(tree) as project:
        scan(project)
        for entry in queue.entries(project):
            if entry.lane is not Lane.FLOW:
                continue
            (finding,) = decide.promote(project, [entry.id])
            if finding.severity == "critical":
                scored = replace(findings.draft_of(finding), vector=TAKEOVER)
                findings.edit_finding(project, finding.id, scored)
        export_report(project, ReportFormat.HTML, output)


def picture(tree: Path) -> bytes:
    with TemporaryDirectory() as folder:
        os.environ.update(SEKTERM_HOME=f"{folder}/home", SEKTERM_AUDITOR="auditor")
        write_report(tree, Path(folder, "report.html"))

        def run(command: str) -> bytes:
            return subprocess.run(
                shlex.split(command), cwd=folder, capture_output=True, check=True
            ).stdout

        options = "--headless --no-sandbox --no-pdf-header-footer --user-data-dir=browser"
        # The browser has no need of any host, its maker's included.
        offline = "--disable-background-networking '--host-resolver-rules=MAP * ~NOTFOUND'"
        run(f"chromium {options} {offline} --print-to-pdf=report.pdf report.html")
        run(f"pdftoppm -png -r 96 -l {PAGES} report.pdf page")
        pages = "".join(
            f'<image href="{page.name}" x="{GAP + number * (WIDTH + GAP)}" y="{GAP}"'
            f' width="{WIDTH}" height="{HEIGHT}"/>'
            for number, page in enumerate(sorted(Path(folder).glob("page-*.png")))
        )
        Path(folder, "pages.svg").write_text(
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{GAP + PAGES * (WIDTH + GAP)}"'
            f' height="{HEIGHT + 2 * GAP}">{pages}</svg>'
        )
        return run("rsvg-convert --background-color=#d5dae1 pages.svg")


if __name__ == "__main__":
    source = Path(sys.argv[1]) if sys.argv[1:] else bundled("demo")
    target = Path(sys.argv[2]) if sys.argv[2:] else Path(__file__).with_name("report.png")
    target.write_bytes(picture(source))
