"""Whether a passage only plans, rumours, asks or narrows what a claim states as plain fact."""

import re

from crew.text.sentences import split_sentences
from crew.text.words import overlap, terms, wording

# Each kind: the words that hedge what follows them in a passage, and those with which a claim owns up to it.
_KINDS = tuple(
    (re.compile(hedge, re.IGNORECASE), re.compile(f"{hedge}|{admission}", re.IGNORECASE))
    for hedge, admission in (
        (
            r"\b(?:(?:plan(?:s|ned|ning)?|aim(?:s|ed|ing)?|hop(?:es|ed|ing)|intend(?:s|ed)?|expect(?:s|ed)"
            r"|propos(?:es|ed)|projected|forecast|in talks) to|(?:is|are|was|were) considering)\b"
            r"|计划(?=[在于将到])|拟(?=[在于将以建收])|打算|有望|或将|(?<![不尽])可能(?!性)|预计|正在考虑",
            r"\b(?:will|would|may|might|could|can|to|plan\w*|aim\w*|goal|target\w*|expect\w*|propos\w+"
            r"|forecast\w*|project\w+|consider\w+)\b|计划|目标|预[测期估]|可能|[将拟会可]",
        ),
        (
            r"\b(?:rumou?r(?:ed|s)?|alleged(?:ly)?|allege[sd]?|accused of|misconception|false(?:ly)? claim\w*"
            r"|(?:ask|investigat|examin|test|wonder|unclear|unknown)\w* (?:whether|if))\b"
            r"|网传|据传|传[闻言]|谣[传言]|涉嫌",
            r"\b(?:may|might|could|whether|reported\w*|accus\w+|suspect\w*|myth|not)\b|可能|是否|被指",
        ),
    )
)
_CLAUSE_END = re.compile(r"[,;:](?!\d)|[，；：]|\b(?:but|while|whereas|although|because|after|which)\b|但")
_ONE_OF = re.compile(r"(?i)\b(?:one of|among) (?:the|its|\w+['’]s) (?:\w+['’]s )?(\w+est|most \w+|best)\b")
_HAN_ONE_OF = re.compile(r"(最.)[^，。；最]{0,12}之一")
_ADMITS_OTHERS = re.compile(r"(?i)\b(?:one of|among|an?|some)\b|之一")
_FORMER = re.compile(
    r"\bformer ((?:\w+ ?){1,2})|\bwas (?:the )?((?:\w+ ){1,5})until\b|(?:曾任|原任|曾担任)(\w{2,10})"
)
_PRESENT = re.compile(r"\b(?:is|are|remains|serves)\b|是|现任")
_ADMITS_PAST = re.compile(r"(?i)\b(?:former\w*|was|were|ex|retired)\b|[曾原前]")
_LINKED = re.compile(r"(?i)\b(?:associated|correlate[sd]|linked) (?:with|to)\b|[相有]关")
_CAUSES = re.compile(r"(?i)\b(?:caus\w+|leads? to|led to|results? in|induc\w+|due to)\b|导致|引起|引发|造成")
_CONDITION = re.compile(r"(?i)(?:\b(?:if|unless|provided that)\b|如果|假如|一旦)([^,.;，。；]*)")
_FORETELLS = re.compile(r"\bwill\b|将")


def hedge(claim: str, passage: str) -> str | None:
    """The words with which the passage stops short of the claim."""
    for hedging, admitting in _KINDS:
        if not admitting.search(claim) and (found := _hedged(claim, passage, hedging)):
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
    for match in (match for pattern in narrowing for match in pattern.finditer(passage)):
        rest = passage[: match.start()] + " " + passage[match.end() :]
        narrowed = terms(match[match.lastindex or 0])[:2]
        if narrowed and set(narrowed) <= wording(claim) and not set(narrowed) <= wording(rest):
            return match.group().strip()
    return None


def _hedged(claim: str, passage: str, hedging: re.Pattern[str]) -> str | None:
    """A hedge counts where a quarter of the claim's wording follows it and is found nowhere else."""
    plain: set[str] = set()
    scopes: dict[str, frozenset[str]] = {}
    for clause in (clause for sentence in split_sentences(passage) for clause in _CLAUSE_END.split(sentence)):
        match = hedging.search(clause)
        plain |= wording(clause[: match.start()] if match else clause)
        if match:
            scopes[match.group()] = wording(clause[match.end() :])
    wanted = wording(claim)
    return next(
        (word for word, scope in scopes.items() if len(wanted & scope - plain) * 4 >= len(wanted)), None
    )
