"""`sekterm [PATH]` and `sekterm demo`."""

import sys

import typer

from sekterm.audit.project import Project
from sekterm.cli.options import project_of
from sekterm.cli.trees import Reuse, Review, Tree, project_to_scan
from sekterm.core.errors import InputError
from sekterm.library.bundled import bundled


def workstation(
    ctx: typer.Context, tree: Tree = None, review: Review = None, reuse: Reuse = False
) -> None:
    """Open the workstation. It scans in the background if the tree is new or has changed."""
    _need_terminal()
    project = project_to_scan(ctx, tree, reuse)
    if review:
        project.update(review=review)
    _open(project)


def demo(ctx: typer.Context) -> None:
    """Open the workstation on a small shop with real flaws and safe look-alikes."""
    _need_terminal()
    _open(project_of(ctx, root=bundled("demo")))


def _need_terminal() -> None:
    if not (sys.stdin.isatty() and sys.stdout.isatty()):
        raise InputError("The workstation needs a terminal. In a script, use `sekterm scan`.")


def _open(project: Project) -> None:
    from sekterm.tui.app import run_workstation

    run_workstation(project)
