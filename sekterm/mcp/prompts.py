"""The prompts that a developer starts from the agent's host. Their text is in `prompts/`."""

import re

from sekterm.audit import findings, queue
from sekterm.audit.anchors import masker
from sekterm.audit.project import Project
from sekterm.core.files import Role
from sekterm.core.vocabulary import FindingStatus, ReviewType
from sekterm.library.prompts import load_prompts
from sekterm.library.rule_languages import canonical
from sekterm.llm.untrusted import fence
from sekterm.mcp.guidance import GuidanceTools
from sekterm.review.types import domains_of

_LISTED = 100


class ReviewPrompts:
    """Docstrings are shown to the developer. Arguments are named as the team server's are."""

    def __init__(self, project: Project, guidance: GuidanceTools) -> None:
        self._project = project
        self._guidance = guidance

    def security_review(
        self, language: str = "", code: str = "", context: str = "", focus: str = ""
    ) -> str:
        """Review a change, or the code given, for security flaws."""
        return self._review(ReviewType.SECURITY, language, code, context, focus)

    def api_security_review(
        self, framework: str = "", code: str = "", context: str = "", focus: str = ""
    ) -> str:
        """Review an API's entry points, authentication and authorisation."""
        return self._review(ReviewType.API, framework, code, context, focus)

    def configuration_review(
        self, config_type: str = "", content: str = "", context: str = "", focus: str = ""
    ) -> str:
        """Review configuration, containers, infrastructure and pipelines."""
        return self._review(ReviewType.CONFIGURATION, config_type, content, context, focus)

    def dependency_review(self, ecosystem: str = "", files: str = "", context: str = "") -> str:
        """Review the dependencies against the offline advisories."""
        return self._review(ReviewType.DEPENDENCY, ecosystem, files, context, "")

    def codebase_review(self, languages: str = "", context: str = "", focus: str = "") -> str:
        """Review the whole repository."""
        return self._review(ReviewType.CODEBASE, languages, "", context, focus)

    def triage_report(self, context: str = "") -> str:
        """Look again at the open findings and undecided candidates, and propose what to do."""
        project = self._project
        still_open = [it for it in findings.findings(project) if it.status is FindingStatus.OPEN]
        undecided = [entry for entry in queue.entries(project) if entry.undecided]
        sections = []
        for heading, rows in (("Open findings", still_open), ("Undecided candidates", undecided)):
            lines = [
                f"{it.id} {it.severity} {it.path}:{it.line} {it.title}" for it in rows[:_LISTED]
            ]
            shown = f"## {heading} ({len(lines)} of {len(rows)})"
            sections.append(_data(shown, "\n".join(lines)) or shown)
        return self._compose(
            ("triage-report", "review-rules"), *sections, _said("Context", context)
        )

    def development_standards(self, technologies: str = "", files: str = "", task: str = "") -> str:
        """Write code that follows the organisation's standards."""
        standards = self._guidance.get_development_standards(_split(technologies), _split(files))
        return self._compose(("development-standards",), standards, _said("Task", task))

    def _review(self, review: ReviewType, subject: str, code: str, context: str, focus: str) -> str:
        languages = [canonical(name) for name in _split(subject)]
        files = [
            ("", "github-actions" if it in ("ci", "cicd", "pipeline") else it) for it in languages
        ]
        if "angular" in languages:
            files.append(("angular.json", "typescript"))
        if not files:
            tree = self._project.workspace.files(self._project.details.scope)
            files = [(file.path, file.language) for file in tree if file.role is Role.SOURCE]
        domains = domains_of(review, files)
        others = ", ".join(it for it in self._guidance.list_checklists() if it not in domains)
        return self._compose(
            (review, "review-rules", "review-method"),
            f"Save with the project `{self._project.name}` and the review_type `{review}`.",
            f"## Checklists\n\n{self._guidance.checklists(domains)}",
            others
            and f"Fetch any of these that the code calls for with get_review_checklist: {others}.",
            _said("Subject", subject),
            _said("Context", context),
            _said("Focus", focus),
            _data("## The material to review", code),
        )

    def _compose(self, names: tuple[str, ...], *sections: str) -> str:
        texts = load_prompts(self._project.settings.home.library).texts
        given = masker(self._project)("\n\n".join(filter(None, sections)))
        return "\n\n".join([*(texts[name] for name in names), given])


def _said(heading: str, text: str) -> str:
    """The developer's own words, which the agent may act on."""
    return text.strip() and f"## {heading}\n\n{text.strip()}"


def _data(heading: str, text: str) -> str:
    return text.strip() and f"{heading}\n\n{fence(text)}"


def _split(text: str) -> list[str]:
    return re.findall(r"[^\s,;]+", text)
