"""What the agent can ask for, and the record of each turn."""

from msgspec import Struct

from sekterm.core.candidates import Candidate
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Severity, Word


class Verb(Word):
    LIST = "list"
    READ = "read"
    GREP = "grep"
    QUERY = "query"
    SHELL = "shell"
    NOTE = "note"
    EMIT = "emit"
    STOP = "stop"


class Action(Struct, frozen=True, kw_only=True):
    """One flat object for every verb, which any server's schema support can constrain."""

    reason: str = ""
    action: Verb
    path: str = ""
    line: int = 0
    text: str = ""
    quote: str = ""
    title: str = ""
    cwe: int = 0
    severity: Severity = Severity.MEDIUM

    def __str__(self) -> str:
        place = f"{self.path}:{self.line}" if self.line else self.path
        match self.action:
            case Verb.LIST | Verb.READ:
                subject = place
            case Verb.EMIT:
                subject = f"{place} {self.title}"
            case Verb.GREP:
                subject = f"{self.text} {self.path}"
            case _:
                subject = self.text
        return one_line(f"{self.action} {subject}")[:160]


class Turn(Struct, frozen=True, omit_defaults=True):
    action: Action
    result: str
    refused: bool = False
    candidate: Candidate | None = None
    tokens: int = 0
