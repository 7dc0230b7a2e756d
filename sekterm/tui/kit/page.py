"""One of the workstation's screens: its panes, the focus among them, zoom and folding."""

from functools import cached_property
from typing import cast

from textual.containers import Container, Vertical
from textual.geometry import Size
from textual.widget import Widget

from sekterm.tui.kit.actions import action
from sekterm.tui.kit.pane import Pane
from sekterm.tui.kit.shell import Shell
from sekterm.tui.kit.sieve import Sieve


class Fold(Vertical):
    """Panes that stand above each other, and become tabs when the terminal is small."""

    def __init__(self, *panes: Pane, id: str | None = None) -> None:
        super().__init__(*panes, id=id)
        self._panes = panes
        self._folded = False
        self._front = panes[0]

    def fold(self, folded: bool) -> None:
        self._folded = folded and len(self._panes) > 1
        self.bring_up(next((pane for pane in self._panes if pane.active), self._front))

    def bring_up(self, front: Pane) -> None:
        self._front = front
        tabs = " · ".join(f"[{p.label}]" if p is front else p.label for p in self._panes)
        for pane in self._panes:
            pane.set_class(self._folded and pane is not front, "-behind")
            pane.entitle(tabs if self._folded else pane.label)


class Page(Container):
    NARROW_BELOW = (110, 30)
    """The width and height under which folds become tabs."""
    WIDE_FROM = 160

    def __init__(self) -> None:
        super().__init__()
        self._last: Pane | None = None
        self.zoomed = False

    @property
    def shell(self) -> Shell:
        return cast(Shell, self.app)

    @cached_property
    def panes(self) -> list[Pane]:
        """In the order in which tab visits them."""
        return [pane for pane in self.query(Pane) if pane.can_focus]

    def focus_pane(self, pane: Pane | None = None) -> None:
        """Focus a pane, by default the one that last had the focus, wherever it is hidden."""
        pane = pane or self._last or self.panes[0]
        if isinstance(pane.parent, Fold):
            pane.parent.bring_up(pane)
        if self.zoomed:
            self._zoom(pane)
        pane.take_focus()

    def leave(self) -> None:
        self._last = self._focused()

    def adapt(self, terminal: Size) -> None:
        width, height = self.NARROW_BELOW
        narrow = terminal.width < width or terminal.height < height
        self.set_class(narrow, "-narrow")
        self.set_class(terminal.width >= self.WIDE_FROM and not narrow, "-wide")
        for fold in self.query(Fold):
            fold.fold(narrow)

    @action("pane.next", "tab", "Next pane")
    def next_pane(self) -> None:
        self._step(1)

    @action("pane.previous", "shift+tab", "Previous pane")
    def previous_pane(self) -> None:
        self._step(-1)

    @action("pane.zoom", "z", "Zoom the pane in or out", "zoom")
    def toggle_zoom(self) -> None:
        self.zoomed = not self.zoomed
        self._zoom(self._focused() if self.zoomed else None)

    @action("pane.leave", "escape", "Zoom out, or go back to the first pane")
    def leave_pane(self) -> None:
        if self.zoomed:
            self.toggle_zoom()
        else:
            self.focus_pane(self.panes[0])

    @action(
        "list.filter_first", "/", "Filter the screen's list", when=lambda page: page.has_sieve()
    )
    async def filter_first(self) -> None:
        if isinstance(first := self.panes[0], Sieve):
            self.focus_pane(first)
            await first.type_filter()

    def has_sieve(self) -> bool:
        return isinstance(self.panes[0], Sieve)

    def _focused(self) -> Pane:
        panes = self.panes
        return next((pane for pane in panes if pane.active), panes[0])

    def _step(self, by: int) -> None:
        panes = self.panes
        self.focus_pane(panes[(panes.index(self._focused()) + by) % len(panes)])

    def _zoom(self, pane: Pane | None) -> None:
        kept = set(pane.ancestors_with_self) if pane else set()
        for widget in self.walk_children(Widget):
            widget.set_class(widget in kept, "-zoomed")
            widget.set_class(bool(kept) and widget not in kept, "-aside")
