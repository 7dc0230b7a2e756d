"""How real servers behave, each scripted on loopback."""

import asyncio
import json
import shutil
import subprocess
import threading

import pytest
from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.vocabulary import Verdict
from sekterm.llm.budget import Budget
from sekterm.llm.endpoint import Endpoint
from sekterm.llm.errors import ModelError, StoppedError
from sekterm.llm.live import LiveAsker
from sekterm.llm.questions import Fitted, Question, UnkeptCalls
from sekterm.llm.tokens import cut_to
from tests.llm.scripted import Raw, ScriptedServer, completion

GOOD = '{"verdict": "likely"}'


class Reply(Struct):
    verdict: Verdict


def ask(server, times=1, budget=None, text="word " * 4000, **endpoint):
    """Each reply's verdict, or the error."""

    def fit(tokens):
        return Fitted(cut_to(text, tokens), (f"all past {tokens}",))

    async def go():
        asker = LiveAsker(UnkeptCalls(), Budget(budget), lambda text: None)
        question = Question(
            step="verdict",
            subject="",
            endpoint=Endpoint(base_url=server.url, model="m", **endpoint),
            instructions="Judge.",
            fit=fit,
            assumed=Reply(Verdict.CONFIRMED),
        )
        results = []
        for _ in range(times):
            try:
                results.append((await asker.ask(question)).value.verdict)
            except ModelError as error:
                results.append(error)
        await asker.close()
        return results[-1]

    return asyncio.run(go())


def error(status, message, **fields):
    return Raw(status, {"error": {"message": message, **fields}})


@pytest.mark.parametrize(
    "reply",
    [
        completion(GOOD),
        completion('{"verdict": "Likely", "extra": 1}'),
        completion(f"Here it is:\r\n```json\r\n{GOOD}\r\n```\r\nAnything else?"),
        completion(f'<think>Maybe {{"verdict": "confirmed"}}?</think>{GOOD}'),
        completion(GOOD, reasoning_content='{"verdict": "confirmed"}'),
        completion("", reasoning_content=GOOD),
        completion(None, reasoning=GOOD),
        completion([{"type": "text", "text": GOOD}]),
        completion(GOOD, usage={"prompt_tokens": 1, "completion_tokens": None}),
    ],
)
def test_each_shape_of_a_good_reply_takes_one_call(reply):
    with ScriptedServer(reply) as server:
        assert ask(server) is Verdict.LIKELY
    (request,) = server.requests
    assert request.body["response_format"]["json_schema"]["strict"]
    assert request.body["temperature"] == 0
    assert request.body["max_tokens"] < 4096 - len(request.prompt) / 4


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (completion("banana"), "no JSON object"),
        (completion(""), "empty"),
        (completion('{"verdict": "maybe"}'), "maybe"),
        (completion('{"a": ' * 5000), "no JSON object"),
        (completion(GOOD + '{"verdict": "false_positive"}'), "several different"),
        (completion("", finish="length", reasoning_content=GOOD), "ran out of tokens"),
        (completion(f"<think>{GOOD}", finish="length"), "ran out of tokens"),
        (completion(None, refusal="Not allowed."), "refused"),
        (completion("I can't help with attacks."), "refused"),
        (completion("", finish="content_filter"), "refused"),
        (Raw(200, {"id": "x"}), "not a chat completion"),
        (Raw(200, '"hello"'), "not a chat completion"),
        (Raw(200, "<html>\x1b[2J"), "not a chat completion"),
        (Raw(200, ""), "empty body"),
        (Raw(200, "x" * 5_000_000), "larger than"),
        (Raw(200, "{}", {"Content-Length": 99, "Connection": "close"}), "broke"),
        (Raw(500, "Internal"), "HTTP 500: Internal"),
        (Raw(400, [{"error": {"message": "Unknown field"}}]), "Unknown field"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_garbage_is_named_after_two_calls_at_most(reply, cause):
    with ScriptedServer(reply) as server:
        failure = ask(server)
    assert cause in str(failure)
    assert "\x1b" not in str(failure)
    assert len(server.requests) <= 2


def test_the_repair_says_what_was_wrong_and_gives_a_thinker_more_room():
    replies = iter([completion("", finish="length"), completion(GOOD)])
    with ScriptedServer(lambda request: next(replies)) as server:
        assert ask(server) is Verdict.LIKELY
    first, repair = server.requests
    assert "ran out of tokens" in repair.prompt
    assert repair.body["max_tokens"] > first.body["max_tokens"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (error(401, "Incorrect API key: sesame-sesame"), "refused the key"),
        (Raw(400, [{"error": {"message": "API key not valid."}}]), "refused the key"),
        (error(429, "You exceeded your quota", code="insufficient_quota"), "quota is spent"),
        (Raw(404, {"error": "model 'm' not found"}), "model 'm' not found"),
        (Raw(429, "", {"Retry-After": 86400}), "rate limit"),
    ],
)
def test_a_lasting_refusal_stops_every_later_call(reply, cause):
    with ScriptedServer(reply) as server:
        failure = ask(server, times=3, key="sesame-sesame")
    assert isinstance(failure, StoppedError)
    assert cause in str(failure)
    assert "sesame" not in str(failure)
    assert len(server.requests) == 1


