import pytest

from sekterm.audit.query import EXAMPLES, run_query
from sekterm.core.queries import QueryError

SYSTEM = 'cpg.call.name("system")'
FED = f"{SYSTEM}.argument.reachableByFlows(cpg.source)"

TAUGHT = {
    "cpg.method.name.l": [
        "orders:6 <init>", "orders:10 find", "orders:14 count", "orders:17 notify",
        "views:9 clean", "views:13 orders", "views:19 ping",
    ],
    'cpg.method("__init__")': ["orders:6"],
    'cpg.method.fullName("shop.orders.Orders.*")': ["orders:10", "orders:14"],
    'cpg.method.nameNot(".*n.*", "<init>")': ["views:13"],
    'cpg.call.name("exec.*").code.l': [
        "orders:12 self.connection.execute(sql)",
        'orders:15 self.connection.execute("SELECT count(*) FROM orders")',
    ],
    'cpg.call.name("exec")': [],
    'cpg.call.nameExact("exec.*")': [],
    'cpg.call.methodFullName("shlex.quote").lineNumber.l': ["views:24 24"],
    'cpg.call.methodFullName(".*Orders.find")': ["views:15"],
    'cpg.call.name("execute").argument(1).isIdentifier.name': ["orders:12 sql"],
    'cpg.call.name("execute").argument.argumentIndex(1).isLiteral': ["orders:15"],
    'cpg.call.name("quote").receiver.code': ["views:24 shlex"],
    'cpg.call.name("quote").inCall.name': ["views:24 <operator>.addition"],
    'cpg.call.name("<operator>.indexAccess").code': [
        'views:14 request.args["name"]', 'views:20 request.form["host"]',
    ],
    'cpg.call.name("<operator>.formatString")': ["views:23"],
    'cpg.identifier.name("host").inCall.name': [
        "views:20 <operator>.assignment", "views:21 clean",
        "views:23 <operator>.formatString", "views:24 quote",
    ],
    'cpg.literal.code(".*SELECT.*").method.name': ["orders:10 find", "orders:14 count"],
    'cpg.literal.typeFullName("int").code': ["orders:3 50", "orders:10 1"],
    'cpg.assignment.where(_.target.code("self.*")).source.code': ["orders:7 connection"],
    'cpg.assignment.where(_.argument(2).isLiteral).target': ["orders:3", "views:7"],
    'cpg.method.name("find").parameter.name': ["orders:10 name", "orders:10 page"],
    'cpg.method.name("notify").parameter.index(2).name': ["orders:17 text"],
    'cpg.method.name("find").parameter(1).argument.code': ["views:15 name"],
    'cpg.method.name("find").callIn.argument(1).code': ["views:15 name"],
    'cpg.method.name("find").caller.name': ["views:13 orders"],
    'cpg.method.name("system").caller.name': ["views:19 ping"] * 4,
    'cpg.method.fullName("os.system").callIn.take(2)': ["views:22", "views:23"],
    'cpg.method.name("ping").callee.name.dedup': [
        "views:9 clean", "views:22 system", "views:24 quote",
    ],
    'cpg.method.name("clean").methodReturn': ["views:9"],
    'cpg.method.name("count").call.name("execute")': ["orders:15"],
    'cpg.method.where(_.annotation.name("route")).whereNot(_.annotation("login.*"))': ["views:13"],
    'cpg.method.annotation.argument(1).code': ['views:12 "/orders"', 'views:17 "/ping"'],
    'cpg.typeDecl.name("Orders").method.name': ["orders:10 find", "orders:14 count"],
    'cpg.typeDecl.inheritsFromTypeFullName("Table")': ["orders:9"],
    'cpg.file.name(".*orders.py").typeDecl.name': ["orders:5 Table", "orders:9 Orders"],
    'cpg.call.filename(".*views.py").lineNumber(21).name("clean")': ["views:21"],
    'cpg.call.where(_.argument.argumentName("verify").code("False"))': ["orders:18", "orders:20"],
    f"{SYSTEM}.whereNot(_.argument(1).isLiteral)": ["views:22", "views:23", "views:24"],
    f'{SYSTEM}.filter(c => c.code.contains("ping") || c.lineNumber.get > 24)': [
        "views:22", "views:25",
    ],
    f'{SYSTEM}.filterNot {{ c => !c.code.endsWith("safe)") }}': ["views:22"],
    "cpg.method.filter(_.parameter.size >= 2).name": ["orders:10 find", "orders:17 notify"],
    'cpg.method.or(_.name("ping"), _.name("count"))': ["orders:14", "views:19"],
    'cpg.method.and(_.name("c.*"), _.parameter)': ["views:9"],
    "cpg.method.where(m => m.parameter.filter(p => p.name == m.call.receiver.name))": ["views:9"],
    f"{SYSTEM}.method.dedup.toList": ["views:19"],
    'val wanted = "system"\ndef calls = cpg.call.name(wanted)\ncalls\n.take(1).p': ["views:22"],
    'cpg.identifier.argumentName("limit").name': ["views:15 LIMIT"],
    'cpg.sink("command").where(_.argument(1).isLiteral)': ["views:25"],
    'cpg.source("remote").code': ["views:14 request.args", "views:20 request.form"],
    'cpg.route.whereNot(_.guard(".+"))': ["views:13 GET /orders"],
    'cpg.route.name("/ping").call("quote")': ["views:24"],
}  # fmt: skip

