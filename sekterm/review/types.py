"""Which lanes and checklists each type of review uses."""

from collections.abc import Iterable

from sekterm.core.vocabulary import Lane, ReviewType
from sekterm.library.rule_languages import lineage

_ALWAYS = ("company", "general")

_CODE_LANES = (Lane.FLOW, Lane.ROUTE, Lane.PATTERN, Lane.REGEX)
_LANES = {
    ReviewType.CODEBASE: (*_CODE_LANES, Lane.DEPENDENCY),
    ReviewType.SECURITY: (*_CODE_LANES, Lane.DEPENDENCY),
    ReviewType.API: _CODE_LANES,
    ReviewType.CONFIGURATION: (Lane.PATTERN, Lane.REGEX),
    ReviewType.DEPENDENCY: (Lane.DEPENDENCY,),
}
_DOMAINS = {"javascript": "node"}
_NOT_LANGUAGES = frozenset(
    {"*", "", "angular", "config", "text", "template", "notebook", "tsx", "lockfile", "markdown"}
    | {"json", "yaml", "toml", "xml", "css", "html"}
)
_PIPELINE_LANGUAGES = frozenset({"github-actions", "gitlab-ci", "jenkins"})
_PIPELINE_FILES = (
    ".circleci/",
    ".buildkite/",
    ".woodpecker",
    ".forgejo/workflows/",
    ".gitea/workflows/",
    ".travis.yml",
    ".drone.yml",
    "azure-pipelines",
    "bitbucket-pipelines",
    "buildspec.y",
    "cloudbuild.y",
)


def lanes_of(review: ReviewType) -> tuple[Lane, ...]:
    return _LANES[review]


def domains_of(review: ReviewType, files: Iterable[tuple[str, str]]) -> list[str]:
    """The checklists for the `(path, language)` of each source file under review, in order."""
    technologies = technologies_of(files)
    pipeline = ["cicd"] if "cicd" in technologies else []
    languages = [name for name in technologies if name != "cicd"]
    chosen = {
        ReviewType.CODEBASE: [*languages, "api", "config", "cicd"],
        ReviewType.SECURITY: [*languages, "api"],
        ReviewType.API: ["api"],
        ReviewType.CONFIGURATION: ["config", *pipeline],
        ReviewType.DEPENDENCY: ["dependencies"],
    }
    return [*chosen[review], *_ALWAYS]


def technologies_of(files: Iterable[tuple[str, str]]) -> list[str]:
    """The names under which checklists and standards apply to some files, the commonest first."""
    counts: dict[str, int] = {}
    for path, language in files:
        names = [_DOMAINS.get(name, name) for name in lineage(language) - _NOT_LANGUAGES]
        if path.endswith(("angular.json", ".component.ts")):
            names.append("angular")
        if language in _PIPELINE_LANGUAGES or path.startswith(_PIPELINE_FILES):
            names.append("cicd")
        for name in names:
            counts[name] = counts.get(name, 0) + 1
    return sorted(counts, key=lambda name: (-counts[name], name))
