"""The same small program in each language gives the same rows."""

import pytest

PROGRAMS = {
    "app.js": """\
        const cp = require("child_process");
        function tidy(text) { return text.trim(); }
        require("express")().get("/", function serve(req, res) {
          const name = req.query.name;
          launch(tidy(name), "fixed");
        });
        function launch(command, mode) {
          cp.exec("run " + command);
        }
        """,
    "App.java": """\
        import javax.servlet.http.HttpServletRequest;
        class App { String tidy(String text) { return text.trim(); }
          void serve(HttpServletRequest req) throws Exception {
            String name = req.getParameter("name");
            launch(tidy(name), "fixed");
          }
          void launch(String command, String mode) throws Exception {
            Runtime.getRuntime().exec("run " + command);
          }
        }
        """,
    "app.go": """\
        package app; import ("net/http"; "os/exec")
        func tidy(text string) string { return text + "" }
        func serve(w http.ResponseWriter, req *http.Request) {
            name := req.FormValue("name")
            launch(tidy(name), "fixed")
        }
        func launch(command string, mode string) {
            exec.Command("sh", "-c", "run " + command)
        }
        """,
    "app.php": """\
        <?php
        function tidy($text) { return trim($text); }
        function serve() {
            $name = $_GET["name"];
            launch(tidy($name), "fixed");
        }
        function launch($command, $mode) {
            system("run " . $command);
        }
        """,
    "app.py": """\
        import os; from flask import request
        def tidy(text): return text.strip()
        def serve():
            name = request.args["name"]
            launch(tidy(name), "fixed")

        def launch(command, mode):
            os.system("run " + command)
        """,
}

LINES = {
    'cpg.method.name("launch").caller': [3],
    'cpg.method.name("launch").callIn.argument(2).isLiteral': [5],
    'cpg.method.name("serve").callee.name("tidy|launch")': [7, 2],
    'cpg.call.name("tidy").argument(1).isIdentifier.name("name").inCall.inCall': [5],
    'cpg.identifier.name("name")': [4, 5],
    'cpg.assignment.where(_.target.name("name"))': [4],
    'cpg.literal.code(".run .").inCall.name("<operator>.addition").method': [7],
    'cpg.parameter.name("mode")': [7],
    'cpg.sink("command").reachableByFlows(cpg.source)': [8],
    'cpg.sink("command").reachableBy(cpg.method("launch").parameter)': [7],
    'cpg.sink("command").reachableByFlows(cpg.identifier("name"))': [8],
    'cpg.sink("command").reachableByFlows(cpg.source).passesNot(_.name("tidy"))': [],
}


@pytest.mark.parametrize("path", PROGRAMS)
def test_each_language_answers_alike(project_with, rows, path):
    project = project_with({path: PROGRAMS[path]})
    found = {text: [int(row.split(":")[1]) for row in rows(project, text)] for text in LINES}
    assert found == LINES


def test_annotations_and_types_in_java(project_with, rows):
    code = """\
        class Api {
          @GetMapping("/a")
          String show(@RequestParam String id, Shelf shelf) { return shelf.take(id); }
        }
        class Shelf { String take(String id) { return id; } }
        """
    project = project_with({"Api.java": code})
    assert rows(project, 'cpg.annotation.name(".*Mapping").argument.code') == ['Api:2 "/a"']
    assert rows(project, 'cpg.method.where(_.annotation("GetMapping")).name') == ["Api:3 show"]
    assert rows(project, 'cpg.parameter.where(_.annotation("RequestParam")).name') == ["Api:3 id"]
    assert rows(project, 'cpg.call.receiver.typeFullName("Shelf").name') == ["Api:3 shelf"]


def test_columns_count_characters_in_any_encoding(project_with):
    from sekterm.audit.query import run_query

    project = project_with({"a.py": ""})
    (project.root / "a.py").write_bytes('# é\r\nsend("née", name)\r\n'.encode("utf-16"))
    [hit] = run_query(project, 'cpg.identifier.name("name").code').hits
    assert (hit.location.line, hit.location.column, hit.value) == (2, 13, "name")
