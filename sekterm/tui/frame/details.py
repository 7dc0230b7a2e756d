"""The project's own settings: what is reviewed, against which threats, and for whom."""

from msgspec.structs import replace

from sekterm.core.errors import InputError
from sekterm.core.vocabulary import ReviewType, Threat
from sekterm.tui.desk import Desk
from sekterm.tui.kit.dialogs import Choice, Menu
from sekterm.tui.kit.form import Field, Form, split, word_of
from sekterm.tui.scanning import start_scan

_REVIEWS = {
    ReviewType.CODEBASE: "the whole tree",
    ReviewType.SECURITY: "a change",
    ReviewType.API: "the endpoints",
    ReviewType.CONFIGURATION: "settings and pipelines",
    ReviewType.DEPENDENCY: "third-party packages",
}


async def edit_details(desk: Desk) -> None:
    details = desk.project.details
    choices = [
        Choice("r", "Review type", _review, details.review),
        Choice("s", "Scope and threats", _scope, ", ".join(details.threats)),
        Choice("a", "Tests, vendored and generated code", _all_files, _included(desk)),
        Choice("c", "Client, and notes for the model", _client, details.client),
    ]
    edit = await desk.shell.ask(Menu(f"Project {details.name}", choices))
    await edit(desk)
    desk.reload()
    changed = desk.project.details
    desk.shell.say("Saved with the project.")
    if any(getattr(changed, f) != getattr(details, f) for f in ("review", "scope", "threats")):
        start_scan(desk)


def _included(desk: Desk) -> str:
    return "analysed" if desk.project.details.scope.all_files else "left out"


async def _review(desk: Desk) -> None:
    choices = [
        Choice(str(number), review, review, covers)
        for number, (review, covers) in enumerate(_REVIEWS.items(), 1)
    ]
    desk.project.update(review=await desk.shell.ask(Menu("Review type", choices)))


async def _all_files(desk: Desk) -> None:
    choices = [Choice("l", "Leave them out", False), Choice("a", "Analyse them", True)]
    all_files = await desk.shell.ask(Menu("Tests, vendored and generated code", choices))
    desk.project.update(scope=replace(desk.project.details.scope, all_files=all_files))


async def _scope(desk: Desk) -> None:
    details = desk.project.details

    def save(include: str, exclude: str, threats: str) -> None:
        chosen = tuple(dict.fromkeys(word_of(Threat, typed) for typed in split(threats)))
        if not chosen:
            raise InputError(f"Name at least one threat class: {', '.join(Threat)}.")
        scope = replace(details.scope, include=split(include), exclude=split(exclude))
        desk.project.update(scope=scope, threats=chosen)

    fields = [
        Field("Include", ", ".join(details.scope.include), "Globs, as in src/**; empty for all"),
        Field("Exclude", ", ".join(details.scope.exclude), "Globs, separated by commas"),
        Field("Threats", ", ".join(details.threats), ", ".join(Threat)),
    ]
    await desk.shell.ask(Form("Scope and threats", fields, save))


async def _client(desk: Desk) -> None:
    details = desk.project.details

    def save(client: str, contact: str, reference: str, notes: str) -> None:
        desk.project.update(client=client, contact=contact, reference=reference, notes=notes)

    fields = [
        Field("Client", details.client),
        Field("Contact", details.contact),
        Field("Reference", details.reference, "The engagement's number or title"),
        Field("Notes", details.notes, "What a model should know about this project", lines=5),
    ]
    await desk.shell.ask(Form("Client and notes", fields, save))
