"""Built-in functions that reach into a scope, or whose meaning their constants decide."""

import posixpath
import re
from typing import Final

from sekterm.ir.instructions import (
    ANY,
    Assign,
    Binding,
    Block,
    Build,
    Call,
    Concat,
    Const,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
)
from sekterm.languages.forms import after, last_name
from sekterm.languages.php.expressions import Expressions
from sekterm.languages.php.variables import EXTRACTED

ARGUMENTS: Final = "%arguments"

_PLACEHOLDER = re.compile(r"%(?:(\d{1,3})\$)?(?:[-+ \d.]|'.){0,12}([a-zA-Z%])")


class Intrinsics(Expressions):
    """A method gives what the call means, or None if it is an ordinary call."""

    def as_define(self, call: Call) -> Instruction | None:
        if len(call.args) < 2 or type(name := call.args[0]) is not Const:
            return None
        return Assign(call.at, call.end, str(name.value), call.args[1])

    def as_dirname(self, call: Call) -> Instruction | None:
        values = [arg.value for arg in call.args if type(arg) is Const]
        if len(values) != len(call.args) or not values or type(path := values[0]) is not str:
            return None
        levels = values[-1] if type(values[-1]) is int else 1
        for _ in range(min(levels, path.count("/"))):
            path = posixpath.dirname(path)
        return Const(call.at, call.end, path)

    def as_format(self, call: Call) -> Instruction | None:
        """A constant format is text made of pieces, and `%d` makes a number of its value."""
        first = call.args[0] if call.args and not call.names else None
        if type(first) is not Const or type(first.value) is not str:
            return None
        at, end, position = call.at, call.end, 0
        body: list[Instruction] = []
        args = [self.once(arg, body) for arg in call.args]
        text, *rest = _PLACEHOLDER.split(first.value)
        parts: list[Instruction] = [Const(at, end, text)]
        for number, form, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            position += form != "%" and not number
            if form != "%" and (place := int(number or position)) < len(call.args):
                value = args[place]
                parts.append(value if form == "s" else Op(at, end, Operator.NUMBER, [value]))
            parts.append(Const(at, end, text))
        result = after(body, Concat(at, end, parts))
        return result if last_name(call.callee) == "sprintf" else echo(result, at, end)

    def as_map(self, call: Call) -> Instruction | None:
        """`array_map('intval', $list)` is that call on each element, so that its model applies."""
        if len(call.args) != 2 or type(call.args[0]) is not Name:
            return None
        at, end = call.at, call.end
        element = Call(at, end, call.args[0], [Load(at, end, call.args[1], ANY)])
        return Build(at, end, [ANY], [element])

    def as_compact(self, call: Call) -> Instruction | None:
        listed = [item for arg in call.args for item in getattr(arg, "values", [arg])]
        names = [str(item.value) for item in listed if type(item) is Const]
        values = [self.read(f"${name}", call.at, call.end) for name in names]
        return Build(call.at, call.end, names, values)

    def as_extract(self, call: Call) -> Instruction | None:
        if not call.args:
            return None
        at, end, scope = call.at, call.end, self.scope
        fields = Name(at, end, EXTRACTED)
        body: list[Instruction] = [Assign(at, end, EXTRACTED, call.args[0], Binding.FUNCTION)]
        overwrites = len(call.args) == 1 and not scope.extracts
        scope.extracts = True
        for name in [
            name for name in scope.assigned if overwrites and name not in scope.parameters
        ]:
            both = [Name(at, end, name), Load(at, end, fields, name[1:])]
            body.append(self.write(name, Op(at, end, Operator.EITHER, both), at))
        return Block(at, end, body)

    def as_arguments(self, call: Call) -> Instruction:
        self.scope.uses_arguments = True
        everything = Name(call.at, call.end, ARGUMENTS)
        return Load(call.at, call.end, everything, call.args[0]) if call.args else everything


def construct(name: str, at: int, end: int, args: list[Instruction]) -> Call:
    return Call(at, end, Name(at, at, name), args)


def echo(value: Instruction, at: int, end: int) -> Instruction:
    """`echo a, b` is parsed as a sequence."""
    is_list = type(value) is Block and not any(type(item) is Assign for item in value.body)
    return construct("echo", at, end, list(getattr(value, "body", ())) if is_list else [value])
