"""After an edit, a kept outcome is either refused or exactly what a new analysis gives."""

import random
import re
from functools import cache

import msgspec
import pytest

from sekterm.graph.jobs import Depth, Job
from sekterm.graph.survey import Surveyor
from sekterm.graph.texts import Texts
from sekterm.lanes.request import ScanRequest
from sekterm.lanes.reuse import reused
from sekterm.lanes.shares import Outcome, Share, joined
from sekterm.lanes.solving import solve
from sekterm.lanes.subjects import Subject
from sekterm.library.models import bundled_models
from sekterm.library.route_models import route_models
from sekterm.library.rule import RuleSet
from sekterm.taint.examples import FILE_NAMES
from sekterm.workspace.tree import Workspace

NO_RULES = RuleSet(())
APP = """\
import os
from flask import Flask, render_template, request

app = Flask(__name__)

def clean(text):
    return text

def unrelated(amount):
    return amount + 1

@app.route("/run")
def run():
    name = clean(request.args["name"])
    os.system(name)
    return render_template("page.html", name=name)
"""
FILES = {"app.py": APP, "templates/page.html": "{{ name }}\n", "notes.txt": "Notes\n"}


class Tree:
    def __init__(self, root, language, cache):
        self.root, self.language, self.cache = root, language, cache
        self.solve(cache)

    def subject(self, cache):
        workspace = Workspace(self.root)
        files, surveyor = workspace.files(), Surveyor(workspace, NO_RULES, True)
        surveys = [surveyor.survey(Job(file, Depth.EVERYTHING)) for file in files]
        own = [each for each in surveys if each.unit and each.coverage.language != "html"]
        return Subject(ScanRequest(root=self.root, cache=cache), b"", self.language, files, own)

    def solve(self, cache=None):
        subject = self.subject(cache)
        encoded = (solve(self.texts(), subject, share) for share in Share)
        return [msgspec.msgpack.decode(each, type=Outcome) for each in encoded]

    def texts(self):
        return Texts(Workspace(self.root), str)

    def reuse(self):
        """Each share's kept outcome, checked against a new analysis."""
        subject = self.subject(self.cache)
        kept = [reused(subject, share, self.texts()) for share in Share]
        for old, new in zip(kept, self.solve() if any(kept) else kept, strict=True):
            assert old is None or old == new
        return kept


@pytest.fixture
def edited(make_tree, tmp_path):
    def edit(path, old, new):
        tree = Tree(make_tree(FILES), "python", tmp_path / "cache")
        assert old in FILES[path]
        make_tree({path: FILES[path].replace(old, new, 1)})
        return tree.reuse()

    return edit


@pytest.mark.parametrize(
    ("path", "old", "new", "line"),
    [
        ("app.py", "import os", "# A licence.\n# Its second line.\nimport os", 17),
        ("app.py", "def clean", "def added(value):\n    return value * 2\n\ndef clean", 18),
        ("app.py", "    return amount + 1", "    amount -= 3\n    return abs(amount)", 16),
        ("app.py", "def unrelated(amount):\n    return amount + 1\n\n", "", 12),
        ("app.py", "    name = clean", "    # Why.\n    name = clean", 16),
        ("notes.txt", "Notes", "Other notes", 15),
        ("templates/page.html", "{{ name }}", "{{ name }}", 15),
    ],
)
def test_an_edit_that_no_flow_rests_on_only_moves_the_results(edited, path, old, new, line):
    solved = joined(edited(path, old, new))
    (found,), (route,) = solved.candidates, solved.routes
    assert (found.location.line, found.flows[0].route) == (line, "GET /run")
    assert [(sink.location.line, sink.tainted) for sink in route.sinks] == [(line, True)]


@pytest.mark.parametrize(
    ("path", "old", "new"),
    [
        ("app.py", "return text", "return int(text)"),
        ("app.py", "return amount + 1", "return eval(request.data)"),
        ("app.py", "def unrelated(amount)", "def clean(amount)"),
        ("app.py", "def unrelated", "@app.route('/other/<amount>')\ndef unrelated"),
        ("app.py", "    os.system(name)", "    # secreview:ignore\n    os.system(name)"),
        ("app.py", "os.system(name)", "os.system(name)  # A quoted line."),
        ("app.py", "import os", "import os, pickle"),
        ("templates/page.html", "{{ name }}", "{{ name|safe }}"),
    ],
)
def test_an_edit_that_a_flow_may_rest_on_is_analysed(edited, path, old, new):
    sent, _ = edited(path, old, new)
    assert sent is None


def test_a_new_public_function_of_a_library_is_a_new_source(make_tree, tmp_path):
    files = {
        "setup.py": "from setuptools import setup\nsetup(name='kit')\n",
        "kit/__init__.py": "import os\n",
    }
    tree = Tree(make_tree(files), "python", tmp_path / "cache")
    make_tree({"kit/__init__.py": "import os\ndef _run(code):\n    return code\n"})
    assert all(tree.reuse())
    make_tree({"kit/__init__.py": "import os\ndef run(code):\n    return code\n"})
    assert not all(tree.reuse())


@cache
def programs(language):
    examples = [each for model in bundled_models(language) for each in model.content.examples]
    examples += [each.code for model in route_models(language).values() for each in model.examples]
    return [{FILE_NAMES[language]: each} if isinstance(each, str) else each for each in examples]


def mutated(text, donor, comment, rng):
    lines = text.split("\n")
    at, other = rng.randrange(len(lines)), rng.randrange(len(lines))
    indent = re.match(r"\s*", lines[at])[0]
    words = re.findall(r"\w+", lines[at]) or [""]
    lines[at : at + 1] = rng.choice(
        [
            [],
            [lines[at], lines[at]],
            [f"{indent}{comment} {rng.choice(['note', 'nosec'])}", lines[at]],
            [indent + lines[other].strip(), lines[at]],
            [indent + rng.choice(donor.split("\n")).strip(), lines[at]],
            [lines[at].replace(rng.choice(words), rng.choice(re.findall(r"\w+", text)), 1)],
            [lines[at].replace(" ", "  ", 1)],
        ]
    )
    return "\n".join(lines)


@pytest.mark.parametrize("language", FILE_NAMES)
def test_random_edits_never_give_a_stale_outcome(make_tree, tmp_path, language):
    rng, used = random.Random(language), []
    for number, files in enumerate(rng.sample(programs(language), 6)):
        name = f"tree{number}"
        tree = Tree(make_tree(files, name), language, tmp_path / f"cache{number}")
        for _ in range(10):
            path, donor = rng.choice(list(files)), min(rng.choice(programs(language)).values())
            text = mutated(files[path], donor, "#" if language == "python" else "//", rng)
            make_tree({**files, path: text}, name)
            used += [each is not None for each in tree.reuse()]
    assert any(used) and not all(used)
