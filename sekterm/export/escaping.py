"""Text stays text in Markdown, HTML and spreadsheets.

Prose keeps a few marks: a blank line between paragraphs, `- ` before an item of a list, and
backticks or a fence around code. Nothing else in it has a meaning.
"""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import groupby

from markupsafe import Markup, escape

from sekterm.core.text import one_line, visible

_MARKDOWN = re.compile(r"[\\`*\[\]|~$#{}<>&]|:(?=//)|(?<=www)\.|(?<![^\W_])_|_(?![^\W_])|@")
_BLOCK_START = re.compile(r"^(\d*)(?=(?<=\d)[.)](?: |$)|(?<!\d)[-+=])")
_ENTITIES = {"<": "&lt;", ">": "&gt;", "&": "&amp;"}
_BACKTICKS = re.compile("`+")
_CODE = re.compile(r"`([^`\n]+)`")
_FENCED = re.compile(r"^```[\w+-]*\n((?:(?!```).*\n)*+)```[ \t]*$", re.MULTILINE)
_PARAGRAPHS = re.compile(r"\n\s*\n")
_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]|[\t\r]")


def html(value: object) -> Markup:
    return value if isinstance(value, Markup) else _html(str(value))


def markdown(value: object) -> Markup:
    """On one line, so that it is also safe in a heading and in a table."""
    return value if isinstance(value, Markup) else _markdown(str(value))


def markdown_code(value: object) -> Markup:
    """A code span. A pipe would end a table's cell even there, so such text is escaped instead."""
    text = one_line(str(value))
    return _markdown(text) if not text or "|" in text or "`" in text else Markup(f"`{text}`")


def markdown_inline(line: str) -> Markup:
    return Markup(_inline(line, _markdown, markdown_code))


def html_inline(line: str) -> Markup:
    return Markup(_inline(line, _html, lambda code: f"<code>{_html(code)}</code>"))


def markdown_block(text: str) -> Markup:
    fence = "`" * max([3, *(len(run) + 1 for run in _BACKTICKS.findall(text))])
    return Markup(f"{fence}text\n{visible(text)}\n{fence}")


@lru_cache(maxsize=1024)
def markdown_prose(text: str) -> Markup:
    blocks = []
    for kind, lines in _blocks(text):
        if kind == "code":
            blocks.append(str(markdown_block("\n".join(lines))))
        else:
            written = list(map(markdown_inline, lines))
            blocks.append("- " + "\n- ".join(written) if kind == "list" else "  \n".join(written))
    return Markup("\n\n".join(blocks))


@lru_cache(maxsize=1024)
def html_prose(text: str) -> Markup:
    blocks = []
    for kind, lines in _blocks(text):
        written = list(map(html_inline, lines))
        if kind == "code":
            blocks.append("<pre>{}</pre>".format(_html("\n".join(lines))))
        elif kind == "list":
            blocks.append(f"<ul><li>{'</li><li>'.join(written)}</li></ul>")
        else:
            blocks.append(f"<p>{'<br>'.join(written)}</p>")
    return Markup("".join(blocks))


def cell(value: object) -> str:
    """A spreadsheet runs a cell that begins like a formula; an apostrophe makes it text."""
    text = "" if value is None else visible(str(value))
    return f"'{text}" if _FORMULA.match(text) else text


@lru_cache(maxsize=8192)
def _html(text: str) -> Markup:
    return escape(visible(text))


@lru_cache(maxsize=8192)
def _markdown(text: str) -> Markup:
    text = _MARKDOWN.sub(lambda found: _ENTITIES.get(found[0], f"\\{found[0]}"), one_line(text))
    return Markup(_BLOCK_START.sub(r"\1\\", text))


def _blocks(text: str) -> Iterator[tuple[str, list[str]]]:
    for position, part in enumerate(_FENCED.split(text)):
        if position % 2:
            yield "code", part.removesuffix("\n").split("\n")
            continue
        for paragraph in filter(None, map(str.strip, _PARAGRAPHS.split(part))):
            lines = [line.strip() for line in paragraph.split("\n")]
            for is_item, run in groupby(lines, key=lambda line: line.startswith("- ")):
                yield "list" if is_item else "text", [line.removeprefix("- ") for line in run]


def _inline(line: str, plain: Callable[[str], str], code: Callable[[str], str]) -> str:
    written = []
    for position, part in enumerate(_CODE.split(line)):
        if position % 2:
            written.append(code(part))
        else:
            # Two spans that touched would be read as one, with other ends.
            before = " " if part[:1].isspace() or (position and not part) else ""
            after = " " if part[-1:].isspace() and part.strip() else ""
            written.append(f"{before}{plain(part.strip())}{after}")
    return "".join(written).strip()
