import pytest

from sekterm.core import cwe
from sekterm.core.errors import InputError
from sekterm.core.projects import normalise_name
from sekterm.core.scoring import METRICS, build_vector, metrics_of, score, severity_of


@pytest.mark.parametrize(
    ("vector", "expected", "severity"),
    [
        ("CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:H/I:H/A:H", 9.8, "critical"),
        (" (cvss:3.1/av:n/ac:l/pr:n/ui:r/s:c/c:l/i:l/a:n) ", 6.1, "medium"),
        ("CVSS:3.1/AV:N/AC:L/PR:N/UI:N/S:U/C:N/I:N/A:N", 0.0, "info"),
        ("CVSS:4.0/AV:N/AC:L/AT:N/PR:N/UI:N/VC:H/VI:H/VA:H/SC:N/SI:N/SA:N/U:Red", 9.3, "critical"),
    ],
)
def test_scores(vector, expected, severity):
    assert (score(vector), severity_of(score(vector))) == (expected, severity)


@pytest.mark.parametrize("version", METRICS)
def test_every_offered_value_makes_a_valid_vector(version):
    worst = {metric.key: next(iter(metric.values)) for metric in METRICS[version]}
    assert score(build_vector(version, worst)) == 10
    for metric in METRICS[version]:
        for letter in metric.values:
            values = worst | {metric.key: letter}
            assert metrics_of(build_vector(version, values)) == (version, values)


@pytest.mark.parametrize("vector", ["", "9.8", "CVSS:3.1/AV:N", "CVSS:4.0/AV:Q", "CVSS:3.1/::"])
def test_a_bad_vector_is_refused(vector):
    with pytest.raises(InputError, match="no CVSS vector"):
        score(vector)


@pytest.mark.parametrize(
    ("typed", "first"),
    [("sql", 89), ("xss", 79), ("idor", 639), ("CWE-22", 22), ("sess fix", 384), ("authz", 862)],
)
def test_a_few_letters_find_the_weakness(typed, first):
    assert cwe.search(typed)[0].id == first


def test_cwe_numbers_as_people_write_them():
    assert {cwe.parse_cwe(text) for text in ("89", "CWE-89", "cwe 089", " CWE_89 ")} == {89}
    with pytest.raises(InputError):
        cwe.parse_cwe("CWE-0")


@pytest.mark.parametrize("name", ["Shop API", "shop_api", "team/Shop-API.git", "ｓｈｏｐ api/"])
def test_names_are_spelled_as_the_team_server_does(name):
    assert normalise_name(name) == "shop-api"
