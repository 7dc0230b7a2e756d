"""URLs, fences and replies, for any text."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.core.addresses import is_loopback
from sekterm.core.errors import InputError
from sekterm.llm.endpoint import base_url
from sekterm.llm.schema import UnusableReplyError, parse_reply, strict_schema
from sekterm.llm.untrusted import fence, neutralise
from sekterm.workflow.triage.verdict import VerdictReply

quick = settings(max_examples=150, derandomize=True, deadline=None, database=None)


def text_of(*pieces):
    return st.lists(st.sampled_from(pieces) | st.text(max_size=3), max_size=20).map("".join)


@pytest.mark.parametrize(
    ("typed", "url"),
    [
        ("localhost:11434", "http://localhost:11434/v1"),
        (" http://127.0.0.1:8080/ ", "http://127.0.0.1:8080/v1"),
        ("http://[::1]:8000/v1/chat/completions", "http://[::1]:8000/v1"),
        ("api.example.com/openai/v1/", "https://api.example.com/openai/v1"),
    ],
)
def test_a_url_as_people_type_it(typed, url):
    assert base_url(typed) == url


@pytest.mark.parametrize(
    "typed", ["", "file:///x", "http://a:b", "http://[", "http://localhost@example.com", "a b"]
)
def test_a_url_that_is_none_is_refused(typed):
    with pytest.raises(InputError):
        base_url(typed)


def test_only_the_address_itself_is_loopback():
    assert all(is_loopback(f"http://{host}/") for host in ("LOCALHOST", "127.8.0.1", "[::1]"))
    others = ("127.0.0.1.example.com", "localhost.example.com", "10.0.0.1", "0.0.0.0")
    assert not any(is_loopback(f"http://{host}/") for host in others)


@quick
@given(text_of("<", "|", ">", "im_end", "</untrusted-", "\n", "[INST]", "<s>", "\u200b"))
def test_text_cannot_close_its_fence_or_hold_a_control_token(text):
    fenced = fence(text + fence(text))
    closing = fenced.rpartition("\n")[2]
    assert fenced.count(closing) == 1
    assert not any(token in fenced for token in ("<|", "[INST]", "<s>"))
    assert neutralise(neutralise(text)) == neutralise(text)


@quick
@given(text_of("{", "}", "[", '"verdict":', '"likely"', '"reason":', '"\\ud800"', ",", "</think>"))
def test_any_reply_is_read_or_refused(text):
    for reply in (text, f'{{"verdict": "likely", "reason": "\\ud800\\u001b", "x": [{text}]}}'):
        try:
            assert "\x1b" not in parse_reply(reply, VerdictReply).reason.encode().decode()
        except UnusableReplyError as error:
            assert str(error)


def test_the_schema_is_strict_and_closed():
    schema = strict_schema(VerdictReply, {"path": ["a.py"]})
    citation = schema["properties"]["citations"]["items"]
    for part in (schema, citation):
        assert part["required"] == list(part["properties"])
        assert part["additionalProperties"] is False
    assert citation["properties"]["path"]["enum"] == ["a.py"]
    assert schema["properties"]["verdict"]["enum"][-1] == "false_positive"
    assert schema["properties"]["reason"]["maxLength"] < 2000
