"""Scan text that someone hands in, with the project's rules. Nothing is stored."""

import re

from sekterm.audit.project import Project
from sekterm.audit.scan import scan_request
from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.files import Gap
from sekterm.core.text import one_line
from sekterm.lanes import dependency
from sekterm.lanes.manifests.formats import format_of
from sekterm.lanes.snippet import Snippet, SnippetScan, SnippetScanner
from sekterm.library.rule_languages import canonical
from sekterm.workflow.merge import merge
from sekterm.workspace.languages import TEXT, language_of

CODE_LIMIT = 2_000_000
MANIFEST_LIMIT = 20_000_000

# Rules also choose by a file's name, so text with none is given the usual one.
_FILE_NAMES = {
    "python": "app.py",
    "javascript": "app.js",
    "typescript": "app.ts",
    "tsx": "app.tsx",
    "angular": "app.component.ts",
    "vue": "App.vue",
    "svelte": "App.svelte",
    "java": "App.java",
    "go": "app.go",
    "php": "app.php",
    "csharp": "App.cs",
    "ruby": "app.rb",
    "rust": "app.rs",
    "kotlin": "App.kt",
    "c": "app.c",
    "cpp": "app.cpp",
    "shell": "app.sh",
    "sql": "app.sql",
    "html": "page.html",
    "config": "application.properties",
    "yaml": "config.yaml",
    "json": "config.json",
    "toml": "config.toml",
    "xml": "config.xml",
    "compose": "docker-compose.yml",
    "kubernetes": "deployment.yaml",
    "terraform": "main.tf",
    "nginx": "nginx.conf",
    "dockerfile": "Dockerfile",
    "jenkins": "Jenkinsfile",
    "gitlab-ci": ".gitlab-ci.yml",
    "github-actions": ".github/workflows/ci.yml",
    "markdown": "notes.md",
    "agent-instructions": "AGENTS.md",
    "text": "notes.txt",
}
LANGUAGES = tuple(_FILE_NAMES)


def scan_code(
    project: Project, scanner: SnippetScanner, content: str, language: str
) -> SnippetScan:
    name = canonical(language)
    if name not in _FILE_NAMES:
        raise InputError(f"`{one_line(language)[:40]}` is none of {', '.join(LANGUAGES)}.")
    path = _FILE_NAMES[name]
    snippet = Snippet(path, language_of(path) or TEXT, _as_read(content, CODE_LIMIT))
    scanned = scanner.scan(snippet, scan_request(project))
    found = sorted(merge(scanned.candidates), key=lambda each: (each.location, each.rule))
    return SnippetScan(found, scanned.gaps)


def scan_dependencies(project: Project, content: str, filename: str) -> SnippetScan:
    path, text = filename.strip().replace("\\", "/"), _as_read(content, MANIFEST_LIMIT)
    if len(path) > 1000 or format_of(path) is None:
        raise InputError(
            f"`{one_line(path)[:80]}` is no manifest that sekterm reads. "
            "Give the file's real name, such as package-lock.json or requirements.txt."
        )

    def read(wanted: str) -> str:
        if wanted != path:
            raise InputError(f"Only {path} was given.")
        return text

    events = list(dependency.check([path], read, project.settings.home.advisories))
    return SnippetScan(
        [each for each in events if isinstance(each, Candidate)],
        [each for each in events if isinstance(each, Gap)],
    )


def _as_read(content: str, limit: int) -> str:
    if len(content) > limit:
        raise InputError(f"The text is over {limit:,} characters. Scan the project instead.")
    return re.sub("\r\n?", "\n", content.removeprefix("\ufeff"))
