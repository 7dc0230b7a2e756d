import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.ir.instructions import Concat, Const, Op
from sekterm.languages import operators
from sekterm.languages.registry import lower
from sekterm.languages.syntax import parse

NODE = parse(b"", "go")


@pytest.mark.parametrize(
    ("spelling", "value"),
    [("0", 0), ("1_000L", 1000), ("0x1F", 31), ("017", 15), ("0b11", 3), ("2.5f", 2.5)],
)
def test_a_number_has_its_value(spelling, value):
    assert operators.number(NODE, spelling) == Const(0, 0, value)


@pytest.mark.parametrize("spelling", ["9" * 5000, "0x1p-2", "3i"])
def test_a_number_that_cannot_be_folded_is_still_a_number(spelling):
    assert isinstance(operators.number(NODE, spelling), Op)


def test_escapes_are_read():
    assert operators.unescape(r"a\n\x41\u0042\103\u{44}\\\"") == 'a\nABCD\\"'


@settings(derandomize=True, max_examples=200)
@given(st.text(alphabet="\\uUx{}0189dDfF\n"))
def test_unescaped_text_can_always_be_encoded(text):
    assert len(operators.unescape(text).encode()) <= 4 * len(text)


def test_a_long_sum_is_flat():
    source = "package p\nvar s = " + " + ".join(["a"] * 5000) + "\n"
    value = lower(source.encode(), "p.go", "go").body[-1].value
    assert isinstance(value, Concat)
    assert len(value.parts) == 5000
