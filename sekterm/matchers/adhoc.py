"""Run one pattern or regex that is not in the library, for a query or a checklist item."""

from msgspec import Struct

from sekterm.core.candidates import Location
from sekterm.core.errors import InputError
from sekterm.core.files import TreeFile
from sekterm.core.vocabulary import Severity
from sekterm.library.rule import Rule, RuleSet
from sekterm.library.rule_checks import check_rule
from sekterm.library.rule_languages import canonical
from sekterm.matchers.file import FileMatcher


class Occurrence(Struct, frozen=True):
    location: Location
    code: str
    """The first line, with secrets masked."""
    function: str = ""


class Finder:
    """Raises InputError for a pattern that is not valid, and for a regex that runs away."""

    def __init__(
        self, *, pattern: str = "", regex: str = "", language: str = "*", ignore_case: bool = False
    ) -> None:
        rule = Rule(
            id="search",
            title="",
            severity=Severity.INFO,
            cwe=0,
            languages=(canonical(language),),
            pattern=(pattern,) if pattern else (),
            regex=regex,
            ignore_case=ignore_case,
            comments=True,
        )
        check_rule(rule)
        self._matcher = FileMatcher(RuleSet((rule,)))

    def find(self, file: TreeFile, text: str) -> list[Occurrence]:
        """Nothing for a file in another language. A regex gives one occurrence for each line."""
        matches = self._matcher.match(file, text)
        if matches.gaps:
            reason = matches.gaps[0].message.removeprefix("Rule ")
            raise InputError(f"In {file.path}, the {reason} Make it more specific.")
        return [Occurrence(each.location, each.code, each.function) for each in matches.candidates]
