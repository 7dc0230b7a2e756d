import pytest

from tests.llm.shop import SHOP, Shop


@pytest.fixture
def shop(cli, make_tree):
    return Shop(cli, make_tree(SHOP))
