"""The standards that apply to a project, one of its checklists, or one of its files."""

from collections.abc import Sequence

from sekterm.audit.gathering import files_in_scope
from sekterm.audit.project import Project
from sekterm.audit.shelves import enabled_guides
from sekterm.core.files import Role
from sekterm.core.standards import Selection, Standard
from sekterm.review.standards import choose
from sekterm.review.types import technologies_of
from sekterm.store import scans
from sekterm.workspace.languages import TEXT, language_of

_DOMAIN_TECHNOLOGIES = {
    "node": ("typescript",),
    "api": ("rest", "graphql", "openapi"),
    "config": ("docker", "kubernetes", "terraform"),
    "cicd": ("ci", "ci/cd", "github-actions", "gitlab-ci", "jenkins"),
}


def select(
    project: Project, technologies: Sequence[str] = (), files: Sequence[str] = ()
) -> Selection:
    """With neither technologies nor files, those of the tree: its languages and frameworks."""
    if not (technologies or files):
        source = [file for file in files_in_scope(project) if file.role is Role.SOURCE]
        files = [file.path for file in source]
        languages = technologies_of((file.path, file.language) for file in source)
        frameworks = sorted({route.framework for route in scans.routes(project.store)})
        technologies = [name for name in (*languages, *frameworks) if name != "cicd"]
    return choose(enabled_guides(project).standards, technologies, files)


def for_domain(project: Project, domain: str) -> list[Standard]:
    return list(select(project, (domain, *_DOMAIN_TECHNOLOGIES.get(domain, ()))).standards)


def for_file(project: Project, path: str) -> list[Standard]:
    technologies = technologies_of([(path, language_of(path) or TEXT)])
    return list(select(project, technologies, [path]).standards)
