"""A list that can be narrowed by typing."""

from collections.abc import Hashable, Iterable, Sequence

from sekterm.core.errors import InputError
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Prompt
from sekterm.tui.kit.ink import Line
from sekterm.tui.kit.rows import Rows
from sekterm.tui.kit.shell import Abandoned


class Sieve[T](Rows[T]):
    HINT = "Words that a row must hold"

    def __init__(self, title: str = "", id: str | None = None, empty: str = "") -> None:
        super().__init__(title, id, empty)
        self.everything: Sequence[T] = ()
        self.filter = ""

    def words_of(self, item: T) -> str:
        raise NotImplementedError

    def sift(self) -> Sequence[T]:
        """The rows for the filter. It raises `InputError` for a filter that it cannot read."""
        return self.with_words(self.filter.split())

    def with_words(self, words: Iterable[str]) -> Sequence[T]:
        wanted = [word.lower() for word in words]
        if not wanted:
            return self.everything
        texts = ((item, self.words_of(item).lower()) for item in self.everything)
        return [item for item, text in texts if all(word in text for word in wanted)]

    def heading(self) -> str:
        return f"{self.label} · {len(self.items):,}"

    def settings(self) -> list[str]:
        """What the bottom border says about how the rows were chosen."""
        return [f"/{self.filter}" if self.filter else ""]

    def fill(self, items: Sequence[T], at: Hashable = None) -> None:
        self.everything = items
        self.rearrange(at)

    def rearrange(self, at: Hashable = None) -> None:
        self.show(self.sift(), at)
        self.retitle()

    def retitle(self) -> None:
        self.entitle(self.heading(), " · ".join(filter(None, self.settings())))

    def reveal(self, identity: Hashable) -> None:
        """Go to an item, and clear the filter if that hides it."""
        if self.index_of(identity, -1) < 0:
            self.filter = ""
        self.rearrange(identity)

    def set_filter(self, typed: str) -> None:
        before, self.filter = self.filter, typed.strip()
        if before != self.filter:
            try:
                self.items, self.cursor = self.sift(), 0
            except InputError:
                self.filter = before
                raise
            self.go(0)
            self.retitle()

    def draw_empty(self, width: int, height: int, advice: str = "") -> list[Line]:
        hidden = "Nothing matches the filter.\nPress esc to clear it." if self.filter else advice
        return super().draw_empty(width, height, hidden)

    @action("list.filter", "/", "Filter the list as you type", "filter")
    async def type_filter(self) -> None:
        before, cursor = self.filter, self.cursor

        def follow(typed: str) -> None:
            try:
                self.set_filter(typed)
            except InputError as error:
                prompt.remark(str(error))
            else:
                prompt.remark("")

        prompt = Prompt("Filter", before and f"{before} ", self.HINT, follow)
        try:
            self.set_filter(await self.shell.ask(prompt))
        except Abandoned, InputError:
            self.set_filter(before)
            self.go(cursor)
            raise

    @action("list.clear", "escape", "Clear the filter", when=lambda pane: pane.filter)
    def clear_filter(self) -> None:
        self.filter = ""
        self.rearrange()
