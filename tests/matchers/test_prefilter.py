import re

from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.core.vocabulary import Severity
from sekterm.library.rule import Rule
from sekterm.matchers import prefilter

RULE = Rule(id="a", title="", severity=Severity.LOW, cwe=1, keywords=("Key", "\u202e"))


@settings(max_examples=100, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(["key", "KEY", "ke", "\u202e", "İ", "😀", "\ud800"]), max_size=12))
def test_offsets_count_characters_and_survive_the_edge_of_a_piece(parts):
    text = " " * (prefilter._PIECE - 8) + "".join(parts)
    found = [
        offset for _, offsets in prefilter.Prefilter([RULE]).select(text) for offset in offsets
    ]
    keywords = re.compile("key|KEY|\u202e").finditer(text, prefilter._PIECE - 8)
    assert found == [match.start() for match in keywords]
