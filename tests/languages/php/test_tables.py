"""Leaving a long table's entries unparsed changes nothing, and can hide no code."""

import random

import pytest

from sekterm.ir.build import build_unit
from sekterm.languages.php import lower, tables

ENTRIES = "".join(f"    'key {number}' => 'valeur n°{number}',\n" for number in range(400))
HARMLESS = ["'it\\'s' => \"a\\\"b\",", "// 'why?' => '',\n", "/* ] */", "7 => -1,", "null,"]
OTHERS = [
    "'a' => system($_GET['a']),",
    '"{$a->run()}",',
    "// ?> <?php system($a); [\n",
    "'a' 'b',",
    "'a\\\\', system($a), '',",
    "]; system($a); [",
    "/*/ 1, */ system($a), /**/",
]


def table(middle="", opening="<?php\n/** About. */\nreturn ["):
    return f"{opening}\n{ENTRIES}{middle}\n{ENTRIES}];\n".encode()


def result(source):
    module = lower.lower(source, "app.php", "php")
    return build_unit(module, len(source)), module.errors


@pytest.mark.parametrize("middle", HARMLESS)
def test_only_the_first_entries_are_left(middle):
    source = table(middle)
    assert tables.shortened(source).count(b"=>") == 32
    assert len(tables.shortened(source)) == len(source)


def test_a_table_that_does_not_open_the_file_is_left_whole():
    source = table(opening="<?php\n$text = ' return [")
    assert tables.shortened(source) == source


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("other", ["", *OTHERS])
def test_the_unit_is_that_of_the_whole_file(other, seed, monkeypatch):
    chance = random.Random(seed)
    source = table("".join([*chance.sample(HARMLESS, 2), other, *chance.sample(HARMLESS, 2)]))
    quick = result(source)
    monkeypatch.setattr(lower, "shortened", lambda source: source)
    assert quick == result(source)
