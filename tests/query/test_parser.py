import random
from contextlib import suppress

import pytest

from sekterm.audit.query import EXAMPLES, check, complete, run_query
from sekterm.core.queries import QueryError
from sekterm.query.regexes import Regex
from sekterm.query.steps import GRAPH, VALUE, Takes, steps_on
from sekterm.query.tokens import quoted, tokenise


@pytest.mark.parametrize(
    ("text", "position", "words"),
    [
        ("", 0, "Start with `cpg`"),
        ("cpg", 3, "Try call, method"),
        ("cpg.call.nmae", 9, "Did you mean `name`?"),
        ('call.name("x")', 0, "Write `cpg.call`"),
        ("cpg.file.argument", 9, "does not apply to files"),
        ("cpg.call.repeat(_.caller)", 9, "Write the step out"),
        ('cpg.call.name("exec', 14, "has no end"),
        ('cpg.call.name("exec"', 20, "`)` is missing"),
        ('cpg.call.code("exec(")', 14, "missing ), unterminated"),
        ('cpg.call.name("((a{999}){999}){999}")', 14, "repeats are too large"),
        ('cpg.call.name("(?R)")', 14, "regex cannot run"),
        ("cpg.call.name(3)", 14, 'Write `name("exec.*")`'),
        ("cpg.call.where", 9, "needs an argument"),
        ("cpg.call.passesNot(_.isCall)", 9, "needs a flow"),
        ("cpg.call.reachableBy(cpg.method)", 21, "A flow starts at"),
        ("cpg.call.filter(_.method == 1)", 16, "only values"),
        ("cpg.call; cpg.method", 10, "already ended"),
        ('__import__("os").system("id")', 0, "is not defined"),
        ("cpg.call.__class__", 9, "not a step"),
        ("cpg.call\n  .name(`x`)", 17, "line 2, column 9"),
        ("cpg.call" + " " * 4000, 4000, "longer than 4,000"),
        ("cpg.call" + ".where(_" * 13 + ")" * 13, 111, "nested over 12"),
        ("cpg.call" + ".dedup" * 200, 1203, "over 200 steps"),
    ],
)
def test_a_refusal_has_a_position_and_a_suggestion(text, position, words):
    with pytest.raises(QueryError) as refusal:
        check(text)
    assert (refusal.value.position, words in str(refusal.value)) == (position, True), refusal.value
    assert refusal.value.suggestion


def test_bindings_cannot_multiply_past_the_cap():
    text = "val a = cpg.call\n" + "val a = a.reachableBy(a, a)\n" * 40
    with pytest.raises(QueryError, match="over 200 steps"):
        check(text)


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffcpg.call.name(“system”).l\r\n",
        "joern> cpg.call.name('system') // shell\n",
        'cpg . call\u00a0.name( """sys\\w+""" ) /* all */ .toList();',
        'cpg.call.name("\\\\Qsystem\\\\E")',
        r'cpg.call.methodFullName("os\.system")',
    ],
)
def test_a_query_as_people_paste_it(shop, rows, text):
    assert rows(shop, text) == ["views:22", "views:23", "views:24", "views:25"]


def test_completion_knows_what_the_traversal_holds():
    assert complete("") == ["cpg"]
    assert complete("cpg.me") == ["method", "methodReturn"]
    assert complete("cpg.method.CALL") == ["callIn", "caller", "callee", "call", "callOut"]
    assert complete("cpg.call.where(_.argument(1).isL") == ["isLiteral"]
    assert complete("val sinks = cpg.sink; si") == ["sinks"]
    assert complete("cpg.file.arg") == complete('cpg.call.name("a.na') == []


def test_quoting_gives_any_text_back():
    chance = random.Random(1)
    for _ in range(500):
        text = "".join(chance.choices("a\\\"'nt\n\t“. ", k=chance.randrange(8)))
        assert tokenise(quoted(text))[0].text == text


def test_what_narrows_a_search_holds_for_every_match():
    chance, matched = random.Random(2), 0
    parts = ["a", "b", "ab", ".", r"\.", ".*", "|", "(", ")", "?", "*", r"\w", "[a.]", "(?i)", "\\"]
    for _ in range(2500):
        with suppress(ValueError):
            regex = Regex("".join(chance.choices(parts, k=chance.randint(1, 5))))
            for text in filter(
                regex.matches, ("a", "b", "ab", "AB", "a.b", "b.ab", "aab", "ba", "")
            ):
                matched += 1
                assert text.lower().endswith(regex.ending), regex.source
                assert not regex.words or any(word in text.lower() for word in regex.words)
    assert matched > 500


def _traversal(chance, start, sort, depth):
    text = start
    for _ in range(chance.randint(1, 4)):
        if not (known := steps_on(sort)):
            break
        name, meaning = chance.choice(list(known.items()))
        bare = meaning.takes is Takes.NOTHING or (meaning.optional and chance.random() < 0.7)
        if bare:
            argument = ""
        elif meaning.takes in (Takes.TESTS, Takes.SOURCES) and depth:
            inner = ("_", sort) if meaning.takes is Takes.TESTS else ("cpg", GRAPH)
            argument = _traversal(chance, *inner, depth - 1)
        elif meaning.takes in (Takes.INDEX, Takes.NUMBERS):
            argument = chance.choice(["0", "1", "22", "-1"])
        else:
            argument = chance.choice(['".*"', '".*e.*"', '"system"', '""'])
        text += f".{name}" if bare else f".{name}({argument})"
        sort = VALUE if bare and meaning.of else meaning.gives or sort
    return text


def test_any_string_gives_rows_or_a_refusal(shop):
    chance, answered, refused = random.Random(3), 0, 0
    texts = [_traversal(chance, "cpg", GRAPH, 2) for _ in range(900)]
    for _ in range(900):
        letters = list(chance.choice([*EXAMPLES, ("", chance.choice(texts[:900]))])[1])
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(len(letters) + 1)
            letters[at : at + chance.randrange(3)] = chance.choice('.()"_{},;=>!\\\0\ud800é9 \n')
        texts.append("".join(letters))
    for text in texts:
        complete(text)
        try:
            answered += bool(run_query(shop, text, record=False).hits)
        except QueryError as refusal:
            refused += 1
            assert 0 <= refusal.position <= len(text), text
            assert refusal.suggestion, text
    assert answered > 100
    assert refused > 100
