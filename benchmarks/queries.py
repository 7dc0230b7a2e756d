"""Time queries, navigation and teaching on one tree, as the workstation calls them.

    python benchmarks/queries.py TREE

Each query runs once, after the graph is loaded; loading also solves from `cpg.source`. CPU time
is this process's alone.
"""

import argparse
import os
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from sekterm.audit import navigate, query, teach
from sekterm.audit.project import Project, open_project
from sekterm.audit.scan import scan
from sekterm.core.lessons import Lesson, LessonKind

T = TypeVar("T")

STRUCTURAL = (
    'cpg.call.name("execute")',
    'cpg.call.name("get").argument(1).isLiteral.size',
    'cpg.call.code(".*password.*")',
    'cpg.call.methodFullName(".*json.loads")',
    'cpg.method.name("get_.*").parameter.name("request")',
    'cpg.method.name("render").callIn',
    'cpg.method.where(_.annotation.name("property")).take(50)',
    'cpg.identifier.name("token")',
    'cpg.literal.code(".https?://.*")',
    'cpg.assignment.where(_.target.code("(?i).*secret.*"))',
    'cpg.typeDecl.name(".*View").method.name("post")',
    'cpg.sink("sql|path").whereNot(_.argument(1).isLiteral)',
    'cpg.route.whereNot(_.guard(".+"))',
)
FLOWS = (
    "cpg.sink.reachableByFlows(cpg.source)",
    'cpg.sink("redirect").reachableBy(cpg.source)',
    'cpg.call.name("filter").argument.reachableByFlows(cpg.source("remote"))',
    'cpg.call.name("redirect").argument(1).reachableByFlows(cpg.parameter.name("request"))',
    'cpg.call.name("redirect").argument(1).reachableByFlows(cpg.source)'
    '.passesNot(_.isCall.name("safe.*"))',
)


def timed(label: str, work: Callable[[], T], count: Callable[[T], object] = lambda _: "") -> T:
    wall, cpu = time.perf_counter(), time.process_time()
    result = work()
    wall, cpu = time.perf_counter() - wall, time.process_time() - cpu
    print(f"{wall * 1000:8.0f} {cpu * 1000:8.0f} {count(result)!s:>6}  {label}", flush=True)
    return result


def measure(project: Project) -> None:
    print(" wall ms   CPU ms   rows")
    timed("scan", partial(scan, project))
    timed("load the graph", partial(query.warm, project))
    for text in (*STRUCTURAL, *FLOWS):
        timed(text, partial(query.run_query, project, text), lambda result: len(result.hits))
    timed("symbols", partial(navigate.symbols, project), len)
    call = query.run_query(project, 'cpg.method.name("[a-z_]{12,}").callIn.take(1)').hits[0]
    flows = query.run_query(project, FLOWS[0]).hits or [call]
    timed("outline", partial(navigate.outline, project, call.location.path), len)
    timed("callers", partial(navigate.callers, project, call.location), len)
    timed("what reaches this value", partial(navigate.reaching, project, flows[0].location), len)
    lesson = Lesson(LessonKind.SANITISER, navigate.lesson_targets(project, call.location)[0])
    timed("preview a lesson", partial(teach.preview, project, lesson))
    timed("teach it", partial(teach.teach, project, lesson))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    tree = parser.parse_args().tree
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEKTERM_HOME"] = home
        with open_project(tree) as project:
            measure(project)


if __name__ == "__main__":
    main()
