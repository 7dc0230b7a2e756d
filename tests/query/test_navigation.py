import pytest

from sekterm.audit import navigate
from sekterm.core.candidates import Location
from sekterm.core.errors import InputError


@pytest.fixture
def at(shop):
    def place(file, line, word=""):
        path = f"shop/{file}.py"
        return Location(path, line, shop.workspace.lines(path)[line - 1].index(word) + bool(word))

    return place


def places(hits):
    return [str(hit.location).removeprefix("shop/").replace(".py", "") for hit in hits]


@pytest.mark.parametrize(
    ("cursor", "expected"),
    [
        (("views", 15, "find"), ["orders:10"]),
        (("views", 15, "Orders"), ["orders:9"]),
        (("views", 4, "Orders"), ["orders:9"]),
        (("views", 15, "name"), ["views:14"]),
        (("views", 15, "LIMIT"), ["orders:3"]),
        (("views", 21, "clean"), ["views:9"]),
        (("orders", 11, "name +"), ["orders:10"]),
        (("orders", 12, "connection"), ["orders:7"]),
        (("orders", 9, "Table"), ["orders:5"]),
    ],
)
def test_definitions(shop, at, cursor, expected):
    assert places(navigate.definitions(shop, at(*cursor))) == expected


def test_a_definition_that_is_not_in_the_tree_says_so(shop, at):
    with pytest.raises(InputError, match=r"`os\.system` is defined outside the tree"):
        navigate.definitions(shop, at("views", 22, "system"))
    with pytest.raises(InputError, match="not in the graph"):
        navigate.definitions(shop, Location("README.md", 1, 1))


def test_callers_of_the_named_function_or_else_the_enclosing_one(shop, at):
    assert places(navigate.callers(shop, at("orders", 10, "find"))) == ["views:15"]
    assert places(navigate.callers(shop, at("orders", 11))) == ["views:15"]
    assert places(navigate.callers(shop, at("orders", 7, "self"))) == ["views:15"]
    assert len(navigate.callers(shop, at("views", 22, "system"))) == 4


def test_references_keep_to_one_variable(shop, at):
    assert places(navigate.references(shop, at("orders", 10, "name"))) == ["orders:10", "orders:11"]
    assert places(navigate.references(shop, at("orders", 3, "LIMIT"))) == ["orders:3", "views:15"]
    assert places(navigate.references(shop, at("views", 9, "clean"))) == ["views:9", "views:21"]


def test_outline_and_symbols(shop):
    found = navigate.outline(shop, "shop/orders.py")
    assert [(s.name, s.kind, s.location.line, s.location.last_line) for s in found[2:]] == [
        ("Orders", "class", 9, 15),
        ("Orders.find", "method", 10, 12),
        ("Orders.count", "method", 14, 15),
        ("notify", "function", 17, 20),
    ]
    assert len(navigate.symbols(shop)) == len(found) + 3
    assert navigate.outline(shop, "README.md") == []


def test_what_reaches_a_value(shop, at):
    [flow] = navigate.reaching(shop, at("orders", 12, "sql"))
    assert (flow.steps[0].label, flow.steps[-1].label) == ("request.args", "sql")
    assert navigate.reaching(shop, at("orders", 18, "address"))[0].steps[0].location.line == 17
    assert navigate.reaching(shop, at("views", 25)) == []


def test_lesson_targets(shop, at):
    assert navigate.lesson_targets(shop, at("views", 21, "host")) == [
        "shop/views.py:clean",
        "*.clean",
    ]
    assert navigate.lesson_targets(shop, at("views", 24, "quote")) == ["shlex.quote", "*.quote"]
    assert navigate.lesson_targets(shop, at("orders", 10, "find")) == ["shop/orders.py:Orders.find"]
    assert navigate.lesson_targets(shop, at("orders", 3)) == []


def test_search_has_smart_case_and_masks_secrets(shop):
    assert places(navigate.search(shop, "select c")) == ["orders:15"]
    assert navigate.search(shop, "Select") == []
    assert "Kd82" not in navigate.search(shop, "TOKEN")[0].code


def test_no_place_crashes(shop):
    answered = 0
    for line, text in enumerate([*shop.workspace.lines("shop/views.py"), "", ""], 1):
        for column in range(0, len(text) + 6, 5):
            for ask in ("definitions", "callers", "references", "reaching", "lesson_targets"):
                try:
                    getattr(navigate, ask)(shop, Location("shop/views.py", line, column))
                    answered += 1
                except InputError:
                    continue
    assert answered > 300
