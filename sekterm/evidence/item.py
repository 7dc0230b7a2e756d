"""Build a checklist item's pack from the places that the engine gathered for it."""

from collections.abc import Sequence

from sekterm.core.checklists import Item, ItemEvidence
from sekterm.evidence.candidate import add_notes, near
from sekterm.evidence.pack import Pack, PackBuilder
from sekterm.evidence.source import Source

MOST_PLACES = 40
PLACES = "some places"


def item_pack(item: Item, evidence: ItemEvidence, source: Source, notes: Sequence[str]) -> Pack:
    """Every place's own line comes before any place's surroundings."""
    pack = PackBuilder(source)
    wording = zip(("Item", "Look for", "Why", "Good looks like"), item.wording, strict=True)
    facts = [f"{label}: {text}" for label, text in wording if text]
    pack.add(
        "the item", [*facts, f"The engine gathered {evidence.total} places.", *evidence.gaps[:3]]
    )
    add_notes(pack, source, notes)
    spots = evidence.spots[:MOST_PLACES]
    for spot in spots:
        at = spot.location
        pack.focus(at.path, at.line, at.column)
        label = source.mask(spot.label)[:100]
        pack.add(PLACES, [f"Place: {at} {label}"], [(at.path, max(at.line, 1))])
    for before, after in ((2, 3), (6, 20)):
        for spot in spots:
            pack.add("surrounding code", places=near(source, spot.location, before, after))
    return pack.build()
