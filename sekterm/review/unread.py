"""Rank the code that the auditor has not read by what it is likely to hide."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping

from sekterm.core.candidates import Location
from sekterm.core.files import FileCoverage, FileStatus
from sekterm.core.marks import Unread
from sekterm.core.queue import QueueEntry
from sekterm.core.routes import Route
from sekterm.core.wording import counted
from sekterm.review.coverage import is_read

# Scanners see least of the flaws in code like this, so reading it pays most.
_SENSITIVE = re.compile(
    r"auth(?!or(?!i))|login|passw|session|token|permission|polic[yi]|security|crypt|admin|upload"
    r"|payment|billing|middleware",
    re.IGNORECASE,
)
_NOT_LOGIC = frozenset({"css", "html", "json", "lockfile", "markdown", "template", "text", "xml"})
_SEVERITY_WEIGHTS = (8, 5, 2, 1, 0)
_MAX_CANDIDATE_RISK = 20
_WRITING_METHODS = frozenset({"POST", "PUT", "PATCH", "DELETE", "ANY"})


def riskiest(
    files: Iterable[FileCoverage],
    routes: Iterable[Route],
    entries: Iterable[QueueEntry],
    read: Mapping[str, set[int]],
) -> list[Unread]:
    """Routes' handlers and files, the riskiest first."""
    found: dict[Location, Unread] = {}
    for each in (*_handlers(routes, read), *_files(files, entries, read)):
        if each.risk > (found[each.location].risk if each.location in found else 0):
            found[each.location] = each
    return sorted(found.values(), key=lambda each: (-each.risk, each.location))


def _handlers(routes: Iterable[Route], read: Mapping[str, set[int]]) -> Iterator[Unread]:
    for route in routes:
        if is_read(route.location, read):
            continue
        tainted = sorted({sink.kind for sink in route.sinks if sink.tainted})
        signs = (
            (4, "no guard", not route.guards),
            (3, "may change state", route.method in _WRITING_METHODS),
            (8, f"input reaches {', '.join(tainted)}", bool(tainted)),
            (2, f"reaches {counted(len(route.sinks), 'sink')}", bool(route.sinks) and not tainted),
            (4, "sensitive name", bool(_SENSITIVE.search(f"{route.route} {route.handler}"))),
        )
        risk = 2 + sum(weight for weight, _, shown in signs if shown)
        why = ", ".join([route.label, *(words for _, words, shown in signs if shown)])
        yield Unread(route.location, risk, why)


def _files(
    files: Iterable[FileCoverage], entries: Iterable[QueueEntry], read: Mapping[str, set[int]]
) -> Iterator[Unread]:
    weights: dict[str, list[int]] = defaultdict(list)
    for entry in entries:
        if entry.undecided and entry.line not in read.get(entry.path, ()):
            weights[entry.path].append(_SEVERITY_WEIGHTS[entry.severity.rank])
    for file in files:
        done = read.get(file.path, set())
        if file.status is FileStatus.SKIPPED or len(done) >= file.lines:
            continue
        logic = file.language not in _NOT_LOGIC
        found = weights.get(file.path, [])
        signs = (
            (min(sum(found), _MAX_CANDIDATE_RISK), counted(len(found), "candidate"), bool(found)),
            (6, "sensitive name", logic and bool(_SENSITIVE.search(file.path))),
            (3, "only partly analysed", logic and file.status is FileStatus.PARTIAL),
        )
        risk = logic + sum(weight for weight, _, shown in signs if shown)
        why = ", ".join(words for _, words, shown in signs if shown)
        first = next(line for line in range(1, file.lines + 1) if line not in done)
        unread = counted(file.lines - len(done), "unread line")
        yield Unread(Location(file.path, first, end_line=file.lines), risk, why or unread)
