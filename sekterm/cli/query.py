"""`sekterm query`, `variants` and `presets`."""

import sys
from typing import Annotated

import typer

from sekterm.audit import presets as saved
from sekterm.audit import query as queries
from sekterm.cli.candidates import flow_json
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_table, print_text, say, table_text
from sekterm.core.cwe import parse_cwe
from sekterm.core.queries import MOST_ROWS, QueryResult
from sekterm.core.symbols import Hit
from sekterm.core.text import decode
from sekterm.core.vocabulary import Severity
from sekterm.core.wording import counted

_MOST_INPUT_BYTES = 100_000


def query(
    ctx: typer.Context,
    text: Annotated[str, typer.Argument(help="The query, or - to read it from standard input.")],
    pattern: Annotated[
        bool, typer.Option("--pattern", help="The text is an ast-grep pattern.")
    ] = False,
    language: Annotated[
        str, typer.Option(metavar="NAME", help="A pattern's language. By default, all.")
    ] = "",
    limit: Annotated[int, typer.Option(min=1, metavar="N", help="The most rows.")] = MOST_ROWS,
    queue: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Send the rows to the queue.")
    ] = None,
    save: Annotated[
        str | None, typer.Option(metavar="TITLE", help="Save it as a preset that scans run.")
    ] = None,
    cwe: Annotated[str, typer.Option(metavar="N", help="For --queue and --save.")] = "",
    severity: Annotated[Severity, typer.Option(help="For --queue and --save.")] = Severity.MEDIUM,
    as_json: Json = False,
) -> None:
    """Ask the graph, as in 'cpg.sink("sql").reachableByFlows(cpg.source)'."""
    text = decode(sys.stdin.buffer.read(_MOST_INPUT_BYTES)) if text == "-" else text
    weakness, pattern = parse_cwe(cwe) if cwe else None, pattern or bool(language)
    if not pattern:
        queries.check(text)
    project = project_of(ctx)
    if pattern:
        result = queries.run_pattern(project, text, language, limit=limit)
    else:
        result = queries.run_query(project, text, limit=limit)
    _show(result, as_json)
    if save is not None:
        saved.save_preset(
            project, text, save, weakness, severity, pattern=pattern, language=language
        )
        say("Saved. The next scan runs it.")
    if queue is not None:
        ids = queries.send_to_queue(project, text, result.hits, queue, weakness, severity)
        say(f"Sent {counted(len(set(ids)), 'candidate')} to the queue.")


def variants(
    ctx: typer.Context,
    subject: Annotated[str, typer.Argument(metavar="ID", help="A candidate or a finding.")],
    as_json: Json = False,
) -> None:
    """Build the query for a candidate's or a finding's siblings, and run it."""
    from sekterm.audit.findings import finding
    from sekterm.audit.queue import candidate

    project = project_of(ctx, create=False)
    find = finding if subject.strip().upper().startswith("F-") else candidate
    text = queries.variants_query(project, find(project, subject))
    say(text)
    _show(queries.run_query(project, text), as_json)


def presets(
    ctx: typer.Context,
    remove: Annotated[str | None, typer.Option(metavar="TITLE", help="Remove this one.")] = None,
    as_json: Json = False,
) -> None:
    """List the queries that every scan of the project runs."""
    project = project_of(ctx, create=False)
    if remove is not None:
        saved.remove_preset(project, remove)
    found = saved.presets(project)
    if as_json:
        print_json(found)
    elif found:
        rows = ((each.title, each.severity, each.cwe, each.text) for each in found)
        print_table(("Title", "Severity", "CWE", "Query"), rows)
    else:
        say("There are no presets. Save one with `sekterm query TEXT --save TITLE`.")


def _show(result: QueryResult, as_json: bool) -> None:
    if as_json:
        print_json([_json(hit) for hit in result.hits])
    elif result.size is not None:
        print_text(str(result.size))
    elif any(hit.flows for hit in result.hits):
        print_text("\n\n".join(map(_flows_text, result.hits)))
    elif result.hits:
        valued = any(hit.value for hit in result.hits)
        rows = (
            (hit.location, hit.value if valued else hit.function, hit.code) for hit in result.hits
        )
        print_table(("Location", "Value" if valued else "Function", "Code"), rows)
    if not result.hits:
        say("No rows. After each step there were:")
        say(table_text((), ((f"  {count:>7,}", step) for step, count in result.counts)))
    if result.truncated and (as_json or result.size is None):
        say(f"These are the first {len(result.hits):,} rows. Narrow the query, or raise --limit.")
    for note in result.notes:
        say(note)


def _flows_text(hit: Hit) -> str:
    rows = [
        (f"  {step.kind}", step.location, step.code)
        for flow in hit.flows[:1]
        for step in flow.steps
    ]
    others = f"  (+{counted(len(hit.flows) - 1, 'path')})" if hit.flows[1:] else ""
    return f"{hit.location}  {hit.function}{others}\n{table_text((), rows)}"


def _json(hit: Hit) -> dict[str, object]:
    place = hit.location
    row: dict[str, object] = {"path": place.path, "line": place.line, "code": hit.code}
    row |= {"column": place.column or None, "function": hit.function}
    if hit.value:
        row["value"] = hit.value
    if hit.flows:
        flows = list(map(flow_json, hit.flows))
        row |= {"flow": flows[0], "other_flows": flows[1:]}
    return row
