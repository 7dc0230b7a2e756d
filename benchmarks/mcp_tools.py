"""Time each tool and prompt of `sekterm mcp` on a tree, through the official client over stdio.

    python benchmarks/mcp_tools.py TREE [--repeats 9]

Prints the first call and the median of the later ones. `scan_code` gets the tree's source file that
is nearest to 8 KB.
"""

import argparse
import asyncio
import os
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from functools import partial
from pathlib import Path
from typing import Any

from mcp import Client, StdioServerParameters
from sekterm.audit.findings import add_finding, draft_for
from sekterm.audit.project import open_project

from commands import SEKTERM

TYPICAL_BYTES = 8000
LANGUAGES = ("python", "javascript", "typescript", "java", "go", "php")


async def timed(label: str, call: Callable[[], Awaitable[Any]], repeats: int) -> Any:
    times = []
    for _ in range(repeats + 1):
        started = time.perf_counter()
        result = await call()
        times.append((time.perf_counter() - started) * 1000)
        if getattr(result, "is_error", False):
            raise SystemExit(f"{label}: {result.content[0].text}")
    print(f"{times[0]:8.0f} {statistics.median(times[1:]):8.1f}  {label}", flush=True)
    return result


async def measure(tree: Path, repeats: int) -> None:
    with open_project(tree) as project:
        finding = add_finding(project, draft_for(89), [])
        code = [file for file in project.workspace.files() if file.language in LANGUAGES]
        file = min(code, key=lambda file: abs(file.size - TYPICAL_BYTES))
        content = project.workspace.read(file.path)
    arguments = {
        "scan_code": {"content": content, "language": file.language},
        "scan_dependencies": {"content": "flask==1.0\n", "filename": "requirements.txt"},
        "get_review_checklist": {"domain": "api"},
        "query": {"text": 'cpg.call.name("exec.*").l'},
        "save_security_report": {"summary": "Nothing found.", "findings": []},
        "propose_finding_status": {
            "finding_id": finding.id,
            "status": "fixed",
            "reason": "The query is bound now.",
        },
    }
    print(f"scan_code gets {file.path}, {content.count(chr(10))} lines\nfirst ms  warm ms")
    server = StdioServerParameters(command=SEKTERM, args=["mcp"], cwd=tree, env=dict(os.environ))
    async with Client(server) as client:
        tools = [tool.name for tool in (await client.list_tools()).tools]
        for tool in dict.fromkeys(["scan_project", "list_candidates", *tools]):
            result = await timed(
                tool, partial(client.call_tool, tool, arguments.get(tool)), repeats
            )
            if tool == "list_candidates":
                arguments["get_candidate"] = {
                    "id": result.structured_content["candidates"][0]["id"]
                }
        for prompt in (await client.list_prompts()).prompts:
            await timed(f"prompt {prompt.name}", partial(client.get_prompt, prompt.name), repeats)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tree", type=Path)
    parser.add_argument("--repeats", type=int, default=9)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        os.environ["SEKTERM_HOME"] = home
        asyncio.run(measure(options.tree.resolve(), options.repeats))


if __name__ == "__main__":
    main()
