"""Ranking texts by a few typed letters."""

import re
from collections.abc import Sequence

_ELSEWHERE, _SCATTERED = 1_000, 2_000


def ranked(typed: str, texts: Sequence[str]) -> list[int]:
    """The indexes of the lower-case texts that hold every typed word, best first.

    A word that starts one of the text's words is best, then one found anywhere, then one whose
    letters come in order. Ties keep the order given.
    """
    scores = dict.fromkeys(range(len(texts)), 0)
    for word in typed.lower().split():
        at_start = re.compile(rf"(?<![^\W_]){re.escape(word)}").search
        # Each letter is reached without backtracking, so a long text costs one pass.
        in_order = re.compile("".join(f"[^{c}]*+({c})" for c in map(re.escape, word))).match
        kept = {}
        for index, score in scores.items():
            text = texts[index]
            if word in text:
                kept[index] = score + (0 if at_start(text) else _ELSEWHERE)
            elif found := in_order(text):
                kept[index] = score + _SCATTERED + found.end() - found.start(1)
        scores = kept
    return sorted(scores, key=scores.__getitem__)
