import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from msgspec.structs import replace

from sekterm.core.errors import InputError
from sekterm.library.checklist_packs import checklist_text, parse_guides, standards_text
from sekterm.library.checklists import read_guides

OURS = """\
domain: payments
languages: [py]
checklist:
  - id: payments.refunds
    title: Refunds need a second approver, même à Noël
    look_for: |
      Find each refund.
      Check who approves it.
    cwe: 862
    evidence: {regex: 'refund\\(', routes: 'path:refund', cwes: [CWE-285]}
"""
SERVERS = '''\
[[checklist]]
domain = "*"
id = "TEAM-01"
title = "Secrets are in the vault"
what_to_look_for = "Literal keys"
cwe = "CWE-798"

[[standards]]
slug = "python"
title = "Python at the shop"
technologies = ["Django"]
file_patterns = ["*.py"]
content = """
Use "services" for \\\\ logic.
Never log a card.
"""
'''


def test_the_bundled_items_are_complete_and_pass_an_auditors_checks():
    items = read_guides().items
    assert len(items) >= 150
    assert {item.domain for item in items} == {
        *("python", "java", "node", "angular", "go", "php"),
        *("api", "config", "cicd", "dependencies", "company"),
    }
    for item in items:
        assert re.fullmatch(rf"{item.domain}\.[a-z-]+", item.id)
        assert item.look_for and item.why and item.good
        assert re.fullmatch(r"(\d+\.\d+\.\d+)?", item.asvs)
    exported = parse_guides(checklist_text(items), Path("all.yaml")).items
    assert [replace(item, pack="") for item in exported] == list(items)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_a_pack_saved_on_windows_loads_like_a_clean_one(tmp_path, encoding):
    pack = tmp_path / "team.YML"
    pack.write_text(OURS, "utf-8")
    clean = read_guides([pack])
    typed = OURS.replace("862", "cwe-862").replace("domain: payments", "domain: Payments.")
    pack.write_bytes(typed.replace("\n", "\r\n").encode(encoding))
    assert read_guides([pack]) == clean
    assert clean.items[-1].evidence.cwes == (285,)
    assert clean.items[-1].evidence.languages == ("python",)


def test_the_servers_pack_loads_and_its_standards_export_again():
    pack = parse_guides(SERVERS, Path("team.toml"))
    assert [(item.id, item.domain, item.cwe) for item in pack.items] == [
        ("TEAM-01", "general", 798)
    ]
    assert tomllib.loads(standards_text(pack.standards))["standards"] == [
        {
            "slug": "python",
            "title": "Python at the shop",
            "description": "",
            "technologies": ["django"],
            "file_patterns": ["*.py"],
            "enabled": True,
            "content": 'Use "services" for \\ logic.\nNever log a card.',
        }
    ]


@pytest.mark.parametrize(
    ("right", "wrong", "cause"),
    [
        ("cwe: 862", "cwe: high", "payments.refunds: `high` is no CWE"),
        ("refund\\(", "refund(", "payments.refunds: not a valid regex"),
        ("path:refund", "url:refund", "payments.refunds: `url:refund` is no route filter"),
        ("look_for", "lookfor", "payments.refunds: .*unknown field `lookfor`"),
        ("[py]", "[cobol]", "unknown language `cobol`"),
        ("  - id", "  - {id: payments.refunds, title: a, look_for: b}\n  - id", "the same id"),
        ("  - id", "  - just text\n  - id", "entry number 1: expected a mapping"),
        ("checklist:", "checklists:", "write `checklist`"),
        ("[py]", "[py", "not valid YAML"),
    ],
)
def test_a_fault_refuses_the_whole_pack(tmp_path, right, wrong, cause):
    good = "  - {id: payments.fine, title: Fine, look_for: Anything}\n"
    (tmp_path / "team.yaml").write_text(OURS.replace(right, wrong) + good, "utf-8")
    guides = read_guides([tmp_path])
    assert not [item for item in guides.items if item.domain == "payments"]
    assert re.search(f"team.yaml: .*{cause}", guides.faults[0])


def test_a_teams_company_list_replaces_ours_without_a_restart(tmp_path):
    folder = tmp_path / "packs"
    folder.mkdir()

    def company(item_id):
        text = f"checklist: [{{id: {item_id}, domain: company, title: Ours, look_for: It}}]"
        (folder / "team.yaml").write_text(text)
        return [
            item.title for item in read_guides([folder], tmp_path).items if item.domain == "company"
        ]

    reworded = company("company.retention")
    assert "Ours" in reworded and len(reworded) > 1
    assert company("acme.1") == ["Ours"]


@settings(derandomize=True, database=None, deadline=None, max_examples=150)
@given(st.data())
def test_a_damaged_pack_loads_or_is_refused(data):
    name, text = data.draw(st.sampled_from([("a.yaml", OURS), ("a.toml", SERVERS)]))
    start = data.draw(st.integers(0, len(text)))
    patch = data.draw(st.sampled_from(["", "[", "{}", ": ", "\n", "1", "null", "[[]]", "&a", '"']))
    damaged = text[:start] + patch + text[start + data.draw(st.integers(0, 30)) :]
    try:
        assert all(item.title for item in parse_guides(damaged, Path(name)).items)
    except InputError as error:
        assert str(error).startswith(name)
