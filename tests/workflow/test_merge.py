import random

from sekterm.core.candidates import Flow, FlowStep, Location, StepKind
from sekterm.core.vocabulary import Lane
from sekterm.workflow.merge import merge
from tests.workflow.toy_lane import candidate


def flow(line):
    return Flow((FlowStep(StepKind.SOURCE, Location("a.py", line), "source"),))


def test_a_flow_leads_a_pattern_and_an_import_on_its_sink():
    (merged,) = merge(
        [
            candidate(line=3, lane=Lane.IMPORT, rule="tool:sqli", cwe=564, flows=(flow(2),)),
            candidate(line=3, column=9, end_column=14),
            candidate(
                line=3, column=5, end_column=30, lane=Lane.FLOW, rule="sql", flows=(flow(1),)
            ),
        ]
    )
    assert (merged.rule, merged.merged) == ("sql", ("danger", "tool:sqli"))
    assert merged.flows == (flow(1),)


def test_other_kinds_other_columns_and_other_packages_stay_apart():
    found = [
        candidate(column=1, end_column=9),
        candidate(column=12, end_column=20),
        candidate(column=1, end_column=9, cwe=78, rule="shell"),
        candidate(lane=Lane.DEPENDENCY, cwe=1395, rule="old/a", function="npm:a"),
        candidate(lane=Lane.DEPENDENCY, cwe=1395, rule="old/b", function="npm:b"),
    ]
    assert len(merge(found)) == len(found)


def test_the_order_of_arrival_changes_nothing():
    rng = random.Random(1)
    found = [
        candidate(
            line=rng.randint(1, 4),
            column=(column := rng.randint(1, 20)),
            end_column=column + rng.randint(1, 8),
            lane=(lane := rng.choice([Lane.FLOW, Lane.PATTERN, Lane.REGEX])),
            rule=f"{lane}{rng.randint(1, 3)}",
        )
        for _ in range(60)
    ]
    expected = merge(found)
    for _ in range(20):
        rng.shuffle(found)
        assert merge(found) == expected
