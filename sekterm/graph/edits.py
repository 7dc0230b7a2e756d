"""Whether an analysis would notice an edit: put its questions again, and compare the answers.

The engine uses an index or an offset only for identity and order. So if every answer is the same
under an order-keeping pairing, a new analysis would take the same steps to the same results.
"""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise

import msgspec
from msgspec.structs import replace

from sekterm.graph.alignment import GONE, Alignment, Pairing
from sekterm.graph.bodies import Asked, Body
from sekterm.graph.footprints import BodyPrint, FilePrint, Footprint
from sekterm.graph.moves import Moves
from sekterm.graph.program import rough_size
from sekterm.graph.questions import derived_classes, outline_of, table_of
from sekterm.graph.texts import Texts
from sekterm.ir.units import CLASS, CLOSURE, NONE, ClassRecord, Node, Procedure, Unit

type Span = tuple[int, int]


def unnoticed(footprint: Footprint, units: Mapping[str, bytes], texts: Texts) -> Moves | None:
    """Where the edits to these files moved the results. None if they may have changed them."""
    moves, count = Moves(), footprint.function_count
    for path, unit in units.items():
        before = msgspec.msgpack.decode(footprint.files[path], type=FilePrint)
        old, new = (msgspec.msgpack.decode(each, type=Unit) for each in (before.unit, unit))
        edit = _Edit(footprint, before, Alignment(old, new))
        if not (all(edit.agreements()) and all(edit.quotes_kept(path, texts, moves))):
            return None
        count += len(new.procedures) - len(old.procedures)
    return moves if rough_size(count) == rough_size(footprint.function_count) else None


class _Edit:
    def __init__(self, footprint: Footprint, before: FilePrint, alignment: Alignment) -> None:
        self._footprint, self._before, self._paired = footprint, before, alignment
        self._old, self._new = alignment.old.unit, alignment.new.unit
        self._spans: dict[Span, set[Span]] = {}

    def agreements(self) -> Iterator[bool]:
        before, paired, old, new = self._before, self._paired, self._old, self._new
        yield not before.whole and outline_of(old) == outline_of(new)
        yield paired.classes.each(derived_classes(old)) == derived_classes(new)
        yield from self._names()
        was, now = ([r for r in u.renames if r[0] in self._footprint.renamed] for u in (old, new))
        yield was == now
        for question in before.questions | self._footprint.questions:
            yield paired.procedures.each(question.answer(old)) == question.answer(new)
        yield from map(self._same_class, before.classes)
        for index, body in before.routines.items():
            yield self._same_signature(index)
            yield from self._body(index, body) if body else ()
        spans = ((span, moved) for span, found in self._spans.items() for moved in found)
        offsets = sorted(pair for both in spans for pair in zip(*both, strict=True))
        yield all(first <= second for (_, first), (_, second) in pairwise(offsets))

    def _names(self) -> Iterator[bool]:
        old, new = (Asked(partial(table_of, unit)) for unit in (self._old, self._new))
        asked = set(self._before.names)
        for table, names in self._footprint.names.items():
            asked.update((table, name) for name in names & {*old[table], *new[table]})
        for table, name in asked:
            was = self._paired.procedures.each(old[table].get(name, ()))
            yield was == list(new[table].get(name, ()))

    def _moved(self, old: Node | Procedure | ClassRecord, at: int, end: int) -> dict[str, int]:
        self._spans.setdefault((old.at, old.end), set()).add((at, end))
        return {"at": at, "end": end}

    def _same_class(self, index: int) -> bool:
        if (paired := self._paired.classes(index)) == GONE:
            return False
        old, new = self._old.classes[index], self._new.classes[paired]
        nodes = self._paired.nodes[old.procedure]
        return new == replace(
            old,
            **self._moved(old, new.at, new.end),
            procedure=self._paired.procedures(old.procedure),
            node=nodes(old.node),
            bases=tuple(nodes.each(old.bases)),
            decorators=tuple(nodes.each(old.decorators)),
            fields=tuple(
                replace(f, decorators=tuple(nodes.each(f.decorators))) for f in old.fields
            ),
            methods=new.methods,
        )

    def _same_signature(self, index: int) -> bool:
        paired = self._paired
        if paired.procedures(index) == GONE:
            return False
        old, new = self._old.procedures[index], self._new.procedures[paired.procedures(index)]
        outer = paired.nodes[old.parent]
        slots = (
            replace(
                slot,
                decorators=tuple(outer.each(slot.decorators)),
                default=NONE if slot.default == NONE else paired.nodes[index](slot.default),
            )
            for slot in old.slots
        )
        return new == replace(
            old,
            **self._moved(old, new.at, new.end),
            parent=paired.procedures(old.parent),
            node=outer(old.node),
            cls=paired.classes(old.cls),
            slots=tuple(slots),
            decorators=tuple(outer.each(old.decorators)),
            # The top level's variables are asked for by name.
            shared=old.shared if index else new.shared,
            code=new.code,
        )

    def _body(self, index: int, asked: BodyPrint) -> Iterator[bool]:
        paired = self._paired
        old, new = paired.old.bodies[index], paired.new.bodies[paired.procedures(index)]
        nodes = paired.nodes[index]
        yield not asked.whole or len(old.whole) == len(new.whole)
        for at in range(len(old.whole)) if asked.whole else asked.nodes:
            yield nodes(at) != GONE and self._same_node(old.nodes[at], new.nodes[nodes(at)], nodes)
        yield from (nodes.each(old.uses[at]) == new.uses[nodes(at)] for at in asked.uses)
        yield from (nodes.each(old.every[form]) == new.every[form] for form in asked.every)
        yield from (nodes.each(old.named[name]) == new.named[name] for name in asked.named)
        yield from (old.longer_than[n] == new.longer_than[n] for n in asked.longer_than)
        yield not asked.control or _same_control(old, new, nodes)

    def _same_node(self, old: Node, new: Node, nodes: Pairing) -> bool:
        value = old.value
        if old.form in (CLOSURE, CLASS):
            value = (self._paired.classes if old.form is CLASS else self._paired.procedures)(value)
        return type(value) is type(new.value) and new == replace(
            old,
            **self._moved(old, new.at, new.end),
            args=tuple(nodes.each(old.args)),
            extra=nodes(old.extra),
            value=value,
        )

    def quotes_kept(self, path: str, texts: Texts, moves: Moves) -> Iterator[bool]:
        """Ask only once the agreements have ended, which find where each span went."""
        for span, location in self._before.spans:
            found = self._spans.get(span, ())
            yield len(found) == 1
            yield moves.add(location, texts.span(path, *min(found)))
        for (location, around), quote in self._before.quotes:
            yield texts.quote(moves.location(location), around) == quote


def _same_control(old: Body, new: Body, nodes: Pairing) -> bool:
    before, after = old.control, new.control

    def inside(ranges: list[tuple[int, ...]], indexes: list[int]) -> list[list[bool]]:
        return [[start <= at < end for at in indexes] for start, end, *_ in ranges]

    return (
        [replace(each, test=nodes(each.test)) for each in before.conditions] == after.conditions
        and [nodes(node) for *_, node in before.handlers] == [node for *_, node in after.handlers]
        and len(before.loops) == len(after.loops)
        and inside([*before.loops, *before.handlers], list(nodes.pairs))
        == inside([*after.loops, *after.handlers], list(nodes.pairs.values()))
    )
