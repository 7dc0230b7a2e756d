"""Each line marked `lead: RULE` is raised, and no other line is."""

import re
from textwrap import dedent

from sekterm.core.lessons import Lesson, LessonKind
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Confidence, Lane
from sekterm.lanes import route
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.scan import run_lanes
from sekterm.taint.examples import analyses

FLASK = """
import os, traceback
from flask import Flask, abort, jsonify, request, session
from flask_login import current_user, login_required
from flask_wtf import CSRFProtect
from library import admin_required, db, limiter
app = Flask(__name__)
csrf = CSRFProtect(app)
"""
EXPRESS = """
const app = require("express")();
const signedIn = (req, res, next) => (req.session.userId ? next() : res.redirect("/login"));
"""


def check(code, name="app.py", head=FLASK):
    text = head + dedent(code)
    found = [
        event for analysis in analyses({name: text}) for event in route.run(analysis).candidates
    ]
    assert {(each.location.line, each.rule) for each in found} == {
        (number, f"route-{rule}")
        for number, line in enumerate(text.split("\n"), 1)
        for rule in re.findall(r"lead: ([\w-]+)", line)
    }
    return found


def posts(guard, *paths):
    return "".join(
        f'\n@app.post("{path}")\n{guard}\ndef handler_{number}(): ...\n'
        for number, path in enumerate(paths)
    )


def test_a_route_without_its_siblings_role_check_says_what_it_was_compared_with():
    (found,) = check(
        posts("@admin_required", "/stock/a", "/stock/b", "/stock/c")
        + '@app.post("/stock/d")\ndef forgotten(): ...  # lead: missing-authorisation\n'
        + '@app.get("/stock")\ndef overview(): ...\n'
    )
    assert (found.cwe, found.confidence, found.function) == (862, Confidence.HIGH, "forgotten")
    assert "3 of the 3 routes" in found.facts[1]
    assert "admin_required" in found.facts[2]
    assert len(found.related) == 3


def test_public_routes_and_those_that_refuse_by_themselves_are_not_raised():
    check(
        posts("@login_required", *(f"/notes/{name}" for name in "abcd"))
        + dedent("""
        @app.post("/notes/e")
        def forgotten(): ...  # lead: missing-authentication

        @app.post("/notes/webhook")
        def incoming(): ...

        @app.post("/notes/f")
        def own_way():
            if request.remote_addr != os.getenv("PEER"):
                abort(403)
        """)
    )


def test_a_guard_above_the_registering_decorator_is_missing():
    check(
        posts("@login_required", "/notes/a", "/notes/b")
        + '@login_required\n@app.post("/notes/c")\ndef f(): ...  # lead: missing-authentication\n'
    )


def test_many_unguarded_administrative_routes_in_a_file_are_one_candidate():
    many = "".join(f'@app.get("/admin/{n}")\ndef page_{n}(): ...\n' for n in range(8))
    many = many.replace("...", "...  # lead: missing-authentication", 1)
    (found,) = check(posts("@login_required", "/notes") + many)
    assert len(found.related) == 7


def test_an_anonymous_write_in_an_application_with_a_login():
    check("""
        import sqlite3

        @app.post("/login")
        @limiter.limit("5/minute")
        def login():
            return db.check(request.form["password"])

        @app.post("/logout")
        @login_required
        def logout(): ...

        @app.post("/marks")
        def mark():  # lead: missing-authentication
            sqlite3.connect("db").execute("INSERT INTO marks VALUES (?)", [request.form["mark"]])

        @app.post("/average")
        def average():
            return sqlite3.connect("db").execute("SELECT avg(mark) FROM marks WHERE n > ?", [1])
    """)


def test_a_record_with_an_owner_needs_the_callers_identity():
    check("""
        class Note(db.Model):
            user_id = db.Column()

        class Country(db.Model):
            name = db.Column()

        @app.get("/a/<int:key>")
        @login_required
        def anyones(key):
            return Note.query.get_or_404(key).text  # lead: unchecked-owner

        @app.get("/b/<int:key>")
        @login_required
        def narrowed(key):
            return Note.query.filter_by(id=key, user_id=current_user.id).first().text

        @app.get("/c/<int:key>")
        @login_required
        def compared(key):
            note = Note.query.get_or_404(key)
            if note.user_id != current_user.id:
                abort(404)
            return note.text

        @app.get("/d/<int:key>")
        @login_required
        def no_ones(key):
            return Country.query.get_or_404(key).name

        @app.get("/e/<int:key>")
        @admin_required
        def administered(key):
            return Note.query.get_or_404(key).text
    """)


def test_a_look_up_is_followed_into_the_function_that_makes_it():
    check("""
        def fetch(key):
            return db.execute("SELECT * FROM invoices WHERE id = ?", (key,))

        def fetch_all(owner):
            return db.execute("SELECT * FROM invoices WHERE user_id = ?", (owner,))

        @app.get("/invoice")
        @login_required
        def one():
            return fetch(request.args["id"])  # lead: unchecked-owner

        @app.get("/invoices")
        @login_required
        def mine():
            return fetch_all(session["user_id"])
    """)


def test_a_csrf_exemption_matters_where_a_cookie_signs_the_user_in():
    check("""
        @app.post("/email")
        @csrf.exempt
        @login_required
        def change_email(): ...  # lead: csrf-exempt

        @app.post("/payments/webhook")
        @csrf.exempt
        def paid(): ...
    """)


def test_an_application_with_sessions_needs_some_csrf_defence():
    code = 'app.post("/notes", signedIn, (req, res) => res.end());'
    check(code + " // lead: no-csrf-protection", "app.js", EXPRESS)
    check('app.use(require("csurf")());\n' + code, "app.js", EXPRESS)
    check('app.use(session({ cookie: { sameSite: "lax" } }));\n' + code, "app.js", EXPRESS)


def test_a_login_needs_a_throttle_before_it_or_in_it():
    check("""
        @app.post("/login")
        def first():  # lead: unthrottled-login
            return db.check(request.form["password"])

        @app.post("/api/login")
        @limiter.limit("5/minute")
        def second():
            return db.check(request.form["password"])

        @app.post("/old/login")
        def third():
            db.count_failed_attempts(request.form["name"])
            return db.check(request.form["password"])
    """)


def test_a_role_in_a_cookie():
    check("""
        @app.get("/reports")
        def reports():
            if request.cookies.get("role") == "manager":  # lead: role-from-client
                return "figures"
    """)


def test_traces_and_secrets_in_responses():
    check("""
        def as_dict(user):
            return {"name": user.name, "hash": user.password_hash}

        @app.errorhandler(500)
        def failed(error):
            return {"detail": traceback.format_exc()}, 500  # lead: stack-trace

        @app.get("/people")
        def people():
            return jsonify([as_dict(user) for user in db.users()])  # lead: secret-in-response

        @app.get("/status")
        def status():
            app.logger.error(traceback.format_exc())
            return {"region": os.environ["REGION"], "echo": request.json["password"]}
    """)
    check(
        "app.use((err, req, res, next) => res.status(500).send(err.stack)); // lead: stack-trace",
        "app.js",
        EXPRESS,
    )


def test_a_lesson_makes_a_function_a_guard(make_tree):
    root = make_tree({"app.py": FLASK + "def badge(f): return f\n" + posts("@badge", "/door")})

    def guards(*lessons):
        request = ScanRequest(root=root, lanes=(Lane.ROUTE,), lessons=lessons)
        return [event.guards for event in run_lanes(request) if isinstance(event, Route)]

    assert guards() == [()]
    assert guards(Lesson(LessonKind.GUARD, "app.py:badge")) == [("badge",)]
