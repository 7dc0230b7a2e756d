"""The tree of files, with what has been analysed, read and found in each."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from sekterm.core.files import FileCoverage, FileStatus
from sekterm.tui import words
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ink, Line, Span, joined, spread
from sekterm.tui.kit.sieve import Sieve

_ALL_OPEN_BELOW = 150
_STATUS_SIGNS = {
    FileStatus.ANALYSED: Ink.FAINT("·"),
    FileStatus.PARTIAL: Ink.WARN("~"),
    FileStatus.SKIPPED: Ink.FAINT("×"),
}


@dataclass(eq=False)
class Node:
    path: str
    file: FileCoverage | None = None
    """None for a folder."""
    children: list[Node] = field(default_factory=list)
    lines: int = 0
    read: int = 0
    candidates: int = 0
    findings: int = 0

    def files(self) -> Iterator[FileCoverage]:
        if self.file:
            yield self.file
        for child in self.children:
            yield from child.files()


def build_tree(
    files: Iterable[FileCoverage],
    read: Mapping[str, int],
    candidates: Counter[str],
    findings: Counter[str],
) -> list[Node]:
    """Every node, the root first. A folder's figures are the sums of its files'."""
    nodes = {"": Node("")}
    for file in files:
        path = file.path.rstrip("/")
        counts = file.status is not FileStatus.SKIPPED or path in read
        lines = file.lines if counts else 0
        done, raised, found = min(lines, read.get(path, 0)), candidates[path], findings[path]
        nodes[path] = Node(path, file, [], lines, done, raised, found)
        child: Node | None = nodes[path]
        while path:
            path = path.rpartition("/")[0]
            known = path in nodes
            folder = nodes.setdefault(path, Node(path))
            folder.lines += lines
            folder.read += done
            folder.candidates += raised
            folder.findings += found
            if child:
                folder.children.append(child)
            child = None if known else folder
    for node in nodes.values():
        node.children.sort(key=lambda child: (child.file is not None, child.path.lower()))
    return list(nodes.values())


class FileTree(Sieve[Node]):
    HINT = "Words from the path, or partial or skipped"

    def __init__(self) -> None:
        super().__init__("Files", "tree", "The files show here once the scan has listed them.")
        self._toggled: set[str] = set()
        self._open_at_first: set[str] = set()

    def fill(self, items: Sequence[Node], at: Hashable = None) -> None:
        """A small tree starts unfolded, but for the folders with nothing to read."""
        readable = {node.path for node in items if node.lines}
        self._open_at_first = readable if len(readable) < _ALL_OPEN_BELOW else set()
        super().fill(items, at)

    def identity(self, item: Node) -> Hashable:
        return item.path

    def words_of(self, item: Node) -> str:
        return f"{item.path} {item.file.status}" if item.file else ""

    def sift(self) -> Sequence[Node]:
        if self.filter or not self.everything:
            return super().sift()
        rows, waiting = [], self.everything[0].children[::-1]
        while waiting:
            rows.append(node := waiting.pop())
            if self._is_open(node.path):
                waiting += node.children[::-1]
        return rows

    def heading(self) -> str:
        root = self.everything[0] if self.everything else Node("")
        return f"Files · {root.read * 100 // max(1, root.lines)} % read"

    def reveal(self, identity: Hashable) -> None:
        path = str(identity)
        while path := path.rpartition("/")[0]:
            if not self._is_open(path):
                self._toggled ^= {path}
        super().reveal(identity)

    def draw_item(self, item: Node, width: int) -> list[Line]:
        name = item.path if self.filter else item.path.rpartition("/")[2]
        indent = Ink.TEXT("" if self.filter else " " * min(item.path.count("/") * 2, width // 3))
        if item.file:
            ink = Ink.FAINT if item.file.status is FileStatus.SKIPPED else Ink.TEXT
            left = [indent, _STATUS_SIGNS[item.file.status], ink(f" {name}")]
        else:
            left = [indent, Ink.FUNCTION(f"{'▾' if self._is_open(item.path) else '▸'} {name}/")]
        marks = [
            Ink.BAD(f"{words.FINDING}{item.findings}" if item.findings else ""),
            Ink.NUMBER(f"{words.CANDIDATE}{item.candidates}" if item.candidates else ""),
            _read_mark(item),
        ]
        return [spread(left, joined(marks, " "), width)]

    def on_folder(self) -> bool:
        return self.current is not None and self.current.file is None

    @action("files.fold", "enter l right space", "Open or close the folder", "open", on_folder)
    def fold(self) -> None:
        self._toggled ^= {self.require().path}
        self.rearrange()

    @action("files.parent", "h left", "Close the folder, or go to the one above")
    def parent_folder(self) -> None:
        node = self.require()
        if node.file is None and self._is_open(node.path):
            self.fold()
        else:
            self.go_to_any([node.path.rpartition("/")[0]])

    def _is_open(self, path: str) -> bool:
        return (path in self._open_at_first) != (path in self._toggled)


def _read_mark(node: Node) -> Span:
    if node.read and node.read >= node.lines:
        return Ink.GOOD("✓")
    return Ink.GOOD(f"{max(1, node.read * 100 // node.lines)}%" if node.read else "")
