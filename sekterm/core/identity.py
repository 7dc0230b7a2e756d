"""What a candidate is recognised by in the next scan. It holds checksums, never code."""

from msgspec import Struct


class Identity(Struct, frozen=True, array_like=True, gc=False):
    kind: str
    """The family of its CWE, which stays the same when another lane takes the lead."""
    path: str
    line: int
    function: str
    text: str
    """Of the sink, whatever its layout."""
    before: tuple[int, ...]
    after: tuple[int, ...]
    """Of ever longer stretches of the neighbouring code."""
    prints: tuple[str, ...]
    """Of the sink and of each flow. A decision binds while no other one appears."""
    digest: str
    """Of the whole file."""
    substance: str = ""
    """Of each flow's source, and of all the code in the flows' files without its layout."""
    actual: tuple[str, ...] = ()
    """The present prints, if `prints` were carried over from before the code was reformatted."""
    outcomes: tuple[tuple[str, bool | None], ...] = ()
    """Of each check on the flows, with the outcome that the flow needs of it."""
