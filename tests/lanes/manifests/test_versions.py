import pytest

from sekterm.core.dependencies import Affected, Boundary, Ecosystem
from sekterm.lanes.manifests.versions import clearing_version, is_affected


def advisory(ecosystem, events="", versions=()):
    span = tuple(Boundary(**dict([event.split("=")])) for event in events.split())
    return Affected("A-1", Ecosystem(ecosystem), "p", (), "", None, (span,), versions, ())


@pytest.mark.parametrize(
    ("ecosystem", "events", "inside", "outside"),
    [
        ("PyPI", "introduced=0 fixed=2.10", "0.0.dev1 2.9 2.10rc1", "2.10 2.10.0 2.10.post1"),
        ("PyPI", "fixed=3 introduced=2 fixed=1.5 introduced=1", "1 1.4 2.0", "0.9 1.5 1.9 3"),
        ("npm", "introduced=1.0.0 last_affected=1.2.0", "1.0.0 1.2.0+b", "1.0.0-rc.1 1.2.1"),
        ("npm", "introduced=1.0.0 last_affected=1.0.0", "1.0.0", "1.0.1"),
        ("npm", "introduced=0 fixed=1.0.0 introduced=1.0.0 fixed=2.0.0", "1.0.0", "2.0.0"),
        ("npm", "introduced=0 limit=2.0.0", "1.9.9", "2.0.0"),
        ("Go", "introduced=0 fixed=0.0.0-20220906165146-f3", "0.0.0-20210101000000-aa", "0.1.0"),
        ("Maven", "introduced=2.0-beta9 fixed=2.15.0", "2.0 2.14.1.RELEASE", "2.0-alpha1 2.15"),
        ("Packagist", "introduced=0 fixed=2.4.3-p2", "2.4.3 2.4.3-p1 2.4.3-RC1", "2.4.3-p10"),
        ("Packagist", "introduced=4-beta.1 fixed=4.0.0-RC7.1", "4.0-b1.2 v4.0.0-RC7", "4-alpha 4"),
        ("Maven", "introduced=5.1.0.RELEASE last_affected=5.2", "5.1 5.2.0.RELEASE", "5.2.1"),
        ("RubyGems", "introduced=0 fixed=6.1.4.1", "6.1.4 6.1.4.1.rc1", "6.1.4.1 6.1.10"),
        ("crates.io", "introduced=0.0.0-0 fixed=0.2.23", "0.1.44", "0.2.23"),
    ],
)
def test_ranges_follow_osv_and_the_ecosystems_order(ecosystem, events, inside, outside):
    known = advisory(ecosystem, events)
    asked = [*inside.split(), *outside.split()]
    assert [version for version in asked if is_affected(known, version)] == inside.split()


def test_a_listed_version_matches_in_any_spelling():
    known = advisory("PyPI", versions=("2.0", "odd one"))
    assert [is_affected(known, each) for each in ("2.0.0", "odd one", "2.0.1")] == [
        True,
        True,
        False,
    ]


def test_the_advised_upgrade_does_not_land_in_another_advisory():
    known = [advisory("PyPI", "introduced=0 fixed=2"), advisory("PyPI", "introduced=2 fixed=2.1")]
    assert clearing_version(known, "1") == "2.1"
