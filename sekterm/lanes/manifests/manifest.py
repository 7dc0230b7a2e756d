"""One file that names dependencies, as its reader sees it."""

import posixpath
import re
import tomllib
from collections.abc import Callable
from itertools import accumulate
from xml.etree.ElementTree import Element, ParseError, fromstring

import msgspec
from msgspec import Struct

from sekterm.core.errors import InputError

_MISSES = 64
_DEEPEST = 200
_NOT_BRACKETS = re.compile(r'(?:"(?:[^"\\]++|\\.)*+"?|[^"\[\]{}]++)++', re.DOTALL)
# The TOML parser's time and memory grow with the square of a key's parts.
_LONG_KEY = re.compile(r"""(?:\.[ \t]*+(?:[\w-]++|"(?:[^"\\\n]|\\.)*+"|'[^'\n]*+')[ \t]*+){32}""")


class Manifest(Struct, frozen=True):
    path: str
    text: str
    read: Callable[[str], str]
    """Gives the text of another file of the tree."""

    def beside(self, relative: str) -> Manifest | None:
        path = posixpath.normpath(posixpath.join(posixpath.dirname(self.path), relative))
        try:
            return Manifest(path, self.read(path), self.read)
        except InputError:
            return None

    def xml(self) -> Element:
        if "<!ENTITY" in self.text:
            raise ValueError(f"{self.path} declares XML entities")
        try:
            return fromstring(self.text.lstrip())
        except ParseError as error:
            raise ValueError(f"{error} of {self.path}") from error


def from_json[T](text: str, kind: type[T]) -> T:
    """The decoder recurses in C, and the flow engine lifts the limit that would keep it safe."""
    steps = (1 if bracket in "[{" else -1 for bracket in _NOT_BRACKETS.sub("", text))
    if max(accumulate(steps), default=0) > _DEEPEST:
        raise RecursionError
    return msgspec.json.decode(text, type=kind)


def from_toml[T](text: str, kind: type[T]) -> T:
    if _LONG_KEY.search(text):
        raise ValueError("a key has more than 32 parts")
    return msgspec.convert(tomllib.loads(text), kind)


class Lines:
    """Finds the line of each entry that a parser gave without one.

    Entries come in the file's order, so each search goes on from the last. Starting again from
    the top is rationed, which keeps the whole linear.
    """

    def __init__(self, text: str) -> None:
        self._text = text
        self._offset = 0
        self._line = 1
        self._restarts = _MISSES

    def of(self, needle: str) -> int:
        if not self._restarts:
            return self._line
        found = self._text.find(needle, self._offset)
        if found < 0:
            self._restarts -= 1
            found = self._text.find(needle)
            if found < 0:
                return self._line
            self._offset, self._line = 0, 1
        # A needle may begin with the newline that anchors it to the start of its line.
        self._line += self._text.count("\n", self._offset, found + 1)
        self._offset = found + 1
        return self._line
