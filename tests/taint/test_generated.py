"""Random programs whose answer is known from how they were built."""

import random

import pytest

from sekterm.taint.examples import mismatches

DIALECTS = {
    "app.py": {
        "file": "{functions}\ndef main(flag):\n{body}",
        "function": "def {name}(a, b):\n{body}\n    return {result}\n",
        "let": "{name} = {value}",
        "maybe": "if flag:\n        {name} = {value}",
        "object": '{{"x": {0}, "y": {1}}}',
        "field": '{0}["{1}"]',
        "list": "[{0}, {1}]",
        "join": "{0} + {1}",
        "source": "input()",
        "sink": "eval({value})  # {mark}",
        "kind": "code",
        "sigil": "",
    },
    "app.js": {
        "file": "{functions}\nfunction main(flag) {{\n{body}\n}}",
        "function": "function {name}(a, b) {{\n{body}\n    return {result};\n}}\n",
        "let": "var {name} = {value};",
        "maybe": "if (flag) {{ {name} = {value}; }}",
        "object": "({{x: {0}, y: {1}}})",
        "field": "{0}.{1}",
        "list": "[{0}, {1}]",
        "join": "{0} + {1}",
        "source": "location.hash",
        "sink": "eval({value}); // {mark}",
        "kind": "code",
        "sigil": "",
    },
    "app.php": {
        "file": "<?php\n{functions}\nfunction main($flag) {{\n{body}\n}}",
        "function": "function {name}($a, $b) {{\n{body}\n    return {result};\n}}\n",
        "let": "{name} = {value};",
        "maybe": "if ($flag) {{ {name} = {value}; }}",
        "object": '["x" => {0}, "y" => {1}]',
        "field": '{0}["{1}"]',
        "list": "[{0}, {1}]",
        "join": "{0} . {1}",
        "source": '$_GET["q"]',
        "sink": "eval({value}); // {mark}",
        "kind": "code",
        "sigil": "$",
    },
    "App.java": {
        "file": (
            "class Pair {{ String x, y; Pair(String x, String y) {{ this.x = x; this.y = y; }} }}\n"
            "class App {{\n{functions}\n"
            "void run(boolean flag) {{\n    String given, v0, v1, v2, v3;\n{body}\n}}\n}}"
        ),
        "function": (
            "static String {name}(String a, String b) {{\n"
            "    String v0, v1, v2, v3;\n{body}\n    return {result};\n}}\n"
        ),
        "let": "{name} = {value};",
        "maybe": "if (flag) {{ {name} = {value}; }}",
        "object": "new Pair({0}, {1})",
        "field": "{0}.{1}",
        "list": "(new String[] {{{0}, {1}}})",
        "join": "{0} + {1}",
        "source": 'System.getenv("q")',
        "sink": "new java.io.FileInputStream({value}); // {mark}",
        "kind": "path",
        "sigil": "",
    },
    "app.go": {
        "file": (
            'package main\nimport "os"\ntype pair struct {{ x, y string }}\n{functions}\n'
            "func run(flag bool) {{\n    var given, v0, v1, v2, v3 string\n{body}\n}}"
        ),
        "function": (
            "func {name}(a, b string) string {{\n"
            "    var v0, v1, v2, v3 string\n{body}\n    return {result}\n}}\n"
        ),
        "let": "{name} = {value}",
        "maybe": "if flag {{ {name} = {value} }}",
        "object": "pair{{{0}, {1}}}",
        "field": "{0}.{1}",
        "list": "[]string{{{0}, {1}}}",
        "join": "{0} + {1}",
        "source": 'os.Getenv("q")',
        "sink": "os.ReadFile({value}) // {mark}",
        "kind": "path",
        "sigil": "",
    },
}
SOURCE = "source"


class Generator:
    """Each value is its code, and the set of parameters and sources that it depends on."""

    def __init__(self, seed, dialect):
        self.random = random.Random(seed)
        self.dialect = dialect
        self.summaries = {}

    def value(self, variables, depth=2):
        form, dialect = self.random.randrange(8 if depth else 3), self.dialect
        if form == 0:
            return '"1"', set()
        if form < 3:
            name = self.random.choice(list(variables))
            return name, variables[name]
        (left, first), (right, second) = (self.value(variables, depth - 1) for _ in range(2))
        second_one = self.random.random() < 0.5
        chosen = second if second_one else first
        if form == 3:
            return f"({dialect['join'].format(left, right)})", first | second
        if form == 4:
            built = dialect["object"].format(left, right)
            return dialect["field"].format(built, "xy"[second_one]), chosen
        if form == 5 or not self.summaries:
            return f"{dialect['list'].format(left, right)}[{int(second_one)}]", chosen
        name = self.random.choice(list(self.summaries))
        passed = {"a": first, "b": second, SOURCE: {SOURCE}}
        return f"{name}({left}, {right})", set().union(*(passed[p] for p in self.summaries[name]))

    def statement(self, variables, may_branch):
        code, taint = self.value(variables)
        name = f"{self.dialect['sigil']}v{self.random.randrange(4)}"
        maybe = may_branch and name in variables and self.random.random() < 0.4
        variables[name] = taint | variables[name] if maybe else taint
        return "    " + self.dialect["maybe" if maybe else "let"].format(name=name, value=code)

    def function(self, name):
        variables = {self.dialect["sigil"] + parameter: {parameter} for parameter in "ab"}
        body = "\n".join(self.statement(variables, False) for _ in range(3))
        result, self.summaries[name] = self.value(variables)
        return self.dialect["function"].format(name=name, body=body, result=result)

    def program(self):
        dialect = self.dialect
        functions = "\n".join(self.function(f"f{index}") for index in range(4))
        given = f"{dialect['sigil']}given"
        variables = {given: {SOURCE}}
        lines = ["    " + dialect["let"].format(name=given, value=dialect["source"])]
        for _ in range(14):
            lines.append(self.statement(variables, True))
            code, taint = self.value(variables)
            mark = f"flow: {dialect['kind']}" if taint else "clean"
            lines.append("    " + dialect["sink"].format(value=code, mark=mark))
        return dialect["file"].format(functions=functions, body="\n".join(lines))


@pytest.mark.parametrize("path", DIALECTS)
@pytest.mark.parametrize("seed", range(30))
def test_the_solver_agrees_with_the_generator(path, seed):
    program = Generator(seed, DIALECTS[path]).program()
    assert mismatches({path: program}) == [], program
