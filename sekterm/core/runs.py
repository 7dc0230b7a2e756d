"""The history of the workflow: runs, and their steps."""

from msgspec import Struct

from sekterm.core.vocabulary import Word


class RunStatus(Word):
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"
    INTERRUPTED = "interrupted"
    """Cancelled, or its process ended."""


class Run(Struct, frozen=True):
    id: int
    kind: str
    """Such as `scan`, `triage` or `import`."""
    status: RunStatus
    started: str
    ended: str
    commit: str
    branch: str
    error: str


class Step(Struct, frozen=True):
    id: int
    run: int
    name: str
    status: RunStatus
    started: str
    ended: str
    error: str
    items: int
    """How many of its items are stored."""
