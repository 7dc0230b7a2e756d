"""Run an ast-grep pattern over a tree. It is parsed, like the files, only in workers."""

from collections.abc import Sequence
from contextlib import closing

from sekterm.core.errors import InputError
from sekterm.core.files import GapKind, TreeFile
from sekterm.core.queries import QueryResult
from sekterm.core.symbols import Hit
from sekterm.core.text import one_line
from sekterm.core.vocabulary import Severity
from sekterm.graph.jobs import Depth, Job
from sekterm.graph.texts import Texts
from sekterm.graph.workers import Workers
from sekterm.library.rule import Rule, RuleSet
from sekterm.library.rule_languages import GRAMMARS, canonical, lineage
from sekterm.query.tokens import LONGEST_QUERY
from sekterm.workspace.languages import CODE
from sekterm.workspace.tree import Workspace


def check_pattern(pattern: str, language: str) -> None:
    """What can be told without parsing it."""
    if not pattern.strip() or len(pattern) > LONGEST_QUERY:
        raise InputError(
            f"A pattern is 1 to {LONGEST_QUERY:,} characters of code, like `eval($X)`."
        )
    if language and canonical(language) not in GRAMMARS:
        raise InputError(f"Patterns cannot run on `{language}`. Use {', '.join(sorted(GRAMMARS))}.")


def search(
    workspace: Workspace,
    texts: Texts,
    files: Sequence[TreeFile],
    pattern: str,
    language: str,
    limit: int,
    workers: int,
) -> QueryResult:
    check_pattern(pattern, language)
    wanted = {canonical(language)} if language else CODE & GRAMMARS.keys()
    files = [file for file in files if not wanted.isdisjoint(lineage(file.language))]
    text = pattern.strip().encode(errors="replace").decode()
    rule = Rule(
        id="pattern",
        title="",
        severity=Severity.INFO,
        cwe=0,
        languages=tuple(sorted(wanted)),
        pattern=(text,),
    )
    hits: list[Hit] = []
    notes: dict[str, None] = {}
    refused: set[str] = set()
    with closing(Workers(workspace, RuleSet((rule,)), False, workers)) as pool:
        for job, survey in pool.start([Job(file, Depth.EVERYTHING) for file in files]):
            assert survey is not None
            hits += (Hit(c.location, texts.code(c.location), c.function) for c in survey.candidates)
            for gap in survey.gaps:
                if gap.kind is GapKind.BAD_RULE:
                    refused.add(job.file.language)
                else:
                    notes[f"In {gap.path}: {gap.message}"] = None
            if len(hits) > limit:
                break
    if refused and refused == {file.language for file in files}:
        raise InputError(
            f"`{one_line(text)[:60]}` is not valid {' or '.join(sorted(refused))}. Write one"
            " expression or statement, with $X for a node and $$$ for any number."
        )
    notes |= {
        f"The pattern is not valid {name}, so it did not run there.": None for name in refused
    }
    counts = [] if hits else [("files", len(files)), (one_line(text), 0)]
    return QueryResult(hits[:limit], len(hits) > limit, counts, notes=tuple(sorted(notes)))
