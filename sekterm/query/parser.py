"""Parse a query into a typed tree, or refuse it with a position and a suggestion."""

from collections.abc import Iterable
from difflib import get_close_matches

from msgspec.structs import replace

from sekterm.core.queries import QueryError
from sekterm.core.text import one_line
from sekterm.query.regexes import Regex
from sekterm.query.steps import (
    ANSWER,
    DATA,
    GRAPH,
    INSTEAD,
    ROOTS,
    STEPS,
    VALUE,
    WITHOUT_EFFECT,
    Action,
    Sort,
    Takes,
    described,
    steps_on,
)
from sekterm.query.tokens import Kind, Token, tokenise
from sekterm.query.tree import (
    Comparison,
    Junction,
    Lambda,
    Negation,
    Query,
    Step,
    Test,
    Traversal,
    traversals_in,
)

DEEPEST = 12
MOST_STEPS = 200

type _Operand = Traversal | str | int
_CLOSING = {"(": ")", "{": "}"}
_EXAMPLE = 'Start with `cpg`, as in cpg.call.name("exec").'
_SUGGESTED = 12


def parse(text: str) -> Query:
    return _Parser(text).query()


class _Parser:
    def __init__(self, text: str) -> None:
        self._text = text
        self._tokens = tokenise(text)
        self._at = 0
        self._depth = 0
        self._scope: dict[str, _Operand] = {"cpg": Traversal("", (), GRAPH)}

    def query(self) -> Query:
        bound = self._bindings()
        first = self._next
        last = bound if bound is not None and first.kind is Kind.END else self._operand()
        while self._skip(";"):
            pass
        if self._next.kind is not Kind.END:
            suggestion = "Join steps with a dot, or name the earlier traversal with `val`."
            raise self._refusal(self._next, "the query has already ended", suggestion)
        if not isinstance(last, Traversal):
            raise self._refusal(first, "this is no traversal", _EXAMPLE)
        if last.steps[-1].name in ("isEmpty", "nonEmpty"):
            cause = f"`{last.steps[-1].name}` is for the inside of a filter"
            raise QueryError(self._text, last.steps[-1].position, cause, "End in `.size`.")
        return Query(self._text, last)

    @property
    def _next(self) -> Token:
        return self._tokens[self._at]

    def _take(self) -> Token:
        token = self._next
        self._at += token.kind is not Kind.END
        return token

    def _skip(self, *signs: str) -> str:
        return (
            self._take().text if self._next.kind is Kind.SIGN and self._next.text in signs else ""
        )

    def _expect(self, sign: str) -> None:
        if not self._skip(sign):
            raise self._refusal(self._next, f"`{sign}` is missing", f"Add `{sign}` here.")

    def _refusal(
        self, token: Token, cause: str, suggestion: str, expected: Iterable[str] = ()
    ) -> QueryError:
        return QueryError(self._text, token.at, cause, suggestion, tuple(expected))

    def _bindings(self) -> _Operand | None:
        bound = None
        while self._next[:2] in ((Kind.WORD, "val"), (Kind.WORD, "def")):
            keyword, name = self._take(), self._take()
            if name.kind is not Kind.WORD or name.text in ("cpg", "_") or not self._skip("="):
                cause = "a binding is a new name, `=` and a traversal"
                raise self._refusal(name, cause, f"Write `{keyword.text} sinks = cpg.sink`.")
            bound = self._scope[name.text] = self._operand()
            self._skip(";")
        return bound

    def _operand(self) -> _Operand:
        token = self._take()
        if token.kind in (Kind.STRING, Kind.NUMBER):
            return token.text if token.kind is Kind.STRING else int(token.text)
        if token.kind is not Kind.WORD:
            raise self._refusal(token, "a traversal is missing", _EXAMPLE, self._scope)
        found = self._scope.get(token.text)
        if found is None:
            suggestion = _nearest(token.text, self._scope) or (
                f"Write `cpg.{token.text}`." if token.text in ROOTS else _EXAMPLE
            )
            raise self._refusal(token, f"`{token.text[:40]}` is not defined", suggestion)
        if not isinstance(found, Traversal):
            return found
        while self._skip("."):
            found = self._step(found)
        if found.sort is GRAPH:
            raise self._refusal(self._next, "`cpg` needs a step", _listed(ROOTS))
        return found

    def _step(self, before: Traversal) -> Traversal:
        token, known = self._take(), steps_on(before.sort)
        if token.kind is not Kind.WORD:
            raise self._refusal(token, "a step is missing after the dot", _listed(known), known)
        if token.text not in known:
            raise self._unknown(token, before.sort)
        meaning = known[token.text]
        step = self._arguments(Step(token.text, meaning, token.at, ""), token, before.sort)
        step = replace(step, text=one_line(self._text[token.at : self._tokens[self._at - 1].end]))
        sort = meaning.gives or before.sort
        if meaning.of and not (step.regexes or step.texts or step.numbers):
            sort = VALUE
        variables, size = before.variables, before.size + 1
        inside = [(each, "") for each in step.sources]
        inside += [(t, test.variable) for test in step.tests for t in traversals_in(test.body)]
        for traversal, own in inside:
            variables, size = variables | (traversal.variables - {own}), size + traversal.size
        if size > MOST_STEPS:
            raise self._refusal(token, f"the query has over {MOST_STEPS} steps", "Split it.")
        return Traversal(before.start, self._joined(before.steps, step), sort, variables, size)

    def _joined(self, steps: tuple[Step, ...], step: Step) -> tuple[Step, ...]:
        if step.name in WITHOUT_EFFECT:
            return steps
        if step.name != "passesNot":
            return (*steps, step)
        if not steps or steps[-1].meaning.action is not Action.FLOW:
            suggestion = "Put it right after `reachableByFlows(...)`."
            raise QueryError(self._text, step.position, "`passesNot` needs a flow", suggestion)
        flow = steps[-1]
        return (
            *steps[:-1],
            replace(flow, tests=flow.tests + step.tests, text=f"{flow.text}.{step.text}"),
        )

    def _unknown(self, token: Token, sort: Sort) -> QueryError:
        name, known = token.text[:40], steps_on(sort)
        if name in STEPS or name in ROOTS:
            suggestion = "Leave it out." if sort is ANSWER else _listed(known)
            return self._refusal(token, f"`{name}` does not apply to {described(sort)}", suggestion)
        suggestion = INSTEAD.get(name) or _nearest(name, known) or _listed(known)
        return self._refusal(token, f"`{name}` is not a step of the subset", suggestion)

    def _arguments(self, step: Step, name: Token, sort: Sort) -> Step:
        takes, values = step.meaning.takes, list[tuple[Token, _Operand | Lambda]]()
        if opening := self._skip(*_CLOSING):
            self._descend()
            while not self._skip(_CLOSING[opening]):
                if values and not self._skip(","):
                    self._expect(_CLOSING[opening])
                first = self._next
                inner = DATA if step.name == "passesNot" else sort
                values.append(
                    (first, self._lambda(inner) if takes is Takes.TESTS else self._operand())
                )
            self._depth -= 1
        usage = f"Write `{step.name}{takes.value}`."
        if not values and not step.meaning.optional:
            raise self._refusal(name, f"`{step.name}` needs an argument", usage)
        for token, value in values:
            if isinstance(value, Lambda):
                step = replace(step, tests=(*step.tests, value))
            elif isinstance(value, Traversal) and takes is Takes.SOURCES and value.sort & DATA:
                step = replace(step, sources=(*step.sources, value))
            elif isinstance(value, int) and takes in (Takes.INDEX, Takes.NUMBERS):
                step = replace(step, numbers=(*step.numbers, value))
            elif isinstance(value, str) and takes is Takes.TEXTS:
                step = replace(step, texts=(*step.texts, value))
            elif isinstance(value, str) and takes in (Takes.NAMES, Takes.REGEXES):
                step = replace(step, regexes=(*step.regexes, self._regex(token, value)))
            else:
                if isinstance(value, Traversal) and takes is Takes.SOURCES:
                    usage = "A flow starts at an expression, a `parameter` or a `methodReturn`."
                raise self._refusal(token, f"`{step.name}` cannot take this", usage)
        return step

    def _regex(self, token: Token, source: str) -> Regex:
        try:
            return Regex(source)
        except ValueError as error:
            suggestion = "Write `.*` for any text and `\\\\(` for a bracket, or use an Exact step."
            raise self._refusal(token, f"this regex cannot run: {error}", suggestion) from None

    def _descend(self) -> None:
        self._depth += 1
        if self._depth > DEEPEST:
            cause = f"the query is nested over {DEEPEST} deep"
            raise self._refusal(self._next, cause, "Name the inner parts with `val`.")

    def _lambda(self, sort: Sort) -> Lambda:
        outer, variable = self._scope, "_"
        if self._next.kind is Kind.WORD and self._tokens[self._at + 1][:2] == (Kind.SIGN, "=>"):
            variable = self._take().text
            self._take()
        # An inner lambda may reuse a name that a binding still refers to.
        unique = f"{variable}@{self._at}"
        self._scope = {**outer, variable: Traversal(unique, (), sort, frozenset({unique}))}
        self._bindings()
        body = self._junction("||")
        self._scope = outer
        return Lambda(unique, body)

    def _junction(self, sign: str) -> Test:
        operands: list[Test] = []
        while not operands or self._skip(sign):
            operands.append(self._junction("&&") if sign == "||" else self._test())
        return operands[0] if len(operands) == 1 else Junction(sign == "&&", tuple(operands))

    def _test(self) -> Test:
        first = self._next
        if sign := self._skip("!", "("):
            self._descend()
            inner = Negation(self._test()) if sign == "!" else self._junction("||")
            if sign == "(":
                self._expect(")")
            self._depth -= 1
            return inner
        left = self._operand()
        operator = self._skip("==", "!=", "<", "<=", ">", ">=")
        if not operator:
            if not isinstance(left, Traversal):
                raise self._refusal(
                    first, "this tests nothing", 'Write a test like _.name("exec").'
                )
            return left
        right = self._operand()
        if any(isinstance(s, Traversal) and not s.sort & (VALUE | ANSWER) for s in (left, right)):
            suggestion = "End the traversal in a property, such as `.name`, or in `.size`."
            raise self._refusal(first, "only values can be compared", suggestion)
        return Comparison(left, operator, right)


def _nearest(word: str, known: Iterable[str]) -> str:
    names = {name.lower(): name for name in known}
    close = get_close_matches(word.lower(), names, 1, 0.7)
    return f"Did you mean `{names[close[0]]}`?" if close else ""


def _listed(known: Iterable[str]) -> str:
    names = [name for name in known if name in ROOTS or STEPS[name].of in ("", name)]
    return f"Try {', '.join(names[: len(ROOTS) if known is ROOTS else _SUGGESTED])}."
