"""Telling when two claims, noted from different pages, are one claim in other words."""

from crew.extractive.docket import Docket, Rulings
from crew.text.figures import figures, missing_figure
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import overlap

_ALIKE = 0.7  # the share of a claim's wording that its twin has
_ALIKE_WITH_FIGURE = 0.5  # the same figure says more than the same words


def reads_like(docket: Docket, other: Docket) -> bool:
    """Whether `other` seems to say all that `docket` says. The judge has the last word."""
    ours, theirs = docket.claim, other.claim
    if docket is other or ours.kind != theirs.kind or docket.raised_by == "user":
        return False
    if ours.answer and ours.answer != theirs.answer:
        return False  # an answer is never hidden in a longer claim
    needed = _ALIKE_WITH_FIGURE if figures(ours.text).amounts else _ALIKE
    return (
        overlap(ours.text, theirs.text) >= needed
        and not missing_figure(ours.text, theirs.text)
        and not missing_name(ours.text, theirs.text, doubt_first_word=False)
        and not polarity_differs(ours.text, theirs.text)
    )


def repeats(docket: Docket, other: Docket, rulings: Rulings) -> bool:
    """Whether `other` can stand for `docket`: it reads like it, and the same sentence states both."""
    if not reads_like(docket, other):
        return False
    theirs = [lead for lead in other.leads if lead.stance == "supports" and other.holds(lead, rulings)]
    return any(
        own.source.id == lead.source.id and (own.quote in lead.quote or lead.quote in own.quote)
        for own in docket.noted
        for lead in theirs
    )
