"""`sekterm runs` and `sekterm run show|replay`."""

from typing import Annotated

import typer
from msgspec.structs import asdict

from sekterm.audit import runs as history
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.core.history import RunView, StepView
from sekterm.core.triage import Call, price

RunId = Annotated[int, typer.Argument(metavar="ID", help="As `sekterm runs` lists it.")]

_USAGE = ("Calls", "Tokens in", "Tokens out", "Cost")


def runs(ctx: typer.Context, as_json: Json = False) -> None:
    """List the project's runs, the newest first, with the tokens and cost of each."""
    views = history.list_runs(project_of(ctx, create=False))
    if as_json:
        print_json([asdict(view.run) | _usage_fields(view) for view in views])
    elif views:
        rows = [(v.run.id, v.run.kind, v.run.status, v.run.started, *_cells(v)) for v in views]
        print_table(("Run", "Kind", "Status", "Started", *_USAGE), rows)
    else:
        say("There are no runs yet. `sekterm scan` makes the first.")


def show(
    ctx: typer.Context,
    run_id: RunId,
    step: Annotated[str, typer.Option(metavar="NAME", help="Only this step's calls.")] = "",
    call: Annotated[int | None, typer.Option(metavar="N", help="Only this call.")] = None,
    brief: Annotated[bool, typer.Option("--brief", help="Leave out prompts and replies.")] = False,
    as_json: Json = False,
) -> None:
    """Show a run's steps, and every prompt and reply."""
    project = project_of(ctx, create=False)
    view = history.show_run(project, run_id)
    heads = [c for c in history.run_calls(project, run_id, step) if call in (None, c.id)]
    calls = (head if brief else history.read_call(project, head.id) for head in heads)
    if as_json:
        steps = [asdict(s.step) | _usage_fields(s) | {"remarks": s.remarks} for s in view.steps]
        print_json(asdict(view.run) | _usage_fields(view) | {"steps": steps, "log": list(calls)})
        return
    run = view.run
    print_text(
        f"Run {run.id}: {run.kind}, {run.status}, started {run.started}\n{run.error}".strip()
    )
    rows = [(s.step.name, s.step.status, s.step.started, *_cells(s)) for s in view.steps]
    print_table(("Step", "Status", "Started", *_USAGE), rows)
    for remark in (remark for one in view.steps for remark in one.remarks):
        print_text(remark)
    # A step's instructions are the same in each of its calls.
    seen: set[str] = set()
    for one in calls:
        _print_call(one, seen, brief)


def replay(ctx: typer.Context, run_id: RunId, as_json: Json = False) -> None:
    """Rebuild a triage's judgements from its stored evidence and replies, with no call."""
    from sekterm.audit import triage
    from sekterm.cli.triage import finish, shown_events

    with shown_events() as on_event:
        summary = triage.replay(project_of(ctx, create=False), run_id, on_event)
    finish(summary, as_json)


def _print_call(call: Call, seen: set[str], brief: bool) -> None:
    print_text(
        ("" if brief else "\n")
        + f"━━ Call {call.id}: {call.step} {call.subject}, {call.model}, {call.status}, "
        f"{call.input_tokens:,} + {call.output_tokens:,} tokens, {call.seconds:.1f} s"
        + (f"\n{call.error}" if call.error else "")
    )
    for message in call.messages:
        print_text(
            f"── {message.role}\n{'(as above)' if message.content in seen else message.content}"
        )
        if message.role == "system":
            seen.add(message.content)
    if call.reply and not brief:
        print_text(f"── reply\n{call.reply}")


def _usage_fields(view: RunView | StepView) -> dict[str, object]:
    return asdict(view.usage) | {"cost": view.cost}


def _cells(view: RunView | StepView) -> tuple[str, ...]:
    usage = view.usage
    counts = (f"{count:,}" for count in (usage.calls, usage.input_tokens, usage.output_tokens))
    return (*counts, price(view.cost)) if usage.calls else ("",) * len(_USAGE)
