"""The functions that load modules: CommonJS's `require` and AMD's `define`."""

import re
from functools import cached_property

from sekterm.ir.instructions import (
    Assign,
    Block,
    Build,
    Call,
    Concat,
    Const,
    Import,
    Instruction,
    Name,
)
from sekterm.languages.forms import either, last_name
from sekterm.languages.javascript.callbacks import Callbacks
from sekterm.languages.javascript.expressions import named
from sekterm.languages.javascript.imports import EXPORTS

_OWN_DEFINE = re.compile(rb"function\s+define\b|\b(?:var|let|const)\s+define\s*=")


class Loaders(Callbacks):
    def __init__(self, source: bytes) -> None:
        super().__init__(source)
        self.is_module = False
        self.wildcards: list[str] = []

    def require(self, call: Call) -> Instruction | None:
        first = call.args[0] if call.args else None
        if isinstance(first, Build) and len(call.args) > 1:
            return Call(call.at, call.end, call.args[1], [*map(_dependency, first.values)])
        specifier = _specifier(first) if first else "*"
        if "*" not in specifier:
            self.is_module = True
            return Import(call.at, call.end, specifier)
        if specifier.startswith(".") and specifier.count("*") == 1:
            return Block(call.at, call.end, [call, Import(call.at, call.end, specifier)])
        return None

    @cached_property
    def _has_own_define(self) -> bool:
        return _OWN_DEFINE.search(self.source) is not None

    def define(self, call: Call) -> Instruction | None:
        """AMD: `define(name?, dependencies?, factory)`."""
        if not isinstance(call.callee, Name) or not call.args or self._has_own_define:
            return None
        at, end = call.at, call.end
        *given, factory = call.args
        if not all(isinstance(item, Const | Build) for item in given):
            return None
        if not isinstance(factory, Build):
            listed = given[-1].values if given and isinstance(given[-1], Build) else None
            standard = [Const(at, at, name) for name in ("require", "exports", "module")]
            args = [*map(_dependency, standard if listed is None else listed)]
            factory = either(Call(at, end, named(factory, "define"), args), Name(at, at, EXPORTS))
        return Assign(at, end, EXPORTS, factory)


def _specifier(value: Instruction) -> str:
    """A module's path, with `*` for each piece that is computed."""
    if isinstance(value, Const) and isinstance(value.value, str):
        return value.value
    if isinstance(value, Concat):
        return "".join(map(_specifier, value.parts))
    if isinstance(value, Call) and last_name(value.callee) in ("join", "resolve") and value.args:
        joined = "/".join(map(_specifier, value.args))
        return joined if joined.startswith("./") else "*"
    return "." if last_name(value) == "__dirname" else "*"


def _dependency(name: Instruction) -> Instruction:
    if not isinstance(name, Const) or not isinstance(name.value, str):
        return name
    if name.value in ("require", "exports", "module"):
        return Name(name.at, name.end, EXPORTS if name.value == "exports" else name.value)
    return Import(name.at, name.end, name.value)
