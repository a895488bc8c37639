"""Turning a question that asks for one name, figure or date into a statement with a blank."""

import re
from dataclasses import dataclass
from typing import Literal

from crew.text.words import HAN, language_of, length_in_words

Kind = Literal["person", "thing", "place", "amount", "date"]
BLANK = "\0"
_LONGEST = 24  # words; more is a brief, not a question of fact

_IRREGULAR = dict(
    pair.split(":")
    for pair in re.findall(
        r"\S+",
        """become:became begin:began break:broke build:built buy:bought come:came cost:cost fall:fell fly:flew
        get:got go:went grow:grew have:had hold:held leave:left lose:lost make:made meet:met pay:paid run:ran
        sell:sold sink:sank spend:spent stop:stopped take:took win:won write:wrote""",
    )
)
_REGULAR = """air appear arrive close collapse debut die earn employ end erupt finish happen join land launch
    live move occur open operate originate own pass play premiere produce publish raise reach receive release
    resign retire return score serve sign start weigh"""
_VERB = "|".join([*_IRREGULAR, *_REGULAR.split()])
_DONE = r"\w{2,}ed|born|built|held|made|sold|won|written|found|shot|set|given|taken|grown"
_BE = r"(?P<be>is|was|are|were)"
_WHEN = r"(?:when|(?:in )?(?:what|which) year|(?:on )?what date)"
_DOES = rf"(?P<aux>do|does|did) (?P<s>.+) (?P<verb>{_VERB})(?P<tail>(?: .+)?)"
_UNIQUE = re.compile(
    r"\b(?:\w{3,}est|most|best|first|last|only|current|capital|name|title|winner|won)\b", re.IGNORECASE
)
_THIS_YEAR = re.compile(r"\bthis year(?:['’]s)?", re.IGNORECASE)
_MEASURE = r"(?:population|price|cost|height|length|number|capacity|rate|area|size|revenue|depth|weight|age)"
_SEVERAL = re.compile(
    r"[,;，；]\s*(?:and|or)\b|\band (?:what|who|when|where"
    r"|why|how)\b|[?？].|为什么|怎[么样]|如何|哪些|都有|是否|吗"
)

