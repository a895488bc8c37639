"""A comparison without a model: options and criteria from the topic's wording, and claims to match."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from crew.dossier import Claim, Source
from crew.extractive.words import chinese, either, english, english_pattern, pattern
from crew.text.words import length_in_words, terms

_MOST_OPTIONS = 5
_MOST_CRITERIA = 6
_LONGEST = 5  # words in the name of an option or a criterion
_SLACK = 2  # other terms that may stand among those of a criterion

_CRITERIA = re.compile(
    rf"(?i)(?:\s{english('before_criteria')}\s|[:：])(?P<en>[^:：]+)$"
    r"|在(?P<zh>.+?)(?:方面|上)|的(?P<owned>[^的]+[、和与][^的]+)$"
)
_OPENING = re.compile(
    rf"(?i)^(?:.*{either('before_options')}(?:[,:]|一下)?|how do(?:es)?\b)\s*"
    rf"(?=\S.*(?:{either('between_options')}|、))"
)
_CLOSING = re.compile(
    rf"(?i)\s{english('after_options')}\b.*|[,:]\s*{english('question_word')}\b.*"
    rf"|[，：]?{chinese('after_options')}.*"
)
_SET_AGAINST = pattern("compares")
_JOINT = re.compile(
    rf"(?i)\s*[,，、]\s*(?:(?:and|or)\s+)?|\s+{english('between_options')}\s+"
    rf"|\s*{chinese('between_options')}\s*"
)
_NAME_AT_END = re.compile(r"(?<=[a-z] )(?:[A-Z][\w+#.-]* ?)+$")
_ASKS = english_pattern("question_opener")


@dataclass(frozen=True)
class Comparison:
    options: tuple[str, ...]
    criteria: tuple[str, ...]
    """Empty where the topic names none."""

    def cells(self) -> list[tuple[str, str]]:
        """Each option and criterion, a row at a time."""
        return [(option, criterion) for criterion in self.criteria for option in self.options]


def comparison_in(topic: str) -> Comparison | None:
    """What "Compare A, B and C on price and speed" or "A vs B" sets against each other."""
    text = re.split(r"[?？。]|(?<!vs)\.(?:\s|$)", topic.strip())[0]
    text = re.sub(r" (?:compare (?:to|with)|differ from) ", " vs ", text)
    if not _SET_AGAINST.search(topic):
        return None
    match = _CRITERIA.search(text)
    if match and (options := _options(text[: match.start()])):
        criteria = _items(_CLOSING.sub("", match["en"] or match["zh"] or match["owned"]))
        return Comparison(options, tuple(filter(_is_short, criteria))[:_MOST_CRITERIA])
    options = _options(text)
    return Comparison(options, ()) if options else None


def _options(text: str) -> tuple[str, ...]:
    items = _items(_CLOSING.sub("", _OPENING.sub("", text)))
    if items and _ASKS.match(items[0]) and (name := _NAME_AT_END.search(items[0])):
        items[0] = name[0]
    is_plain = all(_is_short(item) and not _ASKS.match(item) for item in items)
    return tuple(items) if is_plain and 2 <= len(items) <= _MOST_OPTIONS else ()


def _items(text: str) -> list[str]:
    items = (re.sub(r"^(?:an?|the|their) ", "", item.strip(" :：")) for item in _JOINT.split(text))
    return list(dict.fromkeys(item for item in items if terms(item)))


def _is_short(name: str) -> bool:
    return length_in_words(name) <= _LONGEST


def option_of(claim: Claim, options: Sequence[str], sources: Sequence[Source]) -> str | None:
    """The one option that a claim is about. If it names none, its page may, as a product's manual does."""
    cited = {item.source for item in claim.support}
    pages = " ".join(f"{source.title} {source.publisher}" for source in sources if source.id in cited)
    for text in (claim.text, pages):
        if named := [option for option in options if _names(text, option)]:
            longest = max(named, key=len)  # "Pixel 9 Pro" names "Pixel 9" too
            return longest if all(_names(longest, option) for option in named) else None
    return None


def speaks_of(text: str, criterion: str) -> bool:
    """Whether the text has all the criterion's words, close together. An empty cell beats a wrong one."""
    wanted, found = set(terms(criterion)), terms(text)
    span = len(wanted) + _SLACK
    return any(wanted.issubset(found[start : start + span]) for start in range(len(found)))


def _names(text: str, option: str) -> bool:
    return set(terms(option)) <= set(terms(text))
