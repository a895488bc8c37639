"""Words that exclude each other: rose and fell, revenue and profit, "by 5%" and "to 5%"."""

import re
from collections.abc import Iterator, Sequence

from crew.extractive.words import pattern
from crew.text.clauses import split_clauses
from crew.text.figures import figures
from crew.text.words import overlap

Group = Sequence[re.Pattern[str]]


def _group(*names: str) -> Group:
    return [pattern(name) for name in names]


_OPPOSITES = (
    _group("rise", "fall"),
    _group("approve", "reject"),
    _group("win", "lose"),
    _group("convict", "acquit"),
    _group("improve", "worsen"),
    _group("faster", "slower"),
)
_MEASURES = (
    _group("revenue", "profit", "loss"),
    _group("yearly", "monthly"),
    _group("exports", "imports"),
    _group("killed", "injured"),
    _group("length", "height", "width"),
)
_DENIED = r"(?:(?:\b(?:not|no|never)|n['’]t) (?:\w+ )?|[不未没无].?)"  # what did not fall may have risen
_STEP = re.compile(r"\b(by|to) (?:about |around |nearly )?[$€£¥]?(\d[\d.,]*\d|\d)(?! to)")


def opposite(claim: str, passage: str) -> str | None:
    """Names both words, if the passage has only the opposite of one in the claim."""
    related = " ".join(clause for clause in split_clauses(passage, also_at=("as",)) if overlap(claim, clause))
    for ours, theirs in _swaps(claim, passage, related, _OPPOSITES):
        if not re.search(_DENIED + ours, claim) and not re.search(_DENIED + theirs, passage):
            return f"{ours} against {theirs}"
    return None


def other_measure(claim: str, passage: str) -> str | None:
    """What the passage counts, if the claim's figure is of something else."""
    if not figures(claim).amounts:
        return None
    steps = set(_STEP.findall(passage))
    for word, number in _STEP.findall(claim):
        other = "to" if word == "by" else "by"
        if (other, number) in steps and (word, number) not in steps:
            return f"{other} {number}"
    counting = " ".join(
        clause for clause in split_clauses(passage, also_at=("as",)) if figures(clause).amounts
    )
    return next((theirs for _, theirs in _swaps(claim, passage, counting, _MEASURES)), None)


def without_counterparts(claim: str, passage: str) -> str:
    """The claim less words that the passage has in another form: "long" for "length", "up" for "down"."""
    each_measure = [[measure] for group in _MEASURES for measure in group]
    for group in (*_OPPOSITES, *each_measure):
        if any(member.search(passage) for member in group):
            for member in group:
                claim = member.sub(lambda word: word[0] if word[0] in passage else " ", claim)
    return claim


def _swaps(claim: str, passage: str, part: str, groups: Sequence[Group]) -> Iterator[tuple[str, str]]:
    """Each word of the claim that the whole passage lacks, with the rival that `part` of it has instead."""
    for group in groups:
        claimed = [match for member in group if (match := member.search(claim))]
        if len(claimed) == 1 and not claimed[0].re.search(passage):
            for member in group:
                if rival := member.search(part):
                    yield claimed[0].group(), rival.group()
