"""A project that any release made must open in every later one, with its decisions."""

import shutil
from pathlib import Path

import pytest

from tests.cli.shop import SHOP, by_cwe


@pytest.mark.parametrize(
    "released", sorted(Path(__file__).parent.glob("released/*.db")), ids=lambda file: file.stem
)
def test_a_released_project_opens_and_rescans(cli, make_tree, tmp_path, released):
    where = ("--db", shutil.copy(released, tmp_path), "--path", make_tree(SHOP))
    rows = cli("scan", "--json", *where).json
    assert by_cwe(rows, 89)["finding"] == "F-1"
    # A better engine may find another flow, which rightly opens a rejected candidate again.
    assert "trusted input" in by_cwe(rows, 78)["reason"] + by_cwe(rows, 78)["hint"]
    (finding,) = cli("findings", "--json", *where).json
    assert (finding["status"], finding["line"]) == ("accepted", 6)
    assert cli("notes", "--json", *where).json[0]["text"] == "It only trims."
    assert cli("coverage", "--json", *where).json["read"]["done"] == 6
    assert "trusted input" in cli("log", *where).out
