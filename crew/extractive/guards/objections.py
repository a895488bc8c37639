"""What code can see that a judge may overlook. A guard can refuse support but never grant it."""

import re

from crew.extractive.guards.contrasts import opposite, other_measure
from crew.extractive.guards.hedges import hedge
from crew.extractive.guards.subjects import misplaced_figure, missing_subject
from crew.extractive.words import either, english, english_pattern
from crew.text.clauses import split_clauses
from crew.text.figures import has_figure, missing_figure
from crew.text.links import missing_address
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.scripts import simplified
from crew.text.sentences import split_sentences
from crew.text.words import HAN, language_of, overlap, terms, wording, words

MIN_OVERLAP = 0.4

# "Either 300 or 400" states neither figure.
_EITHER_OR = re.compile(r"\beither\b[^.;]{1,40} or (?:[^.,;]|[.,](?=\d)){1,25}")
_CHOICE = re.compile(r"\bor\b|或")


_NAME = r"[A-Z][\w&-]*(?: [A-Z][\w&-]*)*"
_DEED = re.compile(
    rf"(?P<first>{_NAME})(?:,[^,]{{1,60}},)? (?:(?:{english('auxiliary')}|\w+ly) )*"
    rf"(?P<verb>[a-z]+) (?P<by>by )?(?:the )?(?P<second>{_NAME})"
)
_MUTUAL = re.compile(english("mutual_verb"))
_HAN_PASSIVE = re.compile(f"([{HAN}]{{2}})[已曾将也又]?被([{HAN}]{{2}})([{HAN}]{{2,12}})")
_LINK = re.compile(either("linking_verb"))
_NAMED = re.compile(r"\b[A-Z]\w*")
_DEPENDENT = english_pattern("subordinator")
_ROOT = 5  # letters that "server" and "serverless" have in common


def objection(claim: str, passage: str, title: str = "") -> str | None:
    """Why the passage cannot support the claim, or None. The page's title may supply the subject."""
    if not words(claim) or not words(passage):
        return "there is nothing to compare"
    claim, passage, title = simplified(claim), simplified(passage), simplified(title)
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


def swapped_roles(claim: str, passage: str) -> bool:
    """Whether the claim has A act on B, and the passage only B on A."""
    if language_of(claim) == "zh":
        return _is_turned_round(claim, passage) or _is_turned_round(passage, claim)
    for verb, agent, target in _deeds(claim):
        given = [(actor, acted_on) for other, actor, acted_on in _deeds(passage) if other == verb]
        is_reversed = any(agent & acted_on and target & actor for actor, acted_on in given)
        if is_reversed and not any(agent & actor for actor, _ in given):
            return True
    return False


def missing_predicate(claim: str, passage: str, context: str) -> str | None:
    """What a claim says that its subject is or has, if the passage cannot be saying it even in other words.

    The subject alone can be most of a short claim's words, and a figure is no paraphrase of a description.
    So the passage needs more plain words of its own than it lacks of the claim's.
    """
    lacking = _unsaid(claim, context)
    clauses = split_clauses(passage)
    prose = " ".join(_NAMED.sub("", clause) for clause in clauses if not has_figure(clause))
    is_missing = lacking and len(wording(prose) - wording(claim)) <= len(lacking)
    return _LINK.split(claim, maxsplit=1)[1].strip(" .。") if is_missing else None


def _unsaid(claim: str, evidence: str) -> list[str]:
    """The terms of the claim's predicate, if the evidence has few of them and not the last.

    A figure or a name has guards of its own.
    """
    subject, *rest = _LINK.split(claim, maxsplit=1)
    if not rest or has_figure(claim) or _NAMED.search(rest[0]) or _DEPENDENT.search(subject):
        return []
    said, roots = terms(rest[0]), {term[:_ROOT] for term in wording(evidence)}
    lacking = [term for term in said if term[:_ROOT] not in roots]
    is_mostly_lacking = len(lacking) * 2 > len(said)
    return lacking if is_mostly_lacking and lacking[-1] == said[-1] else []


def _deeds(text: str) -> list[tuple[str, frozenset[str], frozenset[str]]]:
    """Each verb between two names, with the terms of who acts and of who is acted on."""
    found = []
    for match in (match for sentence in split_sentences(text) for match in _DEED.finditer(sentence)):
        first, second = wording(match["first"]), wording(match["second"])
        agent, target = (second, first) if match["by"] else (first, second)
        if not _MUTUAL.match(match["verb"]):
            found += [(verb, agent - target, target - agent) for verb in terms(match["verb"])]
    return found


def _is_turned_round(active: str, passive: str) -> bool:
    """ "甲收购了乙" against "甲被乙收购"."""
    if re.search("[被由遭]", active):
        return False
    for target, agent, deed in _HAN_PASSIVE.findall(passive):
        verbs = "|".join(terms(deed))
        if re.search(f"{target}.{{0,6}}(?:{verbs})了?{agent}", active):
            return True
    return False
