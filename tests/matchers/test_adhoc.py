import pytest

from sekterm.core.errors import InputError
from sekterm.matchers.adhoc import Finder


def test_a_pattern_finds_calls_in_its_own_language_only(tree_file):
    finder = Finder(pattern="exec.Command($X)", language="golang")
    text = "package a\nfunc run() {\n\texec.Command(name)\n}\n"
    [found] = finder.find(tree_file("a.go"), text)
    assert (found.location.line, found.code, found.function) == (3, "exec.Command(name)", "run")
    assert finder.find(tree_file("a.py"), text) == []


def test_a_regex_reads_comments_and_masks_what_it_shows(tree_file):
    [found] = Finder(regex="pass").find(tree_file("a.py"), 'a\n# password = "k3j5h7g9"')
    assert found.code == '# password = "********"'


@pytest.mark.parametrize(
    "arguments",
    [
        {"regex": "("},
        {"pattern": "f($X)"},
        {"pattern": "f($X)", "language": "cobol"},
        {"pattern": "a; b", "language": "python"},
        {},
    ],
)
def test_a_search_that_cannot_run_is_refused(arguments):
    with pytest.raises(InputError):
        Finder(**arguments)
