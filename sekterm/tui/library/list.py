"""The list of the library's entries."""

from collections.abc import Hashable, Sequence

from sekterm.core.library import Entry, EntryKind, Origin
from sekterm.tui import words
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ground, Ink, Line, blank, joined, spread
from sekterm.tui.kit.sieve import Sieve


class EntryList(Sieve[Entry]):
    row_height = 2
    HINT = "Words from the id, title, language or summary; cwe-89; off; edited"

    def __init__(self) -> None:
        super().__init__("Library", "entries")
        self.kind = EntryKind.RULE
        self.everywhere = False

    def identity(self, item: Entry) -> Hashable:
        return (item.kind, item.id)

    def words_of(self, item: Entry) -> str:
        state = f"{item.origin} {'' if item.enabled else 'off'} {'edited' if item.edited else ''}"
        return f"{item.id} {item.title} {item.group} {item.summary} cwe-{item.cwe} {state}"

    def sift(self) -> Sequence[Entry]:
        return [entry for entry in super().sift() if entry.kind is self.kind]

    def heading(self) -> str:
        return f"Library · {sum(entry.enabled for entry in self.items):,} on of {len(self.items):,}"

    def settings(self) -> list[str]:
        return [*super().settings(), f"for {'all projects' if self.everywhere else 'this project'}"]

    def draw_header(self, width: int) -> Line:
        tabs = [Ink.MUTED(f"{kind.title()}s") for kind in EntryKind]
        tabs[self.kind.rank] = Ink.STRONG(f"[{self.kind.title()}s]", Ground.TAB)
        return joined(tabs, " ")

    def draw_item(self, item: Entry, width: int) -> list[Line]:
        sign = Ink.GOOD("✓ ") if item.enabled else Ink.FAINT("○ ")
        title = (Ink.STRONG if item.enabled else Ink.MUTED)(item.title)
        severity = [words.severity_tag(item.severity)] if item.severity else []
        origin = "edited" if item.edited else "" if item.origin is Origin.BUNDLED else item.origin
        state = Ink.ACCENT(origin) if item.enabled else Ink.WARN("off")
        return [
            spread([sign, title], severity, width),
            spread([blank(2), Ink.MUTED(item.id)], [state], width),
        ]

    def turn(self, by: int) -> None:
        self.kind = list(EntryKind)[(self.kind.rank + by) % len(EntryKind)]
        self.cursor, self.items = 0, ()
        self.rearrange()

    @action("library.next_kind", "] l right", "Rules, checklists or standards", "kind")
    def next_kind(self) -> None:
        self.turn(1)

    @action("library.previous_kind", "[ h left", "The previous kind")
    def previous_kind(self) -> None:
        self.turn(-1)
