"""A file's text, with offsets turned into locations."""

import re
from bisect import bisect_right
from functools import cached_property
from itertools import accumulate

from sekterm.core.candidates import Location
from sekterm.matchers.regexes import line_start

_COMMENT = re.compile(r"[ \t]*(?:#(?![\[{]|\w+\s*[({])|//|/\*|\*[\s/]|<!--|;|\{#|<%--|\{\{[!-])")
_CLOSER = r"\*/|-->|#\}|--%>"
_CODE_AFTER = re.compile(rf"(?:{_CLOSER})\s*\S")


def without_comment_lines(text: str) -> str:
    lines = text.split("\n")
    return "\n".join(each for each in lines if not _COMMENT.match(each) or _CODE_AFTER.search(each))


class Source:
    def __init__(self, path: str, text: str) -> None:
        self.path = path
        self.text = text

    @cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")

    def locate(self, start: int, end: int) -> Location:
        first, last = bisect_right(self._starts, start), bisect_right(self._starts, end - 1)
        column, end_column = start - self._starts[first - 1], end - self._starts[last - 1]
        return Location(self.path, first, column + 1, last, end_column + 1)

    def in_comment_line(self, offset: int) -> bool:
        start = line_start(self.text, offset)
        opener = _COMMENT.match(self.text, start)
        if not opener or (start and self.text[start - 1] != "\n"):
            return False
        return not re.search(_CLOSER, self.text[opener.end() - 1 : offset])

    @cached_property
    def _starts(self) -> list[int]:
        return list(accumulate((len(line) + 1 for line in self.lines), initial=0))
