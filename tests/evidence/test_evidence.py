import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sekterm.core.candidates import Candidate, Check, Flow, FlowStep, Location, StepKind
from sekterm.core.errors import InputError
from sekterm.core.routes import Route
from sekterm.core.vocabulary import Confidence, Lane, Severity
from sekterm.evidence import outline
from sekterm.evidence.candidate import build_pack
from sekterm.evidence.citations import Cited, verify
from sekterm.evidence.source import Source
from sekterm.llm.tokens import estimate_tokens


def source_of(files):
    def read(path):
        if path not in files:
            raise InputError(path)
        return files[path]

    return Source(read)


def candidate_at(*places, **flow):
    steps = tuple(FlowStep(StepKind.CALL, place, "") for place in places)
    return Candidate(
        lane=Lane.FLOW,
        rule="r",
        title="Title",
        cwe=89,
        severity=Severity.HIGH,
        confidence=Confidence.HIGH,
        location=places[-1],
        code="",
        flows=(Flow(steps, **flow),),
    )


FILLER = "".join(f"    unrelated_{n} = compute({n})\n" for n in range(150))
VIEW = (
    "from checks import looks_fine\nTABLE = 'orders'\n"
    "@login_required\ndef view(request):\n    name = request.GET['n']\n"
    f"{FILLER}    name = name.strip()\n{FILLER}"
    "    if not looks_fine(name):\n        log('odd')\n    run(TABLE + name)\n"
)
FILES = {"view.py": VIEW, "checks.py": "def looks_fine(text):\n    return len(text) < 80\n"}


@pytest.fixture
def pack():
    check = Check(Location("view.py", 307), "", "No proof.", Location("checks.py", 1, end_line=2))
    candidate = candidate_at(
        Location("view.py", 5),
        Location("view.py", 309),
        route="GET /v",
        checks=(check,),
        guesses=("By its name alone.",),
    )
    route = Route("GET", "/v", "view", Location("view.py", 4), "django", ("login_required",))
    return build_pack(candidate, source_of(FILES), {route.label: route}, ["Staff only."])


def test_a_pack_follows_the_value_through_a_long_function(pack):
    fitted = pack.fit(3000)
    for expected in (
        "156|     name = name.strip()",
        "2|     return len(text) < 80",
        "2| TABLE = 'orders'",
        "3| @login_required",
        "Guards: login_required",
        "By its name alone.",
    ):
        assert expected in fitted.text
    assert "unrelated_70 " not in fitted.text
    assert fitted.text.index("Staff only.") < fitted.text.index("<untrusted")
    assert not fitted.left_out


def test_a_pack_drops_its_least_useful_parts_and_says_so(pack):
    fitted = pack.fit(330)
    assert estimate_tokens(fitted.text) <= 330
    assert "309|     run(TABLE + name)" in fitted.text
    assert "5|     name = request" in fitted.text
    assert "surrounding code" in fitted.left_out
    assert "Left out for length: " in fitted.text


def test_a_very_long_line_is_shown_around_its_sink():
    line = "x = 1; " * 5000 + "run(query); " + "y = 2; " * 5000
    candidate = candidate_at(Location("a.js", 1, column=35001))
    text = build_pack(candidate, source_of({"a.js": line}), {}).fit(3000).text
    assert "run(query)" in text
    assert len(text) < 600


@settings(max_examples=60, derandomize=True, deadline=None, database=None)
@given(
    st.lists(st.sampled_from(["def f(a):", "    a = g(a)", "}", "", "漢" * 400, "\tif (a) {"])),
    st.lists(st.integers(0, 40), min_size=1, max_size=60),
)
def test_any_pack_fits(lines, numbers):
    places = [Location("a.py", number, end_line=number + 50) for number in numbers]
    pack = build_pack(
        candidate_at(*places), source_of({"a.py": "\n".join(lines)}), {}, ["n" * 9000]
    )
    assert estimate_tokens(pack.fit(2000).text) <= 2000


@pytest.mark.parametrize(
    "code",
    [
        "@route\ndef find(\n    a,\n):\n    if a:\n        SINK\n    end()",
        "@Get\npublic List<X> find(String a)\n{\n  if (a) {\n  } else {\n    SINK\n  }\n}",
        "func (s *S) find(a string) error {\n\tfor a {\n\t\tSINK\n\t}\n}",
        "const find = async (a) => {\n  try {\n    SINK\n  } catch {}\n};",
        "function find($a) {\n    foreach ($a as $b) {\n        SINK\n    }\n}",
    ],
)
def test_a_function_is_found_by_its_indentation(code):
    lines = f"before()\n\n{code}\n\nafter()".split("\n")
    sink = next(number for number, line in enumerate(lines, 1) if "SINK" in line)
    assert outline.function_around(lines, sink) == range(3, len(lines) - 1)
    assert "find" in outline.definitions(lines)


CITED = {
    "a.py": 'def f(x):\n    """Input is\n    already safe."""\n    y = int(x)  # always a number\n'
    '    z = y // 2 + len("#tag")\n',
    "a.js": "/*\n it is escaped upstream\n*/\nrun(x); // trusted input\nget('http://h/' + x);\n",
}


@pytest.mark.parametrize(
    ("path", "line", "quote", "problem"),
    [
        ("a.py", 4, "y=int(x)", ""),
        ("./a.py", 4, "4|     y = int(x)  # always a number", ""),
        ("a.py", 4, 'y = int(x)  # always a number\nz = y // 2 + len("#tag")', ""),
        ("a.py", 5, 'len("#tag")', ""),
        ("a.js", 5, "h/' + x);", ""),
        ("a.py", 5, "y = int(x)", "does not hold"),
        ("a.py", 4, "y", "too short"),
        ("a.py", 4, "always a number", "comment"),
        ("a.py", 2, "Input is", "comment"),
        ("a.py", 3, "already safe", "comment"),
        ("a.js", 2, "it is escaped upstream", "comment"),
        ("a.js", 4, "// trusted input", "comment"),
        ("a.py", 0, "def f(x)", "no such line"),
        ("a.py", -1, "def f(x)", "no such line"),
        ("/etc/passwd", 1, "root:x", "no such file"),
    ],
)
def test_a_citation_is_reread(path, line, quote, problem):
    (citation,) = verify([Cited(path, line, quote)], source_of(CITED))
    assert problem in citation.problem
    assert citation.verified is (not problem)
