"""Python 2 is read, and reported as a place where the analysis may be incomplete."""

import pytest

from sekterm.languages.registry import lower


@pytest.mark.parametrize("line", ['print "a"', "print >>log, a", "exec code in scope", "b = `a`"])
def test_python_2_is_noted(line):
    errors = lower(f"a = 1\n{line}\n".encode(), "app.py", "python").errors
    assert [at >= len("a = 1\n") for at in errors] == [True]


@pytest.mark.parametrize(
    "line",
    [
        "print(a)",
        "print (a, end='')",
        "print(a) if a else print()",
        "print(a), print(a)",
        "print(*a, sep=b)",
        "print(a).b",
        "print = exec",
        "print",
        "exec(a, b)",
        "b = '`a`'  # `a`",
        "lazy import a.b as c",
        "if a:\n    lazy  from . import b",
        "try: a()\nexcept OSError, KeyError: pass",
        "a = t'{b}', [*c for c in d]",
    ],
)
def test_python_3_is_not(line):
    assert not lower(f"{line}\n".encode(), "app.py", "python").errors
