"""Whatever is done to a file that sekterm reads, it is used or refused by name. Nothing fails."""

import json
import random
import zipfile

import pytest

from sekterm.core.errors import InputError
from sekterm.core.files import GapKind
from sekterm.core.settings import load_settings
from sekterm.lanes.imported import read_log
from sekterm.library.models import bundled_models
from sekterm.library.osv import RECORD_LIMIT, read_advisories
from sekterm.taint.examples import FILE_NAMES
from sekterm.workspace.notebooks import code_of, with_plain_quotes
from sekterm.workspace.tree import Workspace
from tests.lanes.osv_records import CRITICAL, record
from tests.promises import programs
from tests.promises.damage import damaged
from tests.promises.programs import NOTEBOOK, PYTHON
from tests.promises.surfaces import in_a_process

SEED = 1
ROUNDS = 100
VALUES = ["null", "0", "-1", "1e99", "true", "[]", "{}", '""', "2020-13-45", "\\ud800", "*", "("]
RULES = """\
rules:
  - {id: a, title: A, cwe: 78, severity: high, languages: [python], pattern: "os.system($A)",
     where: {A: name}, unless: safe, paths: ["*.py"], reason: r, fix: f}
  - {id: b, title: B, cwe: CWE-798, severity: low, languages: "*", keywords: [note],
     regex: 'note = "(?P<secret>\\w+)"', secret: true, nearby: os, reason: r, fix: f}
"""
MODEL = """\
language: python
packages: [flask]
types: {shop.Store: ["flask.Flask()"]}
sources: [{match: flask.request.args, threat: remote}]
entrypoints: [{decorator: "flask.Flask().route", taints: "param[*]", threat: remote}]
sinks: [{match: "os.{system,popen}", at: "arg[1,cmd]", kind: sql, when: {shell: true}}]
sanitizers: [{match: shop.quote, clears: [sql]}]
propagators: [{match: os.system, from: "arg[1]", to: "self[*]"}]
"""


def failures(cli, tree, *flags):
    ran = cli("scan", tree, *flags)
    assert ran.code == 0, ran.err
    gaps = cli("coverage", "--json", "--path", tree).json["gaps"]
    return [gap for gap in gaps if gap["kind"] == GapKind.FAILED]


@pytest.mark.parametrize("language", FILE_NAMES)
def test_damaged_programs_go_through_every_lane(cli, make_tree, language):
    examples = [each for model in bundled_models(language) for each in model.content.examples]
    texts, chance = [each for each in examples if isinstance(each, str)], random.Random(SEED)
    files = {
        f"a{number}/{FILE_NAMES[language]}": damaged(chance.choice(texts), chance)
        for number in range(ROUNDS // 2)
    }
    tree = make_tree(files)
    assert failures(cli, tree, "--threats", "remote,archive,library,stored,local") == []
    assert any(each["flow"] for each in cli("candidates", "--json", "--path", tree).json)


def test_a_damaged_notebook_keeps_its_offsets():
    chance = random.Random(SEED)
    for _ in range(ROUNDS * 5):
        text = damaged(NOTEBOOK.text('é \\ \'a\' \\\n"""'), chance, VALUES)
        assert len(code_of(text)) == len(with_plain_quotes(text)) == len(text), text


@pytest.mark.parametrize("pack", [RULES, MODEL], ids=["rules", "models"])
def test_damaged_packs_are_left_out_by_name(cli, make_tree, pack):
    chance = random.Random(SEED)
    # Each has ids of its own, so that none overrides another.
    texts = (pack.replace("id: ", f"id: r{number}") for number in range(ROUNDS))
    packs = {f"{n}.yaml": damaged(text, chance, VALUES) for n, text in enumerate(texts)}
    tree = make_tree({"app.py": PYTHON.text()})
    assert failures(cli, tree, "--rules", make_tree(packs, "packs")) == []
    assert "os.system" in cli("candidates", "--json", "--path", tree).out


def test_damaged_sarif_is_read_or_refused(cli, make_tree, tmp_path):
    tree, chance = make_tree({"app.py": PYTHON.text()}), random.Random(SEED)
    log = json.dumps(cli("scan", tree, "--format", "sarif").json)
    outcomes = set()
    for _ in range(ROUNDS * 3):
        (tmp_path / "log.sarif").write_text(damaged(log, chance, VALUES * 9))
        outcomes.add(refused(lambda: read_log(tmp_path / "log.sarif", Workspace(tree), str)))
    assert outcomes == {True, False}


@pytest.mark.parametrize("suffix", ["json", "yaml"])
def test_a_damaged_advisory_is_read_or_refused(tmp_path, suffix):
    severity = [{"type": "CVSS_V3", "score": CRITICAL}]
    text, chance = json.dumps(record("A-1", "a", "2", severity=severity)), random.Random(SEED)
    file, outcomes = tmp_path / f"a.{suffix}", set()
    for _ in range(ROUNDS * 2):
        file.write_text(damaged(text, chance, VALUES))
        outcomes.add(refused(lambda: list(read_advisories(file, lambda progress: None))))
    assert outcomes == {True, False}


def test_a_zip_bomb_of_advisories_is_refused(cli, tmp_path):
    with zipfile.ZipFile(tmp_path / "all.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("A-1.json", b" " * (RECORD_LIMIT + 1))
    ran = cli("advisories", "import", tmp_path / "all.zip")
    assert ran.code == 2 and "too large" in ran.err


def test_damaged_settings_are_read_or_refused(tmp_path):
    text = 'workers = 2\nrules = ["~/a"]\ntimeout = 1.5\nauditor = "A"\n[keys]\nquit = "q"\n'
    chance, outcomes = random.Random(SEED), set()
    for _ in range(ROUNDS * 2):
        (tmp_path / "config.toml").write_text(damaged(text, chance, VALUES))
        outcomes.add(refused(lambda: load_settings(tmp_path / "config.toml")))
    assert outcomes == {True, False}


def refused(read):
    try:
        read()
    except InputError:
        return True
    return False


def test_yaml_bombs_in_a_folder_of_packs_cost_only_themselves(make_tree):
    aliases = "".join(f"    - &a{n + 1} [{f'*a{n}, ' * 9}]\n" for n in range(12))
    merges = "".join(f"m{n + 1}: &m{n + 1} {{<<: [{f'*m{n}, ' * 9}]}}\n" for n in range(12))
    bombs = {f"{key}.yaml": f"{key}:\n    - &a0 [a]\n{aliases}" for key in ("rules", "sinks")}
    bombs |= {"deep.yaml": "[" * 100_000, "merges.yaml": f"m0: &m0 {{a: 1}}\n{merges}"}
    tree = make_tree(programs.files())
    ran = in_a_process("scan", tree, "--rules", make_tree(bombs, "packs"))
    assert ran.returncode == 0 and all(name in ran.stdout + ran.stderr for name in bombs)