# The first rule that matches a whole question gives its kind and its statement, in which _ is the blank.
_RULES: tuple[tuple[str, Kind, str], ...] = (
    (r"who (?P<be>is|was) (?P<s>the .+|.+(?:['’]s| of| in) .+)", "person", "_ {be} {s}"),
    (r"who (?!(?:is|was|are|were|do|does|did|should|can|could|would)\b)(?P<s>.+ .+)", "person", "_ {s}"),
    (rf"what {_BE} (?P<s>(?:the|.+['’]s) (?:\w+ )?{_MEASURE}\b.*)", "amount", "{s} {be} _"),
    (r"(?:what|which) (?P<be>is|was) (?P<s>the .+|.+['’]s .+)", "thing", "{s} {be} _"),
    (rf"{_WHEN} {_BE} (?P<s>.+ (?:{_DONE}))(?P<tail>(?: .+)?)", "date", "{passive}{tail} _"),
    (rf"{_WHEN} {_BE} (?P<s>.+)", "date", "{s} {be} _"),
    (rf"{_WHEN} {_DOES}", "date", "{s} {verb}{tail} _"),
    (rf"where {_BE} (?P<s>.+ (?:{_DONE}))(?P<tail>(?: .+)?)", "place", "{passive} in _{tail}"),
    (rf"where {_BE} (?P<s>.+?)(?P<tail>(?: this year)?)", "place", "{s} {be} in _{tail}"),
    (rf"where {_DOES}(?<= from)", "place", "{s} {verb}{tail} _"),
    (rf"where {_DOES}", "place", "{s} {verb}{tail} in _"),
    (rf"(?:which|what) (?P<n>(?:\w+ ){{1,2}}?)(?P<s>(?:has|had|is|was|{_DONE}) .+)",
     "thing", "_ is the {n}that {s}"),
    (rf"how many (?P<n>.+?) {_DOES}", "amount", "{s} {verb} _ {n}{tail}"),
    (rf"how many (?P<n>.+?) (?P<be>has|have) (?!been)(?P<s>.+?) (?P<done>{_DONE})(?P<tail>(?: .+)?)",
     "amount", "{s} {be} {done} _ {n}{tail}"),
    (rf"how many (?P<n>.+?) {_BE}(?: there(?P<tail>.*)|(?P<s> in .+))",
     "amount", "there {be} _ {n}{tail}{s}"),
    (rf"how many (?!times)(?P<s>.+ (?<!the )(?:{_DONE}|have|are|were|live|work) .+)", "amount", "_ {s}"),
    (r"how many (?!times)(?P<s>(?:\w+ ){1,3}in .+)", "amount", "there are _ {s}"),
    (rf"how much {_DOES}", "amount", "{s} {verb} _{tail}"),
    (rf"how (?P<n>tall|long|high|deep|wide|old) {_BE} (?P<s>.+)", "amount", "{s} {be} _ {n}"),
    (r"(?P<s>.*)(?:什么时候|何时|哪一?[年天]|几月几[日号])(?P<tail>.*)", "date", "{s}_{tail}"),
    (r"(?P<s>.*?)(?:多少|几)(?:钱|[人个次名位家辆年岁])?(?P<tail>.*)", "amount", "{s}_{tail}"),
    (r"(?P<s>.+)多(?P<tail>[长高深宽重])", "amount", "{s}_{tail}"),
    (r"(?P<s>.*)谁(?P<tail>.*)", "person", "{s}_{tail}"),
    (r"(?P<s>.+[是叫])什么", "thing", "{s}_"),
    (rf"(?P<s>[^什哪]*[{HAN}](?:人数|数量|[量率额价]|票房|营收|收入|人口|面积))", "amount", "{s}为_"),
    (r"(?P<s>[^什哪]+(?:时间|日期))", "date", "{s}是_"),
)  # fmt: skip


@dataclass(frozen=True)
class Frame:
    kind: Kind
    statement: str
    """With `BLANK` where the answer goes."""
    has_one_answer: bool
    """Whether two different answers would contradict each other."""

    def fill(self, answer: str, year: int | None = None) -> str:
        if language_of(self.statement) == "zh":
            return self.statement.replace(BLANK, answer) + "。"
        if self.kind == "date":
            has_day = re.search(r"(?<!\d)\d{1,2}(?!\d)", answer)
            answer = f"{'on' if has_day else 'in'} {answer}"
        text = self.statement.replace(BLANK, answer)
        if year and _THIS_YEAR.search(text):  # a page's "this year" need not be the reader's
            text = f"As of {year}, {' '.join(_THIS_YEAR.sub('', text).split())}"
        first = text.split()[0]
        return (text[0].upper() + text[1:] if first.islower() else text).rstrip(".") + "."


def frame_of(question: str) -> Frame | None:
    """None for an open question, and for one that no rule can restate as a proper sentence."""
    text = re.sub(r"(?i)^(who|what|when|where)['’]s\b", r"\1 is", " ".join(question.split())).rstrip("?？。 ")
    if length_in_words(text) > _LONGEST or _SEVERAL.search(text):
        return None
    for pattern, kind, template in _RULES:
        if match := re.fullmatch(pattern, text, re.IGNORECASE):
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
    if "be" in parts:
        subject, _, participle = parts["s"].rpartition(" ")
        parts["passive"] = f"{subject} {parts['be']} {participle}"
    return parts


def _inflected(verb: str, auxiliary: str) -> str:
    if auxiliary == "did":
        return _IRREGULAR.get(verb) or ("occurred" if verb == "occur" else f"{verb.removesuffix('e')}ed")
    if auxiliary == "does":
        return {"have": "has", "fly": "flies"}.get(verb) or verb + (
            "es" if verb.endswith(("h", "o", "s")) else "s"
        )
    return verb
