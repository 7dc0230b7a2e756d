"""The model-labelled cases on which a model is calibrated."""

import msgspec
from msgspec import Struct

from sekterm.library.bundled import bundled

_SLOT = "@@"


class Case(Struct, frozen=True, kw_only=True):
    path: str
    cwe: int
    code: str
    source: str
    sink: str
    vulnerable: bool

    @property
    def source_line(self) -> int:
        return self.code.count("\n", 0, self.code.index(self.source)) + 1

    @property
    def sink_line(self) -> int:
        return self.code.count("\n", 0, self.code.rindex(self.sink)) + 1


class _Twins(Struct, forbid_unknown_fields=True):
    """One program, whose `@@` line stands for the lines that make it vulnerable or safe."""

    path: str
    cwe: int
    source: str
    sink: str
    code: str
    vulnerable: str
    safe: str


def load_cases() -> list[Case]:
    return [
        Case(
            path=twins.path,
            cwe=twins.cwe,
            code=_filled(twins.code, twins.vulnerable if vulnerable else twins.safe),
            source=twins.source,
            sink=twins.sink,
            vulnerable=vulnerable,
        )
        for file in sorted((bundled("prompts") / "calibration").glob("*.yaml"))
        for twins in msgspec.yaml.decode(file.read_bytes(), type=list[_Twins])
        for vulnerable in (True, False)
    ]


def _filled(code: str, lines: str) -> str:
    before, _, after = code.partition(_SLOT)
    indent = before[before.rfind("\n") + 1 :]
    return before + lines.rstrip().replace("\n", f"\n{indent}") + after
