"""Cutting English and Chinese text into clauses."""

import re
from functools import cache

_PUNCTUATION = (
    r"[;，；：。！？\n]"
    r"|,(?!\d| \d{4}\b)|:(?!\d)"  # not in 1,200, "May 5, 2020" or 9:30
    r"|(?<!\b[A-Z])(?<!\b[A-Z][a-z])[.!?](?=\s|$)"  # not in "U.S." or "Dr."
)
_CONJUNCTIONS = ("but", "while", "whereas", "although", "because", "which", "但", "而")


def split_clauses(text: str, also_at: tuple[str, ...] = ()) -> list[str]:
    """The clauses of a text, without the marks and conjunctions between them.

    `also_at` has words or marks that end a clause for one purpose only: "and" ends what a "not" denies, but
    not what someone plans.
    """
    return [text[start:end] for start, end in clause_spans(text, also_at)]


def clause_spans(text: str, also_at: tuple[str, ...] = ()) -> list[tuple[int, int]]:
    """Where each clause starts and ends. A text without words is one clause."""
    joints = list(_joints(also_at).finditer(text))
    starts = [0, *(joint.end() for joint in joints)]
    ends = [*(joint.start() for joint in joints), len(text)]
    spans = [(start, end) for start, end in zip(starts, ends, strict=True) if text[start:end].strip()]
    return spans or [(0, len(text))]


@cache
def _joints(also_at: tuple[str, ...]) -> re.Pattern[str]:
    patterns = [_PUNCTUATION]
    for joint in (*_CONJUNCTIONS, *also_at):
        if joint == "and":
            patterns.append(r"(?<!\d )\band\b|\band\b(?! [$€£¥]?\d)")  # not in "between 3 and 5"
        elif joint.isascii() and joint.isalpha():
            patterns.append(rf"\b{joint}\b")
        else:
            patterns.append(re.escape(joint))
    return re.compile("|".join(patterns))
