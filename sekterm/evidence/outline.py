"""The shape of code, read from its indentation.

It only chooses which lines to show, so it serves every language and needs no parser, which a
hostile file could crash in the workstation's own process.
"""

import re
from collections.abc import Sequence

_REACH = 400
_NAME = re.compile(r"[A-Za-z_]\w{1,80}")
_STRING = re.compile(r"""(?<![fF])"[^"$]*"|(?<![fF])'[^']*'""")
_MEMBER = re.compile(r"(?<!self)(?<!this)(?<!cls)(?:\.|->|::)\w+")
_IMPORT = re.compile(r'import |from \S+ import |use [\w\\]+;|\t(?:\w+ )?"[\w./-]+"$|.*\brequire\(')
_IMPORT_LINES = 80
_NOT_A_HEADER = ("#", "//", "/*", "*", ")", "]", "}", "{")
_DECORATOR = ("@", "#[")
_CONTROL = r"(?:if|else|elif|for|foreach|while|switch|try|catch|with|do|return|new|throw|await)\b"
_FUNCTION = re.compile(
    rf"\b(?:def|func|function|fn|fun)\b|(?:=>|->)\s*\{{?$|^(?!{_CONTROL})[\w<>\[\],.?@ ]+\("
    r"(?:.*\)[\w\s,.:<>\[\]|]*\{|.*\)|.*,|)$"
)
_DEFINITION = re.compile(
    r"(?:\w+ ){0,3}(?:def|func|function|class|type|interface|fn|fun) (?:\([^()]*\) )?&?(\w+)"
    r"|(?:[\w<>\[\],.?]+ ){0,6}[\w.]*?\$?\b(\w+) *(?::[\w\[\]<>., |]{1,60})?:?=(?![=>])"
    r"|(\w+) *: *(?:async )?(?:function\b|\([^()]*\) *=>)"
    rf"|(?!{_CONTROL})(?:[\w<>\[\],.?]+ ){{0,6}}(\w+) ?\([^;()]*\)[\w ,.:<>\[\]|]*\{{$"
    r"|(?:public|private|protected|static) [^=(]*?(\w+)\("
)
_VARIABLE = 2
_SHARED = re.compile(r"\b(?:static|private|protected|public|function|prototype|exports)\b|=>")
_KEYWORDS = frozenset(
    _NAME.findall(
        "and as async await class const def else err false final for from func function if import "
        "in int is let new nil None not null or private public return self static str String "
        "string this true True False var void with"
    )
)


def names_in(code: str) -> set[str]:
    return set(_NAME.findall(_STRING.sub("", code[:2000]))) - _KEYWORDS


def own_names_in(code: str) -> set[str]:
    """Without the members of other objects: `log.error` does not name this file's `error`."""
    return names_in(_MEMBER.sub("", code[:2000]))


def imports_of(lines: Sequence[str], names: set[str]) -> list[int]:
    return [
        number
        for number, line in enumerate(lines[:_IMPORT_LINES], 1)
        if _IMPORT.match(line[:200]) and not names.isdisjoint(_NAME.findall(line[:200]))
    ]


def calls_in(code: str) -> set[str]:
    return set(re.findall(r"\b([A-Za-z_]\w{2,80})\(", code[:2000])) - _KEYWORDS


def headers(lines: Sequence[str], number: int) -> list[int]:
    """The first line of each block around a line, the innermost first."""
    found = []
    depth = _indent(lines[number - 1])
    for above in range(number - 1, max(0, number - _REACH), -1):
        if not depth:
            break
        text = lines[above - 1].strip()
        if text and _indent(lines[above - 1]) < depth:
            if not text.startswith(_NOT_A_HEADER):
                depth = _indent(lines[above - 1])
                found.append(above)
            elif text.startswith("} "):
                found.append(above)
    return found


def block(lines: Sequence[str], header: int) -> range:
    """A block's lines, from its decorators to its closing brace."""
    depth = _indent(lines[header - 1])
    last = header
    for below in range(header + 1, min(len(lines), header + _REACH) + 1):
        text = lines[below - 1].strip()
        if not text:
            continue
        if _indent(lines[below - 1]) <= depth and not text.startswith((")", "{")):
            last = below if text.startswith(("}", "]")) else last
            break
        last = below
    return range(decorated_from(lines, header), last + 1)


def decorated_from(lines: Sequence[str], header: int) -> int:
    first = header
    while first > max(1, header - 8) and lines[first - 2].lstrip().startswith(_DECORATOR):
        first -= 1
    return first


def function_around(lines: Sequence[str], number: int) -> range:
    """The innermost function that holds a line, or the whole file for code at the top level."""
    for header in [*_own_header(lines, number), *headers(lines, number)]:
        if _FUNCTION.search(lines[header - 1].strip()[:300]):
            found = block(lines, header)
            return range(found.start, max(found.stop, number + 1))
    return range(1, len(lines) + 1)


def definitions(lines: Sequence[str]) -> dict[str, list[int]]:
    """The lines that define each name as a function, a class or a variable."""
    found: dict[str, list[int]] = {}
    for number, line in enumerate(lines, 1):
        match = _DEFINITION.match(line.strip()[:300])
        if match and (match.lastindex != _VARIABLE or _is_shared(line, match[_VARIABLE])):
            found.setdefault(match[match.lastindex or 0], []).append(number)
    return found


def _is_shared(line: str, name: str) -> bool:
    """A function's own variable says nothing about another function's namesake."""
    return not _indent(line) or name.isupper() or bool(_SHARED.search(line[:300]))


def _own_header(lines: Sequence[str], number: int) -> list[int]:
    declares = re.match(r"\s*(?:\w+ )*(?:def|func|function|public|private) ", lines[number - 1])
    return [number] if declares else []


def _indent(line: str) -> int:
    return len(line[: len(line) - len(line.lstrip())].expandtabs(4))
