"""The items of the active checklists."""

from collections.abc import Hashable, Mapping

from sekterm.core.checklists import ItemEvidence, ItemState
from sekterm.core.vocabulary import Outcome
from sekterm.core.wording import counted
from sekterm.tui import words
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.ink import Ink, Line, joined, spread
from sekterm.tui.kit.sieve import Sieve


def is_due(item: ItemState) -> bool:
    return item.outcome is Outcome.NOT_COVERED or bool(item.stale)


class ItemList(Sieve[ItemState]):
    row_height = 2
    HINT = "Words from the id, title or outcome, such as api or not covered"

    def __init__(self, evidence: Mapping[str, ItemEvidence]) -> None:
        super().__init__("Checklists", "items", "No checklist is active.\nPress + to add one.")
        self._evidence = evidence

    def identity(self, item: ItemState) -> Hashable:
        return item.id

    def words_of(self, item: ItemState) -> str:
        return f"{item.id} {item.title} {words.spoken(item.outcome)} {item.stale and 'stale'}"

    def heading(self) -> str:
        answered = sum(item.outcome is not Outcome.NOT_COVERED for item in self.items)
        return f"Items · {answered} of {len(self.items)} answered"

    def draw_item(self, item: ItemState, width: int) -> list[Line]:
        sign, evidence = words.OUTCOME_SIGNS[item.outcome], self._evidence.get(item.id)
        if item.stale:
            standing = Ink.WARN("stale")
        elif item.outcome is not Outcome.NOT_COVERED:
            standing = sign.ink(", ".join(item.findings) or words.spoken(item.outcome))
        else:
            standing = Ink.FAINT(counted(evidence.total, "place") if evidence else "")
        tags = joined([Ink.WARN(words.NOTE if item.note else ""), standing], " ")
        return [
            [sign, (Ink.STRONG if is_due(item) else Ink.MUTED)(f" {item.title}")],
            spread([Ink.MUTED(f"  {item.id}")], tags, width),
        ]

    @action("checklist.next_domain", "}", "Next checklist")
    def next_domain(self) -> None:
        domain = self.require().domain
        self.advance(lambda item: item.domain != domain)

    @action("checklist.previous_domain", "{", "Previous checklist")
    def previous_domain(self) -> None:
        self.require()
        domain = self.items[self.cursor - 1].domain
        self.go(next(n for n, item in enumerate(self.items) if item.domain == domain))
