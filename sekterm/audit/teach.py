"""Tell the engine about the project's own sanitisers, sources, sinks and guards."""

from collections.abc import Callable
from contextlib import closing

from msgspec.structs import replace

from sekterm.audit.project import Project
from sekterm.audit.scan import scan, scan_request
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


def preview(project: Project, lesson: Lesson) -> LessonEffect:
    """Solve with the lesson, and say what it would change. Nothing is stored."""
    from sekterm.lanes.scan import run_lanes
    from sekterm.workflow.scan import Scan

    _check(lesson)
    request = scan_request(project)
    others = (each for each in request.lessons if _key(each) != _key(lesson))
    request = replace(request, lessons=(*others, lesson))
    work = Scan(project.store, project.workspace, request)
    with closing(run_lanes(request)) as events:
        work.collect(events)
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
    project: Project, lesson: Lesson, on_event: Callable[[ScanEvent], None] | None = None
) -> ScanResult:
    """Store a lesson, in place of one of the same kind about the same function, and rescan."""
    _check(lesson)
    with project.act(f"Teach that {describe(lesson)}") as batch:
        batch.set(LESSONS, _key(lesson), lesson)
    return scan(project, on_event=on_event)


def forget(
    project: Project, lesson: Lesson, on_event: Callable[[ScanEvent], None] | None = None
) -> ScanResult:
    known = decisions.get(project.store, LESSONS, _key(lesson))
    if known is None:
        raise InputError(f"No lesson says that {describe(lesson)}. `sekterm lessons` lists them.")
    with project.act(f"Forget that {describe(known)}") as batch:
        batch.set(LESSONS, _key(lesson), None)
    return scan(project, on_event=on_event)


def _key(lesson: Lesson) -> str:
    return f"{lesson.kind} {lesson.target}"


def _check(lesson: Lesson) -> None:
    if not {":", "."} & set(lesson.target):
        raise InputError(
            f"`{lesson.target}` names no function. Write path:name, package.name or *.name."
        )
    if lesson.kind is LessonKind.SINK and not lesson.kinds:
        raise InputError("A sink needs its kind, such as sql or command.")
