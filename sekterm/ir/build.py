"""From a module's instructions to its unit: one graph for each function, and an index."""

import msgspec

from sekterm.ir import instructions as ir
from sekterm.ir.control import Control
from sekterm.ir.instructions import Arity, Binding
from sekterm.ir.units import (
    BUILD,
    CALL,
    CLASS,
    CLOSURE,
    EXPORT,
    FREE,
    IMPORT,
    LOAD,
    NONE,
    PARAM,
    RETURN,
    STORE,
    UNKNOWN,
    ClassRecord,
    Code,
    FieldSlot,
    Node,
    Procedure,
    Slot,
    Unit,
)

_encode = msgspec.msgpack.Encoder().encode


def build_unit(module: ir.Module, size: int, kind: type[Builder] | None = None) -> Unit:
    top = Procedure("", "", 0, size, NONE, slots=(Slot("", "", Arity.ONE, (), NONE),))
    unit = Unit(module.namespace, tuple(module.wildcards), [top], [], {}, {}, {}, {}, [], set(), 0)
    builder = (kind or Builder)(unit, 0)
    builder.add(Node(PARAM, 0, 0, NONE))
    builder.build(module.body)
    return unit


class Builder(Control):
    def __init__(self, unit: Unit, index: int) -> None:
        super().__init__()
        self.unit = unit
        self.index = index
        self.procedure = unit.procedures[index]
        self.inner_names: set[str] = set()

    def build(self, body: ir.Body) -> None:
        self.run(body)
        if self.alive:
            end = self.procedure.end
            self.leave(Node(RETURN, end, end, self.when, (self.null(end, end),)))
        self.procedure.shared = frozenset(
            self.shared | (self.outer_writes if self.index == 0 else self.volatile & self.declared)
        )
        self.procedure.code = _encode(Code(self.nodes, self.conditions, self.loops, self.handlers))
        self._index()

    def leave(self, node: Node) -> None:
        if self.index == 0:
            self.capture(self.declared)
        super().leave(node)

    def _on_assign(self, assign: ir.Assign) -> int:
        if type(assign.value) is ir.Function:
            value, names = self._closure(assign.value)
            if assign.binding and not assign.value.decorators:
                self.dormant[assign.name] = names | self.dormant.get(assign.name, set())
            else:
                self.capture(names)
        else:
            value = self.value(assign.value)
        self.write(assign.name, value, assign.binding, assign.at, assign.end)
        return value

    def _on_function(self, function: ir.Function) -> int:
        value, names = self._closure(function)
        self.capture(names)
        return value

    def _closure(self, function: ir.Function) -> tuple[int, set[str]]:
        index, names = self._define(function, function.owner, NONE)
        node = self.add(Node(CLOSURE, function.at, function.end, self.when, (), "", index))
        self.unit.procedures[index].node = node
        return node, names

    def _define(self, function: ir.Function, owner: str, cls: int) -> tuple[int, set[str]]:
        """Build a function's procedure. Give its index and the outer variables that it uses."""
        name = function.name
        procedure = Procedure(
            name,
            ".".join(filter(None, (self.procedure.qualified, owner, name))),
            function.at,
            function.end,
            self.index,
            cls=cls,
            decorators=self.each(function.decorators),
            returns=tuple(function.returns),
            member=function.member,
            owner=function.owner,
            public=function.public,
            abstract=function.abstract,
        )
        index = len(self.unit.procedures)
        self.unit.procedures.append(procedure)
        inner = type(self)(self.unit, index)
        parameters = [
            ir.Parameter(function.at, function.at, function.receiver),
            *function.parameters,
        ]
        for item in parameters:
            node = inner.add(Node(PARAM, item.at, item.end, NONE, (), item.name))
            inner.write(item.name, node, Binding.FUNCTION, item.at, item.end)
        procedure.slots = tuple(
            Slot(item.name, item.type, item.arity, self.each(item.decorators), inner._default(item))
            for item in parameters
        )
        inner.build(function.body)
        writes = inner.outer_writes | (inner.volatile - inner.declared - inner.shared)
        names = (inner.free.keys() | inner.inner_names) - inner.declared | writes
        self.volatile |= writes
        self.inner_names |= names
        return index, names

    def _default(self, parameter: ir.Parameter) -> int:
        if parameter.default is None:
            return NONE
        default = self.value(parameter.default)
        if type(parameter.default) is not ir.Const:
            given = self.values[parameter.name]
            self.values[parameter.name] = self.merge([(given, NONE), (default, NONE)])
        return default

    def _on_class(self, item: ir.Class) -> int:
        bases, decorators = self.each(item.bases), self.each(item.decorators)
        index = len(self.unit.classes)
        names = tuple(self._last_name(self.nodes[base]) for base in bases)
        node = self.add(Node(CLASS, item.at, item.end, self.when, (), "", index))
        record = ClassRecord(
            item.name, item.at, item.end, self.index, node, item.shape, bases, names, decorators
        )
        self.unit.classes.append(record)
        methods = [self._define(method, item.name, index) for method in item.methods]
        record.methods = tuple(method for method, _ in methods)
        self.capture({name for _, names in methods for name in names})
        record.fields = tuple(
            FieldSlot(field.name, field.type, self.each(field.decorators)) for field in item.fields
        )
        for field in item.fields:
            if field.value is not None:
                args = (node, self.value(field.value))
                self.add(Node(STORE, field.at, field.end, self.when, args, field.name))
        return node

    def _last_name(self, node: Node) -> str:
        name = self.unit.classes[node.value].name if node.form is CLASS else node.name
        return name.rpartition(".")[2]

    def _index(self) -> None:
        unit, nodes = self.unit, self.nodes
        calls, reads, writes, imports = set(), set(), set(), set()
        for node in nodes:
            form = node.form
            if form is LOAD or form is FREE:
                reads.add(node.name)
            elif form is CALL:
                calls.add(node.name)
            elif form is STORE or form is EXPORT:
                writes.add(node.name)
                origin = nodes[node.args[-1]]
                imported = nodes[origin.args[0]] if origin.form is LOAD else origin
                if imported.form is IMPORT and form is EXPORT and self.index == 0:
                    unit.borrowed.add(node.name)
                if origin.form in (LOAD, FREE) and origin.name != node.name:
                    unit.renames.append((origin.name, node.name))
            elif form is IMPORT:
                imports.add(node.name)
            elif form is BUILD and not node.flag:
                for key, value in zip(node.value, node.args, strict=True):
                    if nodes[value].form is FREE and nodes[value].name != key:
                        unit.renames.append((nodes[value].name, key))
            elif form is UNKNOWN:
                unit.unknown += node.flag
        for names, index in (
            (calls, unit.calls),
            (reads, unit.reads),
            (writes, unit.writes),
            (imports, unit.imports),
        ):
            for name in names:
                index.setdefault(name, []).append(self.index)
