"""Every prompt and reply. The same rows are the history, the cache and the point of resuming."""

from msgspec.structs import replace

from sekterm.core.errors import InputError
from sekterm.core.triage import Call, Message, Usage
from sekterm.store.database import Store, pack, unpack


def add_call(store: Store, call: Call) -> Call:
    """The call with its id, and without its messages."""
    head = replace(call, messages=())
    totals = (call.run, call.step, call.key, call.input_tokens, call.output_tokens)
    with store.write():
        call_id = store.value(
            "INSERT INTO calls VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
            (*totals, pack(head), pack(call.messages)),
        )
    return replace(head, id=call_id)


def calls_for(store: Store, key: str, first_run: int, last_run: int) -> list[Call]:
    return _calls(store, "key = ? AND +run BETWEEN ? AND ?", key, first_run, last_run)


def calls_of(store: Store, run: int, step: str = "") -> list[Call]:
    return _calls(store, "run = ? AND ? IN ('', step)", run, step)


def whole_call(store: Store, call_id: int) -> Call:
    found = _calls(store, "id = ?", call_id) if 0 < call_id < 2**63 else []
    if not found:
        raise InputError(f"There is no call {call_id}. `sekterm run show` lists a run's calls.")
    messages = store.value("SELECT messages FROM calls WHERE id = ?", (call_id,))
    return replace(found[0], messages=unpack(messages, tuple[Message, ...]))


def usage_by_step(store: Store, run: int) -> dict[str, Usage]:
    rows = store.rows(
        "SELECT step, count(*), sum(input_tokens), sum(output_tokens) FROM calls "
        "WHERE run = ? GROUP BY step",
        (run,),
    )
    return {step: Usage(*totals) for step, *totals in rows}


def _calls(store: Store, condition: str, *parameters: object) -> list[Call]:
    rows = store.rows(f"SELECT id, body FROM calls WHERE {condition} ORDER BY id", parameters)
    return [replace(unpack(body, Call), id=call_id) for call_id, body in rows]
