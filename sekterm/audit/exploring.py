"""Open a project's graph and files to the lanes in which a model proposes."""

from functools import partial

from sekterm.audit import probing, query
from sekterm.audit.project import Project
from sekterm.audit.scan import scan_request
from sekterm.audit.teach import check_lesson
from sekterm.lanes.probes import Probes
from sekterm.workflow.triage.explore import Ground


def ground_of(project: Project) -> Ground:
    files = project.workspace.files(scan_request(project).scope)
    return Ground(
        store=project.store,
        workspace=project.workspace,
        probes=Probes(
            paths=[file.path for file in files if not file.skipped],
            profile=partial(probing.profile, project),
            query=partial(query.run_query, project, record=False),
            pattern=partial(query.run_pattern, project, record=False),
            check_lesson=partial(check_lesson, project),
            flows_with=partial(probing.candidates_with, project),
        ),
        notes=project.details.notes,
        shell=project.settings.agent_shell,
        image=project.settings.agent_image,
    )
