"""Every tool and prompt of `sekterm mcp`, timed through the official client over stdio."""

import asyncio
import os
import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from sekterm.audit import findings, queue
from sekterm.audit.project import open_project
from sekterm.languages.registry import FRONT_ENDS

from commands import FLOWS, SEKTERM, STRUCTURAL, run
from servers import Servers

TYPICAL_BYTES = 8000
REPEATS = 3
WARMING = ("`scan_code`", "`scan_dependencies`", "`scan_project`", "`query`", "`query` (flows)")
"""These keep what they load, so their later calls get a row of their own."""


def _arguments(tree: Path) -> dict[str, dict[str, object]]:
    with open_project(tree) as project:
        finding = findings.add_finding(project, findings.draft_for(89), [])
        code = [file for file in project.workspace.files() if file.language in FRONT_ENDS]
        file = min(code, key=lambda file: abs(file.size - TYPICAL_BYTES))
        return {
            "scan_code": {"content": project.workspace.read(file.path), "language": file.language},
            "scan_dependencies": {"content": "flask==1.0\n", "filename": "requirements.txt"},
            "get_candidate": {"id": queue.entries(project, limit=1)[0].id},
            "get_review_checklist": {"domain": "api"},
            "query": {"text": STRUCTURAL},
            "save_security_report": {"summary": "Nothing found.", "findings": []},
            "propose_finding_status": {
                "finding_id": finding.id,
                "status": "fixed",
                "reason": "The query is bound now.",
            },
        }


async def _seconds(label: str, call: Callable[[], Awaitable[Any]]) -> float:
    started = time.perf_counter()
    result = await call()
    if getattr(result, "is_error", False):
        raise SystemExit(f"{label}: {result.content[0].text}\nGive its arguments in {__file__}.")
    return time.perf_counter() - started


async def _audit(tree: Path) -> list[tuple[str, float]]:
    arguments = _arguments(tree)
    server = StdioServerParameters(command=SEKTERM, args=["mcp"], cwd=tree, env=dict(os.environ))
    started = time.perf_counter()
    async with Client(server) as client:
        tools = (await client.list_tools()).tools
        timings = [("starting, to the list of tools", time.perf_counter() - started)]
        calls = {
            f"`{tool.name}`": partial(client.call_tool, tool.name, arguments.get(tool.name))
            for tool in tools
        }
        calls["`query` (flows)"] = partial(client.call_tool, "query", {"text": FLOWS})
        for prompt in (await client.list_prompts()).prompts:
            calls[f"prompt `{prompt.name}`"] = partial(client.get_prompt, prompt.name)
        for label, call in calls.items():
            timings.append((label, await _seconds(label, call)))
            if label in WARMING:
                later = [await _seconds(label, call) for _ in range(REPEATS)]
                timings.append((f"{label} again", statistics.median(later)))
    return timings


def audit(tree: Path, folder: Path, servers: Servers) -> list[tuple[str, float]]:
    run("scan", tree)
    return asyncio.run(_audit(tree))
