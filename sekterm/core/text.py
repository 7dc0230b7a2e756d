"""Bytes to text, and text that is safe to show."""

import re

SNIPPET_WIDTH = 240

_UNSAFE = re.compile(
    "[\x00-\x08\x0b-\x1f\x7f-\x9f\u061c\u200b-\u200f\u2028-\u202e\u2060-\u2069\ufeff"
    "\ud800-\udfff\U000e0000-\U000e007f]"
)

# These would read plain ASCII as other text, so a comment of NULs or escapes could hide a file's
# code. UTF-16 and UTF-32 are still known by their byte-order marks.
_NEVER_GUESSED = (
    "utf-16-be", "utf-16-le", "utf-32-be", "utf-32-le",
    "iso2022_jp_2", "iso2022_jp_2004", "iso2022_jp_ext", "shift_jis_2004",
)  # fmt: skip


def decode(data: bytes) -> str:
    """The text of a file in any common encoding, with `\\n` for every line end."""
    import chardet

    # With every era, the plain ASCII `1+MAXVALUE-2` is taken for UTF-7.
    encoding = chardet.detect(
        data,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=_NEVER_GUESSED,
        max_bytes=len(data) or 1,
    )["encoding"]
    return data.decode(encoding or "utf-8", "replace").replace("\r\n", "\n").replace("\r", "\n")


def split_lines(text: str) -> list[str]:
    """Lines as an editor numbers them: a form feed or U+2028 does not end one."""
    return text.removesuffix("\n").split("\n")


def visible(text: str) -> str:
    """Replace what a terminal would obey, or hide, with a symbol. Tabs and newlines stay."""
    return _UNSAFE.sub(_symbol, text)


def one_line(text: str) -> str:
    """`visible` text with each run of white space as one space, for a row or a title."""
    return " ".join(visible(text).split())


def window(line: str, column: int = 1, width: int = SNIPPET_WIDTH) -> str:
    """A line without its indentation, cut to the part around `column` if it is long."""
    if len(line) <= width:
        return line.strip()
    start = max(0, min(column - 1 - width // 4, len(line) - width))
    end = start + width
    return ("…" if start else "") + line[start:end].strip() + ("…" if end < len(line) else "")


def _symbol(match: re.Match[str]) -> str:
    code = ord(match[0])
    return chr(0x2400 + code) if code < 0x20 else f"‹{code:04X}›"
