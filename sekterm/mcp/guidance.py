"""The tools that give checklists and standards. Docstrings are shown to the agent."""

from collections import Counter
from collections.abc import Iterable, Sequence

from sekterm.audit import standards
from sekterm.audit.checklists import domain_named
from sekterm.audit.project import Project
from sekterm.audit.shelves import enabled_guides
from sekterm.core.errors import InputError
from sekterm.core.standards import Standard
from sekterm.mcp.replies import Reply, reply


class GuidanceTools:
    def __init__(self, project: Project) -> None:
        self._project = project

    def list_checklists(self) -> dict[str, int]:
        """List the review checklists, each with its number of items."""
        return dict(
            sorted(Counter(it.domain for it in enabled_guides(self._project).items).items())
        )

    def get_review_checklist(self, domain: str) -> str:
        """Give one checklist, in Markdown. `domain` is a name from list_checklists."""
        return self.checklists([domain_named(self._project, domain)])

    def list_development_standards(self) -> Reply:
        """List the organisation's coding standards, without their content."""
        names = ("slug", "title", "description", "technologies", "file_patterns")
        listed = enabled_guides(self._project).standards
        return reply(standards=[{name: getattr(each, name) for name in names} for each in listed])

    def get_development_standards(
        self, technologies: Sequence[str] = (), files: Sequence[str] = ()
    ) -> str:
        """Give the standards for some technologies or file names. Read them before you write code.

        With neither, it gives those for the project's own tree.
        """
        selection = standards.select(self._project, technologies, files)
        sections = [_standard(each) for each in selection.standards] or ["No standard applies."]
        if selection.uncovered:
            sections.append(f"No standard covers: {', '.join(selection.uncovered)}.")
        return "\n\n".join(sections)

    def standard(self, slug: str) -> str:
        """One of the organisation's coding standards."""
        for each in enabled_guides(self._project).standards:
            if each.slug == slug:
                return _standard(each)
        raise InputError(f"There is no standard `{slug}`. list_development_standards names them.")

    def checklists(self, domains: Iterable[str]) -> str:
        items = enabled_guides(self._project).items
        sections = []
        for domain in dict.fromkeys(domains):
            lines = [
                f"- **{it.id} - {it.title}**{f' (CWE-{it.cwe})' if it.cwe else ''}: {it.look_for}"
                for it in items
                if it.domain == domain
            ]
            if lines:
                sections.append("\n".join([f"### Checklist: {domain}", *lines]))
        return "\n\n".join(sections)


def _standard(standard: Standard) -> str:
    return f"## Standard: {standard.title} ({standard.slug})\n\n{standard.content.strip()}"