FLOWS = {
    "cpg.sink.reachableByFlows(cpg.source)": ["orders:12", "views:22", "views:23"],
    'cpg.sink("sql").reachableBy(cpg.source).code': ["views:14 request.args"],
    'def source = cpg.method.name("find").parameter\n'
    'def sink = cpg.call.name("execute").argument\n'
    "sink.reachableBy(source).name": ["orders:10 name"],
    'cpg.call("execute").reachableByFlows(cpg.call.code("request.args.*"))': ["orders:12"],
    'cpg.call("execute").argument(1).reachableBy(cpg.literal).lineNumber.dedup': [
        "orders:11 11", "orders:15 15",
    ],
    FED: ["views:22", "views:23", "views:24"],
    f'{FED}.passesNot(_.isCall.name("clean|quote"))': ["views:23"],
    f'{FED}.passesNot(_.inCall.name("clean"))': ["views:23", "views:24"],
    f'{FED}.passesNot(_.name("safe"))': ["views:23", "views:24"],
    'cpg.sink("command").reachableByFlows(cpg.source).passesNot(cpg.call("clean"))': ["views:23"],
    f'{SYSTEM}.where(_.argument(1).reachableBy(cpg.method("clean").methodReturn))': ["views:22"],
    "cpg.method.where(m => m.methodReturn.reachableBy(m.parameter)).name": ["views:9 clean"],
    'cpg.method("find").parameter.reachableByFlows(cpg.source)': ["orders:10"],
}  # fmt: skip


@pytest.mark.parametrize("text", [*TAUGHT, *FLOWS])
def test_a_query_gives_the_right_rows(shop, rows, text):
    assert rows(shop, text) == (TAUGHT | FLOWS)[text]


@pytest.mark.parametrize(("title", "text"), EXAMPLES)
def test_every_example_runs(shop, title, text):
    result = run_query(shop, text)
    assert result.hits or result.counts


def test_a_flow_runs_from_its_source_to_its_row(shop):
    [hit] = run_query(shop, 'cpg.call("execute").argument(1).reachableByFlows(cpg.source)').hits
    steps = hit.flows[0].steps
    assert [str(step.location) for step in steps] == [
        "shop/views.py:14", "shop/views.py:15",
        "shop/orders.py:10", "shop/orders.py:11", "shop/orders.py:12",
    ]  # fmt: skip
    assert (steps[-1].label, hit.function) == ("sql", "Orders.find")


def test_a_barrier_leaves_the_longer_way_round(project_with):
    code = """\
        def handle(value, quick):
            if quick:
                text = escape(value)
            else:
                text = widen(widen(widen(value)))
            send(text)
        def widen(text):
            return " " + text
        """
    text = 'cpg.call("send").reachableByFlows(cpg.parameter("value")).passesNot(_.name("escape"))'
    [hit] = run_query(project_with({"a.py": code}), text).hits
    assert all(3 not in [step.location.line for step in flow.steps] for flow in hit.flows)


def test_every_source_of_a_sink_is_found_and_no_other(project_with, rows):
    branches = "".join(f"    if n == {n}: return read({n})\n" for n in range(6))
    code = f"def pick(n):\n{branches}def same(x): return x\nsend(same(pick(k)))\nsame(read(9))\n"
    found = rows(project_with({"a.py": code}), 'cpg.call("send").reachableBy(cpg.call("read"))')
    assert found == [f"a:{line}" for line in range(2, 8)]


def test_an_empty_result_has_the_count_after_each_step(shop):
    result = run_query(shop, 'cpg.method.name("ping|clean").parameter.name("nothing").l')
    assert result.counts == [
        ("method", 7), ('name("ping|clean")', 2), ("parameter", 1), ('name("nothing")', 0),
    ]  # fmt: skip
    every = run_query(shop, "cpg.call.size").size
    assert run_query(shop, 'cpg.call.name("nothing")').counts[0] == ("call", every)


def test_size_counts_past_the_cap_on_rows(shop):
    result = run_query(shop, f"{SYSTEM}.size", limit=3)
    assert (result.size, len(result.hits), result.truncated) == (4, 3, True)


def test_secrets_are_masked_and_only_the_auditor_can_match_them(shop, rows):
    text = 'cpg.literal.code(".*Kd82.*").code'
    [hit] = run_query(shop, text).hits
    assert "Kd82" not in hit.code + hit.value
    assert rows(shop, text, record=False) == []


def test_an_unknown_kind_is_refused_with_the_known_ones(shop):
    with pytest.raises(QueryError, match=r"column 5: no kind matches.*sql, nosql"):
        run_query(shop, 'cpg.sink("sequel")')


def test_too_much_work_is_refused(shop, monkeypatch):
    monkeypatch.setattr("sekterm.query.budget.MOST_WORK", 50_000)
    with pytest.raises(QueryError, match="was stopped after 50,000 steps"):
        run_query(shop, "cpg.file" + ".ast.file" * 10)


def test_a_runaway_regex_is_stopped(project_with, monkeypatch):
    monkeypatch.setattr("sekterm.query.regexes.SECONDS_PER_MATCH", 0.05)
    project = project_with({"a.py": f"{'a' * 60}bc = 1\n"})
    with pytest.raises(QueryError, match="takes too long"):
        run_query(project, r'cpg.identifier.name("(a|aa)+\\1b")')
