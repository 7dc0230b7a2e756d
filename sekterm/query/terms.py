"""Lower a file again, to tie each written expression to its value. It runs in a worker."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import msgspec
from msgspec.structs import astuple

from sekterm.core.files import TreeFile
from sekterm.graph.jobs import Survey
from sekterm.graph.survey import Surveyor
from sekterm.ir import instructions as ir
from sekterm.ir.build import Builder, build_unit
from sekterm.ir.instructions import ITEM, KEYS, RESULTS, Instruction, Operator
from sekterm.ir.masking import mask_constants
from sekterm.ir.units import NONE
from sekterm.languages.registry import lower
from sekterm.query.syntax import ASSIGNMENT, OPERATOR, Shape, Syntax, Term

IMPORTERS = ("require", "require_once", "include", "include_once", "import")
"""Calls that the graph holds as imports."""

_TEMPORARY = "%"
_NULLS = (b"none", b"null", b"nil", b"undefined")
_EQUALS = re.compile(rb"[\])\s]*?(\s*)(?::[^=\n]*)?[-+*/%|&^.:?<>]*=(?!=)")
_TEMPLATE = re.compile(rb"[a-zA-Z]{0,2}[\"'`]|<<<")
_IMPORTER = re.compile(rb"(require|include)(_once)?\b|import(?=\()")
_SIGNS = {
    b"==": "equals", b"===": "equals", b"!=": "notEquals", b"!==": "notEquals",
    b"<": "lessThan", b"<=": "lessEqualsThan", b">": "greaterThan", b">=": "greaterEqualsThan",
    b"in": "in", b"not in": "notIn", b"is": "is", b"is not": "isNot",
    b"+": "addition", b"-": "subtraction", b"*": "multiplication", b"/": "division", b"%": "modulo",
    b"&&": "logicalAnd", b"and": "logicalAnd", b"||": "logicalOr", b"or": "logicalOr",
}  # fmt: skip
_OPERATORS = {Operator.NOT: "logicalNot", Operator.CHOOSE: "conditional"}

OPERATOR_NAMES = frozenset(
    {*_SIGNS.values(), *_OPERATORS.values()}
    | {"assignment", "fieldAccess", "indexAccess", "formatString"}
)


class TermSurveyor(Surveyor):
    """Its surveys hold an encoded `Syntax` in place of a unit."""

    def _lower(self, file: TreeFile, text: str, survey: Survey, masked: str = "") -> str:
        source = text.encode(errors="replace")
        try:
            module = mask_constants(lower(source, file.path, file.language), text, masked)
            syntax = syntax_of(module, source)
        except RecursionError:
            return "it is nested too deeply"
        survey.unit = msgspec.msgpack.encode(syntax)
        return ""


def syntax_of(module: ir.Module, source: bytes) -> Syntax:
    values: dict[int, tuple[int, int]] = {}

    def recording(build: Callable[[Any, Any], int]) -> Callable[[Any, Any], int]:
        def record(builder: Builder, instruction: Instruction) -> int:
            node = build(builder, instruction)
            values[id(instruction)] = builder.index, node
            return node

        return record

    class Recorder(Builder):
        pass

    Recorder.builders = {kind: recording(build) for kind, build in Builder.builders.items()}
    unit = build_unit(module, len(source), Recorder)
    procedures = {(each.at, each.end): i for i, each in enumerate(unit.procedures) if i}
    walk = _Walk(source, values, procedures)
    walk.each(module.body)
    return Syntax(walk.terms, walk.annotations)


class _Walk:
    """Front ends rewrite what they lower, so only what the source spells becomes a term."""

    def __init__(
        self,
        source: bytes,
        values: dict[int, tuple[int, int]],
        procedures: dict[tuple[int, int], int],
    ) -> None:
        self.terms: list[Term] = []
        self.annotations: dict[int, list[int]] = {}
        self._source = source
        self._values = values
        self._procedures = procedures
        self._procedure = 0
        self._temporaries: dict[str, int] = {}
        self._known: dict[tuple[object, ...], int] = {}

    def each(self, items: Sequence[Any]) -> list[int]:
        return [self._visit(item) for item in items]

    def _visit(self, item: object) -> int:
        """The term that has an instruction's value, or `NONE`."""
        if isinstance(item, list | tuple):
            return (self.each(item) or [NONE])[-1]
        if not isinstance(item, Instruction):
            return NONE
        if visit := getattr(self, f"_on_{type(item).__name__.lower()}", None):
            return int(visit(item))
        self.each(astuple(item)[2:])
        return NONE

    def _add(
        self,
        item: Instruction,
        shape: Shape,
        name: str = "",
        operator: str = "",
        operands: Sequence[int] = (),
        span: tuple[int, int] | None = None,
    ) -> int:
        at, end = span or (item.at, item.end)
        if at >= end:
            return NONE
        index = self._known.setdefault((at, end, shape, name, operator), len(self.terms))
        if index == len(self.terms):
            procedure, node = self._values.get(id(item), (self._procedure, NONE))
            self.terms.append(
                Term(shape, at, end, procedure, node, name, operator, tuple(operands))
            )
            for position, operand in enumerate(operands):
                if operand != NONE and self.terms[operand].parent == NONE:
                    self.terms[operand].parent, self.terms[operand].index = index, position
        return index

    def _operation(self, item: Instruction, operator: str, operands: Sequence[int]) -> int:
        written = [operand for operand in operands if operand != NONE]
        written.sort(key=lambda operand: self.terms[operand].at)
        shape, name = (Shape.CALL, OPERATOR + operator) if operator else (Shape.OTHER, "")
        return self._add(item, shape, "", name, (NONE, *written))

    def _text(self, item: Instruction) -> bytes:
        return self._source[item.at : min(item.end, item.at + 200)]

    def _on_const(self, const: ir.Const) -> int:
        if const.value is None and self._text(const).lower() not in _NULLS:
            return NONE
        at, end, source = const.at, const.end, self._source
        # A string that could have held variables is lowered as its one piece, without the quotes.
        if at and source[at - 1 : at] == source[end : end + 1] == b'"' != source[at : at + 1]:
            at, end = at - 1, end + 1
        return self._add(const, Shape.LITERAL, type(const.value).__name__, span=(at, end))

    def _on_name(self, name: ir.Name) -> int:
        if name.name.startswith(_TEMPORARY):
            return self._temporaries.get(name.name, NONE)
        text = self._text(name).decode(errors="replace")
        spelled = _bare(text).lower() == _bare(name.name).lower()
        return self._add(name, Shape.IDENTIFIER, text) if spelled else NONE

    def _on_typed(self, typed: ir.Typed) -> int:
        return self._visit(typed.value)

    def _on_block(self, block: ir.Block) -> int:
        return self._visit(block.body)

    def _on_load(self, load: ir.Load) -> int:
        base = self._visit(load.base)
        if isinstance(load.key, str) and load.key in (*RESULTS, ITEM, KEYS):
            return base
        if base != NONE:
            return self._access(load, base, self._visit(load.key), (load.at, load.end))
        self._visit(load.key)
        # A field of the receiver can be written with its name alone.
        bare = isinstance(load.base, ir.Name) and not load.base.name.startswith(_TEMPORARY)
        if bare and isinstance(load.key, str) and self._text(load) == load.key.encode():
            return self._add(load, Shape.IDENTIFIER, load.key)
        return NONE

    def _access(self, item: ir.Load | ir.Store, base: int, key: int, span: tuple[int, int]) -> int:
        name = item.key if isinstance(item.key, str) else ""
        if base == NONE:
            return self._add(item, Shape.IDENTIFIER, name, span=span)
        operator = "indexAccess" if self._source[span[1] - 1 : span[1]] == b"]" else "fieldAccess"
        return self._add(item, Shape.CALL, name, OPERATOR + operator, (NONE, base, key), span)

    def _on_assign(self, assign: ir.Assign) -> int:
        value = self._visit(assign.value)
        if assign.name.startswith(_TEMPORARY):
            self._temporaries[assign.name] = value
            return value
        return self._assignment(assign, value)

    def _on_field(self, field: ir.Field) -> int:
        self.each(field.decorators)
        if field.value is not None and id(field.value) in self._values:
            self._values[id(field)] = self._values[id(field.value)]
        return self._assignment(field, self._visit(field.value))

    def _assignment(self, item: ir.Assign | ir.Field, value: int) -> int:
        name = item.name.encode(errors="replace")
        declared = isinstance(item.value, ir.Function | ir.Class) and item.value.at <= item.at
        found = re.search(rb"(?<!\w)%s(?!\w)" % re.escape(name), self._text(item))
        if value == NONE or declared or found is None:
            return value
        span = item.at + found.start(), item.at + found.end()
        target = self._add(item, Shape.IDENTIFIER, item.name, span=span)
        return self._add(item, Shape.CALL, "", ASSIGNMENT, (NONE, target, value))

    def _on_store(self, store: ir.Store) -> int:
        base, key, value = self.each((store.base, store.key, store.value))
        start = max([store.at, *(self.terms[each].end for each in (base, key) if each != NONE)])
        sign = _EQUALS.search(self._source, start, min(store.end, start + 200))
        if sign is None:
            return value
        target = self._access(store, base, key, (store.at, sign.start(1)))
        return self._add(store, Shape.CALL, "", ASSIGNMENT, (NONE, target, value))

    def _on_call(self, call: ir.Call) -> int:
        callee, receiver, name = call.callee, self._visit(call.receiver), ""
        if isinstance(callee, ir.Name) and not callee.name.startswith(_TEMPORARY):
            name = callee.name
        elif isinstance(callee, ir.Load):
            base, _ = self.each((callee.base, callee.key))
            receiver = base if receiver == NONE else receiver
            key = callee.key.value if isinstance(callee.key, ir.Const) else callee.key
            name = key if isinstance(key, str) else ""
        elif (called := self._visit(callee)) != NONE:
            name = self.terms[called].name
        arguments = self.each(call.args)
        self._name(arguments, call.names or ())
        name = name.encode(errors="replace").decode()
        return self._add(call, Shape.CALL, name, "", (receiver, *arguments))

    def _on_import(self, item: ir.Import) -> int:
        called = _IMPORTER.match(self._text(item))
        if called is None or called.end() == item.end - item.at:
            return NONE
        return self._add(item, Shape.CALL, called[0].decode(), "", (NONE,))

    def _on_concat(self, concat: ir.Concat) -> int:
        parts = self.each(concat.parts)
        whole = bool(parts) and parts[0] != NONE and self.terms[parts[0]].at == concat.at
        template = not concat.plus and not whole and _TEMPLATE.match(self._text(concat))
        return self._operation(concat, "formatString" if template else "addition", parts)

    def _on_op(self, op: ir.Op) -> int:
        inner = op.operands[0] if op.operands else None
        if op.operator is Operator.NOT and isinstance(inner, ir.Op) and inner.at == op.at:
            return self._visit(inner)
        operands = self.each(op.operands)
        spans = sorted((operand.at, operand.end) for operand in op.operands)
        sign = self._source[spans[0][1] : spans[1][0]].strip(b"() \t\n") if spans[1:] else b""
        return self._operation(op, _OPERATORS.get(op.operator) or _SIGNS.get(sign, ""), operands)

    def _on_build(self, build: ir.Build) -> int:
        keys, values = self.each(build.keys), self.each(build.values)
        named = (key.value if isinstance(key, ir.Const) else key for key in build.keys)
        self._name(values, named)
        return self._operation(build, "", keys + values)

    def _name(self, terms: Sequence[int], keywords: Iterable[object]) -> None:
        for term, keyword in zip(terms, keywords, strict=False):
            if term != NONE and isinstance(keyword, str) and keyword.isidentifier():
                self.terms[term].keyword = keyword

    def _on_unknown(self, unknown: ir.Unknown) -> int:
        return self._operation(unknown, "", self.each(unknown.operands))

    def _on_function(self, function: ir.Function) -> int:
        self._annotate(function)
        for parameter in function.parameters:
            self._annotate(parameter)
        outer = self._procedure
        self._procedure = self._procedures.get((function.at, function.end), outer)
        self.each([*(parameter.default for parameter in function.parameters), function.body])
        self._procedure = outer
        named = function.name and id(function) not in self._values
        return NONE if named else self._add(function, Shape.OTHER)

    def _on_class(self, item: ir.Class) -> int:
        self._annotate(item)
        self.each((item.bases, item.fields, item.methods))
        return NONE

    def _annotate(self, owner: ir.Function | ir.Class | ir.Parameter) -> None:
        if found := [term for term in self.each(owner.decorators) if term != NONE]:
            self.annotations[owner.at] = found


def _bare(name: str) -> str:
    return name.rpartition("\\")[2]
