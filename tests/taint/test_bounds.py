import pytest

from sekterm.core.files import Gap, GapKind
from sekterm.graph.resolver import Resolver
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.scan import run_lanes
from sekterm.taint import analysis, facts
from sekterm.taint.examples import analyse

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
def test_a_solve_that_meets_a_bound_says_so(make_tree, monkeypatch, bound):
    root = make_tree({"a.js": MODULE % 0})
    request = ScanRequest(root=root)
    if bound == "facts":
        monkeypatch.setattr(analysis.Analysis, "budget", 1)
    else:
        monkeypatch.setattr(facts, "_LEAST_TRIES", 1)
        monkeypatch.setattr(facts, "_TRIES_PER_FACT", 0)
    caps = [e.message for e in run_lanes(request) if isinstance(e, Gap) and e.kind is GapKind.CAP]
    assert "Following remote input in javascript stopped at its bound on steps." in caps
