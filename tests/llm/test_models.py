"""Choosing, checking and calibrating a model."""

import json
import os
import re
import subprocess
import sys
from collections import Counter
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from sekterm.audit.model import discover
from sekterm.core.calibration import Share
from sekterm.core.settings import load_settings
from sekterm.library.cases import load_cases
from tests.llm.scripted import Raw, ScriptedServer, completion
from tests.llm.shop import SHOP, Shop

LLAMA = {
    "/v1/models": {"data": [{"id": "coder", "owned_by": "llamacpp"}]},
    "/props": {"default_generation_settings": {"n_ctx": 16384}, "total_slots": 2},
}
VLLM = {"/v1/models": {"data": [{"id": "big", "owned_by": "vllm", "max_model_len": 32768}]}}


def test_discovery_names_each_server_and_skips_what_is_none():
    with (
        ScriptedServer(pages=LLAMA) as llama,
        ScriptedServer(pages=VLLM) as vllm,
        ScriptedServer(pages={"/v1/models": "<html>"}) as other,
    ):
        found = discover([llama.url, other.url, vllm.url])
    assert [(s.kind, s.models, s.window) for s in found] == [
        ("llama.cpp", ("coder",), 16384),
        ("vLLM", ("big",), 32768),
    ]


def test_setup_saves_the_model_and_its_window_but_not_the_key(cli, monkeypatch, sekterm_home):
    monkeypatch.setenv("SEKTERM_API_KEY", "sesame-sesame")
    with ScriptedServer(pages=LLAMA) as server:
        assert cli("model", "setup", "--base-url", server.url).code == 0
        assert cli("model", "check").code == 0
    settings = load_settings()
    assert (settings.model, settings.window, settings.concurrency) == ("coder", 16384, 2)
    assert "sesame" not in (sekterm_home / "config.toml").read_text()
    assert server.requests[0].headers["authorization"] == "Bearer sesame-sesame"


@pytest.mark.parametrize(
    ("reply", "failed"),
    [
        ("cedar", "schema"),
        (completion('{"word": "cedar"}', usage={"prompt_tokens": 512}), "window"),
        (completion('{"word": "amber"}'), "window"),
    ],
)
def test_check_names_what_failed(cli, reply, failed):
    with ScriptedServer(reply) as server:
        ran = cli("model", "check", "--json", *server.flags)
    assert ran.code == 3
    assert [r["name"] for r in json.loads(ran.out)[0]["results"] if not r["passed"]] == [failed]


@pytest.mark.skipif(os.name != "posix", reason="The stand-in program is a script.")
def test_a_server_on_a_gguf_file_is_started_and_stopped(cli, tmp_path):
    program, gguf = tmp_path / "llama-server", tmp_path / "tiny.gguf"
    program.write_text(
        f"#!{sys.executable}\n"
        f"import os, sys, time; sys.path.insert(0, {str(Path(__file__).parent)!r})\n"
        "from scripted import ScriptedServer\n"
        "port = int(sys.argv[sys.argv.index('--port') + 1])\n"
        "open('pid', 'w').write(str(os.getpid()))\n"
        "with ScriptedServer(pages={'/health': 'ok'}, port=port): time.sleep(60)\n"
    )
    program.chmod(0o700)
    gguf.write_bytes(b"<html>")
    setup = ("model", "setup", "--gguf", gguf, "--llama-server", program)
    assert "not a GGUF file" in cli(*setup).err
    gguf.write_bytes(b"GGUF")
    assert cli(*setup).code == cli("model", "check").code == 0
    with pytest.raises(ProcessLookupError):
        os.kill(int((tmp_path / "pid").read_text()), 0)
    # A program that ends while a thread uses the server takes it along, even with no setpriv.
    leave = (
        "import pathlib, sys, threading; from sekterm.llm.llama import serve\n"
        "ready = threading.Event()\n"
        "def work():\n"
        "    with serve(sys.argv[1], pathlib.Path(sys.argv[2]), 1024, None):\n"
        "        ready.set(); threading.Event().wait()\n"
        "threading.Thread(target=work, daemon=True).start(); assert ready.wait(60)"
    )
    command = [sys.executable, "-c", leave, program, gguf]
    subprocess.run(command, env={**os.environ, "PATH": ""}, check=True)
    with suppress(psutil.NoSuchProcess):
        server = psutil.Process(int((tmp_path / "pid").read_text()))
        _, left = psutil.wait_procs([server], timeout=2)
        assert not left or server.status() == psutil.STATUS_ZOMBIE


def test_there_are_sixty_cases_in_five_languages():
    cases = load_cases()
    assert len({case.code for case in cases}) == len(cases) >= 60
    assert Counter(case.vulnerable for case in cases)[True] * 2 == len(cases)
    assert {case.path.rpartition(".")[2] for case in cases} >= {"py", "js", "java", "go", "php"}


def test_a_model_that_reads_the_evidence_passes_calibration(cli):
    def squeezed(lines):
        return {line.strip() for line in lines if line.strip()}

    cases = load_cases()

    def knowing(request):
        shown = squeezed(re.findall(r"^\d+\| (.*)", request.prompt, re.MULTILINE))
        vulnerable, safe = (
            squeezed(c.code.split("\n")) for c in cases if c.path == request.place[0]
        )
        return {
            "verdict": "confirmed"
            if shown & (vulnerable - safe) or not shown & (safe - vulnerable)
            else "false_positive"
        }

    with ScriptedServer(knowing) as server:
        result = cli("model", "calibrate", "--json", *server.flags).json
    assert result["passed"]
    assert result["false_alarms_removed"]["count"] == len(cases) // 2
    assert result["real_bugs_lost"]["count"] == 0
    assert not any(re.search("vulnerable|twin", request.prompt) for request in server.requests)


@pytest.mark.parametrize("verdict", ["confirmed", "false_positive"])
def test_a_model_with_no_signal_cannot_auto_promote(cli, make_tree, verdict):
    shop = Shop(cli, make_tree(SHOP))
    with ScriptedServer({"verdict": verdict}) as server:
        assert "no signal" in cli("model", "calibrate", *server.flags).out
        refused = shop.triage(server, "--auto-promote", "confirmed")
    assert refused.code == 2
    assert "cannot auto-promote" in refused.err
    assert shop("findings", "--json").json == []


def test_a_broken_server_is_not_held_against_the_model(cli, sekterm_home):
    with ScriptedServer(Raw(500, "out of memory")) as server:
        assert cli("model", "calibrate", *server.flags).code == 3
    assert not (sekterm_home / "calibrations.json").exists()


def test_intervals_are_wilsons():
    assert Share(0, 32).interval == pytest.approx((0, 0.107), abs=0.001)
    assert Share(81, 263).interval == pytest.approx((0.255, 0.366), abs=0.001)
