"""Who did what to whom, and what is said of them. A passage can have a claim's words and not its sense."""

import re

from crew.text.figures import has_figure
from crew.text.sentences import split_sentences
from crew.text.words import HAN, language_of, terms, wording

_NAME = r"[A-Z][\w&-]*(?: [A-Z][\w&-]*)*"
_DEED = re.compile(
    rf"(?P<first>{_NAME})(?:,[^,]{{1,60}},)? (?:(?:has|have|had|is|are|was|were|been|being|will|be|\w+ly) )*"
    rf"(?P<verb>[a-z]+) (?P<by>by )?(?:the )?(?P<second>{_NAME})"
)
_MUTUAL = re.compile(r"marr|wed|me[e]?t|play|border|join|face|date|divorc|resembl|equal|neighbo|rival|tie")
_HAN_PASSIVE = re.compile(f"([{HAN}]{{2}})[已曾将也又]?被([{HAN}]{{2}})([{HAN}]{{2,12}})")
_LINK = re.compile(r"\b(?:is|are|was|were|has|have|had)\b|(?<![但于还总就也都])是")
_NAMED = re.compile(r"\b[A-Z]\w*")
_DEPENDENT = re.compile(r"(?i)\b(?:when|once|if|that|which|who|because|while|after)\b")
_CLAUSE_END = re.compile(r"[,;:](?!\d)|[，；：]")
_ROOT = 5  # letters that "server" and "serverless" have in common


def swapped_roles(claim: str, passage: str) -> bool:
    """Whether the claim has A act on B, and the passage only B on A."""
    if language_of(claim) == "zh":
        return _is_turned_round(claim, passage) or _is_turned_round(passage, claim)
    given = _deeds(passage)
    return any(
        any(verb == other and agent & theirs and target & they for other, they, theirs in given)
        and not any(verb == other and agent & they for other, they, _ in given)
        for verb, agent, target in _deeds(claim)
    )


def missing_predicate(claim: str, passage: str, context: str) -> str | None:
    """What a claim says that its subject is or has, if the passage cannot be saying it even in other words.

    The subject alone can be most of a short claim's words, and a figure is no paraphrase of a description.
    So the passage needs more plain words of its own than it lacks of the claim's.
    """
    lacking = _unsaid(claim, context)
    clauses = (clause for sentence in split_sentences(passage) for clause in _CLAUSE_END.split(sentence))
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
    return lacking if lacking and lacking[-1] == said[-1] and len(lacking) * 2 > len(said) else []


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
