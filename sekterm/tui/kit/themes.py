"""How each ink and ground looks: dark, light, and plain for `NO_COLOR`."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.theme import BUILTIN_THEMES, Theme

from sekterm.tui.kit.ink import Ground, Ink, Line, fit


@dataclass(frozen=True)
class Palette:
    theme: Theme
    inks: Mapping[Ink, str]
    grounds: Mapping[Ground, str]
    _styles: dict[tuple[Ink, Ground], Style] = field(default_factory=dict)

    def style(self, ink: Ink, ground: Ground) -> Style:
        if (style := self._styles.get((ink, ground))) is None:
            style = Style.parse(self.inks.get(ink, "")) + Style.parse(self.grounds.get(ground, ""))
            self._styles[ink, ground] = style
        return style

    def paint(self, line: Line, width: int) -> Strip:
        """Runs of one style are joined: a frame's cost follows the number of its segments."""
        segments: list[Segment] = []
        for text, ink, ground, _ in fit(line, width):
            style = self.style(ink, ground)
            if segments and (last := segments[-1]).style is style:
                segments[-1] = Segment(last.text + text, style)
            elif text:
                segments.append(Segment(text, style))
        return Strip(segments, width)


def _coloured(name: str, colours: Mapping[str, str]) -> Palette:
    inks = {
        Ink.TEXT: "{text}",
        Ink.STRONG: "bold {strong}",
        Ink.MUTED: "{muted}",
        Ink.FAINT: "{faint}",
        Ink.RULE: "{border}",
        Ink.ACCENT: "{violet}",
        Ink.HEADING: "bold {violet}",
        Ink.KEY: "bold {pink}",
        Ink.LINK: "underline {cyan}",
        Ink.GOOD: "{green}",
        Ink.WARN: "{yellow}",
        Ink.BAD: "{red}",
        Ink.CRITICAL: "bold {red}",
        Ink.HIGH: "bold {orange}",
        Ink.MEDIUM: "bold {yellow}",
        Ink.LOW: "bold {blue}",
        Ink.KEYWORD: "{violet}",
        Ink.STRING: "{green}",
        Ink.NUMBER: "{orange}",
        Ink.COMMENT: "italic {muted}",
        Ink.FUNCTION: "{blue}",
        Ink.TYPE: "{cyan}",
    }
    grounds = {
        Ground.PLAIN: "on {background}",
        Ground.CURSOR: "on {cursor}",
        Ground.RESTING: "on {resting}",
        Ground.SELECTED: "on {selected}",
        Ground.TAINT: "underline on {removed}",
        Ground.MATCH: "{background} on {yellow}",
        Ground.WORD: "bold {background} on {violet}",
        Ground.TAB: "bold {background} on {violet}",
        Ground.REMOVED: "on {removed}",
        Ground.ADDED: "on {added}",
    }
    theme = Theme(
        name=f"sekterm-{name}",
        dark=name == "dark",
        primary=colours["violet"],
        accent=colours["pink"],
        foreground=colours["text"],
        background=colours["background"],
        surface=colours["resting"],
        variables={
            "border": colours["violet"],
            "border-blurred": colours["border"],
            "text-muted": colours["muted"],
        },
    )
    return Palette(
        theme,
        {ink: style.format_map(colours) for ink, style in inks.items()},
        {ground: style.format_map(colours) for ground, style in grounds.items()},
    )


DARK = _coloured(
    "dark",
    {
        "background": "#12131d",
        "resting": "#1e2031",
        "cursor": "#2f2c52",
        "selected": "#1f3a56",
        "removed": "#4d2033",
        "added": "#173b2d",
        "border": "#363a56",
        "faint": "#767ca4",
        "muted": "#9399bb",
        "text": "#d3d6e8",
        "strong": "#f4f5fc",
        "violet": "#b59cff",
        "pink": "#ff86c2",
        "red": "#ff6f83",
        "orange": "#ffa562",
        "yellow": "#ecd070",
        "green": "#7cdca4",
        "cyan": "#6dd5e8",
        "blue": "#82adff",
    },
)

LIGHT = _coloured(
    "light",
    {
        "background": "#fbfaff",
        "resting": "#eeecf7",
        "cursor": "#e0d9fb",
        "selected": "#d3e7fb",
        "removed": "#ffdbe0",
        "added": "#d5f3df",
        "border": "#c6c3da",
        "faint": "#7b7896",
        "muted": "#5f5c7b",
        "text": "#2a2840",
        "strong": "#12101f",
        "violet": "#6534d6",
        "pink": "#b81d73",
        "red": "#c4183c",
        "orange": "#ad4a00",
        "yellow": "#836400",
        "green": "#12733f",
        "cyan": "#006e85",
        "blue": "#1f55c9",
    },
)

PLAIN = Palette(
    replace(BUILTIN_THEMES["ansi-dark"], name="sekterm-plain"),
    {
        **dict.fromkeys((Ink.STRONG, Ink.HEADING, Ink.KEY, Ink.CRITICAL, Ink.HIGH), "bold"),
        Ink.LINK: "underline",
        Ink.COMMENT: "italic",
    },
    {
        **dict.fromkeys((Ground.CURSOR, Ground.SELECTED, Ground.MATCH, Ground.TAB), "reverse"),
        **dict.fromkeys((Ground.TAINT, Ground.WORD), "bold underline"),
        Ground.RESTING: "bold",
    },
)

PALETTES = {"dark": DARK, "light": LIGHT, "plain": PLAIN}
