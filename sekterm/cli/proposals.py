"""`sekterm checklist propose|accept`."""

from typing import Annotated

import typer

from sekterm.audit import proposals
from sekterm.cli.model import AllowRemote, BaseUrl, ModelName, project_with_model
from sekterm.cli.options import Json, project_of
from sekterm.cli.printing import print_json, print_text, say

ItemId = Annotated[str, typer.Argument(metavar="ITEM", help="As `sekterm checklist` lists it.")]


def propose(
    ctx: typer.Context,
    item: ItemId,
    base_url: BaseUrl = "",
    model: ModelName = "",
    allow_remote: AllowRemote = False,
    as_json: Json = False,
) -> None:
    """Have a model propose an item's outcome, with citations that the engine verifies."""
    project = project_with_model(ctx, base_url, model, allow_remote)
    proposal = proposals.propose_outcome(project, item)
    if as_json:
        print_json(proposal)
        return
    cited = (f"  {c}  {c.quote}  ({c.problem or 'verified'})" for c in proposal.citations)
    heading = f"{proposal.item}: {proposal.outcome} (proposed)"
    print_text("\n".join((heading, proposal.reason, *cited, *proposal.remarks)))
    say(f"Nothing is answered until you run `sekterm checklist accept {proposal.item}`.")


def accept(ctx: typer.Context, item: ItemId) -> None:
    """Answer an item as the model proposed."""
    state = proposals.accept_outcome(project_of(ctx, create=False), item)
    print_text(f"{state.id}: {state.outcome}")
