"""Calls, callables, and the constructs that models match as calls."""

import re
from collections.abc import Callable
from functools import cached_property
from typing import ClassVar

from tree_sitter import Node

from sekterm.ir.instructions import (
    CONSTRUCTOR,
    SPREAD,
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
from sekterm.languages.forms import last_name
from sekterm.languages.php.intrinsics import Intrinsics, construct, echo
from sekterm.languages.php.names import folded
from sekterm.languages.php.variables import THIS
from sekterm.languages.syntax import first_child, operands

_NAMES = frozenset({"name", "qualified_name", "relative_name"})
_CALLBACK_PLACES = {
    **dict.fromkeys(("call_user_func", "call_user_func_array", "array_map"), 0),
    **dict.fromkeys(("array_filter", "array_reduce", "array_walk", "array_walk_recursive"), 1),
    **dict.fromkeys(("usort", "uasort", "uksort", "preg_replace_callback"), 1),
    **dict.fromkeys(("add_action", "add_filter", "add_shortcode"), 1),
}
_CALLABLE = re.compile(r"\\?([\w\\]+)(?:::(\w+))?")
_TAKES_REFERENCE = re.compile(rb"function\s+(\w+)\s*\(([^(){};]{0,400}&\s*\$[^(){};]{0,400})")


class Calls(Intrinsics):
    def _call(self, node: Node, callee: Instruction, given: Node | None) -> Call:
        args: list[Instruction] = []
        names: list[str] = []
        for item in operands(given):
            value = first_child(item) if item.named_child_count == 1 else None
            keyword = ""
            if value is None:
                value = (operands(item) or [item])[-1]
                keyword = self.field_text(item, "name")
                keyword = keyword and f"${keyword}"
            names.append(SPREAD if value.type == "variadic_unpacking" else keyword)
            args.append(self.lower(value))
        for place in self._reference_places.get(last_name(callee), ()):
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

    _REWRITES: ClassVar[dict[str, Callable[[Calls, Call], Instruction | None]]] = {
        "exit": _exit,
        "die": _exit,
        "call_user_func": _call_function,
        "call_user_func_array": _call_function,
        "define": Intrinsics.as_define,
        "dirname": Intrinsics.as_dirname,
        "sprintf": Intrinsics.as_format,
        "printf": Intrinsics.as_format,
        "array_map": Intrinsics.as_map,
        "compact": Intrinsics.as_compact,
        "extract": Intrinsics.as_extract,
        "func_get_args": Intrinsics.as_arguments,
        "func_get_arg": Intrinsics.as_arguments,
    }


def _pattern(path: Instruction) -> str:
    """A path with `*` for each piece that is computed."""
    if type(path) is Concat:
        return "".join(map(_pattern, path.parts))
    return path.value if type(path) is Const and type(path.value) is str else "*"
