"""Everything that the lanes of one scan reported."""

from msgspec.structs import replace

from sekterm.core.candidates import Candidate
from sekterm.core.events import LaneEnded, LaneEvent
from sekterm.core.files import FileCoverage, FileStatus, Gap
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Lane


class Harvest:
    def __init__(self) -> None:
        self.candidates: dict[str, list[Candidate]] = {}
        """By the path of their sink."""
        self.files: dict[str, FileCoverage] = {}
        self.digests: dict[str, str] = {}
        self.gaps: list[Gap] = []
        self.routes: list[Route] = []
        self.ended: dict[Lane, LaneEnded] = {}
        self.complete = True
        """False if the lanes broke off, so that a file's absence says nothing."""

    def add(self, event: LaneEvent) -> None:
        match event:
            case FileCoverage():
                self.files[event.path] = event
                self.digests[event.path] = event.digest
            case Candidate():
                self.candidates.setdefault(event.location.path, []).append(event)
            case Gap():
                self.gaps.append(event)
            case Route():
                self.routes.append(event)
            case LaneEnded():
                self.ended[event.lane] = event

    def coverage(self, earlier: list[FileCoverage]) -> list[FileCoverage]:
        """Each file's coverage, keeping what lanes that did not run now saw in the same content."""
        files = ({} if self.complete else {was.path: was for was in earlier}) | self.files
        for was in earlier:
            now = files.get(was.path)
            kept = [lane for lane in was.lanes if lane not in self.ended]
            if now is None or not kept or now.digest not in ("", was.digest):
                continue
            lanes = tuple(sorted({*kept, *now.lanes}, key=lambda lane: lane.rank))
            files[was.path] = replace(was if now.status is FileStatus.SKIPPED else now, lanes=lanes)
        return [files[path] for path in sorted(files)]

    def found_routes(self) -> list[Route] | None:
        """None if the scan did not get to look for routes."""
        ended = self.ended.get(Lane.ROUTE)
        if not self.routes and (ended is None or ended.error):
            return None
        return sorted(self.routes, key=lambda route: (route.location, route.route, route.method))
