"""Places in the code that navigation and queries give back."""

from msgspec import Struct

from sekterm.core.candidates import Flow, Location


class Symbol(Struct, frozen=True):
    name: str
    """With its class, such as `Orders.find`."""
    kind: str
    """`class`, `method` or `function`."""
    location: Location
    """The whole definition."""


class Hit(Struct, frozen=True):
    location: Location
    code: str
    """The location's first line, with secrets masked."""
    function: str = ""
    flows: tuple[Flow, ...] = ()
    value: str = ""
    """The property that a query ends in, such as a name."""
