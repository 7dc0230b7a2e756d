from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from sekterm.core.text import one_line
from sekterm.export.escaping import html_prose, markdown, markdown_prose

PARSER = MarkdownIt().enable(["table", "strikethrough"])
PIECES = [*"`*_[]()<>|\\#-+=!~&\n 1.aé", "```", "<b>", "http://a", "&lt;", "\n\n", "    ", "- "]
TEXTS = st.lists(st.sampled_from(PIECES), max_size=14).map("".join)
QUICK = settings(max_examples=400, derandomize=True, deadline=None, database=None)


def tokens(text):
    return [each for token in PARSER.parse(text) for each in token.children or [token]]


@QUICK
@given(TEXTS)
def test_a_value_reads_back_as_it_was_written(text):
    parsed = tokens(markdown(text))
    assert {each.type for each in parsed} <= {"paragraph_open", "paragraph_close", "text"}
    assert "".join(each.content for each in parsed) == one_line(text)


@QUICK
@given(TEXTS)
def test_prose_has_only_paragraphs_lists_and_code(text):
    kinds = {each.type.partition("_")[0] for each in tokens(markdown_prose(text))}
    assert kinds <= {"paragraph", "text", "hardbreak", "bullet", "list", "code", "fence", "inline"}


def test_prose_in_html():
    assert html_prose("Use `a<b`:\n- one\n- two\n\n```py\nx <y\n```") == (
        "<p>Use <code>a&lt;b</code>:</p><ul><li>one</li><li>two</li></ul><pre>x &lt;y</pre>"
    )
