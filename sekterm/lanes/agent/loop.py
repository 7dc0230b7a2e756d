"""The agent's turns. Each prompt is built afresh from them, so any turn can be the first again."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import partial

from msgspec.structs import replace

from sekterm.core.files import FileCoverage, Gap, GapKind, Role
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Lane
from sekterm.core.wording import counted
from sekterm.lanes.agent.actions import Action, Turn, Verb
from sekterm.lanes.agent.tools import Tools
from sekterm.lanes.report import LaneReport
from sekterm.llm.questions import Ask, Fitted
from sekterm.llm.tokens import cut_to, estimate_tokens
from sekterm.llm.untrusted import fence
from sekterm.workspace.languages import CODE

MOST_TURNS = 30
MOST_TOKENS = 150_000
MOST_CANDIDATES = 10
_MOST_REPEATS = 3
_MOST_REFUSALS = 8
_MOST_LISTED = 60
_FRAME_TOKENS = 100


def opening(
    routes: Sequence[Route], files: Sequence[FileCoverage], reported: set[str], notes: str
) -> list[str]:
    """The routes, the unguarded first, and the code in which no lane had anything to say."""
    ordered = sorted(routes, key=lambda route: (bool(route.guards), route.method == "GET"))
    listed = (
        f"{route.label} at {route.location}, guards: {', '.join(route.guards) or 'none'}"
        for route in ordered[:_MOST_LISTED]
    )
    quiet = [
        file
        for file in files
        if file.language in CODE and file.role is Role.SOURCE and file.lines
        if file.path not in reported
    ]
    quiet.sort(key=lambda file: (Lane.FLOW in file.lanes, -file.lines))
    names = (f"{file.path} ({file.lines} lines)" for file in quiet[:_MOST_LISTED])
    return [
        *([f"From the auditor: {notes}"] if notes else []),
        "\n".join((f"Routes ({len(routes)}):", *listed)),
        "\n".join((f"Code in which no scanner reported anything ({len(quiet)} files):", *names)),
    ]


async def explore(
    ask: Ask,
    tools: Tools,
    start: Sequence[str],
    earlier: Sequence[Turn],
    on_turn: Callable[[int, Turn], None],
) -> LaneReport:
    """`earlier` are the turns that an interrupted run stored."""
    turns = list(earlier)
    while not (cap := _cap(turns)) and not (turns and turns[-1].action.action is Verb.STOP):
        reply = await ask(
            f"turn {len(turns) + 1}",
            partial(_prompt, start, tuple(turns), tools.verbs),
            Action(action=Verb.STOP),
            {"action": tools.verbs},
        )
        if isinstance(reply, str):
            return _report(turns, reply, GapKind.FAILED)
        turn = replace(await tools.perform(reply.value), tokens=reply.tokens)
        turns.append(turn)
        on_turn(len(turns), turn)
    return _report(turns, cap or "it had finished", GapKind.CAP if cap else None)


def _cap(turns: Sequence[Turn]) -> str:
    repeats = Counter(str(turn.action) for turn in turns)
    if sum(turn.candidate is not None for turn in turns) >= MOST_CANDIDATES:
        return f"it reached the cap of {MOST_CANDIDATES} candidates"
    if sum(turn.tokens for turn in turns) >= MOST_TOKENS:
        return f"it reached the cap of {MOST_TOKENS:,} tokens"
    if max(repeats.values(), default=0) > _MOST_REPEATS:
        return f"it went over the cap of {_MOST_REPEATS} repeats of one action"
    if sum(turn.refused for turn in turns[-_MOST_REFUSALS:]) == _MOST_REFUSALS:
        return f"it reached the cap of {_MOST_REFUSALS} refusals in a row"
    return f"it reached the cap of {MOST_TURNS} turns" if len(turns) >= MOST_TURNS else ""


def _prompt(
    start: Sequence[str], turns: Sequence[Turn], verbs: Sequence[Verb], tokens: int
) -> Fitted:
    """The latest results in full, as far as they fit, and one line for each earlier turn."""
    room = tokens - _FRAME_TOKENS
    share = room // (10 if turns else len(start))
    sections = [cut_to(section, share) for section in start]
    notes = [turn.action.text for turn in turns if turn.action.action is Verb.NOTE]
    if notes:
        sections.append(cut_to("\n".join(("Your notes, the latest first:", *notes[::-1])), share))
    done = [f"{n}. {turn.action}" + " (refused)" * turn.refused for n, turn in enumerate(turns, 1)]
    if done:
        sections.append(cut_to("\n".join(("Your turns, the latest first:", *done[::-1])), share))
    room -= estimate_tokens(*sections)
    results: list[str] = []
    for number in range(len(turns), 0, -1):
        result = f"Result of turn {number}:\n{turns[number - 1].result}"
        if results and estimate_tokens(result) > room:
            break
        results.insert(0, cut_to(result, room))
        room -= estimate_tokens(result)
    closing = f"This is turn {len(turns) + 1} of {MOST_TURNS}. Actions: {', '.join(verbs)}."
    return Fitted(fence("\n\n".join((*sections, *results))) + f"\n\n{closing}")


def _report(turns: Sequence[Turn], why: str, gap: GapKind | None) -> LaneReport:
    read = (t.action.path for t in turns if t.action.action is Verb.READ and not t.refused)
    found = tuple(turn.candidate for turn in turns if turn.candidate)
    stopped = f"The agent stopped after {counted(len(turns), 'turn')}: {why}."
    return LaneReport(
        remarks=(
            f"{stopped} It reported {counted(len(found), 'candidate')}.",
            f"It read parts of: {', '.join(dict.fromkeys(read)) or 'no file'}. "
            "That does not count as coverage.",
            *(f"Turn {n}, {t.action}. {t.result}" for n, t in enumerate(turns, 1) if t.refused),
        ),
        candidates=found,
        gaps=(Gap(Lane.AGENT, gap, stopped),) if gap else (),
    )
