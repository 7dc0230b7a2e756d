import pytest

from sekterm.library.route_models import route_models
from sekterm.taint.examples import FILE_NAMES
from sekterm.taint.routes.examples import failures, table

MODELS = [
    pytest.param(language, model, id=f"{language}/{name}")
    for language in FILE_NAMES
    for name, model in route_models(language).items()
    if name != "core"
]


@pytest.mark.parametrize(("language", "model"), MODELS)
def test_each_framework_gives_the_tables_of_its_examples(language, model):
    assert model.examples
    assert list(failures(language, model.examples)) == []


def express(code):
    return table({"app.js": f'const express = require("express"), app = express();\n{code}'})


def test_a_loop_over_a_table_mounts_each_router_at_its_own_prefix():
    assert express("""
        const cats = express.Router(), dogs = express.Router();
        cats.route("/:id").get((req, res) => res.end());
        dogs.post("/", (req, res) => res.end());
        const rows = [{ path: "/cats", router: cats }, { path: "/dogs", router: dogs }];
        rows.forEach((row) => app.use(row.path, row.router));
    """) == ["GET /cats/:id", "POST /dogs"]


def test_a_check_registered_on_its_own_guards_the_later_handler_of_that_method():
    assert express("""
        const gate = (req, res, next) => (req.user ? next() : res.sendStatus(401));
        app.post("/notes", gate);
        app.post("/notes", (req, res) => res.end());
        app.get("/notes", (req, res) => res.end());
    """) == ["POST /notes gate", "GET /notes"]


def test_middleware_that_only_sounds_like_a_guard_is_none():
    assert express("""
        function loadAuthenticatedUser(req, res, next) { req.user = find(req); next(); }
        app.post("/notes", loadAuthenticatedUser, (req, res) => res.end());
    """) == ["POST /notes"]


def test_a_role_that_the_caller_states_guards_nothing():
    assert express("""
        app.post("/notes", (req, res) => { if (!req.body.user.isAdmin) return res.end(); });
    """) == ["POST /notes"]


def test_routers_mounted_on_each_other_end():
    rows = express("""
        const inner = express.Router();
        inner.get("/x", (req, res) => res.end());
        app.use("/a", inner);
        inner.use("/b", app);
    """)
    assert len(rows) == 1
    assert rows[0].endswith("/a/x")


def test_prefixes_that_double_at_each_level_are_bounded():
    levels = "".join(
        f'const r{n} = express.Router(); r{n - 1}.use("/a", r{n}); r{n - 1}.use("/b", r{n});\n'
        for n in range(1, 30)
    )
    rows = express(f'const r0 = app;\n{levels}r29.get("/x", (req, res) => res.end());')
    assert len(rows) == 400


def test_a_guard_shows_no_credential():
    assert express("""
        const basicAuth = require("express-basic-auth");
        app.get("/x", basicAuth({ users: { admin: "not-a-real-one" } }), (req, res) => res.end());
    """) == ["GET /x basicAuth"]


@pytest.mark.parametrize(
    "document", ["operationId: [", "operationId: 1", "paths: {/a: {get: operationId}}"]
)
def test_a_file_that_is_no_openapi_document_gives_no_route(document):
    assert table({"api.yaml": document, "app.py": "import connexion"}) == []
