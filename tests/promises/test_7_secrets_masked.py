"""A secret that was found appears nowhere but in the tree."""

import json

from tests.promises.programs import GO, JAVA, JAVASCRIPT, NOTEBOOK, PHP, PYTHON
from tests.promises.surfaces import on_screen, printed, prompted, scanned, served

PLACES = "python notebook js java go php route argument url env yaml manifest key repeat"
SECRETS = {
    name: f"q7Zk{number:02}mW9xB4vT1" + "r5Yh8nC3pL6dS0gJ2aE7u"
    for number, name in enumerate(PLACES.split())
}


def token(name):
    return f"ghp_{SECRETS[name]}"


def planted():
    secret = SECRETS
    return {
        **{
            program.name: program.text(token(name))
            for program, name in zip(
                (PYTHON, NOTEBOOK, JAVASCRIPT, JAVA, GO, PHP), secret, strict=False
            )
        },
        "hooks.py": f"""\
import os, requests
from flask import Flask, request
app = Flask(__name__)
@app.route("/hook/{token("route")}")
@allow("{token("argument")}")
def hook():
    name = request.args["{token("argument")}"]
    if name == "{token("argument")}" or check(name, "{token("argument")}"):
        name = clean(name).replace("{token("argument")}", "")
    requests.get("https://shop:{secret["url"]}@" + name, verify=False)
    os.system("curl -H 'Authorization: token {token("argument")}' " + name)
""",
        "other.py": f"""\
import os
from flask import request
API_KEY = "{secret["repeat"]}"
def other():
    os.system("login {secret["repeat"]} " + request.args["a"])
""",
        ".env": f"DEBUG=true\nDB_PASSWORD={secret['env']}\n",
        "docker-compose.yml": "services:\n  db:\n    privileged: true\n    environment:\n"
        f"      POSTGRES_PASSWORD: {secret['yaml']}\n",
        "requirements.txt": f"a @ git+https://bot:{secret['manifest']}@git.test/a.git\n",
        "server.key": f"-----BEGIN RSA PRIVATE KEY-----\n{secret['key'] * 2}\n"
        "-----END RSA PRIVATE KEY-----\n",
    }


def leaks(texts):
    places = {
        name: [where for where, text in texts.items() if value[:12] in text]
        for name, value in SECRETS.items()
    }
    return {name: found for name, found in places.items() if found}


def stored(home):
    """The bytes of everything under the home folder, the cache included."""
    files = [path for path in home.rglob("*") if path.is_file()]
    return {path.name: path.read_bytes().decode("latin-1") for path in files}


def test_no_listing_export_prompt_screen_or_reply_holds_one(cli, make_tree, sekterm_home):
    files = planted()
    tree = make_tree(files)
    found = {each["path"] for each in scanned(cli, tree) if each["rule"].startswith("secret-")}
    assert found == files.keys()
    texts = prompted(cli, tree, "--lanes", "hypothesis,agent") | on_screen(tree)
    texts |= printed(cli, tree) | served(tree)
    for command in (
        ("note", "hooks.py:7", "Look again"),
        ("finding", "add", "hooks.py:4-11", "--cwe", "798"),
        ("checklist", "show", "python.commands"),
        ("checklist", "set", "python.commands", "issue"),
        ("notes", "--json"),
        ("run", "show", "2"),
        ("query", "cpg.literal"),
        ("query", "cpg.literal.code", "--json"),
        ("query", "cpg.call.name"),
        ("query", "cpg.route"),
        ("report", "--format", "json"),
    ):
        ran = cli(*command, "--path", tree)
        assert ran.code == 0, ran.err
        texts[" ".join(command)] = ran.out + ran.err
    assert leaks(texts | stored(sekterm_home)) == {}


def test_one_that_another_tool_quotes_is_masked(cli, make_tree, tmp_path, sekterm_home):
    tree = make_tree(planted())
    scanned(cli, tree)
    region = {"startLine": 3, "snippet": {"text": SECRETS["repeat"]}}
    place = {"physicalLocation": {"artifactLocation": {"uri": "other.py"}, "region": region}}
    results = [
        {"ruleId": rule, "message": {"text": f"Found {value}"}, "locations": [place]}
        for rule, value in (("a", SECRETS["repeat"]), ("b", token("python")))
    ]
    log = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "t"}}, "results": results}]}
    (tmp_path / "log.sarif").write_text(json.dumps(log))
    assert cli("import", tmp_path / "log.sarif", "--path", tree).code == 0
    assert leaks(stored(sekterm_home)) == {}


def test_what_sekterm_keeps_is_for_its_user_alone(cli, make_tree, sekterm_home):
    printed(cli, make_tree({"app.py": PYTHON.text()}))
    assert [path for path in sekterm_home.iterdir() if path.stat().st_mode & 0o077] == []


def test_one_that_the_auditor_searches_for_is_not_stored(cli, make_tree, sekterm_home):
    tree, key = make_tree({"app.py": PYTHON.text(token("python"))}), token("python")
    ran = cli("query", f'cpg.literal.code(".*{key}.*")', "--queue", key, "--path", tree)
    assert "Sent 1" in ran.err and leaks(stored(sekterm_home)) == {}


def test_the_auditors_own_rule_masks_even_when_it_is_disabled(cli, make_tree, sekterm_home):
    rule = "rules: [{id: own, title: A, cwe: 1, severity: low, regex: 'OWN-\\w+', secret: true}]"
    cli("library", "import", make_tree({"own.yaml": rule}, "packs"))
    assert cli("library", "disable", "own", "--global").code == 0
    assert scanned(cli, make_tree({"app.py": PYTHON.text(f"OWN-{SECRETS['env']}")}))
    assert leaks(stored(sekterm_home)) == {}
