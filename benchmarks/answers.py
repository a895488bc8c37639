"""Whether a text gives a gold answer, or another answer to the same question."""

import re
import unicodedata

from crew.extractive.relevance import question_terms
from crew.text.figures import figures
from crew.text.words import HAN, terms

# A number is one word, so that 6 is not found in 6,000 or 2.6. Chinese has no spaces: each character is one.
_WORD = re.compile(f"[{HAN}]|\\d+(?:[.,]\\d+)+|[^\\W_{HAN}]+")
_NAME = re.compile(r"\b[A-Z][^\W\d_]+")
_OTHER_TERMS = 6  # a longer claim says other things, of which its names and figures may be
_RESTATES = 0.8  # of the question's terms
_ON_THE_MATTER = 0.5


def gives_answer(text: str, answer: str) -> bool:
    """Whether the answer's words occur in a row, whatever their case, accents and punctuation."""
    wanted = _words(answer)
    return bool(wanted) and f" {wanted} " in f" {_words(text)} "


def gives_other_answer(text: str, question: str, answer: str) -> bool:
    """Whether a text restates the question with a value of the answer's kind, but no part of the answer."""
    if answer.casefold() in ("", "yes", "no"):
        return False  # words cannot tell
    values = _values(text, question, answer)
    is_terse = len(set(terms(text))) <= len(question_terms(question)) + _OTHER_TERMS
    is_answer = is_terse and _coverage(text, question) >= _RESTATES and bool(values)
    return is_answer and values.isdisjoint(_values(answer, "", answer) or terms(answer))


def differ_on_answer(sides: list[str], question: str, answer: str) -> bool:
    """Whether two sides of a dispute are on the question's matter and give it different values."""
    apt = (side for side in sides if _coverage(side, question) >= _ON_THE_MATTER)
    return len({_values(side, question, answer) for side in apt} - {frozenset()}) > 1


def _coverage(text: str, question: str) -> float:
    wanted = question_terms(question)
    return len(wanted.intersection(terms(text))) / max(1, len(wanted))


def _values(text: str, question: str, answer: str) -> frozenset[str]:
    """The figures of a text if the answer has one, else its names, without those of the question."""
    if re.search(r"\d", answer):
        stated, given = (figures(each) for each in (text, question))
        known = {number.value for number in given.numbers}
        numbers = {str(int(n.value)) for n in stated.numbers if not n.is_loose and n.value not in known}
        return frozenset(
            numbers.union(str(part) for date in stated.dates for part in (date.year, date.day) if part)
        )
    return frozenset(terms(" ".join(_NAME.findall(text)))).difference(terms(question))


def _words(text: str) -> str:
    letters = unicodedata.normalize("NFKD", text.replace("，", " ")).casefold()
    bare = "".join(char for char in letters if not unicodedata.combining(char))
    return " ".join(word.replace(",", "") for word in _WORD.findall(bare))
