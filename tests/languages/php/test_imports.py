import pytest

from sekterm.languages.php.imports import GLOBALS, Imports
from tests.languages.layouts import layout_of

TREE = {
    "composer.json": '{"autoload": {"psr-4": {"App\\\\": "src/"}}}',
    "plugin/composer.json": '{"autoload": []}',
    "config.php": "",
    "admin/config.php": "",
    "admin/pages/edit.php": "",
    "admin/pages/list.php": "",
    "lib/db.php": "",
}


@pytest.mark.parametrize(
    ("importer", "specifier", "expected"),
    [
        ("admin/index.php", "config.php", ["admin/config.php"]),
        ("admin/index.php", "../config.php", ["config.php"]),
        ("admin/index.php", "/admin/../lib/db.php", ["lib/db.php"]),
        ("admin/pages/edit.php", "lib/db.php", ["lib/db.php"]),
        ("admin/pages/edit.php", "*/config.php", ["admin/config.php"]),
        ("admin/index.php", "pages/*.php", ["admin/pages/edit.php", "admin/pages/list.php"]),
        ("index.php", "*.php", []),
        ("index.php", "/etc/db.php", []),
        ("index.php", "App\\Models\\", [GLOBALS]),
        ("index.php", "Symfony\\Component\\", []),
    ],
)
def test_locate(importer, specifier, expected):
    imports = Imports(layout_of(TREE))
    assert list(imports.locate(importer, specifier)) == expected
