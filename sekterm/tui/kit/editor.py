"""Hand the terminal to the auditor's own editor."""

import os
import shlex
import subprocess
import tempfile
from pathlib import Path

from textual.app import App, SuspendNotSupported

from sekterm.core.errors import InputError
from sekterm.core.text import decode

_TAKES_GOTO = ("code", "code-insiders", "codium", "cursor")
_TAKES_COLON = ("hx", "helix", "subl", "zed")


def edit_file(app: App[None], path: Path, line: int = 1) -> None:
    command = _command(path.absolute(), line)
    try:
        with app.suspend():
            problem = _run(command)
    except SuspendNotSupported:
        problem = _run(command)
    if problem:
        raise InputError(problem)


def edit_text(app: App[None], text: str, suffix: str = ".md") -> str:
    with tempfile.TemporaryDirectory(prefix="sekterm-") as folder:
        path = Path(folder, f"text{suffix}")
        path.write_text(text, encoding="utf-8")
        edit_file(app, path)
        return decode(path.read_bytes()).strip()


def _command(path: Path, line: int) -> list[str]:
    setting = os.environ.get("VISUAL") or os.environ.get("EDITOR") or ""
    try:
        editor = [word.strip('"') for word in shlex.split(setting, posix=os.name == "posix")]
    except ValueError as error:
        raise InputError(f"The editor `{setting}` is no command: {error}. Check $EDITOR.") from None
    if not editor:
        raise InputError("No editor is set. Set $EDITOR, for example to vim, and open again.")
    name = Path(editor[0]).stem
    if name in _TAKES_GOTO:
        return [*editor, "--wait", "--goto", f"{path}:{line}"]
    if name in _TAKES_COLON:
        return [*editor, f"{path}:{line}"]
    return [*editor, f"+{line}", str(path)]


def _run(command: list[str]) -> str:
    """What went wrong, if anything. Nothing is raised: Textual would leave the screen suspended."""
    try:
        # Editors read project settings from the working folder, which may be the hostile tree.
        status = subprocess.run(command, cwd=Path.home(), stderr=subprocess.STDOUT).returncode
    except OSError as error:
        return f"The editor {command[0]} did not start: {error.strerror}. Check $EDITOR."
    return f"The editor {command[0]} ended with status {status}." if status else ""
