"""Everything that sekterm shows of a scanned tree, as texts by the name of where each appeared."""

import asyncio
import json
import os
import subprocess
import sys
from contextlib import closing
from functools import wraps

from mcp import Client

from sekterm.audit.project import open_project
from sekterm.audit.queue import entries
from sekterm.core.report import ReportFormat
from sekterm.lanes.snippet import SnippetScanner
from sekterm.mcp.server import build_server
from tests.llm.scripted import ScriptedServer
from tests.tui.driver import opened

COMMAND = (sys.executable, "-P", "-c", "from sekterm.cli.main import main; main()")
LISTINGS = ("candidates", "findings", "coverage", "routes", "checklist", "log", "runs", "retest")


def in_a_process(*arguments, cwd=None, **environment):
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        cwd=cwd,
        env=os.environ | environment,
        capture_output=True,
        encoding="utf-8",
        timeout=100,
    )


def scanned(cli, tree, *flags):
    return cli("scan", tree, "--format", "json", *flags).json


def coverage(cli, tree):
    return {row["path"]: row for row in cli("coverage", "--json", "--path", tree).json["files"]}


def printed(cli, tree):
    """Scan, promote every candidate, then run each listing and export."""
    ids = [found["id"] for found in scanned(cli, tree)]
    commands = [
        *(("scan", "--format", kind) for kind in ("text", "json", "sarif")),
        *(("show", id, *flag) for id in ids for flag in ((), ("--json",))),
        ("promote", *ids),
        *((name, *flag) for name in LISTINGS for flag in ((), ("--json",))),
        *(("report", "--format", kind) for kind in ReportFormat),
        ("query", "cpg.call"),
        ("query", "cpg.literal", "--json"),
        ("unread",),
    ]
    texts = {}
    for command in commands:
        ran = cli(*command, "--path", tree)
        assert ran.code == 0, (command, ran.err)
        texts[" ".join(command)] = ran.out
        texts[" ".join(command) + " (messages)"] = ran.err
    for finding in json.loads(texts["findings --json"]):
        texts[f"finding {finding['id']}"] = cli(
            "finding", "show", finding["id"], "--path", tree
        ).out
    return texts


def prompted(cli, tree, *flags, **scripts):
    with ScriptedServer(**scripts) as server:
        ran = cli("triage", *server.flags, *flags, "--path", tree)
    assert ran.code == 0 and server.requests, ran.err
    prompts = {f"prompt {n}": request.prompt for n, request in enumerate(server.requests)}
    return prompts | {"triage": ran.out + ran.err}


def _to_the_end(function):
    """Triage runs an event loop of its own, so the tests that call it cannot be inside one."""
    return wraps(function)(lambda *given, **named: asyncio.run(function(*given, **named)))


@_to_the_end
async def on_screen(tree, screens="2345678"):
    """Each candidate's screen, then each of the other screens."""
    texts = {}
    with open_project(tree) as project:
        async with opened(project, size=(200, 40)) as ui:
            for number in range(len(entries(project))):
                texts[f"candidate screen {number}"] = ui.screen
                await ui.press("j")
                await ui.settle()
            for key in screens:
                await ui.press("escape", key)
                await ui.settle()
                texts[f"screen {key}"] = ui.screen
    return texts


@_to_the_end
async def served(tree):
    """The replies of the MCP server's reading tools."""
    with open_project(tree) as project, closing(SnippetScanner()) as scanner:
        async with Client(build_server(project, scanner)) as client:

            async def reply(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                assert not result.is_error, result.content[0].text
                return result.content[0].text

            tools = ("scan_project", "list_candidates", "list_findings", "list_routes")
            texts = {tool: await reply(tool) for tool in tools}
            for entry in json.loads(texts["list_candidates"])["candidates"]:
                texts[f"get_candidate {entry['id']}"] = await reply("get_candidate", id=entry["id"])
            for domain in ("python", "config"):
                texts[f"checklist {domain}"] = await reply("get_review_checklist", domain=domain)
    return texts
