"""Hold each rule to its own examples."""

from sekterm.core.files import Role, TreeFile
from sekterm.library.rule import EVERY_LANGUAGE, Rule, RuleSet
from sekterm.matchers.file import FileMatcher

FILLER = "‹fill "
"""`‹fill 36›` in an example stands for 36 key-like characters, so no pack holds a real key."""

_KEY_CHARACTERS = "A7B2C9D4E6F1" * 50


def failed_examples(rule: Rule) -> list[str]:
    """One sentence for each example on which the rule gives the wrong answer."""
    matcher = FileMatcher(RuleSet((rule,)))
    language = "config" if rule.languages[0] == EVERY_LANGUAGE else rule.languages[0]
    path = rule.paths[0].replace("*", "example") if rule.paths else "example"
    failures: list[str] = []
    for examples, expected in ((rule.match, True), (rule.clean, False)):
        for example in examples:
            text = example_text(example, language)
            found = matcher.match(TreeFile(path, language, Role.SOURCE, len(text), 0), text)
            failures += (gap.message for gap in found.gaps)
            if bool(found.candidates) != expected:
                verb = "does not match" if expected else "wrongly matches"
                failures.append(f"{verb}: {example.strip()}")
    return failures


def example_text(example: str, language: str) -> str:
    text, *filled = example.split(FILLER)
    for part in filled:
        length, _, rest = part.partition("›")
        text += (_KEY_CHARACTERS[: int(length)] if length.isdecimal() else length) + rest
    return f"<?php {text}" if language == "php" and "<?" not in text else text
