"""The names, figures and dates in a sentence that could fill a question's blank, and whether one does.

An entailment model cannot be left to tell: it reads "A played B" as support for "B played A".
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator

from crew.dossier import Source
from crew.evidence.timeliness import names_period
from crew.extractive.questions import BLANK, Frame, Kind
from crew.extractive.words import chinese, either, english, english_pattern, pattern
from crew.text.figures import figures
from crew.text.names import missing_name
from crew.text.words import LETTERS, language_of, terms, wording, words

_SAMPLE = 100_000  # characters of a page
_LONGEST_NAME = 6  # words
_COVERAGE = {"en": 0.6, "zh": 0.55}  # of the question's terms, in the sentence or its page's title
_REACH = 3  # terms that may stand between a value and the question's words

_WORD = rf"(?![a-z]|{english('calendar')}\b){LETTERS}(?:(?:-|['’](?!s\b)){LETTERS})*"
_JOINT = rf" |(?<=\b[A-Z])\. | {english('name_particle')} "
_NAME = re.compile(rf"\b{_WORD}(?:(?:{_JOINT}){_WORD})*")
_TITLE = re.compile(rf"\b{_WORD}(?:(?:{_JOINT}| of | of the ){_WORD})*")
_UP_TO_HONORIFIC = re.compile(rf".*\b{english('honorific')} ")
_NATIONALITY = english_pattern("nationality")
_HAN_TITLE = re.compile(r"《[^《》]{1,20}》|(?<=“)[^“”，。]{2,12}(?=”)")
_MID_SENTENCE = re.compile(rf"\b([a-z]+),? (?=((?:(?=[A-Z]){LETTERS} )*(?=[A-Z]){LETTERS}|{LETTERS}))")
_AMOUNT = re.compile(
    rf"(?i:{either('approximately')} ?)?(?<![\d.,A-Za-z#-])(?:[$€£¥]\s?)?"
    rf"(?:\d+(?:[.,]\d+)*|(?i:\b{english('small_number')}\b)|[两二三四五六七八九十]+(?=[次个名位家]))"
    r"(?![\dA-Za-z]|[-.,]\d)(?: (?:thousand|[mb]illion|trillion)\b)?"
)
_HAN_UNIT = re.compile(rf"[多余]?[万亿]*[多余]?(?:[%‰]|{chinese('unit')})|[万亿]+")
_UNIT = re.compile(rf" ?%| {LETTERS}")
_COUNTS = re.compile(rf"{BLANK} (?!{english('dimension')}$)")
_ASKS_RATE = pattern("asks_rate")

_LATEST = english_pattern("latest")
_SUPERLATIVE = english_pattern("superlative")
_NARROWER = pattern("narrower")
_PRESENT = pattern("present")
_PAST = english_pattern("past_verb")
_PERFECT = re.compile(rf"\bha(?:s|ve) (?:been )?{english('participle')}\b")  # it speaks of the present
_ASIDE = re.compile(r" ?\([^()]*\)|\[\w{1,3}\]|[\"“”‘]|(?<!\w)'|['’](?!\w)")
_APPOSITIVE = re.compile(r", ((?:the|its|his|her|their|[A-Z]\w+['’]s) [^,;]{3,80})")
_BEFORE_VERB = rf"(?:,[^,]{{1,60}},|, who)?(?: (?:[a-z]+ly|also|now|still|{english('auxiliary')}))*"
_LINK_BEFORE = re.compile(rf"(?:\b(?:{english('copula')}|by)|:)(?: [\w-]+){{0,3}},? $")
_PREPOSITION_BEFORE = re.compile(rf"(?i)\b{english('preposition')} (?:the )?$")
_NEXT_CLAUSE = re.compile(r";|, (?:while|but|and)\b")


class Usage:
    """How the pages write each word, which tells a name from a word that only starts a sentence."""

    def __init__(self, texts: Iterable[str]) -> None:
        self._forms: dict[str, Counter[str]] = defaultdict(Counter)
        self._preceding: dict[str, Counter[str]] = defaultdict(Counter)
        for text in texts:
            # After a small word, so that headings in Title Case and the starts of sentences don't count.
            for before, run in _MID_SENTENCE.findall(text[:_SAMPLE]):
                self._preceding[run.split()[0]][before] += 1
                for word in run.split():
                    self._forms[word.casefold()][word] += 1

    def usual(self, word: str) -> str:
        """The word as the pages write it most often: "fbi" becomes "FBI"."""
        forms = self._forms[word.casefold()]
        return forms.most_common(1)[0][0] if forms and terms(word) else word

    def could_be(self, kind: Kind, name: str) -> bool:
        """No person is "the …" or "in …", and one word alone must be a name in mid-sentence too."""
        first, *rest = re.findall(LETTERS, name)
        preceding = self._preceding[first]
        impersonal = sum(preceding[word] for word in ("the", "in", "a", "an", "at"))
        if kind == "person" and impersonal > preceding.total() / 2:
            return False
        return bool(rest or (self._forms[first.casefold()] and not _NATIONALITY.fullmatch(first)))


def values_in(frame: Frame, sentence: str, usage: Usage) -> list[str]:
    """Each value of the kind asked for, as the sentence writes it, but none that the question gives."""
    if frame.kind == "date":
        given = figures(frame.statement)
        dates = [d.text for d in figures(sentence).dates if (d.day or d.year) and not given.has_date(d)]
        return [text for text in dates if text in sentence and figures(text).dates]
    if frame.kind == "amount":
        return list(_amounts(frame, sentence))
    if language_of(sentence) == "zh":
        titles = [title for title in _HAN_TITLE.findall(sentence) if title not in frame.statement]
        return titles if frame.kind == "thing" and len(titles) == 1 else []
    return list(_names(frame, sentence, usage))


def are_alike(kind: Kind, a: str, b: str) -> bool:
    """Whether two spellings are of one value."""
    if kind == "date":
        first, second = figures(a).dates[0], figures(b).dates[0]
        return first == second or bool(first.day and second.day and not first.clashes(second))
    if kind == "amount":
        ours, theirs = ([(n.value, n.unit) for n in figures(text).numbers] for text in (a, b))
        return ours == theirs
    short, long = sorted((words(a), words(b)), key=len)
    return set(short) <= set(long) and (short[-1:] == long[-1:] or len(short) > 1 or kind == "person")


def _amounts(frame: Frame, sentence: str) -> Iterator[str]:
    stated = {amount.value for amount in figures(sentence).amounts}
    for match in _AMOUNT.finditer(sentence):
        value = match.group()
        if language_of(sentence) == "zh":
            if not (unit := _HAN_UNIT.match(sentence, match.end())):
                continue
            value += unit.group()
        elif value[0] not in "$€£¥" and not _COUNTS.search(frame.statement):
            unit = _UNIT.match(sentence, match.end())
            value += unit.group() if unit and ("%" in unit.group() or terms(unit.group())) else ""
        if _ASKS_RATE.search(frame.statement) and value[-1] not in "%‰":
            continue
        own = figures(value).amounts
        if own and own[0].value in stated and not figures(frame.statement).has_amount(own[0]):
            yield value


def _names(frame: Frame, sentence: str, usage: Usage) -> Iterator[str]:
    """Runs of capitalised words, less the ordinary words and the question's own at either end."""
    given = wording(frame.statement)
    for run in (_TITLE if frame.kind == "thing" else _NAME).findall(sentence):
        parts = _UP_TO_HONORIFIC.sub("", run).split(" ")
        own = [n for n, word in enumerate(parts) if wording(word) - given and not usage.usual(word).islower()]
        name = " ".join(parts[own[0] : own[-1] + 1]) if own else ""
        if len(name) > 2 and len(name.split()) <= _LONGEST_NAME and usage.could_be(frame.kind, name):
            yield name


