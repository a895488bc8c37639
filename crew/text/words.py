"""Words and sizes of text. Traditional Chinese gives the same words as simplified."""

import re
import unicodedata
from functools import lru_cache

from crew.text.scripts import simplified

HAN = "\u3400-\u9fff\uf900-\ufaff"
KANA = "\u3041-\u3096\u30a1-\u30fa\u30fc"
LETTERS = rf"[^\W\d_{HAN}{KANA}]+"
"""A pattern for a word of an alphabet."""
HAN_IN_WORDS = 0.6
"""100 Chinese characters say as much as 60 words."""
_HAN = re.compile(f"[{HAN}]")
_HAN_OR_KANA = re.compile(f"[{HAN}{KANA}]")
_KATAKANA = "\u30a1-\u30fa\u30fc"
# Japanese writes its particles and endings in hiragana, so those are left out as stop words are.
_WORD = re.compile(f"[{HAN}]+|[{_KATAKANA}]+|\\d+(?:[.,]\\d+)*|{LETTERS}")
_TOKEN = re.compile(f"[{HAN}{KANA}]|[^\\W_{HAN}{KANA}]+")
_JOINS_A_NUMBER = re.compile(r"(?<=\d)(?=[⁰¹²³⁴-⁹₀-₉¼-¾⅐-⅞①-⑳])")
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
    """Whose rules cut and match a text: `zh` when much of it is Chinese or Japanese, else `en`."""
    han = 0 if text.isascii() else len(_HAN_OR_KANA.findall(text))
    return "zh" if han and han >= len(re.findall(r"[A-Za-z]+", text)) / 2 else "en"


def estimate_tokens(text: str) -> int:
    """A slightly generous count that needs no tokenizer."""
    han = len(_HAN_OR_KANA.findall(text))
    return han + (len(text) - han) * 10 // 37 + 1


def terms(text: str) -> list[str]:
    """What texts are matched on: stems of content words, numbers, and pairs of Chinese characters."""
    found: list[str] = []
    for word in _WORD.findall(_folded(text)):
        if _HAN.match(word):
            found.extend(word[i : i + 2] for i in range(max(1, len(word) - 1)))
        elif word[0].isdigit():
            found.append(word.replace(",", ""))
        elif word not in _STOP_WORDS:
            found.append(_stem(word))
    return found


def words(text: str) -> list[str]:
    """Every word in order, without case or punctuation. A Chinese or Japanese character counts as a word."""
    return _TOKEN.findall(_folded(text))


def length_in_words(text: str) -> float:
    """A length that means the same in both languages."""
    return sum(HAN_IN_WORDS if _HAN_OR_KANA.match(word) else 1 for word in words(text))


@lru_cache(maxsize=4096)
def wording(text: str) -> frozenset[str]:
    """The terms of a text apart from its numbers, which have too many spellings to match as strings."""
    return frozenset(term for term in terms(text) if not term[0].isdigit())


def overlap(text: str, other: str) -> float:
    """The share of the wording of `text` that `other` has too."""
    wanted = wording(text)
    return len(wanted & wording(other)) / len(wanted) if wanted else 0.0


def _folded(text: str) -> str:
    if text.isascii():
        return text.lower()
    # NFKC alone would make 106 of 10⁶, and 11⁄2 of 1½.
    return simplified(unicodedata.normalize("NFKC", _JOINS_A_NUMBER.sub(" ", text)).casefold())


@lru_cache(maxsize=100_000)
def _stem(word: str) -> str:
    import snowballstemmer  # loads thirty languages, which a command that only reads YAML need not wait for

    # A stemmer holds state while it works, so threads cannot share one.
    return str(snowballstemmer.stemmer("english").stemWord(word))
