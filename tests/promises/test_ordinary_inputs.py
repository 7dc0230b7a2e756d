"""A file as people really save it gives the same result as a clean one."""

import csv
import io
import json
import os
from urllib.parse import unquote, unquote_to_bytes

import pytest

from tests.lanes.osv_records import record, write_zip
from tests.promises import programs
from tests.promises.programs import JAVASCRIPT, NOTEBOOK, PHP, PROGRAMS, PYTHON
from tests.promises.surfaces import coverage, on_screen, printed, scanned, served

ACCENTS = "café déjà reçu"
SAVED = {
    "utf-8": str.encode,
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16-be": lambda text: f"\ufeff{text}".encode("utf-16-be"),
    "cp1252": lambda text: text.encode("cp1252"),
    "stray-byte": lambda text: text.encode().replace(b"re\xc3\xa7u", b"re\xe7u"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "no-final-newline": lambda text: text.rstrip("\n").encode(),
    "separators": lambda text: text.replace("reçu", "re\u2028u").replace("; ", ";\f").encode(),
}


def flows(found):
    return {each["path"]: each for each in found if each["lane"] == "flow" and each["cwe"] == 78}


def saved_every_way(texts):
    return {
        f"{way}/{name}": save(text)
        for way, save in SAVED.items()
        for name, text in texts.items()
        # JSON allows no raw form feed.
        if (way, name) != ("separators", NOTEBOOK.name)
    }


def test_source_in_any_encoding_gives_the_same_flows_with_readable_text(cli, make_tree):
    files = saved_every_way(programs.files(note=ACCENTS))
    tree = make_tree(files)
    found, lines = flows(scanned(cli, tree)), {each.name: each.line for each in PROGRAMS}
    assert {path: each["line"] for path, each in found.items()} == {
        path: lines[path.split("/")[1]] for path in files
    }
    for path, each in found.items():
        # A file that mixes two encodings can be read rightly in only one of them.
        assert ("reçu" if "stray" in path else "café déjà") in each["flow"][-1]["code"], path
    assert {row["status"] for row in coverage(cli, tree).values()} == {"analysed"}


def test_source_in_any_encoding_reads_alike_on_screen_and_in_exports(cli, make_tree):
    files = saved_every_way({PYTHON.name: PYTHON.text(ACCENTS)})
    del files[f"stray-byte/{PYTHON.name}"]
    tree = make_tree(files)
    scanned(cli, tree)
    screens = on_screen(tree, screens="").values()
    assert len(screens) == len(files) and all("café déjà" in screen for screen in screens)
    cli("promote", "--filter", "cwe:78", "--path", tree)
    for finding in cli("report", "--format", "json", "--path", tree).json["findings"]:
        (excerpt,) = finding["provenance"]["excerpts"]
        assert "café déjà" in excerpt["lines"][PYTHON.line - excerpt["first_line"]]
    for kind in ("markdown", "html"):
        assert cli("report", "--format", kind, "--path", tree).out.count("café déjà") >= len(files)


@pytest.mark.parametrize("way", SAVED)
def test_settings_packs_and_sarif_in_any_encoding_read_alike(cli, make_tree, way):
    place = {"artifactLocation": {"uri": "app.py"}, "region": {"startLine": 1}}
    result = {
        "ruleId": "b",
        "message": {"text": ACCENTS},
        "locations": [{"physicalLocation": place}],
    }
    log = {"version": "2.1.0", "runs": [{"tool": {"driver": {"name": "t"}}, "results": [result]}]}
    texts = {
        "config.toml": f'rules = "a.yaml"\nauditor = "{ACCENTS}"\n',
        "a.yaml": f"rules:\n- {{id: a, title: '{ACCENTS}', cwe: 1, severity: Low, regex: done}}\n",
        "log.sarif": json.dumps(log, indent=1, ensure_ascii=False),
    }
    given = make_tree({name: SAVED[way](text) for name, text in texts.items()}, "given")
    flags = ("--path", make_tree({"app.py": PYTHON.text()}), "--config", given / "config.toml")
    for command in (("scan",), ("import", given / "log.sarif")):
        assert cli(*command, *flags).code == 0
    findings = cli("promote", "--filter=-lane:flow", "--json", *flags).json
    assert sorted(each["line"] for each in findings) == [1, PYTHON.line + 1]
    readable = "reçu" if way == "stray-byte" else "café déjà"
    for each in findings:
        assert readable in each["title"] + each["description"]
        assert readable in each["provenance"]["promoted_by"]


def test_manifests_in_any_encoding_give_the_same_packages(cli, make_tree, tmp_path):
    names = {"PyPI": "idna", "npm": "idna", "Go": "a.test/idna", "Packagist": "a/idna"}
    names |= {"Maven": "a:idna", "RubyGems": "idna", "crates.io": "idna"}
    records = [
        record(f"A-{n}", name, "9.0.0", kind) for n, (kind, name) in enumerate(names.items())
    ]
    cli("advisories", "import", write_zip(tmp_path / "all.zip", *records))
    locked = f'# {ACCENTS}\n[[package]]\nname = "idna"\nversion = "1.0.0"\n'
    manifests = {
        "requirements.txt": f"# {ACCENTS}\nidna==1.0.0\n",
        "a/uv.lock": locked,
        "Cargo.lock": locked + 'source = "registry+https://crates.test"\n',
        "package-lock.json": f'{{"name": "{ACCENTS}", "lockfileVersion": 3, "packages": {{\n'
        '"node_modules/idna": {"version": "1.0.0"}}}\n',
        "b/yarn.lock": f'# {ACCENTS}\nidna@^1:\n  version "1.0.0"\n',
        "go.mod": f"module a // {ACCENTS}\ngo 1.22\nrequire a.test/idna v1.0.0\n",
        "composer.lock": f'{{"_readme": ["{ACCENTS}"], "packages": [\n'
        '{"name": "a/idna", "version": "1.0.0"}]}\n',
        "pom.xml": f'<?xml version="1.0" encoding="UTF-8"?>\n<project><name>{ACCENTS}</name>\n'
        "<dependencies><dependency><groupId>a</groupId><artifactId>idna</artifactId>\n"
        "<version>1.0.0</version></dependency></dependencies></project>\n",
        "Gemfile.lock": "GEM\n  specs:\n    idna (1.0.0)\n",
    }
    # A release is one candidate, however many manifests pin it.
    files = {
        f"{way}/{name}": save(text.replace("1.0.0", f"1.{row}.{column}"))
        for row, (way, save) in enumerate(SAVED.items())
        for column, (name, text) in enumerate(manifests.items())
    }
    found = scanned(cli, make_tree(files))
    lines = {each["path"]: each["line"] for each in found if each["lane"] == "dependency"}
    assert lines == {path: lines[f"utf-8/{path.partition('/')[2]}"] for path in files}


@pytest.mark.parametrize("note", [ACCENTS, "漢字かな", "🙂\t👩‍💻"], ids=["accents", "cjk", "emoji"])
def test_the_sarif_columns_cover_the_match(cli, make_tree, note):
    files = programs.files(note=note) | {"hash.py": f'import hashlib\nx = "{note}"; hashlib.md5(x)'}
    (run,) = cli("scan", make_tree(files), "--format", "sarif").json["runs"]
    assert run["columnKind"] == "unicodeCodePoints"
    starts = {}
    for result in run["results"]:
        place = result["locations"][0]["physicalLocation"]
        name, region = place["artifactLocation"]["uri"], place["region"]
        if "startColumn" in region:
            line = files[name].split("\n")[region["startLine"] - 1]
            starts.setdefault(name, []).append(line[region["startColumn"] - 1 :])
    sinks = {each.name: each.sink for each in PROGRAMS} | {"hash.py": "hashlib.md5"}
    for name, sink in sinks.items():
        assert any(text.startswith(sink) for text in starts[name]), starts[name]


def test_syntax_that_the_parser_does_not_know_costs_only_itself(cli, make_tree):
    conflict = "<<<<<<< HEAD\n=======\n>>>>>>> other\n"
    files = {}
    for program in PROGRAMS:
        if program is not NOTEBOOK:
            first, rest = program.text().split("\n", 1)
            files[f"conflict/{program.name}"] = f"{first}\n{conflict}{rest}"
            files[f"newer/{program.name}"] = f"{first}\n{rest}§ future ⇒ syntax §\n"
    files["two.py"] = PYTHON.text() + 'print "old", `app`\ntry: exec "1"\nexcept E, e: raise E, 1\n'
    tree = make_tree(files)
    assert flows(scanned(cli, tree)).keys() == files.keys()
    statuses = {path: row["status"] for path, row in coverage(cli, tree).items()}
    assert statuses == dict.fromkeys(files, "partial")


def test_scripts_and_upper_case_suffixes_are_analysed_in_their_language(cli, make_tree):
    files = {name.upper(): text for name, text in programs.files().items()}
    for program, interpreter in ((PYTHON, "python3"), (JAVASCRIPT, "node"), (PHP, "php")):
        text = f"#!/usr/bin/env {interpreter}\n{program.text()}"
        files[f"bin/{interpreter}"] = text
        files[f"windows/{interpreter}"] = text.replace("\n", "\r\n").encode("utf-8-sig")
    assert flows(scanned(cli, make_tree(files))).keys() == files.keys()


def test_a_minified_file_is_listed_and_its_snippet_is_a_window(cli, make_tree):
    filler = "function f(a){return g(a)};" * 400
    tree = make_tree(programs.files() | {"x.js": filler + JAVASCRIPT.text().replace("\n", "") * 2})
    assert "x.js" not in flows(scanned(cli, tree))
    assert "minified" in coverage(cli, tree)["x.js"]["reason"]
    code = flows(scanned(cli, tree, "--all-files"))["x.js"]["flow"][-1]["code"]
    assert "cp.exec" in code and len(code) < 300


def test_odd_paths_are_shown_stored_and_exported(cli, make_tree, tmp_path):
    names = ["my app/[id].py", "100% #1 ?.py", "résumé 漢.py", "a&b 'c' (d);.py", "-x\\y:z.py"]
    tree = make_tree({name: PYTHON.text() for name in [*names, os.fsdecode(b"caf\xe9.py")]})
    shown = {*names, "caf\ufffdE9.py"}
    assert flows(scanned(cli, tree)).keys() == shown
    screens = "".join(on_screen(tree).values())
    texts = printed(cli, tree) | served(tree)
    for name in shown:
        assert name in screens and name in texts["candidates"] and name in texts["findings"]
    assert {each["path"] for each in json.loads(texts["findings --json"])} == shown
    assert {each["path"] for each in json.loads(texts["list_findings"])["findings"]} == shown
    cells = {cell for row in csv.reader(io.StringIO(texts["report --format csv"])) for cell in row}
    assert shown <= {cell.removeprefix("'") for cell in cells}
    for export in ("scan --format sarif", "report --format sarif"):
        for result in json.loads(texts[export])["runs"][0]["results"]:
            uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
            assert os.path.exists(os.fsencode(tree) + b"/" + unquote_to_bytes(uri)), unquote(uri)
    (tmp_path / "own.sarif").write_text(texts["scan --format sarif"])
    imported = cli("import", tmp_path / "own.sarif", "--json", "--path", tree).json
    assert (imported["mapped"], imported["new"]) == (len(shown), 0)


def test_any_kind_of_root_works_or_says_that_it_holds_nothing(cli, make_tree, git, tmp_path):
    tree = make_tree({"app.py": PYTHON.text()}, os.fsdecode(b"r\xe9sum\xe9 [1]"))
    assert flows(scanned(cli, tree / "app.py")).keys() == {"app.py"}
    for command in (["init"], ["add", "."], ["commit", "-m", "a"], ["worktree", "add", "../other"]):
        git(tree, *command)
    assert flows(scanned(cli, tmp_path / "other")).keys() == {"app.py"}
    assert "app.py" in printed(cli, tree)["report --format html"]
    empty = cli("scan", make_tree({}, "empty"))
    assert empty.code == 0 and "nothing to analyse" in (empty.out + empty.err).lower()


def test_ascii_is_never_taken_for_an_escaped_encoding(cli, make_tree):
    note = "1+MAXVALUE-2"
    for each in flows(scanned(cli, make_tree(programs.files(note=note)))).values():
        assert note in each["flow"][-1]["code"]


@pytest.mark.parametrize("indent", [1, None], ids=["lines", "one-line"])
def test_a_notebook_has_the_candidates_of_its_code(cli, make_tree, indent):
    code = PYTHON.text() + (
        'import hashlib, requests\nif app:\n\tx = "é\\"" + \\\n  f"{app}"; hashlib.md5(x)\n'
        '"""It\'s\na text."""\nrequests.get("https://a.test", verify=False)\n'
        'db_password = "tr0ub4dor&3"\n'
    )
    cells = [
        {"cell_type": "markdown", "source": ["hashlib.sha1(x) é"]},
        {"source": ["%time 1\n", *code.splitlines(True)] if indent else code, "cell_type": "code"},
    ]
    notebook = json.dumps({"cells": cells}, indent=indent, ensure_ascii=False)
    tree = make_tree({"app.py": code, "app.ipynb": notebook})
    found = scanned(cli, tree)
    rules = [sorted(each["rule"] for each in found if each["path"] == n) for n in os.listdir(tree)]
    assert rules[0] == rules[1] and len(rules[0]) >= 4
    assert coverage(cli, tree)["app.ipynb"]["status"] == "analysed"
    assert "tr0ub4dor" not in cli("scan", tree, "--format", "sarif").out
