"""Every action that there is, for the key map and for the manual."""

import pkgutil
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from functools import cache
from importlib import import_module
from itertools import groupby

import sekterm.tui
from sekterm.core.errors import InputError
from sekterm.tui.kit.actions import Action, Bound, actions_of

GROUPS = {
    "screen": "Screens",
    "help": "Help",
    "audit": "The audit",
    "find": "Finding code",
    "app": "The workstation",
    "pane": "Panes",
    "move": "Moving",
    "triage": "Triage: deciding",
    "queue": "Triage: the queue",
    "model": "Models",
    "flow": "Flows",
    "code": "Source: reading",
    "mark": "Source: recording",
    "text": "Any text",
    "link": "Links",
    "checklist": "Checklists",
    "finding": "Findings",
    "report": "The report",
    "files": "Files",
    "routes": "Routes",
    "query": "Query",
    "console": "Query: typing",
    "runs": "Runs",
    "library": "Library",
    "list": "Lists",
    "dialog": "Dialogs",
    "notice": "Dialogs",
    "confirm": "Dialogs",
    "menu": "Dialogs",
    "prompt": "Dialogs",
    "picker": "Pickers",
    "form": "Forms",
    "cvss": "The CVSS picker",
}

_LATER = ("audit", "list", "queue", "text", "pane", "app", "find", "help", "screen", "move")

_PREFACE = """\
# Keys

`python -m sekterm.tui.frame.catalogue` writes this page from the code.

In the workstation, `?` lists the keys of the focused pane and `ctrl+p` runs any action by its name.
Where two actions share a key, the focused pane's wins over its screen's. `ctrl+q` quits from
anywhere, even from a dialog.

To change a key, put the action's id in `config.toml`. The keys that you give replace the action's
own, and win over any other action that has them by default. `alt` works only in a terminal with the
kitty keyboard protocol: elsewhere it reads as `escape` and then the key.

```toml
[keys]
"triage.defer" = "s"
"move.down" = "j down ctrl+n"
```
"""


@cache
def every_action() -> list[Action]:
    found: dict[str, Action] = {}
    for module in pkgutil.walk_packages(sekterm.tui.__path__, "sekterm.tui."):
        for member in vars(import_module(module.name)).values():
            if isinstance(member, type) and member.__module__ == module.name:
                found |= {action.id: action for action in actions_of(member)}
    return sorted(found.values(), key=lambda action: list(GROUPS).index(action.group))


def by_importance(actions: Iterable[Bound]) -> list[Bound]:
    """Those that have a key. A screen's own come first."""
    ranks = {group: rank for rank, group in enumerate(_LATER, 1)}
    keyed = (bound for bound in actions if bound.keys)
    return sorted(keyed, key=lambda bound: ranks.get(bound.action.group, 0))


def read_keymap(keys: Mapping[str, str]) -> dict[str, tuple[str, ...]]:
    """The `[keys]` table of the settings. Several keys are separated by spaces or commas."""
    known = [action.id for action in every_action()] if keys else []
    for id in keys:
        if id not in known:
            near = get_close_matches(id, known, n=1)
            advice = f"Did you mean `{near[0]}`?" if near else "The help, on ?, lists the ids."
            raise InputError(f"[keys] in the settings: `{id}` is no action. {advice}")
    return {id: tuple(_keys(typed)) for id, typed in keys.items()}


def _keys(typed: str) -> list[str]:
    words = [key for word in typed.split() for key in word.split(",") if key] or typed.split()
    named = (word if len(word) == 1 else word.lower().replace("-", "+") for word in words)
    return [
        key[-1].upper()
        if key[:-1] == "shift+"
        else {"esc": "escape", "return": "enter"}.get(key, key)
        for key in named
    ]


def manual() -> str:
    """The text of docs/keys.md."""
    lines = [_PREFACE]
    for title, actions in groupby(every_action(), key=lambda action: GROUPS[action.group]):
        lines += [f"## {title}", "", "| Keys | Action | Id |", "|---|---|---|"]
        for action in actions:
            keys = " ".join(f"`{key}`" for key in action.keys) or "palette"
            lines.append(f"| {keys} | {action.help} | `{action.id}` |")
        lines.append("")
    return "\n".join(lines)


if __name__ == "__main__":
    print(manual(), end="")
