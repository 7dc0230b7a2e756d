"""Small programs with the expectation on the line. `input()` is the source, `eval` the sink."""

from textwrap import dedent

import pytest

from sekterm.taint.examples import analyse, mismatches

PROGRAMS = {
    "a return goes only to its own call": """
        def same(value):
            return value
        eval(same(input()))  # flow: code
        eval(same("1"))  # clean
    """,
    "only a definite overwrite clears": """
        def handle(flag):
            first = second = input()
            first = "1"
            if flag:
                second = "1"
            eval(first)  # clean
            eval(second)  # flow: code
    """,
    "fields, keys and indexes are distinct": """
        class Box: ...
        def handle():
            box, table, row = Box(), {"a": input(), "b": "1"}, ["1", input()]
            box.a, box.b = input(), "1"
            eval(box.a)  # flow: code
            eval(box.b)  # clean
            eval(table["a"])  # flow: code
            eval(table["b"])  # clean
            eval(row[0])  # clean
            eval(row[1])  # flow: code
    """,
    "writes are ordered": """
        def handle(box):
            early = box.a
            eval(box.a)  # clean
            box.a = input()
            eval(early)  # clean
            eval(box.a)  # flow: code
            box.a = "1"
            eval(box.a)  # clean
    """,
    "branches exclude each other": """
        def handle(box, flag):
            if flag:
                box.a = input()
            else:
                eval(box.a)  # clean
            eval(box.a)  # flow: code
    """,
    "a write in a loop outlives it": """
        def handle(more):
            parts = []
            while more():
                eval(parts[0])  # flow: code
                parts.append(input())
            eval("".join(parts))  # flow: code
    """,
    "a value assigned in a loop outlives it": """
        def handle(more):
            text, last = input(), ""
            while more():
                last = text
            eval(last)  # flow: code
    """,
    "a test that is made twice goes the same way": """
        def handle(flag):
            text = "1"
            if flag:
                text = input()
            if not flag:
                eval(text)  # clean
            eval(text)  # flow: code
    """,
    "a write through an alias": """
        def inner(outer):
            return outer.inner
        def handle(outer):
            first, second = outer.inner, inner(outer)
            outer.inner.a = input()
            eval(first.a)  # flow: code
            eval(second.a)  # flow: code
            eval(first.b)  # clean
    """,
    "a callee writes, and overwrites, its argument": """
        class Box:
            def put(self, value):
                self.value = value
        def handle():
            box, other = Box(), Box()
            box.put(input())
            other.put("1")
            eval(box.value)  # flow: code
            eval(other.value)  # clean
            box.put("1")
            eval(box.value)  # clean
    """,
    "lists move their elements": """
        def handle():
            row = []
            row.append("1")
            row.append(input())
            row.append("2")
            row.pop(0)
            eval(row[0])  # flow: code
            eval(row[1])  # clean
    """,
    "closures read and write their variables": """
        def handle():
            text, safe, later = input(), input(), "1"
            safe = "1"
            def read():
                eval(text)  # flow: code
                eval(safe)  # clean
            def write():
                nonlocal later
                later = input()
            read()
            write()
            eval(later)  # flow: code
    """,
    "a closure keeps its caller's context": """
        def copied(items):
            found = []
            def keep(item):
                found.append(item)
            keep(items)
            return found
        eval(copied(input())[0])  # flow: code
        eval(copied("1")[0])  # clean
    """,
    "callbacks are bound for each call": """
        def apply(function, value):
            return function(value)
        eval(apply(lambda value: value, input()))  # flow: code
        eval(apply(lambda value: "1", input()))  # clean
    """,
    "exceptions": """
        def fail(text):
            raise ValueError(text)
        def handle():
            try:
                fail(input())
            except ValueError as error:
                eval(error.args[0])  # flow: code
    """,
    "generators": """
        def lines():
            yield input()
        for line in lines():
            eval(line)  # flow: code
    """,
    "variable arguments": """
        def run(first, *rest, **named):
            eval(first)  # clean
            eval(rest[0])  # flow: code
            eval(rest[1])  # clean
            eval(named["key"])  # flow: code
            eval(named["other"])  # clean
        run("1", input(), "2", key=input(), other="3")
    """,
    "dispatch follows the exact class": """
        class Base:
            def show(self, text):
                return self.shape(text)
            def shape(self, text):
                return text
        class Fixed(Base):
            def shape(self, text):
                return "1"
        eval(Base().show(input()))  # flow: code
        eval(Fixed().show(input()))  # clean
    """,
    "properties": """
        class Form:
            @property
            def name(self):
                return input()
        eval(Form().name)  # flow: code
    """,
    "a computed name dispatches by its prefix": """
        class Shell:
            def do_sum(self, text):
                eval(text)  # flow: code
            def helper(self, text):
                eval(text)  # clean
            def run(self, name):
                getattr(self, "do_" + name)(input())
    """,
    "constants fold through branches and helpers": """
        LIMIT = 10
        def enabled():
            return LIMIT * 2 > 100
        def pick(text, raw):
            return text if raw else "1"
        def handle():
            if enabled():
                eval(input())  # clean
            match "ABC"[1]:
                case "A":
                    eval(input())  # clean
                case "B":
                    eval(input())  # flow: code
            eval(pick(input(), False))  # clean
            eval(pick(input(), True))  # flow: code
    """,
    "a table of constants gives a constant": """
        SUMS = {"one": "1", "two": "1 + 1"}
        eval(SUMS[input()])  # clean
        eval(SUMS.get(input(), "0"))  # clean
    """,
    "guards clear their branch, early returns included": """
        ALLOWED = frozenset(["a", "b"])
        def handle():
            text = input()
            if text == "a":
                eval(text)  # clean
            if text == "a" or len(text) < 9:
                eval(text)  # flow: code
            if text not in ALLOWED:
                eval(text)  # flow: code
                return
            eval(text)  # clean
    """,
    "a guard covers what was already derived": """
        def handle():
            name = input()
            path = "/srv/" + name
            if ".." in name:
                raise ValueError
            open(path)  # clean
            eval(path)  # flow: code
    """,
    "validators of the tree": """
        def valid(text):
            return text is None or text.isdigit()
        def plausible(text):
            return len(text) < 9
        def require(text):
            if not text.isalpha():
                raise ValueError
        def handle():
            first, second = input(), input()
            if valid(first):
                eval(first)  # clean
            if plausible(first):
                eval(first)  # flow: code
            require(second)
            eval(second)  # clean
    """,
    "a sanitiser clears only its own kinds": """
        import html, os, shlex
        os.system(shlex.quote(input()))  # clean
        os.system(html.escape(input()))  # flow: command
    """,
    "an unknown call does not taint its other arguments": """
        import toolkit
        def handle(other):
            eval(toolkit.mix(input(), other))  # flow: code
            eval(other)  # clean
    """,
    "recursive structures end": """
        def grow(node, text):
            node.next = grow(node.next, text)
            node.text = text
            node.next.previous = node
            return node
        eval(grow(object(), input()).next.text)  # flow: code
    """,
}


