"""Test a model: whether it keeps to a schema, sees the whole window, and how fast it is."""

from time import monotonic

from msgspec import Struct

from sekterm.core.models import CheckResult, ModelCheck
from sekterm.core.triage import Message
from sekterm.llm.client import ChatClient, Completion, ReplyLimit
from sekterm.llm.endpoint import Endpoint
from sekterm.llm.errors import ModelError, StoppedError
from sekterm.llm.schema import UnusableReplyError, parse_reply, strict_schema
from sekterm.llm.tokens import cut_warning, estimate_tokens, prompt_limit, room_for_reply

_WORDS = ("amber", "birch", "cedar", "dune", "ember")
_WORD = "cedar"
_ASK = 'Reply with one JSON object whose field "word" holds the word that was given at the start.'
_FILLER = "total = total + prices[index] * quantity  # add the next line of the order\n"


class _Word(Struct):
    word: str


async def check(endpoint: Endpoint) -> ModelCheck:
    client = ChatClient(endpoint)
    try:
        schema = await _schema(client, endpoint)
        window, speed = await _window(client, endpoint)
    finally:
        await client.close()
    return ModelCheck(endpoint.model, endpoint.base_url, (schema, window, speed))


async def _ask(client: ChatClient, endpoint: Endpoint, text: str) -> Completion:
    room = room_for_reply(endpoint.window, estimate_tokens(text))
    limit = ReplyLimit(endpoint.reply_tokens or room, room)
    schema = strict_schema(_Word, {"word": _WORDS})
    return await client.complete([Message("user", text)], "check", schema, limit)


async def _schema(client: ChatClient, endpoint: Endpoint) -> CheckResult:
    try:
        completion = await _ask(client, endpoint, f"The word is {_WORD}.\n{_ASK}")
        parse_reply(completion.text, _Word)
    except StoppedError:
        raise
    except ModelError as error:
        return CheckResult("schema", False, str(error))
    except UnusableReplyError as error:
        cause = completion.refusal or ("it ran out of tokens" if completion.cut else error)
        return CheckResult("schema", False, f"the reply is unusable: {cause}")
    if not client.sends_schema:
        return CheckResult("schema", True, "the server refuses schemas; the reply fitted anyway")
    return CheckResult("schema", True, "the reply fitted the schema")


async def _window(client: ChatClient, endpoint: Endpoint) -> tuple[CheckResult, CheckResult]:
    """Sends the longest prompt that a triage would."""
    lines = prompt_limit(endpoint.window) * 10 // estimate_tokens(_FILLER * 10) - 2
    text = f"The word is {_WORD}.\n{_FILLER * lines}{_ASK}"
    started = monotonic()
    try:
        completion = await _ask(client, endpoint, text)
    except ModelError as error:
        return CheckResult("window", False, str(error)), CheckResult("speed", False, "not measured")
    seconds = monotonic() - started
    speed = CheckResult(
        "speed",
        seconds < endpoint.timeout / 2,
        f"{seconds:.1f} s for the longest prompt; a call may take {endpoint.timeout:g} s",
    )
    if cut := cut_warning(completion.input_tokens, text):
        advice = "Give the server a larger context window, or lower the `window` setting"
        return CheckResult("window", False, f"the prompt was cut: {cut}. {advice}"), speed
    if completion.input_tokens:
        return CheckResult("window", True, f"it read all {completion.input_tokens:,} tokens"), speed
    recalled = _WORD in completion.text
    said = f"it gives no token count, and {'recalled' if recalled else 'lost'} the prompt's start"
    return CheckResult("window", recalled, said), speed
