"""What a template prints without escaping, for the flow lane to join to its render calls."""

import re
from bisect import bisect_right
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import cache
from operator import itemgetter

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.files import TreeFile
from sekterm.core.text import window
from sekterm.library.rule_packs import read_bundled_pack
from sekterm.matchers.prefilter import Prefilter
from sekterm.matchers.regexes import Search
from sekterm.matchers.secrets import mask_secrets
from sekterm.matchers.source import Source
from sekterm.workspace.globs import glob_matcher

_BLOCK_DEPTH = 20
_ESCAPING_OFF = "template-autoescape-off"

_PRINTED = re.compile(r"\{\{-?\s*+([^{}\n]{1,300}?)\s*-?\}\}")
_ESCAPED = re.compile(r"\|\s*(?:e|escape\w*|force_?escape|tojson|urlencode|int|float|length)\b")
_NOT_TEXT = re.compile(
    r"(?:[._]id|\.pk|[._]count|_at|[._]date|\.(?:strftime|isoformat)\(.*\))$|^(?:for)?loop\."
)
_ESCAPING_ON = re.compile(r"\{%-?\s*endautoescape")
_NOT_A_VARIABLE = re.compile(r"""'[^']*'|"[^"]*"|(?:\||\.|->|::)\s*\w+|\b\w+\s*\(""")
_VARIABLE = re.compile(r"\b(?!(?:if|else|and|or|not|in|is|true|false|none|null)\b)[A-Za-z_]\w*")

# Each way in which a template gives a new name to part of a value.
_BINDINGS = tuple(
    re.compile(binding.replace("NAME", r"(?P<name>[\w$, ]{1,80}?)").replace("VALUE", value))
    for binding, value in (
        (
            r"\bfor\s*\(?(?:(?:const|let|var) \[?)?NAME[)\]]?\s(?:in|of)\sVALUE",
            r"(?P<value>[^%\n]{1,200})",
        ),
        (r"\beach NAME in VALUE", r"(?P<value>[^\n]{1,200})"),
        (r"\{%-?\s*(?:set|with) NAME\s*=VALUE", r"(?P<value>[^%\n]{1,200})"),
        (r"foreach\s*\(VALUE as (?:\$\w+ => )?NAME\)", r"(?P<value>[^\n]{1,200}?)"),
        (r"\bVALUE\.forEach\((?:function)?\s*\(?NAME(?:\)|=>)", r"(?P<value>[\w.]{1,200})"),
        (r"#each VALUE as \|NAME\|", r"(?P<value>[\w.]{1,200})"),
        (r"th:each=\"NAME\s*:\s*\$\{VALUE", r"(?P<value>[^}\n]{1,200})"),
        (r"forEach(?=[^>]{0,300}var=\"NAME\")[^>]{0,300}items=\"\$\{VALUE", r"(?P<value>[\w.]+)"),
    )
)
_EACH = re.compile(r"\{\{([#/])(?:each|with)\b\s*([\w.]*)")


class TemplateOutput(Struct, frozen=True):
    location: Location
    code: str
    """The line, with secrets masked."""
    expression: str
    names: tuple[str, ...]
    """The variables that it reads, and those that a loop or an assignment took them from."""
    rule: str


def unescaped_outputs(
    file: TreeFile, text: str, autoescape: bool = True, mask: Callable[[str], str] = mask_secrets
) -> list[TemplateOutput]:
    """Pass `autoescape=False` when the engine is set not to escape: then `{{ x }}` counts too."""
    source = Source(file.path, text)
    unmarked = () if autoescape else _printed(text, 0, len(text))
    found = {output[0]: output for output in (*unmarked, *_marked(source))}
    if not found:
        return []
    masked = mask(text)
    lines = masked.split("\n")
    origins, blocks = _origins(text), _blocks(text)
    outputs = []
    for start, end, (first, last), rule in sorted(found.values()):
        location = source.locate(start, end)
        _, values = blocks[bisect_right(blocks, start, key=itemgetter(0)) - 1]
        names = _variables(" , ".join([text[first:last], *values]))
        for name in names:
            names += (origin for origin in origins.get(name, ()) if origin not in names)
        code = window(lines[location.line - 1], location.column)
        outputs.append(TemplateOutput(location, code, masked[first:last], tuple(names), rule))
    return outputs


def _marked(source: Source) -> Iterator[tuple[int, int, tuple[int, int], str]]:
    text, covered = source.text, 0
    for rule, keywords in _prefilter().select(text):
        if rule.paths and not glob_matcher(rule.paths)(source.path):
            continue
        # The regex lane runs the same rule, and reports it if it runs away.
        with suppress(TimeoutError):
            for match in Search(rule, text).matches(keywords):
                if source.in_comment_line(match.start()):
                    continue
                if rule.id == _ESCAPING_OFF and match.start() >= covered:
                    end = _ESCAPING_ON.search(text, match.end())
                    covered = end.start() if end else len(text)
                    yield from _printed(text, match.end(), covered)
                elif match.groupdict().get("output"):
                    yield match.start(), match.end(), match.span("output"), rule.id


def _printed(text: str, start: int, end: int) -> Iterator[tuple[int, int, tuple[int, int], str]]:
    for match in _PRINTED.finditer(text, start, end):
        if _variables(match[1]) and not (_ESCAPED.search(match[1]) or _NOT_TEXT.search(match[1])):
            yield match.start(), match.end(), match.span(1), _ESCAPING_OFF


def _variables(expression: str) -> list[str]:
    return list(dict.fromkeys(_VARIABLE.findall(_NOT_A_VARIABLE.sub(" ", expression))))


def _origins(text: str) -> dict[str, list[str]]:
    origins: dict[str, list[str]] = {}
    for binding in _BINDINGS:
        for match in binding.finditer(text):
            for name in _variables(match["name"]):
                origins.setdefault(name, []).extend(_variables(match["value"]))
    return origins


def _blocks(text: str) -> list[tuple[int, list[str]]]:
    """From each offset on, the values of the Handlebars blocks whose fields are in scope."""
    changes: list[tuple[int, list[str]]] = [(0, [])]
    for match in _EACH.finditer(text):
        values = changes[-1][1]
        values = [*values[-_BLOCK_DEPTH:], match[2]] if match[1] == "#" else values[:-1]
        changes.append((match.end(), values))
    return changes


@cache
def _prefilter() -> Prefilter:
    return Prefilter(read_bundled_pack("regex/templates.yaml"))
