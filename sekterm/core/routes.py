"""The attack surface: entry points, their guards, and the sinks that they reach."""

from msgspec import Struct

from sekterm.core.candidates import Location


class RouteSink(Struct, frozen=True):
    kind: str
    location: Location
    tainted: bool
    """Whether the route's input reaches the sink, not just its control flow."""


class Route(Struct, frozen=True, omit_defaults=True):
    method: str
    """Upper case, or `ANY`."""
    route: str
    handler: str
    location: Location
    """The whole handler, or the registration if the tree does not define the handler."""
    framework: str
    guards: tuple[str, ...] = ()
    sinks: tuple[RouteSink, ...] = ()
    middleware: tuple[str, ...] = ()
    """What else runs before the handler, throttles and CSRF checks included."""

    @property
    def label(self) -> str:
        return f"{self.method} {self.route}"
