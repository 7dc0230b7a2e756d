"""Run the examples of every rule, checklist item and library model."""

from collections.abc import Callable, Iterable, Sequence
from fnmatch import fnmatchcase
from functools import partial
from pathlib import Path

from sekterm.audit.shelves import Owner, library_folders
from sekterm.core.errors import InputError
from sekterm.core.events import Progress
from sekterm.core.library import Trial
from sekterm.library.checklists import read_guides
from sekterm.library.models import own_models
from sekterm.library.route_models import route_models
from sekterm.library.rule import Rule
from sekterm.library.rule_checks import check_rule
from sekterm.library.rules import read_library
from sekterm.matchers.examples import failed_examples
from sekterm.review.gather import check_example
from sekterm.taint.examples import FILE_NAMES, every_bundled_model, failures
from sekterm.taint.routes.examples import failures as route_failures

Check = Callable[[], Iterable[str]]


def run_trials(
    owner: Owner,
    ids: Sequence[str] = (),
    folders: Sequence[Path] = (),
    on_progress: Callable[[Progress], None] | None = None,
) -> list[Trial]:
    """`ids` are globs; a model's id is like `python/flask`. `folders` join the library's own."""
    if missing := [folder for folder in folders if not folder.exists()]:
        raise InputError(f"{missing[0]} does not exist. Give a pack, or a folder of packs.")
    sources = (*library_folders(owner), *folders)
    rules, guides, own = read_library(sources), read_guides(sources), own_models(sources)
    checks: list[tuple[str, Check]] = [(rule.id, partial(_rule, rule)) for rule in rules.rules]
    checks += [(item.id, partial(check_example, item)) for item in guides.items if item.example]
    checks += [
        (f"{model.path.parent.name}/{model.path.stem}", partial(failures, model, own))
        for model in (*every_bundled_model(), *own.models)
    ]
    checks += [
        (f"routes/{language}/{name}", partial(route_failures, language, model.examples))
        for language in FILE_NAMES
        for name, model in route_models(language).items()
        if model.examples
    ]
    if ids:
        checks = [
            check for check in checks if any(fnmatchcase(check[0].lower(), i.lower()) for i in ids)
        ]
    faults = (*(gap.message for gap in rules.faults), *guides.faults, *own.faults)
    trials = [Trial("loading", faults)] if faults else []
    if not (checks or trials):
        raise InputError(f"Nothing with examples is called {', '.join(ids)}.")
    for done, (subject, check) in enumerate(checks, 1):
        trials.append(Trial(subject, tuple(check())))
        if on_progress:
            on_progress(Progress("Testing the library", done, len(checks)))
    return trials


def _rule(rule: Rule) -> list[str]:
    try:
        check_rule(rule)
    except InputError as error:
        return [str(error)]
    return failed_examples(rule)
