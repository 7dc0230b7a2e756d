"""Which rules apply to a file's language."""

from functools import cache

from sekterm.library.rule import EVERY_LANGUAGE

_ALIASES = {
    "py": "python",
    "js": "javascript",
    "jsx": "javascript",
    "node": "javascript",
    "ts": "typescript",
    "golang": "go",
    "cs": "csharp",
    "c#": "csharp",
    "rs": "rust",
    "rb": "ruby",
    "kt": "kotlin",
    "c++": "cpp",
    "sh": "shell",
    "bash": "shell",
    "yml": "yaml",
    "docker": "dockerfile",
    "compose": "yaml",
    "kubernetes": "yaml",
    "nginx": "config",
    "jenkinsfile": "jenkins",
    "hcl": "terraform",
    "tf": "terraform",
    "dotenv": "config",
    "env": "config",
    "ini": "config",
    "properties": "config",
}

_PARENTS = {
    "notebook": ("python",),
    "typescript": ("javascript",),
    "tsx": ("typescript",),
    "vue": ("html", "typescript"),
    "svelte": ("html", "typescript"),
    "html": ("angular", "template"),
    "cpp": ("c",),
    "yaml": ("config",),
    "gitlab-ci": ("yaml",),
    "github-actions": ("yaml",),
    "jenkins": ("config",),
    "dockerfile": ("config",),
    "terraform": ("config",),
    "toml": ("config",),
    "xml": ("config",),
}

GRAMMARS = {
    "python": "python",
    # TSX reads plain JavaScript, JSX and most Flow annotations.
    "javascript": "tsx",
    "typescript": "typescript",
    "tsx": "tsx",
    "vue": "typescript",
    "svelte": "typescript",
    "notebook": "python",
    "java": "java",
    "go": "go",
    "php": "php",
    "csharp": "csharp",
    "ruby": "ruby",
    "rust": "rust",
    "kotlin": "kotlin",
    "c": "c",
    "cpp": "cpp",
    "scala": "scala",
    "swift": "swift",
    "shell": "bash",
    "html": "html",
    "json": "json",
    "yaml": "yaml",
    "gitlab-ci": "yaml",
    "github-actions": "yaml",
}
"""ast-grep's grammar for each language that can have pattern rules."""

_REGEX_ONLY = (
    "angular batch config css dart elixir graphql groovy lockfile lua makefile markdown "
    "perl powershell solidity sql template text"
)
KNOWN = frozenset({EVERY_LANGUAGE, *_REGEX_ONLY.split(), *GRAMMARS, *_PARENTS})


def canonical(language: str) -> str:
    name = language.strip().lower()
    return _ALIASES.get(name, name)


@cache
def lineage(language: str) -> frozenset[str]:
    """Every name under which a rule reaches a file in this language."""
    name = canonical(language)
    return frozenset({EVERY_LANGUAGE, name}).union(*map(lineage, _PARENTS.get(name, ())))
