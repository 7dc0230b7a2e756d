"""Calls, the constructs that models match as calls, and functions that reach into a scope."""

import posixpath
import re
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar, Final

from tree_sitter import Node

from sekterm.ir.instructions import (
    ANY,
    CONSTRUCTOR,
    SPREAD,
    Assign,
    Binding,
    Block,
    Build,
    Call,
    Concat,
    Const,
    Import,
    Instruction,
    Load,
    Name,
    Op,
    Operator,
    Throw,
)
from sekterm.languages.php.expressions import Expressions
from sekterm.languages.php.names import folded
from sekterm.languages.php.variables import EXTRACTED, THIS
from sekterm.languages.scripts import first_child
from sekterm.languages.syntax import operands

ARGUMENTS: Final = "%arguments"

_NAMES = frozenset({"name", "qualified_name", "relative_name"})
_CALLBACK_PLACES = {
    **dict.fromkeys(("call_user_func", "call_user_func_array", "array_map"), 0),
    **dict.fromkeys(("array_filter", "array_reduce", "array_walk", "array_walk_recursive"), 1),
    **dict.fromkeys(("usort", "uasort", "uksort", "preg_replace_callback"), 1),
    **dict.fromkeys(("add_action", "add_filter", "add_shortcode"), 1),
}
_CALLABLE = re.compile(r"\\?([\w\\]+)(?:::(\w+))?")
_PLACEHOLDER = re.compile(r"%(?:(\d{1,3})\$)?(?:[-+ \d.]|'.){0,12}([a-zA-Z%])")
_TAKES_REFERENCE = re.compile(rb"function\s+(\w+)\s*\(([^(){};]{0,400}&\s*\$[^(){};]{0,400})")