def could_answer(frame: Frame, quote: str, source: Source) -> bool:
    """Whether a sentence is about what was asked, whichever value it may give."""
    asked = frame.statement.casefold()
    return (
        coverage(frame, f"{source.title} {quote}") >= _COVERAGE[language_of(asked)]
        and not quote.endswith(("?", "？"))
        and all(word in asked for word in _NARROWER.findall(quote.casefold()))
        and not (frame.kind == "amount" and names_period(quote) and not names_period(frame.statement))
        and _is_singled_out(frame, quote)
        and _is_of_the_time(frame, quote, source)
    )


def is_given_as_answer(frame: Frame, quote: str, value: str) -> bool:
    """Whether the sentence's grammar puts the value where the question has its blank."""
    before, after = _around(quote, value)
    if re.match(r"['’]?s\b", after):
        return False
    said = _said_of_value(frame, _ASIDE.sub("", before), _ASIDE.sub("", after))
    return bool(said) and _is_singled_out(frame, said)


def nearness(frame: Frame, quote: str, value: str) -> float:
    """How closely the question's terms surround a value. Never 0."""
    before, after = _around(quote, value)
    sides = terms(_NEXT_CLAUSE.split(before)[-1])[::-1], terms(_NEXT_CLAUSE.split(after)[0])
    score = 0.01
    for term in sorted(_wanted(frame)):
        if distances := [side.index(term) for side in sides if term in side]:
            score += 1 / (3 + min(distances))
    return score


