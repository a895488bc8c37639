"""Words and sizes of English and Chinese text."""

import re
import unicodedata
from functools import lru_cache

HAN = "\u3400-\u9fff\uf900-\ufaff"
LETTERS = rf"[^\W\d_{HAN}]+"
"""A pattern for a word of an alphabet."""
HAN_IN_WORDS = 0.6
"""100 Chinese characters say as much as 60 words."""
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_HAN = re.compile(f"[{HAN}]")
_WORD = re.compile(f"[{HAN}]+|\\d+(?:[.,]\\d+)*|{LETTERS}")
_TOKEN = re.compile(f"[{HAN}]|[^\\W_{HAN}]+")
_STOP_WORDS = frozenset(
    re.findall(
        r"\w+",
        """a about also an and any are as at be been being but by can could did do does for from had has have
        he her his how i if in into is it its many may much of on or our s she so such than that the their
        them then there these they this those to was we were what when where which while who whom why will
        with would you your""",
    )
)


def language_of(text: str) -> str:
    """`zh` when Chinese characters carry a fair share of the text, else `en`."""
    han = 0 if text.isascii() else len(_HAN.findall(text))
    return "zh" if han and han >= len(re.findall(r"[A-Za-z]+", text)) / 2 else "en"


def estimate_tokens(text: str) -> int:
    """A slightly generous count that needs no tokenizer."""
    han = len(_HAN.findall(text))
    return han + (len(text) - han) * 10 // 37 + 1


def terms(text: str) -> list[str]:
    """What texts are matched on: stems of content words, numbers, and pairs of Chinese characters."""
    found: list[str] = []
    for word in _WORD.findall(unicodedata.normalize("NFKC", text).casefold()):
        if _HAN.match(word):
            found.extend(word[i : i + 2] for i in range(max(1, len(word) - 1)))
        elif word[0].isdigit():
            found.append(word.replace(",", ""))
        elif word not in _STOP_WORDS:
            found.append(_stem(word))
    return found


def words(text: str) -> list[str]:
    """Every word in order, without case or punctuation. A Chinese character counts as a word."""
    return _TOKEN.findall(unicodedata.normalize("NFKC", text).casefold())


def length_in_words(text: str) -> float:
    """A length that means the same in both languages."""
    return sum(HAN_IN_WORDS if _HAN.match(word) else 1 for word in words(text))


@lru_cache(maxsize=4096)
def wording(text: str) -> frozenset[str]:
    """The terms of a text apart from its numbers, which have too many spellings to match as strings."""
    return frozenset(term for term in terms(text) if not term[0].isdigit())


def overlap(text: str, other: str) -> float:
    """The share of the wording of `text` that `other` has too."""
    wanted = wording(text)
    return len(wanted & wording(other)) / len(wanted) if wanted else 0.0


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    import snowballstemmer  # loads thirty languages, which a command that only reads YAML need not wait for

    # A stemmer holds state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