def test_a_rate_limit_pauses_and_resumes():
    limited = Raw(429, "slow down", {"Retry-After": "0.01"})
    with ScriptedServer(lambda r: GOOD if len(server.requests) > 3 else limited) as server:
        assert ask(server) is Verdict.LIKELY
    with ScriptedServer(limited) as server:
        assert "did not lift" in str(ask(server))


def test_timeouts_are_named_and_stop_the_run_when_they_keep_coming():
    done = threading.Event()
    with ScriptedServer(lambda request: done.wait(30) and GOOD) as server:
        failure = ask(server, times=6, timeout=0.02)
        done.set()
    assert isinstance(failure, StoppedError)
    assert "timed out" in str(failure)


def test_a_server_that_is_gone_is_named():
    with ScriptedServer() as server:
        pass
    assert f"cannot connect to the model at {server.url}" in str(ask(server))


@pytest.mark.parametrize("refused", [("max_tokens", "temperature"), ("response_format",)])
def test_a_refused_parameter_is_left_out_from_then_on(refused):
    def script(request):
        sent = [name for name in refused if name in request.body]
        return error(400, f"Unsupported parameter: '{sent[0]}'") if sent else GOOD

    with ScriptedServer(script) as server:
        assert ask(server, times=2) is Verdict.LIKELY
    assert len(server.requests) == len(refused) + 2
    assert ("max_completion_tokens" in server.requests[-1].body) is ("max_tokens" in refused)


@pytest.mark.parametrize(
    "overflow",
    [
        error(400, "too big", type="exceed_context_size_error", n_ctx=2048),
        error(400, "This model's maximum context length is 2048 tokens."),
        error(400, "prompt is too long: 2500 tokens > 2048 maximum"),
        Raw(200, {"error": "The number of tokens to keep is greater than the context length"}),
        completion(json.dumps({"verdict": "false_positive"}), usage={"prompt_tokens": 1200}),
    ],
)
def test_an_overflow_or_a_cut_prompt_shrinks_the_evidence_once(overflow):
    with ScriptedServer(lambda r: overflow if len(r.prompt) > 7000 else GOOD) as server:
        assert ask(server, times=2) is Verdict.LIKELY
    assert len(server.requests) == 3


@pytest.mark.parametrize(
    "refusal",
    [
        "max_tokens is too large: 8192. This model supports at most 4096 completion tokens.",
        "'max_tokens' or 'max_completion_tokens' is too large: 8192. This model's maximum context "
        "length is 4096 tokens and your request has 2900 input tokens.",
    ],
)
def test_a_reply_limit_that_is_too_large_is_lowered_and_changes_no_later_call(refusal):
    def script(request):
        if request.body.get("max_tokens", 16_000) > 1000:
            return error(400, refusal)
        return completion("", finish="length") if len(server.requests) == 1 else GOOD

    with ScriptedServer(script) as server:
        assert ask(server, times=2) is Verdict.LIKELY
    first, refused, lowered, later = server.requests
    assert lowered.prompt == refused.prompt
    assert later.body == first.body


