import random

import pytest

from sekterm.taint.routes.paths import covers, join, method_named, split_method


@pytest.mark.parametrize(
    ("pattern", "path", "exactly", "below"),
    [
        ("/admin", "/admin/users", False, True),
        ("/admin", "/administrators", False, False),
        ("/admin/**", "/admin", True, True),
        ("/users/:id", "/users/{key}/roles", False, True),
        ("/users/me", "/users/:id", False, False),
        ("", "/anything", False, True),
    ],
)
def test_what_a_pattern_covers(pattern, path, exactly, below):
    assert (covers(pattern, path), covers(pattern, path, below=True)) == (exactly, below)


def test_a_prefix_covers_whatever_is_joined_to_it():
    draw = random.Random(7)
    for _ in range(300):
        prefix, rest = (
            "".join(draw.choices(["/a", "/b/", "/:id", "/{key}"], k=draw.randrange(4))).replace(
                "//", "/"
            )
            for _ in range(2)
        )
        full = join(prefix, rest)
        assert "//" not in full
        assert covers(prefix, full, below=True)


def test_a_setting_in_a_path_stands_for_its_default():
    assert join("", "${api.base:/v1}/items") == "/v1/items"


def test_methods_are_read_from_names_and_patterns():
    assert [*map(method_named, ["on_post", "doGet", "MethodPut", "posts"])] == [
        "POST",
        "GET",
        "PUT",
        "",
    ]
    assert split_method("GET /items") == ("GET", "/items")
    assert split_method("/my items") == ("", "/my items")
