"""Choose standards by technology or file name, as the team server does."""

from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase

from sekterm.core.standards import Selection, Standard
from sekterm.library.rule_languages import canonical


def choose(
    standards: Iterable[Standard], technologies: Sequence[str] = (), files: Sequence[str] = ()
) -> Selection:
    wanted = {canonical(name): name for name in technologies if name.strip()}
    paths = [path.replace("\\", "/").lower().removeprefix("./") for path in files]
    chosen, covered = [], set()
    for standard in sorted(standards, key=lambda each: each.slug):
        hits = wanted.keys() & map(canonical, (standard.slug, *standard.technologies))
        covered |= hits
        if hits or any(_matches(glob, path) for glob in standard.file_patterns for path in paths):
            chosen.append(standard)
    return Selection(tuple(chosen), tuple(wanted[key] for key in wanted if key not in covered))


def _matches(glob: str, path: str) -> bool:
    """A glob with a slash is compared with the whole path, and any other with the name."""
    return fnmatchcase(path if "/" in glob else path.rpartition("/")[2], glob.lower())
