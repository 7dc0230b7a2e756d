"""One small program for each kind of source file, each with one flow to the call named here.

`NOTE` stands for text in a string before the sink, and on the sink's line.
"""

import json
from typing import NamedTuple


class Program(NamedTuple):
    name: str
    template: str
    sink: str

    def text(self, note="note"):
        if not self.name.endswith(".ipynb"):
            return self.template.replace("NOTE", note)
        lines = [f"{line}\n" for line in self.template.replace("NOTE", note).split("\n")]
        cells = [{"cell_type": "code", "source": lines}]
        return json.dumps({"cells": cells, "nbformat": 4}, indent=1, ensure_ascii=False) + "\n"

    @property
    def line(self):
        return next(n for n, line in enumerate(self.text().split("\n"), 1) if self.sink in line)


PYTHON = Program(
    "app.py",
    """\
import os
from flask import Flask, request
app = Flask(__name__)
@app.route("/run")
def run():
    name = request.args["name"]
    note = "NOTE"; os.system("ls " + name)
    return "done"
""",
    "os.system",
)
JAVASCRIPT = Program(
    "app.js",
    """\
const cp = require("child_process");
const app = require("express")();
app.get("/run", (req, res) => {
  const name = req.query.name;
  const note = "NOTE"; cp.exec("ls " + name);
});
""",
    "cp.exec",
)
JAVA = Program(
    "App.java",
    """\
import javax.servlet.http.*;
public class App extends HttpServlet {
  protected void doGet(HttpServletRequest request, HttpServletResponse response) {
    String name = request.getParameter("name");
    String note = "NOTE"; Runtime.getRuntime().exec("ls " + name);
  }
}
""",
    "Runtime.getRuntime",
)
GO = Program(
    "app.go",
    """\
package main
import ("net/http"; "os/exec")
func run(w http.ResponseWriter, r *http.Request) {
  name := r.FormValue("name")
  _ = "NOTE"; exec.Command("sh", "-c", "ls " + name).Run()
}
func main() { http.HandleFunc("/run", run) }
""",
    "exec.Command",
)
PHP = Program(
    "app.php",
    """\
<?php
$name = $_GET["name"];
$note = "NOTE"; system("ls " . $name);
""",
    "system(",
)
NOTEBOOK = PYTHON._replace(name="app.ipynb")
TYPESCRIPT = JAVASCRIPT._replace(name="app.ts")
PROGRAMS = (PYTHON, NOTEBOOK, JAVASCRIPT, TYPESCRIPT, JAVA, GO, PHP)


def files(folder="", note="note"):
    return {f"{folder}{program.name}": program.text(note) for program in PROGRAMS}
