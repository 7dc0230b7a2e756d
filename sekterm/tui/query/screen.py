"""Query: ask the graph, and read each result as a flow beside its code."""

from collections.abc import Callable, Collection, Sequence
from functools import partial

from textual.app import ComposeResult
from textual.containers import Horizontal, Vertical

from sekterm.audit import findings, query
from sekterm.core.candidates import Candidate
from sekterm.core.errors import InputError
from sekterm.core.findings import Draft, Finding
from sekterm.core.symbols import Hit
from sekterm.core.vocabulary import Severity
from sekterm.core.wording import counted
from sekterm.tui.code.flow import FlowPane, Stepping, Stop
from sekterm.tui.code.navigation import Reaching
from sekterm.tui.code.source import SourcePane
from sekterm.tui.desk import Change, Desk
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Caption, Notice
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.form import Field, Form, word_of
from sekterm.tui.kit.ink import Ink, Line, spread, tail
from sekterm.tui.kit.picker import Option, Picker
from sekterm.tui.kit.rows import Rows
from sekterm.tui.query.console import Console, Question
from sekterm.tui.screen import AuditScreen
from sekterm.tui.writing import WeaknessPicker

_WELCOME = "Press / and type a query, or pick an example.\nV on a candidate finds its variants."


class Results(Rows[Hit]):
    row_height = 2

    def draw_item(self, item: Hit, width: int) -> list[Line]:
        flow = Ink.FAINT(counted(len(item.flows[0].steps), "step") if item.flows else "")
        place = Ink.MUTED(f"  {tail(str(item.location), width - len(flow.text) - 3)}")
        return [[Ink.TEXT(item.code)], spread([place], [flow], width)]


class QueryScreen(AuditScreen):
    source: SourcePane

    def __init__(self, desk: Desk) -> None:
        super().__init__(desk)
        self.asked = Caption(Sheet().text("No query yet.", Ink.MUTED))
        self.asked.entitle("Query")
        self.results = Results("Results", "results", _WELCOME)
        self.source = SourcePane(desk, "The result's code shows here.")
        self.flow = FlowPane(self.source)
        self.companions = (Stepping(self.flow),)
        self.question = Question("")
        self._like: Draft | None = None
        self.results.moved = self._follow
        self.results.chosen = self.source.bring_up

    def compose(self) -> ComposeResult:
        yield self.asked
        lead = Vertical(self.results, self.flow, classes="lead")
        yield Horizontal(lead, self.source, classes="below")

    def load(self, changes: Collection[Change]) -> None:
        """Results stay until another question is asked, which should find the graph loaded."""
        if Change.TREE in changes and self.desk.scanned:
            self.shell.aside(lambda: query.warm(self.project))

    def go_to(self, subject: object) -> object:
        if isinstance(subject, Reaching):
            ends = ((flow.steps[-1], flow) for flow in subject.flows)
            hits = [Hit(end.location, flow.steps[0].code, flows=(flow,)) for end, flow in ends]
            self.question = Question("")
            self._show(f"What reaches {subject.value}", hits)
            return None
        if isinstance(subject, Candidate | Finding):
            return self._variants(subject)
        return super().go_to(subject)

    def has_question(self) -> bool:
        return bool(self.question.text)

    @action("query.new", "/ i", "Type a query or a pattern", "query")
    async def new(self) -> None:
        await self._type(self.question._replace(text=""))

    @action("query.edit", "e", "Edit the last one", "edit", has_question)
    async def edit(self) -> None:
        await self._type(self.question)

    @action("query.read", "enter", "Read the code", when=lambda s: s.results.active)
    async def read(self) -> None:
        if self.results.items:
            self.focus_pane(self.source)
        else:
            await self.edit()

    @action("query.to_queue", "a", "Add the results to the queue", "to queue", has_question)
    async def to_queue(self) -> None:
        self.results.require()
        send = partial(query.send_to_queue, self.project, self.question.text, self.results.items)
        ids = await self._describe("Add to the queue as", send)
        self.desk.reload()
        self.shell.say(f"Added {counted(len(ids), 'candidate')} to the queue.")

    @action("query.save", "s", "Save the query as a preset that scans run", "save", has_question)
    async def save(self) -> None:
        text, is_pattern = self.question
        save = partial(query.save_preset, self.project, text, pattern=is_pattern)
        await self._describe("Save as a preset", save)
        self.desk.decided("Saved the preset, which the next scan runs")

    @action("query.grammar", "g", "Show the query language", "grammar")
    async def grammar(self) -> None:
        await self.shell.ask(Notice("The query language", Sheet().text(query.GRAMMAR), "-wide"))

    @action("query.remove_preset", "D", "Remove a preset")
    async def remove_preset(self) -> None:
        options = [Option(p.title, p.title, p.text) for p in query.presets(self.project)]
        if not options:
            raise InputError("The project has no preset. Press s after a query to save one.")
        title = await self.shell.ask(Picker("Remove which preset?", options))
        query.remove_preset(self.project, title)
        self.desk.decided(f"Removed the preset “{title}”")

    async def _describe[T](self, title: str, use: Callable[[str, int, Severity], T]) -> T:
        draft = self._like or findings.draft_for(await self.shell.ask(WeaknessPicker()))
        fields = [Field("Title", draft.title), Field("Severity", draft.severity)]

        def submit(name: str, severity: str) -> T:
            return use(name or draft.title, draft.cwe or 0, word_of(Severity, severity))

        return await self.shell.ask(Form(title, fields, submit))

    async def _variants(self, subject: Candidate | Finding) -> None:
        text = await self.shell.wait(
            "Building the query", lambda: query.variants_query(self.project, subject)
        )
        await self._run(Question(text))
        if subject.cwe:
            self._like = Draft(title=subject.title, severity=subject.severity, cwe=subject.cwe)

    async def _type(self, question: Question) -> None:
        history = query.history(self.project)
        starts = [Option(text, text, "earlier") for text in history[:3]]
        starts += [
            Option(p.text, p.text, p.title) for p in query.presets(self.project) if not p.pattern
        ]
        starts += [Option(text, text, title) for title, text in query.EXAMPLES]
        await self._run(await self.shell.ask(Console(question, starts, history)))

    async def _run(self, question: Question) -> None:
        self.question, self._like = question, None
        run = query.run_pattern if question.is_pattern else query.run_query
        try:
            result = await self.shell.wait("Querying", lambda: run(self.project, question.text))
        except InputError as error:
            self.results.empty = "Press e to correct it."
            self._show(question.text, [], str(error))
            return
        counts = "".join(f"\n{step}: {count:,}" for step, count in result.counts)
        self.results.empty = f"No result.{counts and ' After each step:'}{counts}"
        if result.size is not None:
            self.results.empty = f"The size is {result.size:,}."
        cut = ["There are more rows than are listed."] if result.truncated else []
        self._show(question.text, result.hits, " ".join((*cut, *result.notes)))

    def _show(self, text: str, hits: Sequence[Hit], warning: str = "") -> None:
        self.asked.entitle("ast-grep pattern" if self.question.is_pattern else "Query")
        self.asked.show(Sheet().line(Ink.TYPE(text)).text(warning, Ink.WARN))
        self.results.entitle(f"Results · {len(hits):,}")
        self.results.items = hits
        self.results.go(0)
        self.focus_pane(self.results)

    def _follow(self) -> None:
        hit = self.results.current
        if hit and hit.flows:
            self.flow.show_flows(hit.flows)
        else:
            self.flow.show_stops([Stop("▶", "match", hit.code, hit.location)] if hit else [])
