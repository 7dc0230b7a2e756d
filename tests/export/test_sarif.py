import json

from msgspec.structs import replace

from sekterm.core.candidates import Candidate, Flow, FlowStep, Location, StepKind
from sekterm.core.files import Gap, GapKind
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.export.sarif import candidates_sarif

SINK = Location("dao/orders.py", 41, 12, 41, 29)


def flow_from(line):
    source = FlowStep(StepKind.SOURCE, Location("views.py", line), "request.args['name']")
    return Flow((source, FlowStep(StepKind.SINK, SINK, "conn.execute(sql)")))


INJECTION = Candidate(
    id="a1",
    lane=Lane.FLOW,
    rule="sql-injection",
    title="SQL injection",
    cwe=89,
    severity=Severity.HIGH,
    confidence=Confidence.HIGH,
    location=SINK,
    code="conn.execute(sql)",
    flows=(flow_from(22), flow_from(30)),
)


def run_of(*candidates, **options):
    return json.loads(candidates_sarif(candidates, **options))["runs"][0]


def test_the_location_is_the_sink_and_every_flow_is_kept():
    (result,) = run_of(INJECTION)["results"]
    (location,) = result["locations"]
    assert location["physicalLocation"]["region"]["startLine"] == 41
    starts = [flow["threadFlows"][0]["locations"][0]["location"] for flow in result["codeFlows"]]
    assert [start["physicalLocation"]["region"]["startLine"] for start in starts] == [22, 30]


def test_each_result_has_its_own_cwe_and_severity_on_its_rule():
    run = run_of(INJECTION, replace(INJECTION, cwe=943), replace(INJECTION, severity=Severity.LOW))
    rules = [run["tool"]["driver"]["rules"][result["ruleIndex"]] for result in run["results"]]
    assert [rule["id"] for rule in rules] == [result["ruleId"] for result in run["results"]]
    assert [rule["properties"] for rule in rules] == [
        {"tags": ["security", "external/cwe/cwe-89"], "security-severity": "8.0"},
        {"tags": ["security", "external/cwe/cwe-943"], "security-severity": "8.0"},
        {"tags": ["security", "external/cwe/cwe-89"], "security-severity": "2.0"},
    ]


def test_a_path_is_a_uri():
    (result,) = run_of(replace(INJECTION, location=Location("a b/#é%:.py", 1)))["results"]
    uri = result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert uri == "a%20b/%23%C3%A9%25%3A.py"


def test_a_message_holds_no_link_placeholder_or_control_and_fits_gitlab():
    title = "[a](http://x) {0} \x1b[2J" + "x" * 3000
    text = run_of(replace(INJECTION, title=title))["results"][0]["message"]["text"]
    assert text.startswith("\\[a\\](http://x) {{0}} ␛[2J")
    assert len(text) == 2048


def test_related_locations_fit_github():
    related = tuple(Location("a.py", line) for line in range(1, 1500))
    (result,) = run_of(replace(INJECTION, related=related))["results"]
    assert len(result["relatedLocations"]) == 1000


def test_suppressed_and_rejected_candidates_are_marked_not_dropped():
    marked = replace(INJECTION, id="b2", suppressed=True)
    results = run_of(INJECTION, marked, rejected={"a1": "a constant"})["results"]
    assert [result["suppressions"][0]["kind"] for result in results] == ["external", "inSource"]


def test_a_failed_lane_is_not_a_clean_run():
    run = run_of(gaps=[Gap(Lane.FLOW, GapKind.FAILED, "Out of memory.")])
    assert run["results"] == []
    assert run["invocations"][0]["executionSuccessful"] is False
