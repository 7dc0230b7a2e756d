"""Scripts that include one another, and so share their top-level variables."""

from collections.abc import Mapping, Sequence

from sekterm.graph.bodies import Asked
from sekterm.graph.files import File
from sekterm.graph.routines import Site


class Includes:
    def __init__(self, files: Mapping[str, File], importers: Mapping[str, Sequence[Site]]) -> None:
        self._down: dict[File, dict[File, None]] = {}
        self._up: dict[File, dict[File, None]] = {}
        for path, sites in importers.items():
            for site in sites:
                if site.node.flag:
                    self._down.setdefault(site.routine.file, {})[files[path]] = None
                    self._up.setdefault(files[path], {})[site.routine.file] = None
        self.seen_from = Asked(self._seen_from)
        """The other files whose variables a file can see, numbered from the nearest."""

    def _seen_from(self, file: File) -> dict[File, int]:
        pending = list(dict.fromkeys([file, *self._up.get(file, ())]))
        found = {each: rank for rank, each in enumerate(pending)}
        for each in pending:
            for other in self._down.get(each, ()):
                if other not in found:
                    found[other] = len(found)
                    pending.append(other)
        del found[file]
        return found
