"""Whether a rule can run, and the forms in which its regexes and patterns do."""

import re
from functools import cache
from typing import TYPE_CHECKING, Any

from sekterm.core.errors import InputError
from sekterm.library.documents import check_id
from sekterm.library.rule import Rule
from sekterm.library.rule_languages import GRAMMARS, KNOWN

if TYPE_CHECKING:
    import regex
    from ast_grep_py import Config

MAX_RULE_PARTS = 1000

_CALL = re.compile(r"[\w$][\w$.:]*(\(.*\)\.[\w$]+)*\(.*\)", re.DOTALL)

# On its own, a call reads as a conversion in Go and as a declaration in C, and a field as
# a type in Java.
_CALL_CONTEXTS = {"go": "func f() { %s }", "c": "void f() { %s; }", "cpp": "void f() { x = %s; }"}


@cache
def compiled(source: str, ignore_case: bool = False) -> regex.Pattern[str]:
    import regex

    try:
        return regex.compile(source, regex.MULTILINE | (regex.IGNORECASE if ignore_case else 0))
    except (regex.error, RecursionError, OverflowError) as error:
        raise InputError(f"not a valid regex: {error}") from None


def ast_grep_config(rule: Rule, grammar: str) -> Config:
    parts: list[Any] = [rule.rule] if rule.rule else []
    if rule.pattern:
        parts.insert(0, {"any": [{"pattern": _in_context(text, grammar)} for text in rule.pattern]})
    return {"rule": {"all": parts}}


def check_rule(rule: Rule) -> None:
    """Raise InputError, with the reason, for a rule that cannot run."""
    check_id(rule.id)
    if bool(rule.regex) == bool(rule.pattern or rule.rule):
        raise InputError("give either `regex`, or `pattern` or `rule`")
    if not rule.languages or not all(rule.keywords):
        raise InputError("`languages` and each keyword must not be empty")
    if unknown := sorted(set(rule.languages) - KNOWN):
        raise InputError(f"unknown language `{unknown[0]}`; use {', '.join(sorted(KNOWN))}")
    filters = rule.unless, rule.nearby, rule.unless_nearby, rule.requires, rule.unless_file
    for source in (rule.regex, *filters, *rule.where.values()):
        compiled(source, rule.ignore_case)
    if rule.regex:
        return
    if _size(rule.rule) > MAX_RULE_PARTS:
        raise InputError(f"`rule` has over {MAX_RULE_PARTS} parts")
    if rule.secret:
        raise InputError("only a regex rule can be `secret`")
    for language in rule.languages:
        check_pattern(rule, language)


def check_pattern(rule: Rule, language: str) -> None:
    from ast_grep_py import SgRoot

    if language not in GRAMMARS:
        raise InputError(f"patterns cannot run on `{language}`: name a language, or use a regex")
    grammar = GRAMMARS[language]
    try:
        SgRoot("", grammar).root().find(ast_grep_config(rule, grammar))
    except Exception as error:  # ast-grep raises bare Exception for a rule of the wrong shape.
        cause = str(error).partition("Stack backtrace")[0].strip().splitlines()[-1]
        raise InputError(f"not a valid {language} pattern: {cause.strip(' 0123456789:')}") from None


def _size(value: object) -> int:
    """Counts no further than the limit: YAML's aliases can make a value endless."""
    parts = [value]
    for part in parts:
        if isinstance(part, dict | list) and len(parts) <= MAX_RULE_PARTS:
            parts.extend(part.values() if isinstance(part, dict) else part)
    return len(parts)


def _in_context(pattern: str, grammar: str) -> str | dict[str, str]:
    if grammar in _CALL_CONTEXTS and _CALL.fullmatch(pattern):
        return {"context": _CALL_CONTEXTS[grammar] % pattern, "selector": "call_expression"}
    if grammar == "java" and re.fullmatch(r"[\w$]+(\.[\w$]+)+", pattern):
        return {"context": f"Object value = {pattern};", "selector": "field_access"}
    return pattern
