"""Files that are one long array of literals, as translations and generated maps are."""

import re

from sekterm.languages.forms import TABLE_ENTRIES

# A comment ends at `?>`, and so does the code.
_GAP = rb"\s*+(?:(?://[^\n?]*+(?:\?(?!>)[^\n?]*+)*+|/\*(?:[^*]++|\*(?!/))*+\*/)\s*+)*+"
_SINGLE_QUOTED = rb"'[^'\\]*+(?:\\.[^'\\]*+)*+'"
_DOUBLE_QUOTED = rb'"[^"\\$]*+(?:\\.[^"\\$]*+)*+"'
_LITERAL = rb"(?:%b|%b|-?\d{1,9}+|true|false|null)%b" % (_SINGLE_QUOTED, _DOUBLE_QUOTED, _GAP)
_ENTRY = rb"(?:%b(?:=>%b%b)?+(?:,%b|(?=[\])])))" % (_LITERAL, _GAP, _LITERAL, _GAP)
_OPENING = rb"<\?php\s%b(?:return|\$\w+\s*=)\s*(?:\[|array\s*\()%b" % (_GAP, _GAP)
_TABLE = rb"%b%b{%d}(%b++)(?=[\])])" % (_OPENING, _ENTRY, TABLE_ENTRIES, _ENTRY)
_SHORTEST = 10_000
"""Below this many bytes, parsing the table is quicker than compiling the regex."""


def shortened(source: bytes) -> bytes:
    """The source with the later entries of such a table blanked, so that they are not parsed.

    Only a table that opens the file is taken: further on, a bracket could be inside a string.
    """
    table = re.match(_TABLE, source, re.DOTALL) if len(source) > _SHORTEST else None
    if table is None:
        return source
    start, end = table.span(1)
    return source[:start] + b" " * (end - start) + source[end:]
