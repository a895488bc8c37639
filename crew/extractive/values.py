"""The names, figures and dates in a sentence that could fill a question's blank, found by spelling alone."""

import difflib
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import pairwise

from crew.extractive.questions import BLANK, Frame, Kind
from crew.text.figures import figures
from crew.text.words import LETTERS, language_of, terms, wording, words

_WORD = re.compile(rf"{LETTERS}(?:(?:-|['’](?!s\b)){LETTERS})*")
_JOINS: dict[Kind, re.Pattern[str]] = {
    "person": re.compile(r" |(?<=\b[A-Z])\. | (?:de|da|van|von|del|al|bin) "),
    "place": re.compile(r" | (?:de|upon) "),
    "thing": re.compile(r" |(?<=\b[A-Z])\. | (?:of|of the|and the|in the) "),
}
_CALENDAR = re.compile(
    r"(?:Jan|Feb)(?:r?uary)?|March|April|June|July|August|(?:Sept?|Oct|Nov|Dec)(?:[eo]m?ber)?|\w{3,6}day"
)
_RUN_ON = re.compile(r"[a-z]{3}(?:The|She|He|It|In)$")  # a heading and the sentence after it
_HAN_TITLE = re.compile(r"《[^《》]{1,20}》|(?<=“)[^“”，。]{2,12}(?=”)")
_AMOUNT = re.compile(
    r"(?i:\b(?:over|more than|at least|about|around|nearly) |超过|约|近)?(?<![\d.,A-Za-z#-])(?:[$€£¥]\s?)?"
    r"(?:\d+(?:[.,]\d+)*|(?i:\b(?:two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)\b)"
    r"|[两二三四五六七八九十]+(?=[次个名位家]))(?![\dA-Za-z]|[-.,]\d)"
    r"(?: (?:thousand|[mb]illion|trillion)\b)?"
)
_UNIT = re.compile(
    rf"[多余]?[万亿]*[多余]?(?:[%‰]|美元|欧元|港元|人次|公里|公斤|平方公里"
    rf"|[元人个次名位家辆吨斤米岁台件例])|[万亿]+| ?%| {LETTERS}"
)
_ASKS_RATE = re.compile(r"率|增速|增幅|占比|比例|\bpercentage\b")
_MID_SENTENCE = re.compile(rf"\b([a-z]+),? (?=((?:(?=[A-Z]){LETTERS} )*(?=[A-Z]){LETTERS}|{LETTERS}))")
_HONORIFIC = re.compile(r"Mrs?|Ms|Dr|Sir|Dame|Prof|President|Senator|Governor|Director|Minister|General")
_NATIONALITY = re.compile(r"(?:ish|ese|[ie]an|ican|ench)$")
_SAMPLE = 100_000  # characters of a page
_LONGEST_NAME = 6
_MISSPELT = 0.9


class Usage:
    """How the pages write each word, which tells a name from a word that only starts a sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._forms: dict[str, Counter[str]] = {}
        self._after: dict[str, Counter[str]] = {}
        self._pairs: set[tuple[str, str]] = set()
        for text in texts:
            # After a small word, so that headings in Title Case and the starts of sentences don't count.
            for match in _MID_SENTENCE.finditer(text[:_SAMPLE]):
                run = match[2].split()
                self._after.setdefault(run[0], Counter())[match[1]] += 1
                self._pairs.update(pairwise(map(_key, run)))
                for word in run:
                    self._forms.setdefault(_key(word), Counter())[word] += 1

    def is_common(self, word: str) -> bool:
        forms = self._forms.get(_key(word), Counter())
        return not terms(word) or sum(n for form, n in forms.items() if form.islower()) > forms.total() / 2

    def could_be(self, kind: Kind, name: str) -> bool:
        """No person is "the …" or "in …", and one word alone must be a name in mid-sentence too."""
        first, *rest = re.findall(LETTERS, name)
        after = self._after.get(first, Counter())
        is_impersonal = sum(after[word] for word in ("the", "in", "a", "an", "at")) > after.total() / 2
        is_name = bool(rest) or (_key(first) in self._forms and not _NATIONALITY.search(first))
        return is_name and not (kind == "person" and is_impersonal)

    def respell(self, text: str) -> str:
        """A hurried question's words as the pages write them: "the fbi" becomes "the FBI"."""
        parts = text.split(" ")
        for position, word in enumerate(parts):
            previous = parts[position - 1] if position else ""
            if previous[:1].isupper() and (_key(previous), _key(word)) in self._pairs:
                parts[position] = word.capitalize() if terms(word) else word
            elif word.isalpha() and previous != BLANK:  # what follows the blank is a verb, unless counted
                parts[position] = self._usual(word)
            elif (_key(word), _key("".join(parts[position + 1 : position + 2]))) in self._pairs:
                parts[position] = word.capitalize()
        return " ".join(parts)

    def _usual(self, word: str) -> str:
        if not terms(word):
            return word
        uses = self._forms.get(_key(word), Counter()).total()
        for close in difflib.get_close_matches(_key(word), self._forms, 2, _MISSPELT):
            if self._forms[close].total() > 4 * (uses + 1):
                word = self._forms[close].most_common(1)[0][0]
        forms = self._forms.get(_key(word), Counter())
        exact = Counter({form: n for form, n in forms.items() if form.casefold() == word.casefold()})
        if not forms or exact[word] >= max(1, exact.total() / 4) or (not exact and self.is_common(word)):
            return word
        return exact.most_common(1)[0][0] if exact else word.capitalize()


