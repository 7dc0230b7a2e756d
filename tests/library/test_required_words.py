import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.library.required_words import required_words

PATTERNS = st.recursive(
    st.sampled_from(["a", "b", "Ab", "ba", ".", "[ab]", "", r"\b"]),
    lambda inner: st.builds(
        str.format,
        st.sampled_from(["{}{}", "{}|{}", "({}){}", "({})?{}", "{}(?:{})+", "(?!{}){}"]),
        inner,
        inner,
    ),
    max_leaves=6,
)


@pytest.mark.parametrize(
    ("source", "words"),
    [
        (r"\bos\.(System|popen)\(", ("os.popen", "os.system")),
        (r"verify\s*=\s*False", ("verify",)),
        (r"secret|\w+", ()),
        (r"[[:alpha:]]x", ()),
        (r"\p{L}key", ()),
    ],
)
def test_the_most_selective_words_are_chosen(source, words):
    assert required_words(source) == words


@settings(derandomize=True, database=None, deadline=None, max_examples=400)
@given(PATTERNS, st.text("abAB ", max_size=8))
def test_no_match_is_lost(source, text):
    words = required_words(source)
    if words and regex.search(source, text, regex.IGNORECASE):
        assert any(word in text.lower() for word in words)
