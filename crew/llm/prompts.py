"""How material from the web enters a prompt: fenced, and within a budget."""

import re
from collections.abc import Iterable
from typing import Literal

from crew.text.words import estimate_tokens

# The fence itself, and the control tokens of chat templates, such as <|im_end|>.
_ESCAPES = re.compile(r"<(?=\s*/?\s*(?:data|advice)\b|\|)", re.IGNORECASE)


def fence(lines: Iterable[str], tag: Literal["data", "advice"] = "data") -> str:
    return f"<{tag}>\n" + _ESCAPES.sub("‹", "\n".join(lines)) + f"\n</{tag}>"


def fenced_lines(text: str) -> list[str]:
    """The lines of what `fence` made. Any other text has none."""
    fenced = re.fullmatch(r"<data>\n(.+)\n</data>", text, re.DOTALL)
    return fenced[1].split("\n") if fenced else []


def fit(lines: Iterable[str], tokens: int) -> list[str]:
    """The first lines that fit in `tokens`."""
    kept = []
    for line in lines:
        tokens -= estimate_tokens(line) + 1
        if tokens < 0:
            break
        kept.append(line)
    return kept


def clip(text: str, tokens: int) -> str:
    return shortened(" ".join(text.split()), tokens)


def shortened(text: str, tokens: int) -> str:
    """As `clip`, but the lines are kept."""
    size = estimate_tokens(text)
    return text if size <= tokens else text[: len(text) * tokens // size].rstrip() + "…"