@pytest.mark.parametrize(("budget", "least", "most"), [(None, 16_000, 16_000), (9000, 200, 4000)])
def test_a_reasoning_model_gets_room_to_think_within_the_budget(budget, least, most):
    refusal = error(400, "'max_tokens' is not supported. Use 'max_completion_tokens' instead.")
    with ScriptedServer(lambda r: refusal if "max_tokens" in r.body else GOOD) as server:
        assert ask(server, times=2, budget=budget) is Verdict.LIKELY
    assert least <= server.requests[-1].body["max_completion_tokens"] <= most


def test_a_template_with_no_system_role_still_gets_the_instructions():
    def script(request):
        has_system = request.body["messages"][0]["role"] == "system"
        return error(400, "System role not supported") if has_system else GOOD

    with ScriptedServer(script) as server:
        assert ask(server, times=2) is Verdict.LIKELY
    assert [request.prompt[:6] for request in server.requests] == ["Judge."] * 3


@pytest.mark.parametrize("line", [" " * 32 + "repository.find(id);", "# проверка прав доступа"])
def test_text_that_takes_few_tokens_for_its_bytes_is_not_taken_for_a_cut_prompt(line):
    with ScriptedServer(completion(GOOD, usage={"prompt_tokens": 1300})) as server:
        assert ask(server, text=f"{line}\n" * 500) is Verdict.LIKELY
    assert len(server.requests) == 1


def test_a_gateway_that_fails_once_is_asked_again():
    failed = Raw(502, "Bad Gateway", {"Retry-After": "0.01"})
    with ScriptedServer(lambda r: GOOD if len(server.requests) > 1 else failed) as server:
        assert ask(server) is Verdict.LIKELY


def test_a_prompt_that_cannot_fit_is_named():
    with ScriptedServer(completion(GOOD, usage={"prompt_tokens": 256})) as server:
        assert "the prompt was cut" in str(ask(server))
    with ScriptedServer(error(400, "maximum context length exceeded")) as server:
        assert "overflows" in str(ask(server))
    assert len(server.requests) == 2


def test_nothing_from_the_environment_is_sent_and_no_redirect_is_followed(monkeypatch):
    with ScriptedServer(GOOD) as elsewhere:
        for name in ("HTTP_PROXY", "http_proxy", "ALL_PROXY", "OPENAI_BASE_URL"):
            monkeypatch.setenv(name, elsewhere.url.removesuffix("/v1"))
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("OPENAI_API_KEY", "not-ours")
        moved = Raw(307, "", {"Location": f"{elsewhere.url}/chat/completions"})
        with ScriptedServer(moved) as server:
            assert "redirect" in str(ask(server))
    assert not elsewhere.requests
    assert "authorization" not in server.requests[0].headers


@pytest.mark.skipif(not shutil.which("openssl"), reason="It makes the certificate.")
def test_a_private_authority_is_trusted_only_when_it_is_named(monkeypatch, tmp_path):
    key, certificate, both = (tmp_path / name for name in ("key", "certificate", "both"))
    command = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=test"
    options = ["-addext", "subjectAltName=IP:127.0.0.1", "-keyout", key, "-out", certificate]
    subprocess.run([*command.split(), *options], check=True, capture_output=True)
    both.write_text(key.read_text() + certificate.read_text())
    with ScriptedServer(GOOD).with_tls(both) as server:
        assert "CERTIFICATE_VERIFY_FAILED" in str(ask(server))
        monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
        assert ask(server) is Verdict.LIKELY
        certificate.unlink()
        with pytest.raises(InputError, match="SSL_CERT_FILE"):
            ask(server)
