"""Whether a text gives a gold answer."""

import re
import unicodedata

from crew.text import HAN

# A number is one word, so that 6 is not found in 6,000 or 2.6. Chinese has no spaces: each character is one.
_WORD = re.compile(f"[{HAN}]|\\d+(?:[.,]\\d+)+|[^\\W_{HAN}]+")


def gives_answer(text: str, answer: str) -> bool:
    """Whether the answer's words occur in a row, whatever their case, accents and punctuation."""
    wanted = _words(answer)
    return bool(wanted) and f" {wanted} " in f" {_words(text)} "


def _words(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("，", " ")).casefold()
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(word.replace(",", "") for word in _WORD.findall(bare))
