"""Parse a pack's file, and keep what was made of it until the file changes."""

import hashlib
import os
import re
from collections.abc import Callable, Iterable
from pathlib import Path

import msgspec

from sekterm import __version__
from sekterm.core.errors import InputError
from sekterm.core.kept import keep, load_kept

MAX_YAML_DEPTH = 200
MAX_YAML_VALUES = 2_000_000


class _Collection(msgspec.Struct):
    """A YAML list or mapping that is being read."""

    anchor: str | None
    start: int
    mapping: bool
    nodes: int = 0
    keys: set[str] = set()

    def repeats(self, text: str | None) -> bool:
        """Take the next node, with its text if it has any, and say whether it is a second key."""
        self.nodes += 1
        if not (self.mapping and self.nodes % 2) or text is None or text == "<<":
            return False
        known = text in self.keys
        self.keys.add(text)
        return known


def parse_document(text: str, path: Path) -> object:
    """TOML or YAML, by the file's suffix."""
    if path.suffix.lower() == ".toml":
        import tomllib

        try:
            return tomllib.loads(text)
        except (tomllib.TOMLDecodeError, RecursionError) as error:
            raise InputError(f"not valid TOML: {error}") from None
    return parse_yaml(text)


def parse_yaml(text: str, typed: bool = True) -> object:
    """YAML from outside. Unless it is `typed`, every scalar stays a string."""
    import yaml

    try:
        _check_shape(text)
        return yaml.load(text, yaml.CSafeLoader if typed else yaml.CBaseLoader)
    except (yaml.YAMLError, ValueError) as error:
        raise InputError(f"not valid YAML: {' '.join(str(error).split())}") from None


def _check_shape(text: str) -> None:
    """Deep nesting overflows the C loader's stack, and aliases of aliases grow exponentially.

    Of a key that is given twice, the loader would silently drop the first value.
    """
    import yaml

    total, sizes = 0, dict[str | None, int]()
    opened = [_Collection(None, 0, mapping=False)]
    for event in yaml.parse(text, yaml.CBaseLoader):
        total += sizes.get(event.anchor, 1) if isinstance(event, yaml.AliasEvent) else 1
        if isinstance(event, yaml.NodeEvent) and opened[-1].repeats(getattr(event, "value", None)):
            line = event.start_mark.line + 1 if event.start_mark else 0
            raise InputError(f"line {line} repeats a key of its mapping; join the two")
        if isinstance(event, yaml.CollectionStartEvent):
            mapping = isinstance(event, yaml.MappingStartEvent)
            opened.append(_Collection(event.anchor, total, mapping))
        elif isinstance(event, yaml.CollectionEndEvent):
            closed = opened.pop()
            sizes[closed.anchor] = total - closed.start
        if len(opened) - 1 > MAX_YAML_DEPTH:
            raise InputError(f"nested more than {MAX_YAML_DEPTH} levels deep")
        if total > MAX_YAML_VALUES:
            raise InputError(f"more than {MAX_YAML_VALUES:,} values, with its aliases expanded")


def scalar(value: object) -> str:
    """Printing a list could expand YAML's aliases."""
    if isinstance(value, list | dict):
        raise InputError("expected one value, not a list or a mapping")
    return str(value)


def check_id(text: str) -> None:
    if not re.fullmatch(r"\w[\w.-]{0,59}", text):
        raise InputError("an id is up to 60 letters, digits, dots and dashes")


def digest(value: object) -> str:
    """Of any record, in this release."""
    return hashlib.blake2b(msgspec.msgpack.encode((__version__, value)), digest_size=12).hexdigest()


def stamp(files: Iterable[Path]) -> str:
    """Changes when any of the files does."""
    statuses = ((os.fsencode(file), file.stat()) for file in files)
    return digest([(name, s.st_size, s.st_mtime_ns, s.st_ctime_ns) for name, s in statuses])


def cached[T](file: Path | None, key: str, record: type[T], build: Callable[[], T]) -> T:
    """What `file` holds for `key`. One that is missing, damaged or outdated is built again."""
    if file is None:
        return build()
    value = load_kept(file, key.encode(), record)
    if value is None:
        value = build()
        keep(file, key.encode(), value)
    return value