@pytest.mark.parametrize("name", PROGRAMS)
def test_program(name):
    assert mismatches({"app.py": dedent(PROGRAMS[name])}) == []


def test_a_librarys_parameters_are_sources_once_it_is_published():
    module = dedent("""
        import os
        def archive(name):
            os.system("tar cf " + name)  # flow: command
        def run(command):
            os.system(command)  # clean
        def _internal(name):
            os.system("tar cf " + name)  # clean
    """)
    published = {"setup.py": "setup(name='kit')", "kit/__init__.py": module}
    assert mismatches(published) == []
    assert mismatches({"kit/__init__.py": module.replace("flow: command", "clean")}) == []


def test_a_returned_closure_keeps_what_it_captured():
    program = dedent("""
        package main
        import ("os"; "os/exec")
        func keep(name string) func() string { return func() string { return name } }
        func main() {
            exec.Command(keep(os.Args[1])()) // flow: command
        }
    """)
    assert mismatches({"main.go": program}) == []


def test_what_a_middleware_keeps_on_the_request_reaches_the_handlers():
    program = dedent("""
        const app = require("express")(), fs = require("fs");
        app.use((req, res, next) => { req.wanted = req.query.name; req.fixed = "a"; next(); });
        app.get("/", (req, res) => {
          fs.readFile(req.wanted); // flow: path
          fs.readFile(req.fixed); // clean
        });
    """)
    assert mismatches({"app.js": program}) == []


def test_an_object_that_is_handed_down_through_many_functions_keeps_its_type():
    steps = "".join(f"function step{n}(db) {{ step{n + 1}(db); }}\n" for n in range(7))
    program = dedent("""
        step0(require("mysql").createConnection());
        function step7(db) {
          require("express")().get("/", (req, res) => {
            db.query("SELECT " + req.query.name); // flow: sql
          });
        }
    """)
    (found,) = analyse({"app.js": steps + program})
    assert (found.rule, found.flows[0].guesses) == ("flow-sql", ())


def test_an_object_that_a_long_callback_returns_is_read_in_that_callback():
    program = dedent("""
        function fill(text) {
          return text.replace(/x/g, function (match) {
            PADDING
            return { name: location.hash };
          });
        }
        document.write(fill("x")); // flow: dom-xss
    """)
    assert mismatches({"app.js": program.replace("PADDING", "log(match); " * 20)}) == []


def test_a_write_reaches_the_top_of_a_very_long_chain_of_callers():
    chain = "".join(f"def fill{n}(box):\n    fill{n + 1}(box)\n" for n in range(2000))
    program = dedent("""
        import os, flask
        def fill2000(box):
            box.text = flask.request.data
        def view():
            box = object()
            fill0(box)
            os.system(box.text)  # flow: command
    """)
    assert mismatches({"app.py": chain + program}) == []


@pytest.mark.parametrize(
    ("before", "after", "expected"),
    [
        ("", "", "clean"),
        ("// ", "", "flow: xxe"),
        ("/* ", " */", "flow: xxe"),
        ("/* a */", "", "clean"),
    ],
)
def test_hardening_that_is_commented_out_hides_nothing(before, after, expected):
    program = f"""
        import javax.servlet.http.HttpServletRequest;
        import javax.xml.parsers.DocumentBuilderFactory;
        class Upload {{
            void read(HttpServletRequest request) throws Exception {{
                DocumentBuilderFactory factory = DocumentBuilderFactory.newInstance();
                {before}factory.setFeature("/disallow-doctype-decl", true);{after}
                factory.newDocumentBuilder().parse(request.getInputStream()); // {expected}
            }}
        }}
    """
    assert mismatches({"Upload.java": dedent(program)}) == []
