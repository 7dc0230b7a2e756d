"""Queries that the auditor has saved with the project. Every scan runs them."""

import re
from collections.abc import Iterator, Sequence
from hashlib import blake2b

from msgspec.structs import replace

from sekterm.audit.anchors import masker
from sekterm.audit.project import Project
from sekterm.core.candidates import Candidate
from sekterm.core.decisions import Topic
from sekterm.core.errors import InputError
from sekterm.core.events import LaneEnded, LaneEvent, Progress
from sekterm.core.files import Gap, GapKind
from sekterm.core.queries import MOST_ROWS, Preset
from sekterm.core.symbols import Hit
from sekterm.core.text import one_line, window
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.store import decisions, scans

PRESETS = Topic("preset", Preset)


def presets(project: Project) -> list[Preset]:
    return sorted(decisions.current(project.store, PRESETS).values(), key=lambda each: each.title)


def preset_of(text: str, title: str, cwe: int | None, severity: Severity) -> Preset:
    if not title.strip():
        raise InputError("Give a title that says what the query finds.")
    text = text.strip().encode(errors="replace").decode()
    return Preset(window(one_line(title)), text, cwe, severity)


def save_preset(
    project: Project,
    text: str,
    title: str,
    cwe: int | None,
    severity: Severity,
    *,
    pattern: bool = False,
    language: str = "",
) -> Preset:
    """It replaces one with the same title. One that cannot run on this tree is refused."""
    preset = replace(preset_of(text, title, cwe, severity), pattern=pattern, language=language)
    list(_run(project, preset))
    with project.act(f"Save the query {preset.title}") as batch:
        batch.set(PRESETS, _key(preset.title), preset)
    return preset


def remove_preset(project: Project, title: str) -> None:
    known = decisions.get(project.store, PRESETS, _key(title))
    if known is None:
        raise InputError(f"No preset is called `{one_line(title)}`. `sekterm presets` lists them.")
    with project.act(f"Remove the query {known.title}") as batch:
        batch.set(PRESETS, _key(title), None)


def candidates_of(project: Project, preset: Preset, hits: Sequence[Hit]) -> list[Candidate]:
    from sekterm.lanes.report import UNCLASSIFIED
    from sekterm.query.candidates import as_candidates

    # An auditor who looks for the uses of a secret types it into the query.
    mask = masker(project)
    title = mask(preset.title)
    key = _key(title)
    words = "-".join(re.findall(r"[a-z0-9]+", key))[:48]
    return as_candidates(
        hits,
        lane=Lane.SAVED,
        rule=f"query-{words or blake2b(key.encode(), digest_size=4).hexdigest()}",
        title=title,
        cwe=preset.cwe or UNCLASSIFIED,
        severity=preset.severity,
        message=f"It matches `{mask(preset.text)}`.",
        confidence=Confidence.MEDIUM if any(hit.flows for hit in hits) else Confidence.LOW,
    )


def preset_events(project: Project) -> Iterator[LaneEvent]:
    """The `saved` lane's part of a scan."""
    saved, rules = presets(project), []
    for done, preset in enumerate(saved):
        yield Progress("Running saved queries", done, len(saved))
        try:
            for event in _run(project, preset):
                rules += [event.rule] if isinstance(event, Candidate) else []
                yield event
        except InputError as error:
            yield Gap(Lane.SAVED, GapKind.FAILED, f"The query {preset.title} did not run. {error}")
    # Ending the lane also clears the gaps of a preset that is gone.
    if saved or any(lane.lane is Lane.SAVED for lane in scans.lanes(project.store)):
        yield LaneEnded(Lane.SAVED, rules=tuple(dict.fromkeys(rules)))


def _run(project: Project, preset: Preset) -> Iterator[Candidate | Gap]:
    from sekterm.audit.query import run_pattern, run_query

    if preset.pattern:
        result = run_pattern(project, preset.text, preset.language, record=False)
    else:
        result = run_query(project, preset.text, record=False)
    yield from candidates_of(project, preset, result.hits)
    cut = [f"It was stopped after {MOST_ROWS:,} rows."] if result.truncated else []
    for note in (*cut, *result.notes):
        yield Gap(Lane.SAVED, GapKind.CAP, f"The query {preset.title}: {note}")


def _key(title: str) -> str:
    return window(one_line(title)).casefold()
