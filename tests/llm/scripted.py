"""An OpenAI-compatible server on loopback, whose replies a test writes."""

import json
import re
import ssl
import threading
from contextlib import suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


@dataclass
class Raw:
    """A whole HTTP response. A body that is not text is sent as JSON."""

    status: int
    body: object = ""
    headers: dict = field(default_factory=dict)


@dataclass
class Request:
    path: str
    headers: dict
    body: dict

    @property
    def step(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("name", "verdict")

    @property
    def schema(self):
        return self.body.get("response_format", {}).get("json_schema", {}).get("schema")

    @property
    def prompt(self):
        return "\n".join(message["content"] for message in self.body["messages"])

    @property
    def is_repair(self):
        return len(self.body["messages"]) > 2

    @property
    def place(self):
        """The path and line of the candidate that is being judged."""
        match = re.search(r"^Location: (.+?):(\d+)", self.prompt, re.MULTILINE)
        return (match[1], int(match[2])) if match else None

    def cite(self, text=None):
        """A true citation of the candidate's own line, or of the first line that holds `text`."""
        path = None
        for line in self.prompt.split("\n"):
            if line.startswith("File: "):
                path = line.removeprefix("File: ")
            match = re.match(r"(\d+)\| (.*)", line)
            if match and (text in match[2] if text else (path, int(match[1])) == self.place):
                return {"path": path, "line": int(match[1]), "quote": match[2].strip()}
        return None


def completion(content, *, finish="stop", usage=None, **message):
    choice = {"message": {"role": "assistant", "content": content, **message}}
    return Raw(200, {"choices": [{**choice, "finish_reason": finish}], "usage": usage})


def fitting(schema):
    """The plainest value that a schema allows."""
    if "enum" in schema:
        return schema["enum"][0]
    if schema["type"] == "object":
        return {name: fitting(part) for name, part in schema["properties"].items()}
    return {"array": [], "string": "", "integer": 0, "boolean": False}[schema["type"]]


def agreeing(request):
    """Confirms, upholds, and cites the candidate's own line."""
    reply = fitting(request.schema) if request.schema else {"verdict": "confirmed"}
    if "reason" in reply:
        reply["reason"] = "The value reaches this line with no check on the way."
    if "citations" in reply and request.cite():
        reply["citations"] = [request.cite()]
    if request.step == "normalise":
        cwe = re.search(r"\(CWE-(\d+)\)", request.prompt)
        reply["cwe"] = int(cwe[1]) if cwe else 0
        reply |= {"scope": "unchanged", "availability": "none"} if "scope" in reply else {}
    return reply


class ScriptedServer:
    """Each keyword scripts the step of that name, and `default` scripts all the others.

    A script is a value or a function of the request. A dict is laid over the agreeing reply, a
    string is the message's whole content, and a `Raw` is the whole response.
    """

    def __init__(self, default=None, pages=None, port=0, **scripts):
        self.requests = []
        self.scripts = {"default": default, **scripts}
        self.pages = pages or {"/v1/models": {"data": [{"id": "scripted"}]}}
        self._http = ThreadingHTTPServer(("127.0.0.1", port), _Handler)
        self._http.script = self
        self._http.handle_error = lambda request, address: None
        self.url = f"http://127.0.0.1:{self._http.server_port}/v1"

    def with_tls(self, certificate):
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        self._http.socket = context.wrap_socket(self._http.socket, server_side=True)
        self.url = self.url.replace("http:", "https:")
        return self

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._http.shutdown()
        self._http.server_close()

    @property
    def flags(self):
        return "--base-url", self.url, "--model", "scripted"

    def asked(self, step):
        return [request for request in self.requests if request.step == step]

    def answer(self, request):
        self.requests.append(request)
        script = self.scripts.get(request.step, self.scripts["default"])
        reply = script(request) if callable(script) else script
        if isinstance(reply, Raw):
            return reply
        text = reply if isinstance(reply, str) else json.dumps(agreeing(request) | (reply or {}))
        usage = {"prompt_tokens": len(request.prompt) // 4, "completion_tokens": len(text) // 4}
        return completion(text, usage=usage)


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        headers = {name.lower(): value for name, value in self.headers.items()}
        self._send(self.server.script.answer(Request(self.path, headers, body)))

    def do_GET(self):
        page = self.server.script.pages.get(self.path)
        self._send(Raw(200, page) if page else Raw(404, "not found"))

    def _send(self, raw):
        data = (raw.body if isinstance(raw.body, str) else json.dumps(raw.body)).encode()
        with suppress(ConnectionError):
            self.send_response(raw.status)
            for name, value in {"Content-Length": len(data), **raw.headers}.items():
                self.send_header(name, str(value))
            self.end_headers()
            self.wfile.write(data)

    def log_message(self, *_):
        pass
