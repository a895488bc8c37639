"""Talking to a terminal without letting text from pages talk to it too."""

import re
import sys
from typing import TextIO

# Control characters but for tab and newline, and the marks that reorder text on screen.
_ACTIVE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")


def printable(text: str) -> str:
    return _ACTIVE.sub("", text)


def one_line(text: str) -> str:
    """With its line breaks, a page title could pose as a message of ours."""
    return printable(" ".join(text.split()))


def can_ask() -> bool:
    # `sys.stdin` is None when the process was started with it closed.
    return sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()


def ask(question: str, stream: TextIO) -> str | None:
    """The user's answer, or None at the end of input. `input()` would put the question on standard output."""
    print(question, end="", file=stream, flush=True)
    answer = sys.stdin.readline()
    if not answer:
        print(file=stream)
        return None
    return answer.strip()
