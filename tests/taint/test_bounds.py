import pytest

from sekterm.core.vocabulary import Threat
from sekterm.graph.resolver import Resolver
from sekterm.taint import facts
from sekterm.taint.analysis import Analysis
from sekterm.taint.examples import analyse, analyses
from sekterm.taint.results import gaps

MODULE = """\
modules.push(function (e) {
  function t(n) { return n + "%d"; }
  const n = {};
  n.a = t;
  eval(n.a(location.hash));
});
"""


def test_resolving_a_bundle_grows_with_its_size(monkeypatch):
    resolve, asked = Resolver.resolve, []
    monkeypatch.setattr(Resolver, "resolve", lambda *given: asked.append(1) or resolve(*given))

    def questions(modules):
        asked.clear()
        assert len(analyse({"a.js": "".join(MODULE % n for n in range(modules))})) == modules
        return len(asked)

    assert questions(200) < 2.2 * questions(100)


def test_many_fields_of_one_global_do_not_use_up_the_facts():
    pair = "def put{0}(): G['k{0}'] = flask.request.data\ndef run{0}(): os.system(G['k{0}'])\n"
    program = "import os, flask\nG = {}\n" + "".join(map(pair.format, range(200)))
    assert len(analyse({"a.py": program})) == 200


@pytest.mark.parametrize("bound", ["facts", "tries"])
def test_a_solve_that_meets_a_bound_says_so(monkeypatch, bound):
    if bound == "facts":
        monkeypatch.setattr(Analysis, "budget", 1)
    else:
        monkeypatch.setattr(facts, "_LEAST_TRIES", 1)
        monkeypatch.setattr(facts, "_TRIES_PER_FACT", 0)
    (analysis,) = analyses({"a.js": MODULE % 0})
    left = [gap.message for gap in gaps(analysis, *analysis.solve([Threat.REMOTE]))]
    assert "Following remote input in javascript stopped at its bound on steps." in left
