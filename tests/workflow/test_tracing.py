import random

import pytest

from sekterm.core.candidates import Location
from sekterm.core.marks import Drift
from sekterm.workflow.plain import PlainText
from sekterm.workflow.tracing import LineMap


def follow(old, new, first, last):
    """Each character is a line."""
    lines = LineMap(PlainText(list(old)).outline, PlainText(list(new)).outline)
    at, drift = lines.follow(Location("a.py", first, end_line=last))
    return at.line, at.last_line, drift


@pytest.mark.parametrize(
    ("new", "expected"),
    [
        ("xxabcdefgh", (5, 6, Drift.SAME)),
        ("abc defgh", (3, 5, Drift.SAME)),
        ("abefghcd", (7, 8, Drift.SAME)),
        ("abcXdefgh", (3, 5, Drift.CHANGED)),
        ("abcXefgh", (3, 4, Drift.CHANGED)),
        ("abXYZefgh", (3, 5, Drift.CHANGED)),
        ("abefgh", (3, 3, Drift.GONE)),
        ("", (1, 1, Drift.GONE)),
    ],
)
def test_what_becomes_of_two_lines(new, expected):
    assert follow("abcdefgh", new, 3, 4) == expected


def test_a_deleted_line_does_not_jump_to_its_twin():
    assert follow("aXbcXd", "abcXd", 2, 2)[2] is Drift.GONE


def test_lines_reported_as_the_same_are_the_same():
    rng = random.Random(3)
    for _ in range(2000):
        old, new = ("".join(rng.choices("abcd", k=rng.randint(1, 9))) for _ in range(2))
        first = rng.randint(1, len(old))
        last = rng.randint(first, len(old))
        start, end, drift = follow(old, new, first, last)
        assert 1 <= start <= end <= len(new)
        assert (drift is Drift.SAME) == (new[start - 1 : end] == old[first - 1 : last]) or (
            drift is Drift.GONE
        )
