import pytest

from tests.export.audits import SHOP, audited


@pytest.fixture
def project(make_tree):
    with audited(make_tree(SHOP)) as opened:
        yield opened
