"""Stand-ins on loopback for a model, the team server, DefectDojo and the advisories' mirror."""

import io
import json
import os
import socket
import sys
import threading
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

import uvicorn
from mcp.server import MCPServer
from starlette.responses import Response

sys.path.insert(0, str(Path(__file__).parent.parent))
from tests.llm.scripted import ScriptedServer

ADVISORY = {
    "id": "MADE-UP-1",
    "modified": "2024-01-02T00:00:00Z",
    "affected": [{"package": {"ecosystem": "PyPI", "name": "flask"}, "versions": ["1.0"]}],
}
STANDARD = {
    "slug": "python",
    "title": "Python",
    "technologies": ["python"],
    "content": "Use types.",
}


class Servers(NamedTuple):
    model: ScriptedServer
    url: str
    """Of all the others."""


def advisories() -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("1.json", json.dumps(ADVISORY))
    return data.getvalue()


def _others() -> MCPServer:
    """The team server is a new one: it holds one standard, and keeps no report."""
    server = MCPServer("stand-in", log_level="ERROR")
    replies = {
        "list_development_standards": [STANDARD],
        "get_development_standards": {"standards": [STANDARD]},
    }
    for name, reply in replies.items():
        server.add_tool(lambda reply=reply: json.dumps(reply), name)

    @server.tool()
    def save_security_report(findings: list[dict]) -> str:
        return json.dumps({"report_id": 1})

    @server.custom_route("/api/v2/reimport-scan/", ["POST"])
    async def reimport(request):
        await request.body()
        return Response('{"test": 1}', 201)

    @server.custom_route("/{ecosystem}/all.zip", ["GET"])
    async def mirror(request):
        return Response(advisories())

    return server


@contextmanager
def serving() -> Iterator[Servers]:
    """The user's own endpoints and keys are put out of reach first."""
    for name in [name for name in os.environ if name.startswith("SEKTERM_")]:
        del os.environ[name]
    os.environ["SEKTERM_SERVER_TOKEN"] = "made-up"
    others = uvicorn.Server(uvicorn.Config(_others().streamable_http_app(), log_level="error"))
    with ScriptedServer() as model, socket.create_server(("127.0.0.1", 0)) as listener:
        thread = threading.Thread(target=others.run, args=([listener],))
        thread.start()
        try:
            yield Servers(model, f"http://127.0.0.1:{listener.getsockname()[1]}")
        finally:
            others.should_exit = True
            thread.join()
