"""Whether a sentence gives a value as the answer to a question, and does not merely mention both.

An entailment model cannot be left to tell: it reads "A played B" as support for "B played A".
"""

import re

from crew.dossier import Source
from crew.evidence.timeliness import names_period
from crew.extractive.questions import BLANK, Frame
from crew.text.figures import figures
from crew.text.names import missing_name
from crew.text.words import language_of, terms

_COVERAGE = {"en": 0.6, "zh": 0.55}  # of the question's terms, in the sentence or its page's title
_REACH = 3  # terms that may stand between a value and the question's words

_LATEST = r"latest|newest|most[ -]recent(?:ly)?|current|reigning|incumbent"
_THIS_YEAR = r"this (?:year|season)(?:['’]s)?|so far"
# A word that singles one thing out must be in the sentence too, in one of its forms.
_SINGLING = ("biggest|largest|most populous", "highest|tallest", "best|top", "first|inaugural", "only|sole")
_SUPERLATIVE = re.compile(
    r"\b(?:(?!\w*(?:for|ter|cont|[gq]u|prot|harv|inv)est)[a-z]{3,}est|best|most|first|only|former)\b"
)
_NOT_QUITE = (
    r"(?:second|third|fourth|fifth|sixth|seventh|eighth|ninth|tenth"
    r"|\d+(?:nd|rd|th)|next|one of|among|then|top \d+)"
)
_NARROWER = re.compile(
    r"\b(?:contiguous|continental|mainland|outside|except|excluding"
    r"|female|women['’]s|living|former|acting|deputy|vice"
    r"|assistant|associate|previous(?:ly)?|at the time|until|would"
    r"|could|might|if|nominee|candidate|(?:others|some) say)\b"
    r"|预计|预测|目标|有望|去年|上年|上半年|下半年|季度"
)
_FILLER = r"\b(?:of all time|title of|name of|in the history of|ever|man|person)\b|[是为有的了]"
_ASKS = re.compile(r"[?？]$|(?i:\b(?:what|which|when|where|how)\b.{0,20}\b(?:do|does|did)\b)")
_ASIDE = re.compile(r" ?\([^()]*\)|\[\w{1,3}\]|[\"“”‘]|(?<!\w)'|['’](?!\w)")
_IS = r"is|was|remains|became|becomes|has|holds|as|serves|wins?|won"
_THEN_SAID = r"^(?:,[^,]{{1,60}},|, who)?(?: (?:[a-z]+ly|also|now|still|thus|has|had|was|is))* (?:{verbs})\b"
_APPOSITIVE = re.compile(r", ((?:the|this|its|his|her|their|[A-Z]\w+['’]s) [^,;]{3,80})")
_SAID_OF = re.compile(
    r"(?:\b(?:is|was|remains|by|titled|called|named|went to|goes to)|:)(?: [\w-]+){0,3},? $"
)
_NEXT_CLAUSE = re.compile(r";|, (?:while|but|and|followed)\b")
_PAST = re.compile(r"\b(?:was|were|had|led|served|became|(?!united|limited)[a-z]{3,}ed)\b")


def could_answer(frame: Frame, quote: str, source: Source) -> bool:
    """Whether a sentence is about what was asked, whichever value it may give."""
    asked = frame.statement.casefold()
    return (
        coverage(frame, f"{source.title} {quote}") >= _COVERAGE[language_of(asked)]
        and not _ASKS.search(quote)
        and all(word in asked for word in _NARROWER.findall(quote.casefold()))
        and not (frame.kind == "amount" and names_period(quote) and not names_period(frame.statement))
        and _is_singled_out(frame, quote)
        and _is_of_the_time(frame, quote, source)
    )


def is_given_as_answer(frame: Frame, quote: str, value: str, start: int) -> bool:
    """Whether the sentence's grammar puts the value where the question has its blank."""
    before, after = quote[:start], quote[start + len(value) :]
    if re.match(r"['’]?s\b", after):
        return False
    sides = _sides(frame, _ASIDE.sub("", before), _ASIDE.sub("", after), _wanted(frame))
    return any(_is_singled_out(frame, side) for side in sides)


def nearness(frame: Frame, quote: str, value: str, start: int) -> float:
    """How closely the question's terms surround a value."""
    wanted = _wanted(frame)
    before, after = _NEXT_CLAUSE.split(quote[:start])[-1], _NEXT_CLAUSE.split(quote[start + len(value) :])[0]
    nearest: dict[str, int] = {}
    for side in (_terms(before)[::-1], _terms(after)):
        for distance, term in enumerate(side):
            if term in wanted:
                nearest[term] = min(distance, nearest.get(term, distance))
    return 0.01 + sum(1 / (3 + distance) for distance in nearest.values())


def coverage(frame: Frame, text: str) -> float:
    """The share of the question's terms that a text has."""
    wanted = _wanted(frame)
    return len(wanted.intersection(_terms(text))) / len(wanted) if wanted else 0


def _terms(text: str) -> list[str]:
    """The stemmer does not know that a winner won."""
    return terms(
        re.sub(r"(?i)\b(?:win(?:s|ners?|ning)?|(?:current|reigning) (?:holder|champion))\b", "won", text)
    )


def _wanted(frame: Frame) -> set[str]:
    return set(_terms(re.sub(f"(?i){_LATEST}|{_THIS_YEAR}|{_FILLER}", " ", frame.statement)))


