import pytest

from sekterm.core.files import Role, TreeFile
from sekterm.library.rules import load_rules
from sekterm.matchers.file import FileMatcher
from sekterm.workspace.languages import language_of


@pytest.fixture(scope="session")
def bundled_matcher():
    return FileMatcher(load_rules())


@pytest.fixture
def tree_file():
    def make(path, role=Role.SOURCE):
        return TreeFile(path, language_of(path) or "text", role, 0, 0)

    return make


@pytest.fixture
def match(bundled_matcher, tree_file):
    """The candidates that the bundled rules give for one file."""

    def run(path, text, role=Role.SOURCE):
        found = bundled_matcher.match(tree_file(path, role), text, role is not Role.SOURCE)
        assert not found.gaps
        return found.candidates

    return run
