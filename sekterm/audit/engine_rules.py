"""The rules of the flow and route lanes. They can be listed and switched off, but not edited."""

from collections.abc import Sequence
from pathlib import Path

from msgspec import Struct

from sekterm.core.vocabulary import Lane, Severity
from sekterm.library.bundled import bundled
from sekterm.library.documents import cached, stamp
from sekterm.library.rules import pack_files


class EngineRule(Struct, frozen=True):
    id: str
    lane: Lane
    kind: str
    """As models and lessons name it; empty for a route rule."""
    title: str
    cwe: int
    severity: Severity
    reason: str
    pack: str
    """The file that defines its kind of flaw."""


def engine_rules(folders: Sequence[Path], cache: Path) -> list[EngineRule]:
    key = stamp(pack_files([bundled("rules"), *folders]))
    return cached(cache / "engine-rules", key, list[EngineRule], lambda: _read(folders))


def _read(folders: Sequence[Path]) -> list[EngineRule]:
    from sekterm.library.models import own_models
    from sekterm.library.route_models import route_rules
    from sekterm.taint.examples import every_bundled_model
    from sekterm.taint.results import rule_of

    kinds = {
        rule_of(name): (Lane.FLOW, name, kind, str(model.path) if model.own else "")
        for model in (*every_bundled_model(), *own_models(folders).models)
        for name, kind in model.content.kinds.items()
    }
    kinds |= {name: (Lane.ROUTE, "", kind, "") for name, kind in route_rules().items()}
    return [
        EngineRule(rule, lane, name, kind.title, kind.cwe, kind.severity, kind.reason, pack)
        for rule, (lane, name, kind, pack) in kinds.items()
    ]
