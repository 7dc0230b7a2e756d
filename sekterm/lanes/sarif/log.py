"""The part of SARIF 2.1.0 that the import lane reads. Tools leave out nearly anything."""

from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from sekterm.core.errors import InputError
from sekterm.core.text import decode

SIZE_LIMIT = 512 << 20
_PIECE = 1 << 20


class Node(Struct, frozen=True, rename="camel", gc=False):
    pass


class Message(Node, frozen=True):
    text: str | None = None
    markdown: str | None = None
    id: str | None = None
    arguments: tuple[Any, ...] = ()


class ArtifactLocation(Node, frozen=True):
    uri: str | None = None
    uri_base_id: str | None = None
    index: int = -1


class Artifact(Node, frozen=True):
    location: ArtifactLocation = ArtifactLocation()


class Region(Node, frozen=True):
    start_line: int | None = None
    start_column: int | None = None
    end_line: int | None = None
    end_column: int | None = None
    char_offset: int = -1


class PhysicalLocation(Node, frozen=True):
    artifact_location: ArtifactLocation = ArtifactLocation()
    region: Region | None = None


class Place(Node, frozen=True):
    physical_location: PhysicalLocation | None = None
    message: Message | None = None


class ThreadStep(Node, frozen=True):
    location: Place | None = None
    index: int = -1


class Thread(Node, frozen=True):
    locations: tuple[ThreadStep, ...] = ()


class CodeFlow(Node, frozen=True):
    thread_flows: tuple[Thread, ...] = ()


class ComponentReference(Node, frozen=True):
    name: str = ""
    index: int = -1


class Reference(Node, frozen=True):
    id: str | int = ""
    index: int = -1
    tool_component: ComponentReference = ComponentReference()


class Relationship(Node, frozen=True):
    target: Reference = Reference()


class Configuration(Node, frozen=True):
    level: str = ""


class Rule(Node, frozen=True):
    id: str = ""
    name: str | None = None
    short_description: Message | None = None
    full_description: Message | None = None
    help: Message | None = None
    message_strings: dict[str, Message] | None = None
    default_configuration: Configuration | None = None
    relationships: tuple[Relationship, ...] | None = None
    properties: dict[str, Any] | None = None


class Component(Node, frozen=True):
    name: str = ""
    rules: tuple[Rule, ...] | None = None
    global_message_strings: dict[str, Message] | None = None


class Tool(Node, frozen=True):
    driver: Component = Component()
    extensions: tuple[Component, ...] | None = None


class Suppression(Node, frozen=True):
    status: str | None = None
    justification: str | None = None

    @property
    def is_in_force(self) -> bool:
        return (self.status or "accepted").lower() == "accepted"


class Provenance(Node, frozen=True):
    invocation_index: int = 0


class Result(Node, frozen=True):
    rule_id: str | None = None
    rule_index: int = -1
    rule: Reference = Reference()
    kind: str = "fail"
    level: str | None = None
    baseline_state: str | None = None
    message: Message = Message()
    locations: tuple[Place, ...] | None = None
    related_locations: tuple[Place, ...] | None = None
    code_flows: tuple[CodeFlow, ...] | None = None
    suppressions: tuple[Suppression, ...] | None = None
    taxa: tuple[Reference, ...] | None = None
    provenance: Provenance = Provenance()
    properties: dict[str, Any] | None = None


class Override(Node, frozen=True):
    descriptor: Reference = Reference()
    configuration: Configuration = Configuration()


class Invocation(Node, frozen=True):
    execution_successful: bool = True
    rule_configuration_overrides: tuple[Override, ...] | None = None


class Run(Node, frozen=True):
    tool: Tool = Tool()
    results: tuple[Result, ...] | None = None
    artifacts: tuple[Artifact, ...] | None = None
    original_uri_base_ids: dict[str, ArtifactLocation] | None = None
    thread_flow_locations: tuple[ThreadStep, ...] | None = None
    invocations: tuple[Invocation, ...] | None = None
    column_kind: str = ""


class _Log(Node, frozen=True):
    version: str = ""
    runs: tuple[Run, ...] | None = None


def read_runs(file: Path) -> tuple[Run, ...]:
    try:
        data = _read_within_limit(file)
    except OSError as error:
        raise InputError(f"Cannot read {file}: {error.strerror}. Give a SARIF file.") from error
    try:
        log = msgspec.json.decode(decode(data), type=_Log, strict=False)
    except (msgspec.MsgspecError, RecursionError) as error:
        raise InputError(
            f"{file} is not SARIF: {error}. Export it again as SARIF 2.1.0."
        ) from error
    if not (log.version.startswith("2.") or (log.runs and not log.version)):
        raise InputError(f"{file} is not SARIF of version 2. Export it again as SARIF 2.1.0.")
    return log.runs or ()


def _read_within_limit(file: Path) -> bytes:
    """In pieces: a pipe has no size to ask for, and one read would reserve the whole limit."""
    size, pieces = file.stat().st_size, []
    with file.open("rb") as stream:
        while size <= SIZE_LIMIT and (piece := stream.read(_PIECE)):
            pieces.append(piece)
            size = max(size, (len(pieces) - 1) * _PIECE + len(piece))
    if size > SIZE_LIMIT:
        raise InputError(f"{file} is over {SIZE_LIMIT >> 20} MB. Export fewer rules at a time.")
    return b"".join(pieces)
