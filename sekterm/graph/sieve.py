"""Which of some sites resolve to a symbol.

Asking each site again for each symbol would take quadratic time in a large file, such as a bundle.
"""

from collections.abc import Callable, Iterable

from sekterm.graph.routines import Site
from sekterm.graph.symbols import Symbol


class Sieve:
    def __init__(
        self, sites: Iterable[Site], resolve: Callable[[Site], Iterable[Symbol] | None]
    ) -> None:
        """`resolve` gives None for a site whose answer is not known yet."""
        self._sites = list(sites)
        self._resolve = resolve
        self._open = dict(enumerate(self._sites))
        self._positions: dict[Symbol, list[int]] = {}

    def sites(self, symbols: Iterable[Symbol]) -> list[Site]:
        """In their first order."""
        for position, site in list(self._open.items()):
            # Resolving one site can lead back here, and settle the others.
            found = self._resolve(site) if position in self._open else None
            if found is not None and position in self._open:
                del self._open[position]
                for symbol in found:
                    self._positions.setdefault(symbol, []).append(position)
        positions = {each for symbol in symbols for each in self._positions.get(symbol, ())}
        return [self._sites[position] for position in sorted(positions)]
