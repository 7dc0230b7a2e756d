"""Script blocks in pages, and the expressions in Vue and Svelte templates that reach the page."""

import re
from collections.abc import Iterator

from msgspec import Struct

from sekterm.ir.instructions import Assign, Binding, Block, Call, Instruction, Load, Name
from sekterm.languages.forms import either
from sekterm.languages.javascript.imports import EXPORTS
from sekterm.languages.javascript.markup import attribute
from sekterm.languages.javascript.modules import Modules
from sekterm.languages.syntax import only, parse

_SCRIPT = re.compile(
    rb"""<!--.*?(?:-->|\Z)|<script\b((?:"[^"<]*"|'[^'<]*'|[^<>"']|<(?!script)){0,400}+)>"""
    rb"(.*?)(?:</script\s*>|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_DATA = re.compile(rb"""(?i)\btype\s*=\s*+["']?+(?!module|[\w/]*(?:script|babel|jsx))""")
# A server fills these in before a browser sees the script.
_PLACEHOLDER = re.compile(
    rb"(\{\{[^\n]{0,200}?\}\}+|<%=[^\n]{0,200}?%>)|\{%[^\n]{0,200}?%\}|<%[^\n]{0,200}?%>"
)
_BOUND = rb"(?P<key>href|src|srcdoc|action|innerHTML)"
_TEMPLATE = {
    "vue": re.compile(
        rb"<!--.*?(?:-->|\Z)|<(?P<tag>[\w-]+)|\s(?:v-html|(?:v-bind)?:" + _BOUND + rb")\s*=\s*"
        rb"""(?P<quote>["'])(?P<code>.{1,2000}?)(?P=quote)""",
        re.DOTALL,
    ),
    "svelte": re.compile(
        rb"<!--.*?(?:-->|\Z)|<(?P<tag>[\w-]+)|(?:\{@html\s|\s" + _BOUND + rb'="?\{)'
        rb"(?P<code>(?:[^{}]|\{[^{}]*\}){1,2000}+)\}",
        re.DOTALL,
    ),
}
_VARIABLE = re.compile(r"(?<![\w$.])[A-Za-z_][\w$]*")


class Scripts(Struct, frozen=True):
    spans: list[tuple[int, int]]
    shares_names: bool
    """The template sees the script's variables, and not only the members of a component."""


def scripts_of(source: bytes, language: str) -> Scripts:
    blocks = [
        match for match in _SCRIPT.finditer(source) if match[2] and not _DATA.search(match[1])
    ]
    shares_names = language == "svelte" or any(b"setup" in match[1] for match in blocks)
    return Scripts([match.span(2) for match in blocks], shares_names)


def script_code(source: bytes, language: str, scripts: Scripts) -> bytes:
    code = only(source, scripts.spans).rstrip(b" ")
    if language != "html":
        return code
    return _PLACEHOLDER.sub(lambda match: (b"_" if match[1] else b" ") * len(match[0]), code)


def template_effects(lowering: Modules, language: str, scripts: Scripts) -> Iterator[Instruction]:
    source = lowering.source
    bound = _bound_attributes(source, language, scripts)
    if not bound:
        return
    code = bytearray(only(source, bound))
    for _, end in bound:
        code[end] = ord(";")
    spans = iter(bound)
    span = next(spans)
    for node in parse(bytes(code), "typescript").named_children:
        while node.start_byte >= span[1] and (following := next(spans, None)):
            span = following
        if node.type == "expression_statement":
            at, end = node.start_byte, node.end_byte
            names = () if scripts.shares_names else _VARIABLE.findall(lowering.text(node))
            members = [_member(name, at, end) for name in dict.fromkeys(names)]
            yield Block(at, end, [*members, attribute(*bound[span], lowering.inner(node))])


def _bound_attributes(
    source: bytes, language: str, scripts: Scripts
) -> dict[tuple[int, int], tuple[str, str]]:
    """The span of each expression, to its element and attribute."""
    edges = [0, *(edge for span in scripts.spans for edge in span), len(source)]
    found, tag = {}, ""
    for start, stop in zip(edges[::2], edges[1::2], strict=True):
        for match in _TEMPLATE[language].finditer(source, start, stop):
            if match["tag"]:
                tag = match["tag"].decode()
            elif match["code"]:
                found[match.span("code")] = tag, (match["key"] or b"innerHTML").decode()
    return found


def _member(name: str, at: int, end: int) -> Instruction:
    """In Vue's options API a template's name is a field, a datum, a computed value or a method."""
    component = Load(at, end, Name(at, end, EXPORTS), "default")

    def option(group: str) -> Load:
        return Load(at, end, component, group)

    value = either(
        Load(at, end, component, name),
        Load(at, end, Call(at, end, option("data"), ()), name),
        Load(at, end, Call(at, end, option("setup"), ()), name),
        Call(at, end, Load(at, end, option("computed"), name), ()),
        Load(at, end, option("methods"), name),
        Name(at, end, name),
    )
    return Assign(at, end, name, value, Binding.BLOCK)
