"""Whatever is left of a JavaScript or PHP file lowers, with offsets inside the file."""

import random
import re

import pytest

from sekterm.ir.build import build_unit
from sekterm.languages.registry import lower

SCRIPT = """
import a, { b as c } from "x"; export * as d from "y"; export default class E extends F {
  @g() h: I[] = [1]; constructor(private j: K<L> | null, { m = 1, ...n }) { super(); }
  static { o?.p(...q) } get r() { return `s${t}` } }
namespace U.V { export enum W { X = 1 } } import y = U.V;
for (const [z, , ...a] of b) l: while (c) { try { continue l } catch ({ d }) { throw d } }
switch (typeof e === "f") { case 1: g ||= new Promise((h) => h.call(i, j)).then(k); default: }
define(["a"], function* (b) { yield* b.reduce(c, d); Object.assign(exports, { e }) });
const [f, g] = useState(<H i={j} {...k}><a href={l}>m</a></H>); Reflect.get(n, "o") as P;
"""
PHP = """<p><?= $a, 1 ?></p><?php namespace A\\B; use C\\{D as E, function f};
#[G(h: 1)] class I extends J { use K; const L = 1; /** @var M */ private ?N $o = [1 => 2];
  function __construct(private int &$p, ...$q) { parent::r(); static $s = self::$t; } }
enum U: int { case V = 1; } function w(&$x) { global $y; yield $z => $$a; }
foreach ($b as $c => [$d, 'e' => &$f]): if ($g): break 2; elseif ($h): endif; endforeach;
try { $i = fn($j) => new class(1) {}; } catch (K $l) { include __DIR__ . "/$m[n]"; }
$o = function () use (&$p, $q) { extract($r); unset($s); exit(sprintf('%1$s', `t $u`)); };
echo match ($v) { 1, 2 => (int) $w, default => call_user_func_array([$x, 'y'], $z) };
"""
COMPONENT = f'<a :href="a" v-html="b">{{@html c}}</a><script setup>{SCRIPT}</script>'


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("javascript", SCRIPT),
        ("tsx", SCRIPT),
        ("vue", COMPONENT),
        ("svelte", COMPONENT),
        ("php", PHP),
    ],
    ids=lambda value: value[:10],
)
def test_damaged_code_lowers(language, text):
    tokens, chance = re.findall(r"\w+|\s+|.", text), random.Random(1)
    for _ in range(150):
        damaged = list(tokens)
        for _ in range(chance.randint(1, 6)):
            at = chance.randrange(len(damaged))
            damaged[at : at + chance.randint(1, 4)] = chance.choices(tokens, k=chance.randint(0, 1))
        source = "".join(damaged).encode()
        unit = build_unit(lower(source, "app", language), len(source))
        assert all(0 <= item.at <= item.end <= len(source) for item in unit.procedures), source


@pytest.mark.parametrize(("language", "text"), [("tsx", SCRIPT), ("php", PHP)], ids=["tsx", "php"])
def test_sound_code_has_no_unknown_syntax(language, text):
    source = text.replace("$a, 1", "$a").encode()
    module = lower(source, "app", language)
    assert (module.errors, build_unit(module, len(source)).unknown) == ([], 0)


@pytest.mark.parametrize(
    ("language", "before", "after"),
    [
        ("javascript", "a[", "]++"),
        ("javascript", "a[b ? 'c' : 'd'](", ")"),
        ("javascript", "((", ").prototype = { a: 1, b: 2 })"),
        ("php", "($a[", "] .= 1)"),
        ("php", "sprintf('%1$s%1$s', ", ")"),
    ],
)
def test_nesting_does_not_multiply_code(language, before, after):
    source = f"{'<?php ' * (language == 'php')}{before * 12}a{after * 12};".encode()
    assert len(build_unit(lower(source, "app", language), len(source)).procedures[0].code) < 10_000
