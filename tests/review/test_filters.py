import random
from contextlib import suppress

import pytest
from msgspec.structs import replace

from sekterm.core.errors import InputError
from sekterm.core.judgements import Cluster, Judgements, Rank, VerdictJudgement
from sekterm.core.queue import Grouping, Order, QueueEntry
from sekterm.core.vocabulary import Confidence, Lane, Severity, State, Verdict
from sekterm.review.filters import HELP, QueueIndex
from sekterm.review.ordering import grouped, ordered

SQL = QueueEntry(
    *("a1", Lane.FLOW, "sql", "SQL injection", 89, Severity.HIGH, Confidence.HIGH),
    *("api/orders.py", 41, "find", "db.execute(q)", "GET /orders", 1, False, False, False, ""),
)
XSS = replace(
    SQL,
    id="b2",
    title="Cross-site scripting",
    rule="xss",
    cwe=79,
    severity=Severity.MEDIUM,
    path="web/Page.js",
    code="Html::raw(x)",
    new=True,
    judgements=Judgements(
        VerdictJudgement(verdict=Verdict.LIKELY),
        rank=Rank(position=1),
        cluster=Cluster(anchor="b2"),
    ),
)
KEY = replace(
    SQL,
    id="c3",
    title="Secret",
    rule="secret",
    lane=Lane.REGEX,
    cwe=798,
    severity=Severity.LOW,
    route="",
    line=7,
    state=State.REVIEWED,
    note="ask the team",
)
ENTRIES = [SQL, XSS, KEY]


@pytest.mark.parametrize(
    ("text", "ids"),
    [
        ("", "a1 b2 c3"),
        ("sev:high cwe:89 path:api/ lane:flow", "a1"),
        ("Severity:High,low", "a1 c3"),
        ("sev:>=medium", "a1 b2"),
        ("sev:<medium", "c3"),
        ("sev:me", "b2"),
        ("sev:", "a1 b2 c3"),
        ("cwe:79", "b2"),
        ("cwe:CWE-798", "c3"),
        ("path:*.js", "b2"),
        ("path:.\\web\\page", "b2"),
        ("verdict:likely", "b2"),
        ("verdict:none -lane:regex", "a1"),
        ("state:deferred", "c3"),
        ("is:new,noted", "b2 c3"),
        ("-is:new injection", "a1"),
        ('route:"GET /orders" -xss', "a1"),
        ('"ask the', "c3"),
        ("orders.py:41", "a1"),
        ("Html::raw", "b2"),
    ],
)
def test_filters(text, ids):
    assert [entry.id for entry in QueueIndex(ENTRIES).filter(text)] == ids.split()


@pytest.mark.parametrize("text", ["sevv:high", "sev:huge", "cwe:sql", "is:old"])
def test_a_mistake_is_an_error_and_not_an_empty_queue(text):
    with pytest.raises(InputError):
        QueueIndex(ENTRIES).filter(text)


def test_any_text_gives_a_part_of_the_queue_or_a_clear_error():
    rng, index = random.Random(7), QueueIndex(ENTRIES)
    pieces = [*(f"{name}:" for name in HELP), *'-",*<>= []\\:\n²é', "high", "89", "none"]
    for _ in range(5000):
        with suppress(InputError):
            found = index.filter("".join(rng.choices(pieces, k=rng.randint(1, 7))))
            assert found == [entry for entry in ENTRIES if entry in found]


def test_ranked_candidates_come_first_and_the_rest_keep_their_order():
    assert ordered(ENTRIES, Order.RANK) == [XSS, SQL, KEY]
    assert ordered(ENTRIES, Order.PATH) == [KEY, SQL, XSS]


def test_groups_stand_where_their_first_entry_did():
    def labels(grouping):
        return [(group.label, len(group.entries)) for group in grouped(ENTRIES, grouping)]

    assert labels(Grouping.FILE) == [("api/orders.py", 2), ("web/Page.js", 1)]
    assert labels(Grouping.ROUTE) == [("GET /orders", 2), ("No route", 1)]
    assert labels(Grouping.CLUSTER)[1] == ("Cross-site scripting at web/Page.js:41", 1)
