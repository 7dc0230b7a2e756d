"""What the engine knows of a tree, and where its knowledge ends, as a pack."""

from itertools import chain, zip_longest

from sekterm.core.queries import Helper, Profile
from sekterm.core.symbols import Hit
from sekterm.evidence.candidate import add_notes
from sekterm.evidence.pack import Pack, PackBuilder, Place, span
from sekterm.evidence.source import Source

_MOST_OF_A_KIND = 30
_LINES_OF_A_FUNCTION = 5

_Row = tuple[str, str, list[Place]]


def profile_pack(profile: Profile, source: Source, notes: str) -> Pack:
    pack = PackBuilder(source)
    frameworks = ", ".join(profile.frameworks) or "none"
    pack.add(
        "the tree",
        [
            f"Languages: {', '.join(profile.languages)}",
            f"Most imported libraries: {frameworks}",
        ],
    )
    add_notes(pack, source, [notes])
    sections: list[list[_Row]] = [
        [
            (
                "unmodelled calls",
                f"Input reaches {call.target}, which has no model",
                _line(call.example),
            )
            for call in profile.unmodelled
        ],
        [_helper(helper) for helper in profile.much_used],
        [
            (
                "wrappers",
                f"{each.target} passes a parameter to a {each.kind} sink",
                _line(each.example),
            )
            for each in profile.wrappers
        ],
        [("routes", f"Route: {route.label} at {route.location}", []) for route in profile.routes],
    ]
    # One of each kind in turn, so that a small window still sees every kind.
    for row in chain(*zip_longest(*(section[:_MOST_OF_A_KIND] for section in sections))):
        if row:
            pack.add(row[0], [row[1]], row[2])
    return pack.build()


def _helper(helper: Helper) -> _Row:
    places, whole = _line(helper.example), helper.definition
    if whole:
        places += span(whole.path, range(whole.line, whole.last_line + 1)[:_LINES_OF_A_FUNCTION])
    kind = "Function" if whole else "Library call with no model"
    return "helpers", f"{kind}: {helper.target}, with {helper.callers} callers", places


def _line(hit: Hit) -> list[Place]:
    return [(hit.location.path, hit.location.line)]
