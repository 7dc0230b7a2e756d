"""Read the queue, and add to it."""

from collections.abc import Collection, Sequence

from sekterm.audit.project import Project
from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.files import Gap
from sekterm.core.queue import Order, Place, QueueEntry
from sekterm.core.routes import Route
from sekterm.review.ordering import ordered
from sekterm.store import candidates as stored
from sekterm.store import queue, scans

MIN_PREFIX = 4


def entries(
    project: Project, ids: Collection[str] | None = None, limit: int | None = None
) -> list[QueueEntry]:
    """The current tree's candidates in every state, the most urgent first.

    `limit` keeps the first in the engine's order, for a screen to paint before the rest is read.
    """
    return ordered(queue.entries(project.store, ids, limit), Order.RANK)


def entry(project: Project, typed: str) -> QueueEntry:
    return resolve(project, [typed])[0]


def resolve(project: Project, typed: Sequence[str]) -> list[QueueEntry]:
    """The entry for each id, or each start of one, without repeats."""
    wanted = list(dict.fromkeys(text.strip().lower() for text in typed))
    found = {each.id: each for each in queue.entries(project.store, wanted)}
    resolved = (found.get(text) or _by_prefix(project, text) for text in wanted)
    return list({each.id: each for each in resolved}.values())


def candidate(project: Project, candidate_id: str) -> Candidate:
    """A candidate with its flows, even one that a scan has just found to be gone."""
    found = stored.bodies(project.store, [candidate_id])
    return found.get(candidate_id) or candidate(project, entry(project, candidate_id).id)


def candidates(project: Project) -> dict[str, Candidate]:
    return stored.bodies(project.store)


def routes(project: Project) -> list[Route]:
    return scans.routes(project.store)


def add_candidates(
    project: Project, found: Sequence[Candidate], gaps: Sequence[Gap] = (), origin: str = ""
) -> list[str]:
    """Add candidates that last across rescans, and return the id under which each is listed."""
    from sekterm.workflow.leads import add_leads

    return add_leads(project.store, project.workspace, found, gaps, origin)


def place(project: Project) -> Place:
    return project.store.get("place", Place) or Place()


def save_place(project: Project, where: Place) -> None:
    project.store.put("place", where)


def _by_prefix(project: Project, prefix: str) -> QueueEntry:
    ids = queue.starting_with(project.store, prefix) if len(prefix) >= MIN_PREFIX else []
    if len(ids) > 1:
        raise InputError(f"`{prefix}` starts {' and '.join(ids)}. Type more of the id.")
    if not ids:
        raise InputError(
            f"The current tree has no candidate `{prefix}`. `sekterm candidates` lists the ids."
        )
    return queue.entries(project.store, ids)[0]
