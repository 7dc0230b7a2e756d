"""Check a route model's examples: each gives exactly the table that it states."""

from collections.abc import Iterator, Mapping

from sekterm.library.route_models import Example
from sekterm.taint.examples import FILE_NAMES, analyses
from sekterm.taint.routes.endpoints import Surface


def table(program: Mapping[str, str]) -> list[str]:
    """Each route as its label, then its guards."""
    return [
        " ".join([endpoint.label, *(check.label for check in endpoint.guards)])
        for analysis in analyses(program)
        for endpoint in Surface(analysis).endpoints
    ]


def failures(language: str, examples: tuple[Example, ...]) -> Iterator[str]:
    for number, example in enumerate(examples, 1):
        code = example.code
        found = set(table({FILE_NAMES[language]: code} if isinstance(code, str) else code))
        for row in sorted(found.symmetric_difference(example.routes)):
            yield f"example {number}: {row} was {'listed' if row in found else 'not listed'}"
