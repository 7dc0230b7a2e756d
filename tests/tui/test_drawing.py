from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.tui.findings.markdown import readable
from sekterm.tui.kit.fuzzy import ranked
from sekterm.tui.kit.ink import Ground, Ink, cells, fit, spread, wrap
from sekterm.tui.viewer.syntax import Colours
from sekterm.tui.viewer.text import Stretch, Text

quick = settings(max_examples=60, derandomize=True, deadline=None)
lines = st.lists(st.text("ab (.\t\x1b[]é漢😀\u202e", max_size=30).map(Ink.TEXT), max_size=4)


def plain(line):
    return "".join(span.text for span in line)


@quick
@given(lines, lines, st.integers(4, 60))
def test_a_row_is_exactly_as_wide_as_it_was_asked_to_be(left, right, width):
    assert cells(fit(left, width)) == cells(spread(left, right, width)) == width


@quick
@given(lines, st.integers(4, 40))
def test_wrapping_loses_only_spaces(line, width):
    rows = wrap(line, width)
    assert max(map(cells, rows)) <= width
    assert "".join(map(plain, rows)).replace(" ", "") == plain(line).replace(" ", "")


def test_a_highlight_covers_its_match_after_tabs_and_wide_characters():
    line = "\tname = '漢é😀' + evil"
    spans = Text([line], "python").spans(1, [Stretch(line.index("evil"), len(line), Ground.TAINT)])
    assert plain(span for span in spans if span.ground is Ground.TAINT) == "evil"


def test_a_huge_line_is_shown_around_the_cursor():
    line = "a;" * 500_000 + "needle" + ";b" * 500_000
    shown = plain(Text([line], "javascript").spans(1, around=1_000_000))
    assert "needle" in shown
    assert len(shown) < 1_000


def test_colours_that_were_guessed_become_exact():
    colours = Colours(['text = """', *["if inside"] * 200, '"""'], "python")
    assert not colours.guess([150], seconds=0)
    assert colours.guess([150], seconds=60)
    assert colours.of(150)[0][1] is Ink.KEYWORD
    assert colours.catch_up(150, seconds=60)
    assert colours.of(150)[0][1] is Ink.STRING


def test_the_preview_lines_tables_up_and_leaves_code_alone():
    lines = ["| Id | Title |", "|---|---|", r"| F-10 | a\_b \| c |", "```", r"| x \_ |", "```"]
    assert list(readable(lines)) == ["Id    Title", "────  ───────", "F-10  a_b | c", *lines[3:]]


def test_a_word_that_starts_a_word_ranks_first():
    texts = ["borders.py", "o/r/d.py", "shop/orders.py", "views.py"]
    assert ranked("Ord", texts) == [2, 0, 1]
    assert ranked("]^\\", texts) == []
