"""`sekterm triage`."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer
from msgspec.structs import replace

from sekterm.cli.model import AllowRemote, BaseUrl, ModelName, project_with_model
from sekterm.cli.options import Json, items
from sekterm.cli.printing import print_json, print_table, print_text, say
from sekterm.cli.progress import progress_bars
from sekterm.core.errors import InputError, StepError
from sekterm.core.triage import (
    MODEL_LANES,
    Emit,
    Estimate,
    Notice,
    TriageOptions,
    TriageSummary,
)
from sekterm.core.vocabulary import Lane, Verdict
from sekterm.core.wording import counted


def triage(
    ctx: typer.Context,
    ids: Annotated[
        list[str] | None,
        typer.Argument(metavar="[ID]...", help="By default, every undecided candidate."),
    ] = None,
    base_url: BaseUrl = "",
    model: ModelName = "",
    sceptic_model: Annotated[
        str, typer.Option(metavar="NAME", help="Another model for the sceptic.")
    ] = "",
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="Estimate calls, tokens and cost, and call nothing.")
    ] = False,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the last run, if it did not finish.")
    ] = False,
    lanes: Annotated[
        str, typer.Option(metavar="LIST", help="Look for more candidates first: hypothesis, agent.")
    ] = "",
    findings: Annotated[
        bool, typer.Option("--findings", help="Judge the saved findings, and only propose.")
    ] = False,
    auto_promote: Annotated[
        Verdict | None,
        typer.Option(metavar="VERDICT", help="Promote from confirmed or likely up, if upheld."),
    ] = None,
    budget_tokens: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Use at most this many tokens.")
    ] = None,
    max_candidates: Annotated[
        int | None, typer.Option(metavar="N", min=0, help="Judge only the N most severe.")
    ] = None,
    no_cache: Annotated[
        bool, typer.Option("--no-cache", help="Ask again, whatever replies are stored.")
    ] = False,
    allow_remote: AllowRemote = False,
    as_json: Json = False,
) -> None:
    """Have a model judge the candidates: verdict, score, cluster, sceptic, rank and chains.

    A tree that is new or has changed is scanned first. A model rejects nothing, and promotes
    nothing without --auto-promote. Replies are stored, so an unchanged queue costs no call.
    """
    from sekterm.audit import triage as operations

    options = TriageOptions(
        ids=tuple(items(ids or ())),
        findings=findings,
        lanes=_lanes(lanes),
        auto_promote=auto_promote,
        budget_tokens=budget_tokens,
        max_candidates=max_candidates,
        cache=not no_cache,
    )
    project = project_with_model(ctx, base_url, model, allow_remote and not dry_run)
    if sceptic_model:
        project.settings = replace(project.settings, sceptic_model=sceptic_model)
    if dry_run:
        with shown_events() as show:
            estimate = operations.estimate(project, options, show)
        (print_json if as_json else _print_estimate)(estimate)
        return
    with shown_events() as show:
        summary = operations.triage(project, options, show, resume=resume)
    finish(summary, as_json)


@contextmanager
def shown_events() -> Iterator[Emit]:
    with progress_bars() as bars:
        yield lambda event: say(event.text) if isinstance(event, Notice) else bars(event)


def finish(summary: TriageSummary, as_json: bool) -> None:
    if as_json:
        print_json(summary)
    else:
        print_text("\n".join(summary.lines))
    if summary.error:
        raise StepError(summary.error)


def _lanes(typed: str) -> tuple[Lane, ...]:
    chosen = set(items([typed.lower()]))
    if unknown := sorted(chosen - set(MODEL_LANES)):
        raise InputError(f"`{unknown[0]}` is no model's lane. Choose among hypothesis, agent.")
    return tuple(lane for lane in MODEL_LANES if lane in chosen)


def _print_estimate(estimate: Estimate) -> None:
    rows = [
        (
            step.step,
            f"{step.calls:,}",
            "{:,}–{:,}".format(*step.calls_range),
            f"{step.input_tokens:,}",
            "{:,}–{:,}".format(*step.input_tokens_range),
            f"{step.cached:,}",
        )
        for step in estimate.steps
    ]
    print_table(("Step", "Calls", "Range", "Input tokens", "Range", "Stored replies"), rows)
    print_text(f"\n{counted(estimate.candidates, 'candidate')}: {estimate.text}")
