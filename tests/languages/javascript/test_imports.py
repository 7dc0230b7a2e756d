import json

import pytest

from sekterm.languages.javascript.imports import Imports
from tests.languages.layouts import layout_of

TREE = {
    "package.json": '{"name": "root", "private": true, "imports": {"#db": "./tools/db.js"}}',
    "tools/db.js": "",
    "tsconfig.base.json": """{
        // Comments and a last comma, as the compiler allows.
        "compilerOptions": {"paths": {"@app/*": ["missing/*", "web/src/*"], /* "x": [] */},},
    }""",
    "web/tsconfig.json": '{"extends": "../tsconfig.base"}',
    "web/src/main.ts": "",
    "web/src/views/index.tsx": "",
    "web/src/Note.vue": "",
    "api/jsconfig.json": '{"compilerOptions": {"baseUrl": "src"}}',
    "api/src/main.js": "",
    "api/src/models/user.js": "",
    "kit/package.json": json.dumps(
        {
            "name": "@shop/kit",
            "exports": {".": {"import": "./dist/esm/index.mjs"}, "./text": "./dist/text.js"},
        }
    ),
    "kit/src/index.ts": "",
    "kit/src/text.ts": "",
    "kit/src/inner.ts": "",
    "broken/package.json": '{"name": ',
    "broken/index.js": "",
    "loop/tsconfig.json": '{"extends": "./tsconfig.json"}',
}


@pytest.fixture
def imports():
    return Imports(layout_of(TREE))


@pytest.mark.parametrize(
    ("importer", "specifier", "expected"),
    [
        ("web/src/main.ts", "./views", "web/src/views/index.tsx"),
        ("web/src/views/index.tsx", "../main.js", "web/src/main.ts"),
        ("web/src/main.ts", "./Note.vue?raw", "web/src/Note.vue"),
        ("web/src/main.ts", "@app/views", "web/src/views/index.tsx"),
        ("api/src/main.js", "models/user", "api/src/models/user.js"),
        ("api/src/main.js", "#db", "tools/db.js"),
        ("api/src/main.js", "@shop/kit", "kit/src/index.ts"),
        ("api/src/main.js", "@shop/kit/text", "kit/src/text.ts"),
        ("api/src/main.js", "../../kit", "kit/src/index.ts"),
        ("kit/src/index.ts", "@/inner", "kit/src/inner.ts"),
        ("api/src/main.js", "express", None),
        ("api/src/main.js", "../../../outside", None),
        ("loop/main.ts", "anything", None),
    ],
)
def test_locate(imports, importer, specifier, expected):
    assert list(imports.locate(importer, specifier)) == ([expected] if expected else [])


def test_only_the_entries_of_publishable_packages_are_published(imports):
    assert [path for path in TREE if imports.published(path)] == [
        "kit/src/index.ts",
        "kit/src/text.ts",
    ]


@pytest.mark.parametrize(
    ("specifier", "name"),
    [("node:fs/promises", "fs.promises"), ("lodash-es/merge.js", "lodash.merge"), ("a.js", "a.js")],
)
def test_library_names(imports, specifier, name):
    assert imports.library_name(specifier) == name