def coverage(frame: Frame, text: str) -> float:
    """The share of the question's terms that a text has."""
    wanted = _wanted(frame)
    return len(wanted.intersection(terms(text))) / len(wanted) if wanted else 0


def _around(quote: str, value: str) -> tuple[str, str]:
    """The text before and after a value. The 2 of 2017 is not the value 2."""
    before, *rest = re.split(rf"(?<!\d){re.escape(value)}(?!\d)", quote, maxsplit=1)
    return before, "".join(rest)


def _wanted(frame: Frame) -> set[str]:
    return set(terms(re.sub("[是为有的了]", " ", _LATEST.sub(" ", frame.statement))))


def _said_of_value(frame: Frame, before: str, after: str) -> str:
    """The stretch of the sentence that ties the value to the question's words; empty if there is none."""
    wanted = _wanted(frame)
    head, _, tail = frame.statement.partition(BLANK)
    if language_of(frame.statement) == "zh":
        clause = re.split("[，；。]", before)[-1] + re.split("[，；。]", after)[0]
        next_to_blank = terms(head.rstrip("是为有了达到"))[-2:]
        return clause if set(next_to_blank or wanted).intersection(terms(clause)) else ""
    if frame.kind == "amount":
        counted = set(terms(tail)[:2])
        is_tied = (
            _starts_with(" ".join(after.split()[:2]), counted) if counted else _ends_with(before, wanted)
        )
        return before + after if is_tied and not missing_name(frame.statement, before + after) else ""
    if frame.kind in ("date", "place"):
        is_tied = _ends_with(before, wanted) if terms(before) else _starts_with(after, wanted)
        return before + after if is_tied and _PREPOSITION_BEFORE.search(before) else ""
    return _said_after(frame, before, after) or _said_before(frame, before)


def _said_after(frame: Frame, before: str, after: str) -> str:
    """The predicate, where the value is the subject: "Ada Vell is the mayor", "Ada Vell, the mayor"."""
    if _PREPOSITION_BEFORE.search(before):
        return ""
    aside = _APPOSITIVE.match(after)
    if aside and _asks_holder(frame) and _starts_with(aside[1], _wanted(frame)):
        return aside[1]
    own_verb = terms(frame.statement)[:1] if frame.statement.startswith(BLANK) else []
    verbs = "|".join([english("copula"), *(rf"{stem}\w*" for stem in own_verb)])
    link = re.match(rf"{_BEFORE_VERB} (?:{verbs})\b", after)
    return _NEXT_CLAUSE.split(after)[0] if link and _starts_with(after[link.end() :], _wanted(frame)) else ""


def _said_before(frame: Frame, before: str) -> str:
    """What leads up to the value: "The mayor is Ada Vell", "was built by Ada Vell", "Mayor Ada Vell"."""
    if link := _LINK_BEFORE.search(before):
        is_tied = _ends_with(before[: link.start()], _wanted(frame))
    else:
        title = before.rstrip(", ").rpartition(" ")[2]
        is_tied = _asks_holder(frame) and title.isalpha() and _ends_with(title, _wanted(frame))
    return before.rpartition(";")[2] if is_tied else ""


def _asks_holder(frame: Frame) -> bool:
    return frame.kind == "thing" or frame.statement.startswith((f"{BLANK} is ", f"{BLANK} was "))


def _starts_with(text: str, wanted: set[str]) -> bool:
    return not wanted.isdisjoint(terms(text)[:_REACH])


def _ends_with(text: str, wanted: set[str]) -> bool:
    return not wanted.isdisjoint(terms(text)[-_REACH:])


def _is_singled_out(frame: Frame, said: str) -> bool:
    """Whether "biggest city" is said of the value, and not "second biggest" or "biggest port"."""
    asked = _LATEST.sub("", frame.statement)
    for word in _SUPERLATIVE.finditer(asked):
        match = re.search(rf"(?i)\b({english('not_the_first')}[ -](?:the )?)?\b{word.group()}\b", said)
        # A person can be called many things, but a thing must be of the kind asked for.
        noun = set(terms(asked[word.end() :])[: None if frame.kind == "person" else 1])
        if not match or match[1] or (noun and not _starts_with(said[match.end() :], noun)):
            return False
    return True


def _is_of_the_time(frame: Frame, quote: str, source: Source) -> bool:
    """Asked about the present, a sentence must speak of its page's present and not of history."""
    years = {str(date.year) for date in figures(quote).dates if date.year}
    if years == {(source.published or "")[:4]}:
        return True
    if _LATEST.search(frame.statement):
        return bool(_LATEST.search(quote))
    if language_of(quote) == "zh" or not _PRESENT.search(frame.statement) or _PRESENT.search(quote):
        return True
    return not (years or _PAST.search(_PERFECT.sub("", quote)))