def _key(word: str) -> str:
    return "".join(terms(word))


def candidates(frame: Frame, sentence: str, usage: Usage) -> list[tuple[str, int]]:
    """Each value of the kind asked for, with its position, apart from those that the question gives."""
    given = figures(frame.statement)
    if frame.kind == "date":
        dates = (
            d
            for d in figures(sentence).dates
            if not given.has_date(d) and d.text in sentence and figures(d.text).dates
        )
        return [
            (date.text, sentence.index(date.text))
            for date in dates
            if date.day or (date.year and "this year" not in frame.statement)
        ]
    if frame.kind == "amount":
        return list(_amounts(frame, sentence))
    if language_of(sentence) == "zh":
        titles = [match for match in _HAN_TITLE.finditer(sentence) if match.group() not in frame.statement]
        return [(titles[0].group(), titles[0].start())] if frame.kind == "thing" and len(titles) == 1 else []
    return list(_names(frame, sentence, usage))


def are_alike(kind: Kind, a: str, b: str) -> bool:
    """Whether two spellings are of one value."""
    if kind == "date":
        [first, *_], [second, *_] = figures(a).dates, figures(b).dates
        return first == second or bool(first.day and second.day and not first.clashes(second))
    if kind == "amount":
        ours, theirs = ([(n.value, n.unit) for n in figures(text).numbers] for text in (a, b))
        return ours == theirs
    short, long = sorted((words(a), words(b)), key=len)
    return set(short) <= set(long) and (short[-1:] == long[-1:] or len(short) > 1 or kind == "person")


def _amounts(frame: Frame, sentence: str) -> Iterator[tuple[str, int]]:
    is_chinese = language_of(sentence) == "zh"
    counted = frame.statement.partition(BLANK)[2].strip()
    is_count = not is_chinese and counted not in ("", "tall", "long", "high", "deep", "wide", "old")
    stated = figures(sentence).amounts
    for match in _AMOUNT.finditer(sentence):
        value, unit = match.group(), _UNIT.match(sentence, match.end())
        if is_chinese and not unit:
            continue
        if (
            unit
            and not is_count
            and (is_chinese or (terms(unit.group()) and value[0] not in "$€£¥") or "%" in unit.group())
        ):
            value += unit.group()
        if _ASKS_RATE.search(frame.statement) and value[-1] not in "%‰":
            continue
        own = figures(value).amounts
        is_stated = own and any(own[0].value == amount.value for amount in stated)
        if is_stated and not figures(frame.statement).has_amount(own[0]):
            yield value[0].lower() + value[1:], match.start()


def _names(frame: Frame, sentence: str, usage: Usage) -> Iterator[tuple[str, int]]:
    given = wording(frame.statement)
    runs: list[list[re.Match[str]]] = []
    for word in _WORD.finditer(sentence):
        if not word.group()[0].isupper() or _RUN_ON.search(word.group()) or _CALENDAR.fullmatch(word.group()):
            continue
        is_repeat = runs and any(word.group() == earlier.group() for earlier in runs[-1])
        if (
            runs
            and not is_repeat
            and _JOINS[frame.kind].fullmatch(sentence, runs[-1][-1].end(), word.start())
        ):
            runs[-1].append(word)
        else:
            runs.append([word])

    def is_filler(word: re.Match[str]) -> bool:
        return usage.is_common(word.group()) or wording(word.group()) <= given

    for run in runs:
        titles = [position for position, word in enumerate(run[:-1]) if _HONORIFIC.fullmatch(word.group())]
        del run[: titles[-1] + 1 if titles else 0]
        is_title = frame.kind == "thing" and len(run) > 1 and run[0].start() > 0
        if is_title and wording(" ".join(word.group() for word in run)).isdisjoint(given):
            kept = run  # a title may be made of ordinary words
        else:
            inner = [position for position, word in enumerate(run) if not is_filler(word)]
            kept = run[inner[0] : inner[-1] + 1] if inner else []
        name = sentence[kept[0].start() : kept[-1].end()] if kept else ""
        if (
            len(name) > 2
            and len(kept) <= _LONGEST_NAME
            and wording(name)
            and usage.could_be(frame.kind, name)
        ):
            yield name, kept[0].start()
