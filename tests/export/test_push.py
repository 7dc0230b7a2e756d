"""DefectDojo, and servers that misbehave. test_team_server.py has the real team server."""

import json
import time
from email import message_from_bytes

import pytest

from sekterm.audit import push as pushing
from sekterm.core.errors import InputError
from sekterm.core.exchange import Server
from sekterm.export import http
from tests.export.audits import web_server

TOKEN = "t0ken-for-tests"


@pytest.fixture
def push(project, cli, monkeypatch):
    monkeypatch.setenv("SEKTERM_SERVER_TOKEN", TOKEN)
    return lambda to, url, *more: cli(
        "push", "--to", to, "--url", url, "--project", "shop-api", *more
    )


def form(request):
    _, headers, body = request
    message = message_from_bytes(f"Content-Type: {headers['content-type']}\n\n".encode() + body)
    return {
        part.get_param("name", header="content-disposition"): part.get_payload(decode=True).decode()
        for part in message.get_payload()
    }


def imported(*_):
    return 201, b'{"test": 7}', {}


def test_defectdojo_gets_the_findings_and_closes_nothing_unless_asked(push, project):
    with web_server(imported) as (url, requests):
        assert "SQL injection" in push("defectdojo", url, "--dry-run").out
        assert requests == []
        assert "test 7" in push("defectdojo", url, "--name", "Web Shop").out
        push("defectdojo", f"{url}/api/v2/", "--close-missing")
    first, second = map(form, requests)
    assert {(path, headers["authorization"]) for path, headers, _ in requests} == {
        ("/api/v2/reimport-scan/", f"Token {TOKEN}")
    }
    assert (first["close_old_findings"], second["close_old_findings"]) == ("false", "true")
    assert first["product_name"] == second["product_name"] == "web-shop"
    assert len(json.loads(first["file"])["runs"][0]["results"]) == 2
    assert not any(
        TOKEN.encode() in file.read_bytes() for file in project.store.path.parent.glob("*.db*")
    )


def test_a_product_of_another_type_is_used_as_it_is(push):
    def answer(_, body):
        return (400, b'["a conflict"]', {}) if b"product_type_name" in body else imported()

    with web_server(answer) as (url, _):
        assert push("defectdojo", url).code == 0


@pytest.mark.parametrize("server", Server)
def test_each_failure_is_one_plain_message_without_the_token(push, server, monkeypatch):
    def slow(*_):
        time.sleep(5)
        return imported()

    with web_server(imported) as (elsewhere, followed):
        for answer, code, said in (
            (lambda *_: (401, b"", {}), 2, "refused the token"),
            (lambda *_: (307, b"", {"location": elsewhere}), 2, "redirects"),
            (lambda *_: (500, TOKEN.encode(), {}), 3, "answered 500"),
            (lambda *_: (200, b"<html>", {"content-type": "text/html"}), 3, "Check the address"),
            (slow, 3, "in time"),
        ):
            if answer is slow:
                monkeypatch.setattr(http, "TIMEOUT", 0.1)
            with web_server(answer) as (url, _):
                ran = push(server, url)
            assert (ran.code, ran.err.count("\n")) == (code, 1), ran.err
            assert said in ran.err
            assert TOKEN not in ran.out + ran.err
    assert followed == []
    assert "Cannot reach" in push(server, url).err


@pytest.mark.parametrize("server", Server)
def test_a_missing_token_is_an_error_before_any_connection(push, server, monkeypatch):
    monkeypatch.delenv("SEKTERM_SERVER_TOKEN")
    with web_server(imported) as (url, requests):
        ran = push(server, url)
    assert (ran.code, requests) == (2, [])
    assert "SEKTERM_SERVER_TOKEN" in ran.err


def test_a_host_that_is_not_named_as_loopback_needs_consent_once(project, monkeypatch):
    monkeypatch.setenv("SEKTERM_SERVER_TOKEN", TOKEN)
    with web_server(imported) as (url, requests):
        # This spelling reaches our own server, but does not read as a loopback address.
        url = url.replace("127.0.0.1", "127.1")
        plan = pushing.plan_push(project, Server.DEFECTDOJO, url)
        with pytest.raises(InputError, match="--allow-remote"):
            pushing.push(project, plan)
        assert requests == []
        pushing.push(project, plan, allow_remote=True)
        assert not pushing.plan_push(project, Server.DEFECTDOJO, url).needs_consent


@pytest.mark.parametrize("url", ["", "shop", "ftp://localhost", "http://me:pw@localhost"])
def test_a_bad_address_is_refused(project, url):
    with pytest.raises(InputError, match="address"):
        pushing.plan_push(project, Server.DEFECTDOJO, url)
