"""What the engine makes of each step's proposals."""

import math
import re

import pytest

from tests.llm.scripted import ScriptedServer
from tests.llm.shop import MANUAL, ORDERS, PING, SHOP, USERS, Shop


def dismissing(citation):
    return lambda request: {"verdict": "false_positive", "citations": [citation(request)]}


def test_verdict_and_sceptic_reach_the_queue_and_decide_nothing(shop):
    with ScriptedServer() as server:
        assert shop.triage(server).code == 0
    rows = shop.rows()
    assert rows.keys() == {PING, ORDERS, USERS, MANUAL}
    assert {(r["verdict"], r["sceptic"], r["state"]) for r in rows.values()} == {
        ("confirmed", "upheld", "open")
    }
    assert shop("findings", "--json").json == []
    assert all(judged.verdict.citations[0].verified for judged in shop.judgements().values())


def test_the_prompt_follows_the_flow_and_holds_the_auditors_notes(shop):
    shop("project", "set", "--notes", "Only staff reach /ping.")
    shop("reject", shop.rows()[USERS]["id"], "--reason", "dead code")
    with ScriptedServer() as server:
        shop.triage(server)
    prompts = {request.place: request.prompt for request in server.asked("verdict")}
    assert USERS not in prompts
    for expected in ('12|     name = request.args["name"]', "7|     sql = ", "bound parameter"):
        assert expected in prompts[ORDERS]
    assert "Only staff reach /ping." in prompts[ORDERS]
    assert "line 12, dead code" in prompts[ORDERS]
    assert "dead code" not in prompts[PING]


@pytest.mark.parametrize(
    "citation",
    [
        lambda request: {**request.cite(), "quote": "value = escape(value)"},
        lambda request: {**request.cite(), "line": 900},
        lambda request: {**request.cite(), "quote": ""},
        lambda request: {**request.cite(), "path": "../../etc/passwd"},
        lambda request: {"path": "app.py", "line": 23, "quote": "has already validated the host"},
    ],
)
def test_a_dismissal_without_a_verified_citation_is_uncertain(shop, citation):
    with ScriptedServer(verdict=dismissing(citation)) as server:
        shop.triage(server)
    assert set(shop.verdicts().values()) == {"uncertain"}


def test_a_cited_dismissal_is_challenged_and_rejects_nothing(shop):
    def sceptic(request):
        assert "The verdict to attack: false_positive" in request.prompt
        return {"outcome": "refuted" if request.place == USERS else "upheld"}

    with ScriptedServer(verdict=dismissing(lambda r: r.cite()), sceptic=sceptic) as server:
        shop.triage(server)
    rows = shop.rows()
    assert {(row["verdict"], row["state"]) for row in rows.values()} == {("false_positive", "open")}
    assert rows[USERS]["sceptic"] == "refuted"
    assert shop.judgements()[USERS].rank.position == 1


def test_uncertain_gets_one_round_of_look_ups(shop):
    asking = {"verdict": "uncertain", "look_up": ["gateway.validate_host()"]}
    with ScriptedServer(verdict=asking) as server:
        shop.triage(server, shop.rows()[PING]["id"])
    first, second = server.asked("verdict")
    assert '("db", "cache")' not in first.prompt
    assert '("db", "cache")' in second.prompt
    assert shop.verdicts() == {PING: "uncertain", ORDERS: None, USERS: None, MANUAL: None}


@pytest.mark.parametrize(
    ("version", "vector", "score"),
    [
        ("3.1", "CVSS:3.1/AV:N/AC:L/PR:L/UI:N/S:U/C:H/I:H/A:N", 8.1),
        ("4.0", "CVSS:4.0/AV:N/AC:L/AT:N/PR:L/UI:N/VC:H/VI:H/VA:H/SC:H/SI:H/SA:H", 9.4),
    ],
)
def test_the_engine_builds_and_scores_the_vector(shop, monkeypatch, version, vector, score):
    monkeypatch.setenv("SEKTERM_CVSS_VERSION", version)
    with ScriptedServer(normalise={"privileges_required": "Low", "cwe": 99999}) as server:
        shop.triage(server)
    rating = shop.judgements()[ORDERS].rating
    assert (rating.vector, rating.score, rating.cwe) == (vector, score, 89)


@pytest.mark.parametrize(
    ("reply", "together"),
    [
        ({"same_as": "A", "certain": True}, True),
        ({"same_as": "A", "certain": False}, False),
        ({"same_as": "Z", "certain": True}, False),
        ("no idea", False),
    ],
)
def test_only_a_certain_and_valid_reply_joins_a_cluster(shop, reply, together):
    with ScriptedServer(cluster=reply) as server:
        assert shop.triage(server).code == 0
    judged = shop.judgements()
    assert (judged[ORDERS].cluster.anchor == judged[USERS].cluster.anchor) is together
    assert sorted(each.rank.position for each in judged.values()) == [1, 2, 3, 4]


