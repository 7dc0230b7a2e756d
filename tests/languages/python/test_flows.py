import json
from textwrap import dedent

import pytest

from sekterm.taint.examples import mismatches

SYNTAX = {
    "formatting": """
        name = input()
        eval(f"{name}")  # flow: code
        eval(f"{name:d}")  # clean
        eval("%s and %d" % ("1", name))  # clean
        eval("%(a)s" % {"a": name})  # flow: code
        eval("{} {}".format("1", name))  # flow: code
        eval("{a}".format(a=name))  # flow: code
        eval("1" "2")  # clean
    """,
    "unpacking": """
        first, (second, *rest) = "1", ("2", "3", input())
        eval(first + second)  # clean
        eval(rest[0])  # clean
        eval(rest[1])  # flow: code
    """,
    "comprehensions": """
        names = [input()]
        eval([name for name in names][0])  # flow: code
        eval([name for name in names if name.isdigit()][0])  # clean
        eval({"k": name for name in names}["k"])  # flow: code
    """,
    "with and walrus": """
        import io
        with io.StringIO(input()) as stream:
            eval(stream.read())  # flow: code
        if (text := input()):
            eval(text)  # flow: code
    """,
    "patterns": """
        match {"sum": input(), "name": "1"}:
            case {"sum": total, "name": name}:
                eval(total)  # flow: code
                eval(name)  # clean
    """,
    "data classes": """
        from dataclasses import dataclass
        @dataclass
        class Query:
            table: str
            name: str
        query = Query("items", input())
        eval(query.table)  # clean
        eval(query.name)  # flow: code
    """,
    "constructors of bases": """
        class Base:
            def __init__(self, text):
                self.text = text
        class New(Base):
            def __init__(self, text):
                super().__init__(text)
        class Old(Base):
            def __init__(self, text):
                Base.__init__(self, text)
        eval(New(input()).text)  # flow: code
        eval(Old(input()).text)  # flow: code
        eval(Old("1").text)  # clean
    """,
    "python 2": """
        try:
            name = raw_input()
            print "hello", name
            exec name  # flow: code
        except ValueError, error:
            pass
    """,
    "around a merge conflict": """
        def before():
            eval(input())  # flow: code
        <<<<<<< HEAD
        limit = 1
        =======
        limit = 2
        >>>>>>> other
        def after():
            eval(input())  # flow: code
    """,
}


@pytest.mark.parametrize("name", SYNTAX)
def test_syntax(name):
    assert mismatches({"app.py": dedent(SYNTAX[name])}) == []


@pytest.mark.parametrize(
    ("statement", "call"),
    [
        ("from shop.dao.orders import run", "run"),
        ("from .dao.orders import run as go", "go"),
        ("from .dao import orders", "orders.run"),
        ("import shop.dao.orders", "shop.dao.orders.run"),
        ("import shop.dao.orders as dao", "dao.run"),
        ("from shop.dao import *", "run"),
        ("from importlib import import_module", "import_module('shop.dao.' + input()[:0]).run"),
    ],
)
def test_imports(statement, call):
    mark = "  # flow: reflection" if "import_module" in call else ""
    program = {
        "src/shop/__init__.py": "",
        "src/shop/dao/__init__.py": "from .orders import run",
        "src/shop/dao/orders.py": "def run(text):\n    eval(text)  # flow: code",
        "src/shop/views.py": f"{statement}\ndef view():\n    {call}(input()){mark}",
    }
    assert mismatches(program) == []


def test_each_application_has_its_own_root():
    program = {
        "first/db.py": "def run(text):\n    eval(text)  # flow: code",
        "first/app.py": "import db\ndb.run(input())",
        "second/db.py": "def run(text):\n    eval(text)  # clean",
        "second/app.py": "import db\ndb.run('1')",
    }
    assert mismatches(program) == []


def test_a_notebooks_flow_is_on_the_line_of_its_json():
    cells = [
        {"cell_type": "markdown", "source": ["eval(input())\n"]},
        {"cell_type": "code", "source": ["%matplotlib inline\n", 'name = input("Name: ")']},
        {"cell_type": "code", "source": ["if name:\n", "    eval(name)  # flow: code"]},
    ]
    assert mismatches({"study.ipynb": json.dumps({"cells": cells}, indent=1)}) == []
