"""Calls, and the built-in functions that pass receivers or define fields."""

from collections.abc import Callable, Sequence
from typing import ClassVar

from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    SPREAD,
    SPREAD_NAMED,
    Arity,
    Block,
    Build,
    Call,
    Const,
    Function,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Parameter,
    Return,
    Store,
)
from sekterm.languages.forms import after, last_name
from sekterm.languages.javascript.assignments import field_stores
from sekterm.languages.javascript.callbacks import Callbacks
from sekterm.languages.javascript.compiled import Compiled
from sekterm.languages.javascript.expressions import THIS
from sekterm.languages.javascript.loaders import Loaders
from sekterm.languages.syntax import operands

_BUILT_IN_CLASSES = frozenset({"Array", "Object", "String", "RegExp"})
_RECEIVERS = frozenset({THIS, "self", "that", "me", "_this"})


class Calls(Compiled):
    """A method in `_REWRITES` gives what the call means, or None if it is an ordinary call."""

    def _call(self, node: Node, callee: Instruction, new: bool = False) -> Call:
        at, end, given = node.start_byte, node.end_byte, node.child_by_field_name("arguments")
        if given is None:
            return Call(at, end, callee, (), None, new)
        if given.type == "template_string":
            parts = self.template_parts(given)
            pieces = Build(at, end, [""] * len(parts[::2]), parts[::2])
            return Call(at, end, callee, [pieces, *parts[1::2]])
        items = operands(given)
        names = [SPREAD if item.type == "spread_element" else "" for item in items]
        args = [self.lower(item) for item in items]
        return Call(at, end, callee, args, names if SPREAD in names else None, new)

    def on_call_expression(self, node: Node) -> Instruction:
        callee = self.field(node, "function")
        if type(callee) is Op and callee.operator is Operator.SUPER:
            callee = Load(callee.at, callee.end, callee, CONSTRUCTOR)
        name = last_name(callee)
        if name in ("forEach", "map"):
            with self.walking(node):
                call = self._call(node, callee)
        else:
            call = self._call(node, callee)
        if type(callee) is Load and type(choice := callee.key) is Op:
            return self._chosen_method(call, callee.base, choice)
        rewrite = self._REWRITES.get(name)
        return (rewrite and rewrite(self, call)) or call

    def _chosen_method(self, call: Call, base: Instruction, choice: Op) -> Instruction:
        """`box[raw ? "html" : "text"](x)` is one of two calls, each with its own model."""
        if choice.operator is not Operator.CHOOSE or not all(map(_is_text, choice.operands[1:])):
            return call
        at, end, (test, *names) = call.at, call.end, choice.operands
        body: list[Instruction] = []
        held, *args = (self.once(value, body) for value in (base, *call.args))
        calls = [Call(at, end, Load(at, end, held, name), args, call.names) for name in names]
        return after(body, Op(at, end, Operator.CHOOSE, [test, *calls]))

    def on_import(self, node: Node) -> Instruction:
        return Name(node.start_byte, node.end_byte, "require")

    def on_new_expression(self, node: Node) -> Instruction:
        call = self._call(node, self.field(node, "constructor"), new=True)
        is_promise = last_name(call.callee) == "Promise" and len(call.args) == 1
        return self.promise(call) if is_promise else call

    def _with_receiver(self, call: Call) -> Instruction | None:
        """`f.call(x, ...)` and `f.apply(x, list)`."""
        method = call.callee
        if not isinstance(method, Load) or not call.args or _is_text(call.args[0]):
            return None
        function, args, names = method.base, call.args, call.names
        if _is_named(function, "Reflect"):
            function, args = args[0], args[1:] or [Const(call.at, call.end, None)]
        receiver, args = args[0], args[1:]
        if method.key == "apply":
            args, names = _spread(args[0]) if args else ((), None)
        elif names:
            names = names[1:]
        if isinstance(function, Load) and _is_built_in(function.base):
            borrowed = Load(method.at, method.end, receiver, function.key)
            direct = Call(call.at, call.end, borrowed, args, names)
            return self._slice(direct) or direct
        if isinstance(function, Load) and _same(function.base, receiver):
            return Call(call.at, call.end, function, args, names)
        return Call(call.at, call.end, function, args, names, receiver=receiver)

    def _bind(self, call: Call) -> Instruction | None:
        """Sockets, statements and event targets have a `bind` too, which takes no receiver."""
        if not isinstance(call.callee, Load) or not call.args or call.names:
            return None
        at, end, function, receiver = call.at, call.end, call.callee.base, call.args[0]
        if not (
            (isinstance(receiver, Const) and receiver.value is None)
            or (isinstance(receiver, Name) and receiver.name in _RECEIVERS)
            or (isinstance(receiver, Name | Load) and len(call.args) == 1)
        ):
            return None
        if len(call.args) == 1:
            if isinstance(function, Function) and _is_named(receiver, THIS):
                function.receiver = ""
            return function
        args = [*call.args[1:], Name(at, end, "%rest")]
        names = [""] * (len(args) - 1) + [SPREAD]
        result = Return(at, end, Call(at, end, function, args, names, receiver=receiver))
        return Function(at, end, "", [Parameter(at, end, "%rest", arity=Arity.REST)], [result])

    def _slice(self, call: Call) -> Instruction | None:
        method = call.callee
        if not isinstance(method, Load) or method.key != "slice" or len(call.args) > 2:
            return None
        bounds = [*call.args, *[Const(call.at, call.end, None)] * (2 - len(call.args))]
        return Op(call.at, call.end, Operator.SLICE, [method.base, *bounds])

    def _unchanged(self, call: Call) -> Instruction | None:
        """The result takes the same arguments, or has the same members, as what is passed."""
        return call.args[0] if call.args and not call.names else None

    def _assign(self, call: Call) -> Instruction | None:
        """`Object.assign(target, {...})` stores each field that is written out."""
        if not _is_member(call.callee, "Object") or len(call.args) < 2 or call.names:
            return None
        at, end, first = call.at, call.end, call.args[0]
        if isinstance(first, Build) and "" not in first.keys:
            keys = [*first.keys, *[SPREAD_NAMED] * (len(call.args) - 1)]
            return Build(at, end, keys, [*first.values, *call.args[1:]])
        body: list[Instruction] = []
        target = self.temporary(first, body)
        stores = field_stores(target, call.args[1:])
        return Block(at, end, [*body, *stores, target]) if stores else None

    def _define_property(self, call: Call) -> Instruction | None:
        if len(call.args) != 3 or not isinstance(descriptor := call.args[2], Build):
            return None
        for key, value in zip(descriptor.keys, descriptor.values, strict=True):
            if key == "value" or key == "get":
                held = Call(value.at, value.end, value, ()) if key == "get" else value
                return Store(call.at, call.end, call.args[0], call.args[1], held)
        return None

    def _inherits(self, call: Call) -> Instruction | None:
        if len(call.args) != 2:
            return None
        parent = Load(call.at, call.end, call.args[1], "prototype")
        return Store(call.at, call.end, call.args[0], "prototype", parent)

    def _reflect(self, call: Call) -> Instruction | None:
        if not _is_member(call.callee, "Reflect") or len(call.args) < 2:
            return None
        at, end, name, args = call.at, call.end, last_name(call.callee), call.args
        if name == "construct":
            return Call(at, end, args[0], *_spread(args[1]), new=True)
        if name == "get":
            return Load(at, end, args[0], args[1])
        return Store(at, end, args[0], args[1], args[2] if args[2:] else Const(at, end, None))

    _REWRITES: ClassVar[dict[str, Callable[[Calls, Call], Instruction | None]]] = {
        "then": Callbacks.then,
        "catch": Callbacks.catch,
        "forEach": Callbacks.for_each,
        "reduce": Callbacks.reduce,
        "push": Callbacks.register,
        "_createClass": Compiled.create_class,
        "concat": Compiled.concat,
        "__awaiter": Compiled.awaiter,
        "__exportStar": Compiled.export_star,
        **dict.fromkeys(
            ("__importStar", "_interopRequireWildcard", "_asyncToGenerator"), _unchanged
        ),
        "inherits": _inherits,
        "call": _with_receiver,
        "apply": _with_receiver,
        "bind": _bind,
        "slice": _slice,
        "assign": _assign,
        "defineProperty": _define_property,
        "require": Loaders.require,
        "define": Loaders.define,
        **dict.fromkeys(("get", "set", "construct", "deleteProperty"), _reflect),
        **dict.fromkeys(("promisify", "promisifyAll", "denodeify", "freeze"), _unchanged),
        **dict.fromkeys(("useCallback", "forwardRef", "memo", "defineComponent"), _unchanged),
    }


def _spread(values: Instruction) -> tuple[Sequence[Instruction], Sequence[str] | None]:
    if isinstance(values, Build) and not any(values.keys):
        return values.values, None
    return [values], [SPREAD]


def _is_text(value: Instruction) -> bool:
    return isinstance(value, Const) and isinstance(value.value, str)


def _is_named(value: Instruction, name: str) -> bool:
    return type(value) is Name and value.name == name


def _is_member(callee: Instruction, owner: str) -> bool:
    return type(callee) is Load and _is_named(callee.base, owner)


def _same(first: Instruction, second: Instruction) -> bool:
    return isinstance(second, Name) and _is_named(first, second.name)


def _is_built_in(holder: Instruction) -> bool:
    """Where a method is borrowed from: `Array.prototype`, `[]` or `{}`."""
    if isinstance(holder, Load) and holder.key == "prototype":
        return isinstance(holder.base, Name) and holder.base.name in _BUILT_IN_CLASSES
    return isinstance(holder, Build) and not holder.values
