"""Whether a passage only plans, rumours, asks or narrows what a claim states as plain fact."""

import re

from crew.extractive.words import either, pattern
from crew.text.clauses import split_clauses
from crew.text.sentences import split_sentences
from crew.text.words import overlap, terms, wording

# Each kind: the words that hedge what follows them in a passage, and those with which a claim admits it.
_KINDS = ((pattern("plan"), pattern("admits_plan")), (pattern("rumour"), pattern("admits_rumour")))
_ONE_OF = re.compile(r"(?i)\b(?:one of|among) (?:the|its|\w+['’]s) (?:\w+['’]s )?(\w+est|most \w+|best)\b")
_HAN_ONE_OF = re.compile(r"(最.)[^，。；最]{0,12}之一")
_ADMITS_OTHERS = pattern("admits_others")
_FORMER = re.compile(
    r"\bformer ((?:\w+ ?){1,2})|\bwas (?:the )?((?:\w+ ){1,5})until\b|(?:曾任|原任|曾担任)(\w{2,10})"
)
_PRESENT = pattern("present")
_ADMITS_PAST = pattern("admits_past")
_LINKED = pattern("correlation")
_CAUSES = pattern("cause")
_CONDITION = re.compile(rf"(?i){either('condition')}([^,.;，。；]*)")
_FORETELLS = pattern("future")


def hedge(claim: str, passage: str) -> str | None:
    """The words with which the passage stops short of the claim."""
    for hedging, admitting in _KINDS:
        is_admitted = admitting.search(claim) or hedging.search(claim)
        if not is_admitted and (found := _hedged(claim, passage, hedging)):
            return found
    if _CAUSES.search(claim) and not _CAUSES.search(passage) and (link := _LINKED.search(passage)):
        return link.group()
    if _FORETELLS.search(claim) and not _CONDITION.search(claim):
        for sentence in split_sentences(passage):
            condition = _CONDITION.search(sentence)
            is_dropped = condition and wording(condition[1]).isdisjoint(wording(claim))
            if condition and is_dropped and overlap(claim, sentence) >= overlap(claim, passage):
                return condition.group()
    return _narrowed(claim, passage)


def _narrowed(claim: str, passage: str) -> str | None:
    """ "One of the largest" is not the largest, and a former mayor is not the mayor."""
    narrowing = [] if _ADMITS_OTHERS.search(claim) else [_ONE_OF, _HAN_ONE_OF]
    if _PRESENT.search(claim) and not _ADMITS_PAST.search(claim):
        narrowing.append(_FORMER)
    for match in (match for form in narrowing for match in form.finditer(passage)):
        rest = passage[: match.start()] + " " + passage[match.end() :]
        narrowed = terms(match[match.lastindex or 0])[:2]
        if narrowed and set(narrowed) <= wording(claim) and not set(narrowed) <= wording(rest):
            return match.group().strip()
    return None


def _hedged(claim: str, passage: str, hedging: re.Pattern[str]) -> str | None:
    """A hedge counts where a quarter of the claim's wording follows it and is found nowhere else."""
    plain: set[str] = set()
    scopes: dict[str, frozenset[str]] = {}
    for clause in split_clauses(passage, also_at=("after",)):
        match = hedging.search(clause)
        plain |= wording(clause[: match.start()] if match else clause)
        if match:
            scopes[match.group()] = wording(clause[match.end() :])
    wanted = wording(claim)
    for word, scope in scopes.items():
        if len(wanted & (scope - plain)) >= len(wanted) / 4:
            return word
    return None