def _sides(frame: Frame, before: str, after: str, wanted: set[str]) -> list[str]:
    """The stretches of the sentence that are said of the value."""
    if language_of(frame.statement) == "zh":
        head = _terms(frame.statement.partition(BLANK)[0].rstrip("是为有了达到"))[-2:]
        clause = re.split("[，；。]", before)[-1] + re.split("[，；。]", after)[0]
        return [clause] if set(head or wanted).intersection(_terms(clause)) else []
    if frame.kind == "amount":
        is_told = _is_counted(frame, before, after, wanted) and not missing_name(
            frame.statement, before + after
        )
        return [before + after] if is_told else []
    if frame.kind in ("date", "place"):
        before = re.split("[;:]", before)[-1]
        is_adverbial = re.search(r"\b(?:in|on|from|at|to|of|is|\w+day,?) (?:the )?$", before, re.IGNORECASE)
        is_near = not wanted.isdisjoint(_terms(before)[-_REACH - 1 :] or _terms(after)[: 2 * _REACH])
        return [before + after] if is_adverbial and is_near else []
    return [*_said_after(frame, before, after, wanted), *_said_before(frame, before, wanted)]


def _is_counted(frame: Frame, before: str, after: str, wanted: set[str]) -> bool:
    """Whether a number counts the thing asked for, and all of it: not "five novels under a pen name"."""
    counted = set(_terms(frame.statement.partition(BLANK)[2])[:2])
    if not counted:
        return not wanted.isdisjoint(_terms(before)[-_REACH:])
    part = re.search(r"^(?: \w+){1,3} (?:under|from|between|during|with|for|that) ((?:\w+ ?){1,3})", after)
    return not counted.isdisjoint(_terms(" ".join(after.split()[:2]))) and not (
        part and wanted.isdisjoint(_terms(part[1]))
    )


def _said_after(frame: Frame, before: str, after: str, wanted: set[str]) -> list[str]:
    """The predicate, where the value is the subject: "Ada Vell is the mayor", "Ada Vell, the mayor"."""
    verb = _terms(frame.statement.partition(BLANK)[2])[:1] if frame.statement.startswith(BLANK) else []
    link = re.match(_THEN_SAID.format(verbs="|".join([_IS, *(rf"{stem}\w*" for stem in verb)])), after)
    is_object = re.search(r"\b(?:of|in|for|with|to|from|on|at|after|before|than|against) (?:the )?$", before)
    if (aside := _APPOSITIVE.match(after)) and not wanted.isdisjoint(_terms(aside[1])[:_REACH]):
        is_office = frame.kind == "thing" or re.match(f"{BLANK} (?:is|was) ", frame.statement)
        if is_office and not is_object:
            return [aside[1]]
    if not link or is_object or wanted.isdisjoint(_terms(after[link.end() :])[:_REACH]):
        return []
    return _NEXT_CLAUSE.split(after)[:1]


def _said_before(frame: Frame, before: str, wanted: set[str]) -> list[str]:
    """What leads up to the value: "The mayor is Ada Vell", "was built by Ada Vell", "Mayor Ada Vell"."""
    if link := _SAID_OF.search(before):
        subject = before[: link.start()].rstrip()
        is_narrowed = re.search(r" to [a-z]+$", subject) and wanted.isdisjoint(_terms(subject)[-1:])
        is_said = not is_narrowed and not wanted.isdisjoint(_terms(subject)[-_REACH:])
    else:
        title = before.rstrip(", ").rpartition(" ")[2]
        has_title = frame.kind == "thing" or re.match(f"{BLANK} (?:is|was) ", frame.statement)
        is_said = bool(has_title) and title.isalpha() and not wanted.isdisjoint(_terms(title))
    return [before.rpartition(";")[2]] if is_said else []


def _is_singled_out(frame: Frame, said: str) -> bool:
    """Whether "biggest city" is said of the value, and not "second biggest" or "biggest port"."""
    asked = re.sub(f"(?i){_LATEST}", "", frame.statement).casefold()
    for word in _SUPERLATIVE.finditer(asked):
        forms = next((group for group in _SINGLING if word.group() in group.split("|")), word.group())
        match = re.search(rf"(?i)\b({_NOT_QUITE}[ -](?:the )?)?\b(?:{forms})\b", said)
        if not match or match[1]:
            return False
        # A person can be called many things, but a thing must be of the kind asked for.
        noun = _terms(asked[word.end() :])[: None if frame.kind == "person" else 1]
        if noun and set(noun).isdisjoint(_terms(said[match.end() :])[:_REACH]):
            return False
    return True


def _is_of_the_time(frame: Frame, quote: str, source: Source) -> bool:
    """Asked about the present, a sentence must speak of its page's present and not of history."""
    asks_latest = re.search(f"(?i){_LATEST}|{_THIS_YEAR}", frame.statement)
    if not asks_latest and not re.search(rf"{BLANK} is |^there are | is {BLANK}", frame.statement):
        return True
    if re.search(rf"(?i)\b(?:{_LATEST}|{_THIS_YEAR}|as of)\b", quote):
        return True
    years = [date.year for date in figures(quote).dates if date.year]
    if re.search(f"(?i){_THIS_YEAR}", frame.statement):
        return len(set(years)) == 1 or (not years and bool(figures(source.title).dates))
    if years and (source.published or "")[:4] == str(min(years)):
        return True
    return not asks_latest and (
        bool(re.search(r"\b(?:is|are|has|remains)\b", quote)) or not (years or _PAST.search(quote))
    )
