"""Small arrangements of instructions that several front ends build or look into."""

from collections.abc import Iterable

from sekterm.ir.instructions import Block, Call, Const, Instruction, Load, Name, Op, Operator, Typed

TABLE_ENTRIES = 32
"""A unit keeps no entry of a table of constants this long, so a front end may stop here."""


def after(body: list[Instruction], value: Instruction) -> Instruction:
    return Block(value.at, value.end, [*body, value]) if body else value


def either(*values: Instruction) -> Instruction:
    """Any one of the values, located at the first."""
    first = values[0]
    return Op(first.at, first.end, Operator.EITHER, values) if values[1:] else first


def dotted(value: Instruction, keys: Iterable[str]) -> Instruction:
    """`value.a.b`, all of it located at the value."""
    for key in keys:
        value = Load(value.at, value.end, value, key)
    return value


def typed(value: Instruction, type_name: str) -> Instruction:
    """The value under a declared type. A literal says more than its type does."""
    if not type_name or (isinstance(value, Const) and value.value is not None):
        return value
    return Typed(value.at, value.end, value, type_name)


def compared(subject: Instruction) -> Instruction | None:
    """`switch (true)` has no subject: its cases are conditions."""
    return None if type(subject) is Const and subject.value is True else subject


def last_name(value: Instruction | None) -> str:
    """The `b` of `b` or `a.b`; empty for anything else."""
    if type(value) is Name:
        return value.name
    return value.key if type(value) is Load and isinstance(value.key, str) else ""


def applied_name(value: Instruction | None) -> str:
    """The last name of a decorator or an exception, with or without arguments."""
    return applied_name(value.callee) if type(value) is Call else last_name(value)
