"""The CVSS picker: one letter for each metric, with the score following."""

from textual.app import ComposeResult

from sekterm.core import scoring
from sekterm.core.scoring import METRICS, Metric
from sekterm.tui import words
from sekterm.tui.kit.actions import action
from sekterm.tui.kit.dialogs import Caption, Dialog, Prompt
from sekterm.tui.kit.document import Sheet
from sekterm.tui.kit.inbox import Press
from sekterm.tui.kit.ink import Ground, Ink, Line, blank
from sekterm.tui.kit.rows import Rows


class Metrics(Rows[Metric]):
    def __init__(self) -> None:
        super().__init__()
        self.values: dict[str, str] = {}

    def draw_item(self, item: Metric, width: int) -> list[Line]:
        name = item.name.replace(" of the vulnerable system", "").replace(" of ", ", ")
        line = [Ink.TEXT(f" {name:<36}")]
        for letter, meaning in item.values.items():
            if self.values[item.key] == letter:
                line.append(Ink.STRONG(f"[{meaning}]", Ground.TAB))
            else:
                line += [blank(1), Ink.KEY(meaning[0]), Ink.MUTED(f"{meaning[1:]} ")]
        return [line]

    def step(self, by: int) -> None:
        metric = self.require()
        letters = list(metric.values)
        self.values[metric.key] = letters[
            (letters.index(self.values[metric.key]) + by) % len(letters)
        ]
        self.go(self.cursor)

    async def take(self, press: Press) -> bool:
        metric = self.require()
        if len(press.text) != 1 or press.text.upper() not in metric.values:
            return False
        self.values[metric.key] = press.text.upper()
        self.go(self.cursor + 1)
        return True


class CvssPicker(Dialog[str]):
    def __init__(self, title: str, vector: str, version: str) -> None:
        super().__init__(title)
        self._score = Caption(Sheet())
        self._metrics = Metrics()
        self._start = scoring.metrics_of(vector) if vector else (version, {})
        self._version = self._start[0]

    @property
    def vector(self) -> str:
        """Metrics beyond the base ones, from a pasted vector, are kept."""
        values = self._metrics.values
        base = {metric.key for metric in METRICS[self._version]}
        others = (f"{key}:{letter}" for key, letter in values.items() if key not in base)
        return "/".join((scoring.build_vector(self._version, values), *others))

    def compose(self) -> ComposeResult:
        yield from (self._score, self._metrics)

    def opened(self) -> None:
        super().opened()
        self._metrics.moved = self._rescore
        self._use(*self._start)

    @action("cvss.save", "enter", "Save the score", "save")
    def save(self) -> None:
        self.answer(self.vector)

    @action("cvss.next", "right space", "Next value; a value's first letter also picks it", "value")
    def next_value(self) -> None:
        self._metrics.step(1)

    @action("cvss.previous", "left", "Previous value")
    def previous_value(self) -> None:
        self._metrics.step(-1)

    @action("cvss.version", "v", "Switch between CVSS 3.1 and 4.0", "3.1 or 4.0")
    def switch_version(self) -> None:
        other = next(version for version in METRICS if version != self._version)
        shared = {m.key: m.values for m in METRICS[other]}
        self._use(other, {k: v for k, v in self._metrics.values.items() if v in shared.get(k, ())})

    @action("cvss.type", "t", "Type or paste a vector", "type a vector")
    async def type_vector(self) -> None:
        self._use(*scoring.metrics_of(await self.shell.ask(Prompt("CVSS vector", self.vector))))

    def _use(self, version: str, values: dict[str, str]) -> None:
        self._version = version
        metrics = METRICS[version]
        self._metrics.values = {metric.key: _default(metric) for metric in metrics} | values
        self._metrics.styles.height = len(metrics)
        self._metrics.items = metrics
        self._metrics.go(0)

    def _rescore(self) -> None:
        score = scoring.score(self.vector)
        severity = words.severity_word(scoring.severity_of(score))
        sheet = Sheet().line(Ink.STRONG(f"{score:.1f} "), severity).text(self.vector, Ink.MUTED)
        self._score.show(sheet.gap())


def _default(metric: Metric) -> str:
    """Reachable by anyone, and with no impact until the auditor names one."""
    harmless = metric.key in ("S", "C", "I", "A", "VC", "VI", "VA", "SC", "SI", "SA")
    return list(metric.values)[-1 if harmless else 0]