class Calls(Expressions):
    def _call(self, node: Node, callee: Instruction, given: Node | None) -> Call:
        args: list[Instruction] = []
        names: list[str] = []
        for item in operands(given) if given else ():
            value = first_child(item) if item.named_child_count == 1 else None
            keyword = ""
            if value is None:
                value = (operands(item) or [item])[-1]
                keyword = self.text(item.child_by_field_name("name"))
                keyword = keyword and f"${keyword}"
            names.append(SPREAD if value.type == "variadic_unpacking" else keyword)
            args.append(self.lower(value))
        name = callee.name if type(callee) is Name else getattr(callee, "key", "")
        for place in self._reference_places.get(name, ()) if type(name) is str else ():
            if place < len(args):
                args[place] = Op(args[place].at, args[place].end, Operator.REF, [args[place]])
        return Call(node.start_byte, node.end_byte, callee, args, names if any(names) else None)

    @cached_property
    def _reference_places(self) -> dict[str, list[int]]:
        """The parameters that this file's functions take by reference."""
        return {
            folded(match[1].decode()): [
                i for i, part in enumerate(match[2].split(b",")) if b"&" in part
            ]
            for match in _TAKES_REFERENCE.finditer(self.source)
        }

    def _applied(self, node: Node, callee: Instruction) -> Instruction:
        """The call, or for `f(...)` the function itself."""
        given = node.child_by_field_name("arguments")
        if given is not None and self.source.startswith(b"(...)", given.start_byte):
            return callee
        return self._call(node, callee, given)

    def on_function_call_expression(self, node: Node) -> Instruction:
        function = node.child_by_field_name("function")
        if function is None or function.type not in _NAMES:
            body: list[Instruction] = []
            call = self._applied(node, self._dynamic(self.lower(function), body))
            if type(call) is Call:
                call.receiver = call.callee  # An object with `__invoke` is its own receiver.
            return Block(node.start_byte, node.end_byte, [*body, call])
        name = self.full_function(self.text(function))
        call = self._applied(node, Name(function.start_byte, function.end_byte, name))
        if type(call) is not Call:
            return call
        place = _CALLBACK_PLACES.get(name)
        if place is not None and place < len(args := list(call.args)):
            args[place] = self._callable(args[place])
            call.args = args
        rewrite = self._REWRITES.get(name)
        return (rewrite and rewrite(self, call)) or call

    def _callable(self, value: Instruction) -> Instruction:
        """The function that a string, or a pair of an object and a string, stands for."""
        at, end = value.at, value.end
        if type(value) is Build and list(value.keys) == ["", ""]:
            return Load(at, end, self._callable_owner(value.values[0]), value.values[1])
        if type(value) is Name and (texts := self.scope.texts.get(value.name)):
            named = [self._callable(Const(at, end, text)) for text in dict.fromkeys(texts)]
            return Op(at, end, Operator.EITHER, [value, *named])
        found = _CALLABLE.fullmatch(str(value.value)) if type(value) is Const else None
        if found is None or type(getattr(value, "value", None)) is not str:
            return value
        if found[2]:
            return Load(at, end, Name(at, end, found[1]), found[2])
        return Name(at, end, folded(found[1]))

    def _callable_owner(self, owner: Instruction) -> Instruction:
        return Name(owner.at, owner.end, str(owner.value)) if type(owner) is Const else owner

    def _dynamic(self, function: Instruction, body: list[Instruction]) -> Instruction:
        """A string can name any function, so the callee itself goes to a sink."""
        if type(function) is Load and type(function.base) is Name and function.base.name == THIS:
            return self.temporary(function, body)
        callee = self.temporary(self._callable(function), body)
        body.append(construct("call_user_func", callee.at, callee.end, [callee]))
        return callee

    def on_member_call_expression(self, node: Node) -> Instruction:
        base, name = self.field(node, "object"), node.child_by_field_name("name")
        end = name.end_byte if name else node.end_byte
        return self._applied(node, Load(node.start_byte, end, base, self.member_key(name)))

    on_nullsafe_member_call_expression = on_member_call_expression

    def on_scoped_call_expression(self, node: Node) -> Instruction:
        at, end, scope = node.start_byte, node.end_byte, node.child_by_field_name("scope")
        spelling, key = self.text(scope).lower(), self.member_key(node.child_by_field_name("name"))
        this = Name(at, at, THIS)
        owner = this if spelling == "static" else self.class_value(scope)
        call = self._applied(
            node, Load(at, end, owner, CONSTRUCTOR if key == "__construct" else key)
        )
        if spelling == "self" and type(call) is Call:
            call.receiver = this
        return call

    def on_object_creation_expression(self, node: Node) -> Instruction:
        at, end, parts = node.start_byte, node.end_byte, operands(node)
        if not parts:
            return self.on_null(node)
        holder = operands(parts[0]) if parts[0].type == "anonymous_class" else parts
        given = next((part for part in holder if part.type == "arguments"), None)
        body: list[Instruction] = []
        callee = self.class_value(parts[0])
        if parts[0].type not in _NAMES and holder is parts:
            callee = self.temporary(callee, body)
            body.append(construct("new", at, end, [callee]))
        call = self._call(node, callee, given)
        call.new = True
        return Block(at, end, [*body, call]) if body else call

    def on_attribute(self, node: Node) -> Instruction:
        callee = self.class_value(first_child(node))
        return self._call(node, callee, node.child_by_field_name("parameters"))

    def on_echo_statement(self, node: Node) -> Instruction:
        return echo(self.inner(node), node.start_byte, node.end_byte)

    on_print_intrinsic = on_echo_statement

    def on_shell_command_expression(self, node: Node) -> Instruction:
        command = self.on_encapsed_string(node)
        return construct("shell_exec", node.start_byte, node.end_byte, [command])

    def on_exit_statement(self, node: Node) -> Instruction:
        return self._exit(construct("exit", node.start_byte, node.end_byte, self.each(node)))

    def on_include_expression(self, node: Node) -> Instruction:
        at, end, path = node.start_byte, node.end_byte, self.inner(node)
        checked = construct("include", at, end, [path])
        pattern = re.sub(r"\*+", "*", _pattern(path))
        if not pattern.strip("*/."):
            return checked
        return Block(at, end, [checked, Import(at, end, pattern, shares_variables=True)])

    on_include_once_expression = on_include_expression
    on_require_expression = on_require_once_expression = on_include_expression

    def _exit(self, call: Call) -> Instruction:
        at, end = call.at, call.end
        return Block(at, end, [construct("exit", at, end, [*call.args]), Throw(at, end, None)])

    def _call_function(self, call: Call) -> Instruction | None:
        if not call.args or type(call.callee) is not Name:
            return None
        body: list[Instruction] = []
        function, args = call.args[0], call.args[1:]
        names = call.names and call.names[1:]
        if call.callee.name == "call_user_func_array" and args:
            listed = args[0]
            is_plain = type(listed) is Build and not any(listed.keys)
            args, names = (
                (getattr(listed, "values", ()), None) if is_plain else ([listed], [SPREAD])
            )
        is_named = type(function) is Name and not function.name.startswith("$")
        is_method = type(function) is Load and type(function.key) is not Const
        callee = function if is_named or is_method else self._dynamic(function, body)
        return Block(call.at, call.end, [*body, Call(call.at, call.end, callee, args, names)])

    def _define(self, call: Call) -> Instruction | None:
        if len(call.args) < 2 or type(name := call.args[0]) is not Const:
            return None
        return Assign(call.at, call.end, str(name.value), call.args[1])

    def _dirname(self, call: Call) -> Instruction | None:
        values = [arg.value for arg in call.args if type(arg) is Const]
        if len(values) != len(call.args) or not values or type(path := values[0]) is not str:
            return None
        levels = values[-1] if type(values[-1]) is int else 1
        for _ in range(min(levels, path.count("/"))):
            path = posixpath.dirname(path)
        return Const(call.at, call.end, path)

    def _format(self, call: Call) -> Instruction | None:
        """A constant format is text made of pieces, and `%d` makes a number of its value."""
        first = call.args[0] if call.args and not call.names else None
        if type(first) is not Const or type(first.value) is not str:
            return None
        at, end, position = call.at, call.end, 0
        text, *rest = _PLACEHOLDER.split(first.value)
        parts: list[Instruction] = [Const(at, end, text)]
        for number, form, text in zip(rest[::3], rest[1::3], rest[2::3], strict=True):
            position += form != "%" and not number
            if form != "%" and (place := int(number or position)) < len(call.args):
                value = call.args[place]
                parts.append(value if form == "s" else Op(at, end, Operator.NUMBER, [value]))
            parts.append(Const(at, end, text))
        result = Concat(at, end, parts)
        return result if getattr(call.callee, "name", "") == "sprintf" else echo(result, at, end)

    def _map(self, call: Call) -> Instruction | None:
        """`array_map('intval', $list)` is that call on each element, so that its model applies."""
        if len(call.args) != 2 or type(call.args[0]) is not Name:
            return None
        at, end = call.at, call.end
        element = Call(at, end, call.args[0], [Load(at, end, call.args[1], ANY)])
        return Build(at, end, [ANY], [element])

    def _compact(self, call: Call) -> Instruction | None:
        listed = [item for arg in call.args for item in getattr(arg, "values", [arg])]
        names = [str(item.value) for item in listed if type(item) is Const]
        values = [self.read(f"${name}", call.at, call.end) for name in names]
        return Build(call.at, call.end, names, values)

    def _extract(self, call: Call) -> Instruction | None:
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

    def _arguments(self, call: Call) -> Instruction:
        self.scope.uses_arguments = True
        everything = Name(call.at, call.end, ARGUMENTS)
        return Load(call.at, call.end, everything, call.args[0]) if call.args else everything

    _REWRITES: ClassVar[dict[str, Callable[["Calls", Call], Instruction | None]]] = {
        "exit": _exit,
        "die": _exit,
        "call_user_func": _call_function,
        "call_user_func_array": _call_function,
        "define": _define,
        "dirname": _dirname,
        "sprintf": _format,
        "printf": _format,
        "array_map": _map,
        "compact": _compact,
        "extract": _extract,
        "func_get_args": _arguments,
        "func_get_arg": _arguments,
    }


def construct(name: str, at: int, end: int, args: list[Instruction]) -> Call:
    return Call(at, end, Name(at, at, name), args)


def echo(value: Instruction, at: int, end: int) -> Instruction:
    """`echo a, b` is parsed as a sequence."""
    is_list = type(value) is Block and not any(type(item) is Assign for item in value.body)
    return construct("echo", at, end, list(getattr(value, "body", ())) if is_list else [value])


def _pattern(path: Instruction) -> str:
    """A path with `*` for each piece that is computed."""
    if type(path) is Concat:
        return "".join(map(_pattern, path.parts))
    return path.value if type(path) is Const and type(path.value) is str else "*"
