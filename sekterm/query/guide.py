"""Help for whoever writes a query: examples, a summary of the subset, and completion."""

from string import ascii_letters, digits

from sekterm.core.queries import QueryError
from sekterm.query.parser import parse

EXAMPLES = (
    ("Calls by name", 'cpg.call.name("eval|exec.*")'),
    ("Every known sink of a kind", 'cpg.sink("sql")'),
    (
        "Sinks that are given more than literals",
        'cpg.sink("sql").whereNot(_.argument(1).isLiteral)',
    ),
    ("Where input enters", "cpg.source"),
    ("Input that reaches a sink", "cpg.sink.reachableByFlows(cpg.source)"),
    (
        "Input that reaches your own sink, unless it is cleaned",
        'cpg.call.name("send.*").argument.reachableByFlows(cpg.source)'
        '.passesNot(_.isCall.name("clean.*"))',
    ),
    (
        "Functions that pass a parameter to a sink",
        "cpg.sink.reachableBy(cpg.parameter).method.dedup",
    ),
    ("Who calls a function", 'cpg.method.name("(?i).*log_?in.*").caller.dedup'),
    ("Routes with no guard", 'cpg.route.whereNot(_.guard(".+"))'),
    ("Functions with a decorator", 'cpg.method.where(_.annotation.name("(?i).*exempt.*"))'),
    (
        "Secrets assigned from a literal",
        'cpg.assignment.where(_.target.code("(?i).*(secret|password).*")).where(_.source.isLiteral)',
    ),
    ("Plain HTTP addresses", 'cpg.literal.code(".http://.*")'),
)

GRAMMAR = """\
A query is `cpg.` and a root, then steps joined by dots. A string is a regex of the whole text.
Roots: call, method, parameter, identifier, literal, assignment, typeDecl, file, route, \
source("remote"), sink("sql")
Properties: name, code, fullName, methodFullName, typeFullName, filename (also nameExact, \
nameNot and so on), lineNumber(n), argumentIndex(n)
Moves: argument, argument(n) from 1, receiver, inCall, callIn, caller, callee, method, call, \
parameter, methodReturn, annotation, target, source, ast, isCall, isLiteral, isIdentifier
Filters: where(_.steps), whereNot, filter(x => x.name == "a"), filterNot, and, or
Flows: sinks.reachableByFlows(sources), sinks.reachableBy(sources), then passesNot(_.steps)
Endings: dedup, take(n), size, l. Bindings: val name = traversal"""


def complete(text: str) -> list[str]:
    """The words that may replace the last one of the text before the cursor."""
    start = len(text.rstrip(ascii_letters + digits + "_"))
    try:
        # No word can be a comma, so the refusal says which ones could have stood there.
        parse(text[:start] + ",")
    except QueryError as refusal:
        if refusal.position == start:
            typed = text[start:].lower()
            return [word for word in refusal.expected if word.lower().startswith(typed)]
    return []
