"""Named actions. The keys, the footer, the help, the palette and the docs all come from them."""

import inspect
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple, cast

_SHOWN_AS = {"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "esc"}


@dataclass(frozen=True)
class Action:
    id: str
    """`group.name`. The user's settings remap keys by it."""
    keys: tuple[str, ...]
    help: str
    footer: str
    """The word that the footer shows; empty to leave the action out of it."""
    when: Callable[[Any], object] | None
    """While this is false of its owner, the action's keys go to the next action that has them."""
    method: str

    @property
    def group(self) -> str:
        return self.id.partition(".")[0]


class Bound(NamedTuple):
    """An action that can run now."""

    action: Action
    keys: tuple[str, ...]
    run: Callable[[], object]


def action[Method: Callable[[Any], object]](
    id: str, keys: str, help: str, footer: str = "", when: Callable[[Any], object] | None = None
) -> Callable[[Method], Method]:
    """Make a method an action. `keys` are separated by spaces; with none, the palette runs it."""

    def declare(method: Method) -> Method:
        vars(method)["action"] = Action(
            id, tuple(keys.split()), help, footer, when, method.__name__
        )
        return method

    return declare


@cache
def actions_of(owner: type) -> tuple[Action, ...]:
    """The class's own actions, then those that it inherits."""
    declared = (
        getattr(member, "action", None) for base in owner.__mro__ for member in vars(base).values()
    )
    return tuple(found for found in declared if isinstance(found, Action))


def available(owners: Iterable[object], keymap: Mapping[str, tuple[str, ...]]) -> Iterator[Bound]:
    """The owners' actions, nearest first, each with the keys that no nearer one has taken.

    A key that the user chose beats the same key as a default, wherever that is.
    """
    enabled = [
        (found, getattr(owner, found.method))
        for owner in owners
        for found in actions_of(cast(type, type(owner)))
        if found.when is None or found.when(owner)
    ]
    chosen = {key for found, _ in enabled for key in keymap.get(found.id, ())}
    taken: set[str] = set()
    for found, run in enabled:
        wanted = keymap.get(found.id, [key for key in found.keys if key not in chosen])
        keys = tuple(key for key in wanted if key not in taken)
        taken.update(keys)
        yield Bound(found, keys, run)


async def completed(result: object) -> None:
    """What an action returns is awaited, if it can be."""
    if inspect.isawaitable(result):
        await result


def shown(key: str) -> str:
    return _SHOWN_AS.get(key, key)
