"""Turning a question that asks for one name, figure or date into a statement with a blank."""

import re
from dataclasses import dataclass
from typing import Literal

from crew.extractive.words import chinese, either, english, entries
from crew.text.words import HAN, language_of, length_in_words

Kind = Literal["person", "thing", "place", "amount", "date"]
BLANK = "\0"
_LONGEST = 24  # words; more is a brief, not a question of fact

_PAST_OF = dict(pair.split() for pair in entries("en", "irregular_verb"))
_VERB = "|".join([*_PAST_OF, english("regular_verb")])
_DONE = english("participle")
_BE = r"(?P<be>is|was|are|were)"
_WHEN = r"(?:when|(?:in )?(?:what|which) year|(?:on )?what date)"
_DOES = rf"(?P<aux>do|does|did) (?P<s>.+) (?P<verb>{_VERB})(?P<tail>(?: .+)?)"
_PASSIVE = rf"{_BE} (?P<s>.+) (?P<done>{_DONE})(?P<tail>(?: .+)?)"
_UNIQUE = re.compile(rf"(?i)\b(?:{english('superlative')}|{english('unique')})\b")
_OPEN = re.compile(rf"(?i)[,;，；]\s*(?:and|or)\b|[?？].|{either('open_question')}")

# The first rule that matches a whole question gives its kind and its statement, in which _ is the blank.
_RULES: tuple[tuple[str, Kind, str], ...] = (
    (r"who (?P<be>is|was) (?P<s>the .+|.+(?:['’]s| of| in) .+)", "person", "_ {be} {s}"),
    (r"who (?!(?:is|was|are|were|do|does|did|should|can|could|would)\b)(?P<s>.+ .+)", "person", "_ {s}"),
    (rf"what {_BE} (?P<s>(?:the|.+['’]s) (?:\w+ )?{english('quantity')}\b.*)", "amount", "{s} {be} _"),
    (r"(?:what|which) (?P<be>is|was) (?P<s>the .+|.+['’]s .+)", "thing", "{s} {be} _"),
    (rf"{_WHEN} {_PASSIVE}", "date", "{s} {be} {done}{tail} _"),
    (rf"{_WHEN} {_BE} (?P<s>.+)", "date", "{s} {be} _"),
    (rf"{_WHEN} {_DOES}", "date", "{s} {verb}{tail} _"),
    (rf"where {_PASSIVE}", "place", "{s} {be} {done} in _{tail}"),
    (rf"where {_BE} (?P<s>.+)", "place", "{s} {be} in _"),
    (rf"where {_DOES}(?<! from)", "place", "{s} {verb}{tail} in _"),
    (rf"(?:which|what) (?P<n>(?:\w+ ){{1,2}}?)(?P<s>(?:has|had|is|was|{_DONE}) .+)",
     "thing", "_ is the {n}that {s}"),
    (rf"how many (?P<n>.+?) {_DOES}", "amount", "{s} {verb} _ {n}{tail}"),
    (rf"how many (?P<n>.+?) (?P<be>has|have) (?!been)(?P<s>.+?) (?P<done>{_DONE})(?P<tail>(?: .+)?)",
     "amount", "{s} {be} {done} _ {n}{tail}"),
    (rf"how many (?P<n>.+?) {_BE}(?: there(?P<tail>.*)|(?P<s> in .+))",
     "amount", "there {be} _ {n}{tail}{s}"),
    (rf"how many (?!times)(?P<s>.+ (?<!the ){_DONE} .+)", "amount", "_ {s}"),
    (rf"how much {_DOES}", "amount", "{s} {verb} _{tail}"),
    (rf"how (?P<n>{english('dimension')}) {_BE} (?P<s>.+)", "amount", "{s} {be} _ {n}"),
    (r"(?P<s>.*)(?:什么时候|何时|哪一?[年天]|几月几[日号])(?P<tail>.*)", "date", "{s}_{tail}"),
    (r"(?P<s>.*?)(?:多少|几)(?:钱|[人个次名位家辆年岁])?(?P<tail>.*)", "amount", "{s}_{tail}"),
    (r"(?P<s>.+)多(?P<tail>[长高深宽重])", "amount", "{s}_{tail}"),
    (r"(?P<s>.*)谁(?P<tail>.*)", "person", "{s}_{tail}"),
    (r"(?P<s>.+[是叫])什么", "thing", "{s}_"),
    (rf"(?P<s>[^什哪]*[{HAN}]{chinese('quantity')})", "amount", "{s}为_"),
    (r"(?P<s>[^什哪]+(?:时间|日期))", "date", "{s}是_"),
)  # fmt: skip


@dataclass(frozen=True)
class Frame:
    kind: Kind
    statement: str
    """With `BLANK` where the answer goes."""
    has_one_answer: bool
    """Whether two different answers would contradict each other."""

    def fill(self, answer: str) -> str:
        if language_of(self.statement) == "zh":
            return self.statement.replace(BLANK, answer) + "。"
        if self.kind == "amount":
            answer = answer[0].lower() + answer[1:]  # it may have opened its sentence: "About 40"
        if self.kind == "date":
            has_day = re.search(r"(?<!\d)\d{1,2}(?!\d)", answer)
            answer = f"{'on' if has_day else 'in'} {answer}"
        text = self.statement.replace(BLANK, answer)
        first = text.split()[0]
        return (text[0].upper() + text[1:] if first.islower() else text).rstrip(".") + "."


def frame_of(question: str) -> Frame | None:
    """None for an open question, and for one that no rule can restate as a proper sentence."""
    text = re.sub(r"(?i)^(who|what|when|where)['’]s\b", r"\1 is", " ".join(question.split())).rstrip("?？。 ")
    if length_in_words(text) > _LONGEST or _OPEN.search(text):
        return None
    for rule, kind, template in _RULES:
        if match := re.fullmatch(rule, text, re.IGNORECASE):
            is_unique = bool(_UNIQUE.search(text))
            if kind == "thing" and language_of(text) == "en" and not is_unique:
                return None  # "What is the effect of …" asks for an explanation
            has_one_answer = is_unique or kind in ("amount", "date") or "be" in match.groupdict()
            return Frame(kind, template.replace("_", BLANK).format(**_parts(match)), has_one_answer)
    return None


def _parts(match: re.Match[str]) -> dict[str, str]:
    parts = match.groupdict("")
    if "verb" in parts:
        parts["verb"] = _inflected(parts["verb"].lower(), parts["aux"].lower())
    return parts


def _inflected(verb: str, auxiliary: str) -> str:
    if auxiliary == "did":
        return _PAST_OF.get(verb) or verb.removesuffix("e") + "ed"
    if auxiliary == "does":
        ending = "es" if verb.endswith(("h", "o", "s")) else "s"
        return {"have": "has", "fly": "flies"}.get(verb, verb + ending)
    return verb
