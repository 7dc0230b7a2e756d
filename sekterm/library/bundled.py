"""Where the data that ships with sekterm is."""

from pathlib import Path

_PACKAGE = Path(__file__).parent.parent


def bundled(folder: str) -> Path:
    """`rules`, `checklists`, `prompts` or `demo`: in the wheel, or beside a checkout's package."""
    installed = _PACKAGE / "bundled"
    return (installed if installed.is_dir() else _PACKAGE.parent) / folder
