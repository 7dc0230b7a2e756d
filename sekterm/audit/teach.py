"""Tell the engine about the project's own sanitisers, sources, sinks and guards."""

from collections.abc import Callable
from contextlib import closing
from itertools import takewhile
from threading import Event

from msgspec.structs import replace

from sekterm.audit.project import Project
from sekterm.audit.scan import scan, scan_request
from sekterm.audit.shelves import library_cache, library_folders
from sekterm.core.errors import InputError, StepError
from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.queue import QueueEntry
from sekterm.core.scans import LessonEffect, ScanEvent, ScanResult
from sekterm.core.vocabulary import Lane
from sekterm.store import decisions, queue
from sekterm.store.marks import LESSONS


def lessons(project: Project) -> list[Lesson]:
    return list(decisions.current(project.store, LESSONS).values())


def describe(lesson: Lesson) -> str:
    kinds = f" ({', '.join(lesson.kinds)})" if lesson.kinds else ""
    argument = f", at argument {lesson.argument}" if lesson.argument else ""
    return f"{lesson.target} is a {lesson.kind}{kinds}{argument}"


def preview(project: Project, lesson: Lesson, cancel: Event | None = None) -> LessonEffect:
    """Solve with the lesson, and say what it would change. Nothing is stored."""
    from sekterm.lanes.scan import run_lanes
    from sekterm.workflow.scan import Scan

    check_lesson(project, lesson)
    request = scan_request(project)
    others = (each for each in request.lessons if _key(each) != _key(lesson))
    request = replace(request, lessons=(*others, lesson))
    work = Scan(project.store, project.workspace, request)
    with closing(run_lanes(request, cancel)) as events:
        work.collect(takewhile(lambda _: not (cancel and cancel.is_set()), events))
    if cancel and cancel.is_set():
        return LessonEffect(cleared=[], added=[])
    with project.store.rehearse():
        before = {each.id: each for each in queue.entries(project.store) if not each.cleared}
        result = work.settle(run=0)
        after = {each.id: each for each in queue.entries(project.store) if not each.cleared}
    if result.failures:
        raise StepError(result.failure_text)

    def only_in(one: dict[str, QueueEntry], other: dict[str, QueueEntry]) -> list[QueueEntry]:
        # A sink that a pattern also matches keeps its id when its flow comes or goes.
        return [
            each
            for key, each in one.items()
            if each.lane in (Lane.FLOW, Lane.ROUTE)
            and (key not in other or other[key].lane is not each.lane)
        ]

    return LessonEffect(cleared=only_in(before, after), added=only_in(after, before))


def teach(
    project: Project,
    lesson: Lesson,
    on_event: Callable[[ScanEvent], None] | None = None,
    cancel: Event | None = None,
) -> ScanResult:
    """Store a lesson, in place of one of the same kind about the same function, and rescan."""
    check_lesson(project, lesson)
    with project.act(f"Teach that {describe(lesson)}") as batch:
        batch.set(LESSONS, _key(lesson), lesson)
    return scan(project, on_event=on_event, cancel=cancel)


def forget(
    project: Project,
    lesson: Lesson,
    on_event: Callable[[ScanEvent], None] | None = None,
    cancel: Event | None = None,
) -> ScanResult:
    known = decisions.get(project.store, LESSONS, _key(lesson))
    if known is None:
        raise InputError(f"No lesson says that {describe(lesson)}. `sekterm lessons` lists them.")
    with project.act(f"Forget that {describe(known)}") as batch:
        batch.set(LESSONS, _key(lesson), None)
    return scan(project, on_event=on_event, cancel=cancel)


def _key(lesson: Lesson) -> str:
    return f"{lesson.kind} {lesson.target}"


def check_lesson(project: Project, lesson: Lesson) -> None:
    """A lesson that could never apply would look like one that changes nothing."""
    from sekterm.audit.engine_rules import engine_rules

    path, _, name = lesson.target.rpartition(":")
    if not path and "." not in name:
        raise InputError(f"`{name}` names no function. Write PATH:NAME, PACKAGE.NAME or *.NAME.")
    if path and (not name or name.rpartition(".")[2] not in project.workspace.read(path)):
        raise InputError(f"{path} has no function `{name}`.")
    if lesson.kind is LessonKind.SINK and not lesson.kinds:
        raise InputError("A sink needs its kind, such as sql or command.")
    if not lesson.kinds:
        return
    rules = engine_rules(library_folders(project), library_cache(project))
    known = sorted(rule.kind for rule in rules if rule.kind)
    for kind in lesson.kinds:
        if kind not in known:
            raise InputError(f"`{kind}` is no kind. The kinds are {', '.join(known)}.")
