"""The helpers that Babel and TypeScript emit, turned back into what was written."""

from sekterm.ir.instructions import (
    Block,
    Build,
    Call,
    Concat,
    Const,
    Import,
    Instruction,
    Load,
    Store,
)
from sekterm.languages.javascript.loaders import Loaders


class Compiled(Loaders):
    def create_class(self, call: Call) -> Instruction | None:
        """`_createClass(C, [{key, value}], [the same for statics])`."""
        if not call.args:
            return None
        body: list[Instruction] = []
        at, end, cls = call.at, call.end, self.once(call.args[0], body)
        for holder, listed in zip(
            (Load(at, at, cls, "prototype"), cls), call.args[1:], strict=False
        ):
            for item in listed.values if isinstance(listed, Build) else ():
                if isinstance(item, Build) and list(item.keys) == ["key", "value"]:
                    body.append(Store(item.at, item.end, holder, *item.values))
        return Block(at, end, [*body, cls])

    def awaiter(self, call: Call) -> Instruction | None:
        """`__awaiter(this, arguments, Promise, body)`."""
        if len(call.args) != 4:
            return None
        return Call(call.at, call.end, call.args[3], (), receiver=call.args[0])

    def concat(self, call: Call) -> Instruction | None:
        """`"a".concat(b, "c")` is a template literal."""
        start = call.callee.base if isinstance(call.callee, Load) else None
        if isinstance(start, Const | Concat) and not call.names:
            return Concat(call.at, call.end, [start, *call.args])
        return None

    def export_star(self, call: Call) -> Instruction | None:
        if not call.args or not isinstance(module := call.args[0], Import):
            return None
        self.wildcards.append(module.specifier)
        return module
