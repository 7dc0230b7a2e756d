import pytest

from sekterm.audit import library, packs
from sekterm.audit.project import open_project
from sekterm.audit.scan import scan_request
from sekterm.audit.shelves import enabled_guides
from sekterm.core.errors import InputError
from sekterm.core.library import EntryKind, Origin

TEAM = """\
[[rules]]
id = "ACME-001"
title = "Legacy helper"
severity = "high"
cwe = "CWE-89"
languages = ["python"]
pattern = 'legacy_sql'
advice = "Use the query builder."

[[checklist]]
domain = "python"
id = "ACME-01"
title = "Tenant filter"
what_to_look_for = "Every query names its tenant."

[[standards]]
slug = "acme"
title = "House style"
enabled = false
content = "Use the builder."
"""


@pytest.fixture
def shop(make_tree):
    with open_project(make_tree({"a.py": ""}, "shop")) as project:
        yield project


@pytest.fixture
def other(make_tree):
    with open_project(make_tree({"b.py": ""}, "other")) as project:
        yield project


@pytest.fixture
def team(make_tree):
    return make_tree({"team.toml": TEAM}, "packs") / "team.toml"


def entry(owner, entry_id):
    return next((each for each in library.entries(owner) if each.id == entry_id), None)


def test_search_takes_words_and_cwes(shop):
    found = library.entries(shop, EntryKind.RULE, "Python CWE-614")
    assert "python-cookie-not-secure" in [each.id for each in found]
    assert {each.cwe for each in found} == {614}


def test_a_projects_switch_outranks_the_users(shop, other):
    library.set_enabled(shop, ["PYTHON-EVAL"], False)
    assert scan_request(shop).disabled_rules == {"python-eval"}
    assert entry(other, "python-eval").enabled
    library.set_enabled(shop, ["python-eval"], False, everywhere=True)
    library.set_enabled(shop, ["python-eval"], True)
    assert entry(shop, "python-eval").enabled
    assert not entry(other, "python-eval").enabled


def test_one_unknown_id_changes_nothing(shop):
    with pytest.raises(InputError, match="Did you mean python-eval"):
        library.set_enabled(shop, ["js-eval", "python-evil"], False)
    assert entry(shop, "js-eval").enabled


def test_a_pack_joins_one_project_or_all(shop, other, team):
    assert str(packs.import_pack(shop, team)) == "1 rule, 1 checklist item, 1 standard"
    assert entry(shop, "ACME-001").origin is Origin.PROJECT
    assert entry(other, "ACME-001") is None
    packs.import_pack(shop, team, everywhere=True)
    assert entry(other, "ACME-01").origin is Origin.USER
    library.set_enabled(other, ["acme"], True)
    assert [each.slug for each in enabled_guides(other).standards] == ["acme"]


def test_a_second_pack_with_the_same_name_drops_nothing_unasked(shop, team):
    packs.import_pack(shop, team)
    team.write_text(TEAM.replace("ACME-001", "ACME-002"))
    with pytest.raises(InputError, match="ACME-001"):
        packs.import_pack(shop, team)
    packs.import_pack(shop, team, replace=True)
    assert (entry(shop, "ACME-001"), entry(shop, "ACME-002").cwe) == (None, 89)


def test_a_fault_refuses_the_whole_pack(shop, team):
    team.write_text(TEAM.replace("'legacy_sql'", "'('"))
    with pytest.raises(InputError, match="ACME-001: not a valid regex"):
        packs.import_pack(shop, team)
    assert entry(shop, "ACME-01") is None


@pytest.mark.parametrize("entry_id", ["python-eval", "ACME-001", "ACME-01", "acme"])
def test_an_edit_applies_at_once_and_can_be_reverted(shop, team, entry_id):
    packs.import_pack(shop, team, everywhere=True)
    title = entry(shop, entry_id).title
    packs.save_entry(shop, entry_id, packs.entry_text(shop, entry_id).replace(title, "Reworded"))
    assert (entry(shop, entry_id).title, entry(shop, entry_id).edited) == ("Reworded", True)
    packs.revert_entry(shop, entry_id)
    assert entry(shop, entry_id).title == title


def test_an_edit_that_breaks_the_rules_example_is_refused(shop):
    text = packs.entry_text(shop, "python-mktemp").replace("tempfile.mktemp($$$)", "other()")
    with pytest.raises(InputError, match="does not match"):
        packs.save_entry(shop, "python-mktemp", text)
    assert not entry(shop, "python-mktemp").edited


def test_exported_entries_import_elsewhere(shop, other, team, tmp_path):
    packs.import_pack(shop, team)
    packs.export_entries(shop, ["ACME-0*"], tmp_path / "out.yaml")
    assert str(packs.import_pack(other, tmp_path / "out.yaml")) == "1 rule, 1 checklist item"
