"""Which characters a regular expression in the audited code lets through.

The expression is hostile text, so it is never run: only its single-character atoms are.
"""

import re
import warnings
from collections.abc import Callable
from functools import cache

_DELIMITED = re.compile(r"([/#~@!%|])(.*)\1([a-zA-Z]*)", re.DOTALL)
_TOKEN = re.compile(
    r"(?P<anchor>\\[AzZ]|[$^])|(?P<syntax>\(\?[a-z]+\)|\(\?(?:P?<\w+>|[:>])|[()|*+?]|\{[\d,]+\}|\\[bB])"
    r"|(?P<atom>\[\^?\]?(?:\[:\w+:\]|\\.|[^\]\\])*\]|\\[pP]\{\w+\}|\\x\w\w|\\u\w{4}|\\.|.)",
    re.DOTALL,
)
_CLASSES = re.compile(
    r"\\p\{(?:L\w?|N\w?|Alpha|Alnum|Digit)\}|\[:(?:alpha|alnum|digit|lower|upper):\]"
)
_LONGEST = 500


def _source(pattern: str) -> str:
    delimited = _DELIMITED.fullmatch(pattern)
    return (delimited[2] if delimited else pattern)[:_LONGEST]


@cache
def _atom_matches(atom: str, character: str) -> bool | None:
    try:
        with warnings.catch_warnings(action="ignore"):
            return bool(re.fullmatch(_CLASSES.sub(r"\\w", atom), character))
    except re.error:
        return None


def excluded_by(pattern: str, anchored: str) -> Callable[[str], bool]:
    """The characters that a text which matches as a whole cannot hold."""
    source = _source(pattern)
    tokens = list(_TOKEN.finditer(source))
    atoms = [token["atom"] for token in tokens if token["atom"]]
    depth, alternatives = 0, [list[re.Match[str]]()]
    for token in tokens:
        syntax = token["syntax"] or ""
        depth += syntax.count("(") - syntax.count(")")
        if syntax == "|" and depth == 0:
            alternatives.append([])
        elif not syntax:
            alternatives[-1].append(token)
    whole = len(source) < _LONGEST and all(
        anchored == "both" or (each and each[-1]["anchor"] and (anchored or each[0]["anchor"]))
        for each in alternatives
    )
    return lambda c: bool(whole) and all(_atom_matches(atom, c) is False for atom in atoms)


def found_by(pattern: str) -> Callable[[str], bool]:
    """The characters that the expression finds wherever they stand."""
    alternatives = [list[str]()]
    for token in _TOKEN.finditer(_source(pattern)):
        if token[0] == "|":
            alternatives.append([])
        elif token["atom"] or token["anchor"] or token[0][0] == "{":
            alternatives[-1].append(token[0])
    atoms = [each[0] for each in alternatives if len(each) == 1]
    return lambda character: any(_atom_matches(atom, character) for atom in atoms)
