"""Promises and array methods as the control flow that they stand for."""

import re

from sekterm.ir.instructions import (
    ANY,
    END,
    KEYS,
    Assign,
    Block,
    Call,
    Const,
    Function,
    Handler,
    Instruction,
    Load,
    Loop,
    Name,
    Op,
    Operator,
    Parameter,
    Store,
    Throw,
    Try,
)
from sekterm.languages.javascript.assignments import Assignments, assigner
from sekterm.languages.javascript.expressions import THIS

_CALLBACK = re.compile(r"(?i)(?:callback|cb|fn|func|handler|listener|hook|subscriber)$")
_KEY = re.compile(r"(?i)^k$|key|name|path")


class Callbacks(Assignments):
    """A method gives None for a call that does not have the built-in's shape."""

    def promise(self, call: Call) -> Instruction:
        at, end = call.at, call.end
        body: list[Instruction] = []
        result = self.temporary(Const(at, end, None), body)
        throws = [Throw(at, end, Name(at, end, "reason"))]
        reject = Function(at, end, "reject", [Parameter(at, end, "reason")], throws)
        run = Call(at, end, call.args[0], [assigner(result, "resolve"), reject])
        return Block(at, end, [*body, run, result])

    def then(self, call: Call) -> Instruction | None:
        """A promise stands for its value, so `p.then(f)` is `f(p)`."""
        if not isinstance(call.callee, Load) or not call.args or call.names:
            return None
        value, fulfilled = call.callee.base, call.args[0]
        if not isinstance(fulfilled, Const):
            value = Call(fulfilled.at, fulfilled.end, fulfilled, [value])
        return self._recover(value, call.args[1]) if len(call.args) > 1 else value

    def catch(self, call: Call) -> Instruction | None:
        if not isinstance(call.callee, Load) or len(call.args) != 1:
            return None
        return self._recover(call.callee.base, call.args[0])

    def _recover(self, value: Instruction, rejected: Instruction) -> Instruction:
        at, end = rejected.at, rejected.end
        body: list[Instruction] = []
        result = self.temporary(Const(at, end, None), body)
        recovery = Assign(at, end, result.name, Call(at, end, rejected, [Name(at, at, "%error")]))
        attempt = [Assign(value.at, value.end, result.name, value)]
        handler = Handler(at, end, "%error", [recovery])
        return Block(value.at, end, [*body, Try(value.at, end, attempt, [handler]), result])

    def for_each(self, call: Call) -> Instruction | None:
        if not isinstance(call.callee, Load) or not call.args:
            return None
        at, end, function = call.at, call.end, call.args[0]
        if not isinstance(function, Function) or getattr(call.callee.base, "name", "") == THIS:
            return None
        body: list[Instruction] = []
        items = self.temporary(call.callee.base, body)
        # An array passes an index second, and a map a key. Only the parameter's name tells.
        takes_key = any(_KEY.search(parameter.name) for parameter in function.parameters[1:2])
        place = Load(at, end, items, KEYS) if takes_key else Op(at, end, Operator.NUMBER, ())
        args = [Load(items.at, items.end, items, ANY), place, items]
        receiver = call.args[1] if len(call.args) > 1 else None
        step = Call(at, end, function, args[: len(function.parameters)], receiver=receiver)
        return Block(at, end, [*body, Loop(at, end, None, [step]), Const(at, end, None)])

    def reduce(self, call: Call) -> Instruction | None:
        if not isinstance(call.callee, Load) or len(call.args) not in (1, 2):
            return None
        if any(isinstance(first, Function) for first in call.args[1:]):
            return None
        at, end = call.at, call.end
        body: list[Instruction] = []
        items = self.temporary(call.callee.base, body)
        item = Load(items.at, items.end, items, ANY)
        total = self.temporary(call.args[1] if len(call.args) > 1 else item, body)
        step = Call(at, end, call.args[0], [total, item, Op(at, end, Operator.NUMBER, ()), items])
        return Block(
            at, end, [*body, Loop(at, end, None, [Assign(at, end, total.name, step)]), total]
        )

    def register(self, call: Call) -> Instruction | None:
        """`handlers.push(callback)` is a store, so that a call of an element finds the function."""
        value = call.args[0] if len(call.args) == 1 and not call.names else None
        if isinstance(call.callee, Load) and (
            isinstance(value, Function)
            or (isinstance(value, Name) and _CALLBACK.search(value.name))
        ):
            return Store(call.at, call.end, call.callee.base, END, value)
        return None
