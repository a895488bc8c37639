"""What code can see that a judge may overlook. A guard can refuse support but never grant it."""

import re

from crew.extractive.guards.contrasts import opposite, other_measure
from crew.extractive.guards.hedges import hedge
from crew.extractive.guards.roles import missing_predicate, swapped_roles
from crew.extractive.guards.subjects import misplaced_figure, missing_subject
from crew.text.figures import missing_figure
from crew.text.links import missing_address
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.sentences import split_sentences
from crew.text.words import language_of, overlap, words

MIN_OVERLAP = 0.4

# "Either 300 or 400" states neither figure.
_EITHER_OR = re.compile(r"\beither\b[^.;]{1,40} or (?:[^.,;]|[.,](?=\d)){1,25}")
_CHOICE = re.compile(r"\bor\b|或")


def objection(claim: str, passage: str, title: str = "") -> str | None:
    """Why the passage cannot support the claim, or None. The page's title may supply the subject."""
    if not words(claim) or not words(passage):
        return "there is nothing to compare"
    context = f"{title}\n{passage}"
    if figure := missing_figure(claim, context if _CHOICE.search(claim) else _EITHER_OR.sub(" ", context)):
        return f"the passage does not state {figure}"
    if address := missing_address(claim, context):
        return f"the passage does not give the address {address}"
    if language_of(claim) != language_of(passage) or is_verbatim(claim, passage):
        return None
    if overlap(claim, context) < MIN_OVERLAP or not overlap(claim, passage):
        return "the passage has too little in common with the claim"
    if name := missing_name(claim, context) or missing_subject(claim, context):
        return f"the passage does not name {name}"
    if polarity_differs(claim, passage):
        return "one is a negation of the other"
    if figure := misplaced_figure(claim, passage):
        return f"the passage gives {figure} for something else"
    return _other_sense(claim, passage, context)


def _other_sense(claim: str, passage: str, context: str) -> str | None:
    if contrast := opposite(claim, passage):
        return f"the passage says the opposite: {contrast}"
    if measure := other_measure(claim, context):
        return f"the passage gives another measure: {measure}"
    if swapped_roles(claim, passage):
        return "the passage has subject and object the other way round"
    if words_of_doubt := hedge(claim, passage):
        return f"the passage stops short of the claim: {words_of_doubt}"
    if predicate := missing_predicate(claim, passage, context):
        return f"the passage does not say: {predicate}"
    return None


def is_verbatim(claim: str, passage: str) -> bool:
    """Whether the claim is the passage or a whole sentence of it. A part won't do: "It is a myth that …"."""
    wanted = words(claim)
    return bool(wanted) and any(
        words(sentence) == wanted
        and not sentence.endswith(("?", "？"))
        and not missing_figure(claim, sentence)
        for sentence in (passage, *split_sentences(passage))
    )
