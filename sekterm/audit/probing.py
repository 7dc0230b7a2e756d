"""What the hypothesis lane asks of the engine. Nothing here is stored."""

from collections.abc import Sequence

from sekterm.audit.project import Project
from sekterm.audit.session import session
from sekterm.audit.teach import check_lesson
from sekterm.core.candidates import Candidate
from sekterm.core.lessons import Lesson
from sekterm.core.queries import Profile
from sekterm.query import profile as profiles


def profile(project: Project) -> Profile:
    with session(project) as current:
        return profiles.profile(current.graph())


def candidates_with(project: Project, lessons: Sequence[Lesson]) -> list[Candidate]:
    """The flow candidates that appear only once these lessons are added to the project's."""
    for lesson in lessons:
        check_lesson(project, lesson)
    with session(project) as current:
        known = {(each.location, each.rule) for each in current.graph().candidates}
        disabled = current.request.disabled_rules
        return [
            each
            for each in current.graph(lessons).candidates
            if (each.location, each.rule) not in known and each.rule not in disabled
        ]
