"""Where a name occurs in a program, found without decoding the functions that lack it."""

from collections.abc import Iterator, Mapping

from sekterm.graph.bodies import Asked
from sekterm.graph.files import File
from sekterm.graph.questions import Table, table_of
from sekterm.graph.routines import Routine, Site, site_of
from sekterm.ir.units import Form, Unit


class Index:
    def __init__(self, units: Mapping[File, Unit], table: Table) -> None:
        self.table = table
        self.names_asked: set[str] = set()
        """Those whose occurrences in every file were needed."""
        self._tables = {file: table_of(unit, table) for file, unit in units.items()}
        self._files: dict[str, list[File]] = {}
        for file, names in self._tables.items():
            for name in names:
                self._files.setdefault(name, []).append(file)
        self._exceeds = Asked(self._witnessed)

    def files(self, name: str) -> list[File]:
        self.names_asked.add(name)
        return self._files.get(name, [])

    def count(self, name: str) -> int:
        """In how many functions."""
        return sum(len(self._tables[file][name]) for file in self.files(name))

    def more_than(self, name: str, most: int) -> bool:
        return self._exceeds[name, most]

    def __contains__(self, name: str) -> bool:
        return self._exceeds[name, 0]

    def _witnessed(self, question: tuple[str, int]) -> bool:
        """A yes rests only on the files that were counted, whatever happens in the others."""
        name, left = question
        files = self._files.get(name, [])
        for counted, file in enumerate(files, 1):
            if (left := left - len(self._tables[file][name])) < 0:
                for witness in files[:counted]:
                    witness.names_asked.add((self.table, name))
                return True
        self.names_asked.add(name)
        return False

    def routines(self, name: str) -> list[Routine]:
        tables = self._tables
        return [file.routines[index] for file in self.files(name) for index in tables[file][name]]

    def sites(self, name: str, *forms: Form, files: list[File] | None = None) -> Iterator[Site]:
        """In these files, or else in all."""
        for file in self.files(name) if files is None else files:
            found = self._tables[file][name] if files is None else file.look_up(self.table, name)
            for index in found:
                routine = file.routines[index]
                for at in routine.body.named[name, forms]:
                    yield site_of((routine, at))