def test_rank_finds_the_models_order_in_n_log_n_calls(cli, make_tree):
    count = 24
    handlers = (
        f'@app.route("/{n}")\ndef job{n}():\n    os.system(request.args["{n * 7 % count}"])\n'
        for n in range(count)
    )
    code = "import os\nfrom flask import Flask, request\napp = Flask(__name__)\n"
    shop = Shop(cli, make_tree({"app.py": code + "".join(handlers)}))

    def rank(request):
        *anchors, new = map(int, re.findall(r'args\["(\d+)"\]', request.prompt))
        later = (letter for letter, n in zip("ABCDEF", anchors, strict=False) if n > new)
        return {"goes_before": next(later, "none")}

    with ScriptedServer(rank=rank) as server:
        shop.triage(server)
    positions = {line: judged.rank.position for (_, line), judged in shop.judgements().items()}
    assert positions == {6 + 3 * n: n * 7 % count + 1 for n in range(count)}
    assert len(server.asked("rank")) <= count * math.ceil(math.log(count, 7))
    assert len(server.asked("cluster")) < count


def test_every_member_of_a_chain_is_checked(shop):
    chains = [
        {"members": members, "reason": "", "title": "Takeover", "severity": "critical"}
        for members in (["A", "B"], ["A", "Q"], ["C", "C"], ["D"])
    ]
    with ScriptedServer(chains={"chains": chains}) as server:
        summary = shop.summary(server)
    (chain,) = {chain for judged in shop.judgements().values() for chain in judged.chains}
    assert set(chain.members) == {shop.rows()[place]["id"] for place in (MANUAL, PING)}
    assert len(summary["remarks"]) == 2


def test_auto_promotion_needs_the_threshold_and_the_sceptic(shop):
    outcomes = {ORDERS: "refuted", USERS: "inconclusive"}
    with ScriptedServer(
        verdict=lambda request: {"verdict": "likely" if request.place == MANUAL else "confirmed"},
        sceptic=lambda request: {"outcome": outcomes.get(request.place, "upheld")},
    ) as server:
        assert shop.triage(server, "--auto-promote", "uncertain").code == 2
        assert shop.triage(server, "--auto-promote", "confirmed").code == 0
    (finding,) = shop("findings", "--json").json
    assert (finding["path"], finding["line"]) == PING
    assert "auto-promote confirmed" in finding["provenance"]["policy"]
    assert "never calibrated" in finding["provenance"]["policy"]


def test_a_failed_sceptic_promotes_nothing(shop):
    with ScriptedServer(sceptic="upheld!") as server:
        assert shop.triage(server, "--auto-promote", "likely").code == 3
    assert shop("findings", "--json").json == []


def test_re_triage_of_findings_only_proposes(shop):
    shop("promote", shop.rows()[PING]["id"])
    (before,) = shop("findings", "--json").json
    with ScriptedServer(verdict=dismissing(lambda request: request.cite())) as server:
        assert shop.triage(server, "--findings").code == 0
    assert [request.place for request in server.asked("verdict")] == [PING]
    (after,) = shop("findings", "--json").json
    assert (after["status"], after["provenance"]) == ("open", before["provenance"])
    assert after["proposal"]["status"] == "false_positive"


def test_a_verdict_survives_moved_lines_but_not_a_changed_flow(shop):
    with ScriptedServer() as server:
        shop.triage(server)
    changed = SHOP["dao.py"].replace("""'" + name + "'""", """'" + name.lower() + "'""")
    (shop.root / "dao.py").write_text("\n\n" + changed)
    shop("scan")
    assert shop.verdicts()["dao.py", 14] == "confirmed"
    assert shop.verdicts()["dao.py", 10] is None


def test_the_sceptic_may_be_another_model_that_never_sees_the_first_key(shop, monkeypatch):
    with ScriptedServer() as first, ScriptedServer() as second:
        settings = {"BASE_URL": first.url, "MODEL": "small", "API_KEY": "first-servers-key"}
        settings |= {"SCEPTIC_BASE_URL": second.url, "SCEPTIC_MODEL": "large"}
        for name, value in settings.items():
            monkeypatch.setenv(f"SEKTERM_{name}", value)
        assert shop("triage").code == 0
    assert not first.asked("sceptic")
    assert {(r.step, r.body["model"], r.headers.get("authorization")) for r in second.requests} == {
        ("sceptic", "large", None)
    }


def test_a_checklist_proposal_is_made_on_todays_lines(shop):
    shop("scan")
    (shop.root / "dao.py").write_text("\n" * 50 + SHOP["dao.py"])
    with ScriptedServer() as server:
        shop("checklist", "propose", "python.sql", *server.flags)
    (request,) = server.requests
    assert "Place: dao.py:58" in request.prompt
    assert "Place: dao.py:8" not in request.prompt


def test_a_checklist_proposal_waits_for_the_auditor(shop):
    def outcome():
        return {i["id"]: i["outcome"] for i in shop("checklist", "--json").json}["python.sql"]

    with ScriptedServer(checklist={"outcome": "ok"}) as server:
        uncited = shop("checklist", "propose", "python.sql", "--json", *server.flags).json
    assert uncited["outcome"] == "not_verifiable"
    with ScriptedServer(checklist=lambda r: {"citations": [r.cite("conn.execute(sql)")]}) as server:
        flags = (*server.flags, "--model", "better")
        assert (
            shop("checklist", "propose", "python.sql", "--json", *flags).json["outcome"] == "issue"
        )
    assert outcome() == "not_covered"
    assert shop("checklist", "accept", "python.sql").code == 0
    assert outcome() == "issue"
