import pytest

from sekterm.languages.go.imports import Imports
from tests.languages.layouts import layout_of


def imports_of(files):
    folders = frozenset(path.rpartition("/")[0] or "." for path in files if path.endswith(".go"))
    return Imports(layout_of(files, folders))


MODULES = {
    "go.mod": "module example.com/shop/v2\n",
    "shop.go": "package shop",
    "errors/errors.go": "package errors",
    "net/http/http.go": "package http",
    "internal/db/db.go": "package db",
    "serve/main.go": "package main",
    "kit/go.mod": 'module "example.com/kit"\n',
    "kit/main.go": "package main",
    "kit/text/text.go": "package text",
}


@pytest.mark.parametrize(
    ("specifier", "folders"),
    [
        ("example.com/shop/v2", ["."]),
        ("example.com/shop/v2/errors", ["errors"]),
        ("example.com/kit/text", ["kit/text"]),
        ("github.com/pkg/errors", []),
        ("errors", []),
        ("net/http", []),
    ],
)
def test_go_mod_maps_import_paths_to_folders(specifier, folders):
    assert list(imports_of(MODULES).locate("shop.go", specifier)) == folders


def test_a_part_of_a_module_is_found_by_the_end_of_the_import_path():
    imports = imports_of({"a.go": "", "store/s.go": "", "http/h.go": ""})
    assert list(imports.locate("a.go", "example.com/team/shop/server/store")) == ["store"]
    assert list(imports.locate("a.go", "net/http")) == []


@pytest.mark.parametrize(
    ("path", "published"),
    [
        ("shop.go", True),
        ("errors/errors.go", True),
        ("internal/db/db.go", False),
        ("serve/main.go", False),
        ("kit/text/text.go", False),
    ],
)
def test_what_is_published(path, published):
    assert imports_of(MODULES).published(path) is published


def test_library_names_have_no_version():
    name = imports_of({}).library_name
    assert name("github.com/jackc/pgx/v5/pgxpool") == "github.com/jackc/pgx/pgxpool"
    assert name("gopkg.in/yaml.v3") == "gopkg.in/yaml"
