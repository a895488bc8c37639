"""Whether one text denies what another affirms."""

import re

from crew.text.clauses import split_clauses
from crew.text.scripts import simplified
from crew.text.words import language_of, terms

_NEGATOR = re.compile(
    r"\b(?:not(?! (?:only|just|until|more than|less than)\b)|no(?!\.| ?\d|-\w| (?:more|less|fewer) than)"
    r"|never|cannot|neither|nor|none|nobody|nothing|without|unable|lacks?|fail(?:s|ed)? to"
    r"|(?:myth|false|untrue) that|den(?:y|ies|ied))\b|n['’]t\b"
    r"|没有?|并非|否认|无(?![论线锡人数疑])|未(?!来)|不(?!仅|但|过|断|少|同|久|管|论|到|足|超过|低于|错)"
    r"|ません|(?<!少)な(?:い|かった)",
    re.IGNORECASE,
)
_ABSENCE = re.compile(  # ways to deny something without a negator, which are left to the judge
    r"(?i)\b(?:ban(?:s|ned)?|prohibit\w*|forbid\w*|exempt|absen\w+|abst[ai]\w+|refus\w+|impossible"
    r"|unsupported|unavailable|unknown|unchanged|ineffective)\b|禁止|拒绝|免[费除征]|缺乏"
)
_SCOPE = 3  # terms after a negator that it is taken to deny


def polarity_differs(claim: str, passage: str) -> bool:
    claim_denies, claim_affirms = _read(claim)
    passage_denies, passage_affirms = _read(passage)
    if claim_denies and not passage_denies:
        return bool(_ABSENCE.search(simplified(claim)) or not _ABSENCE.search(simplified(passage)))
    return _flips(passage_denies, passage_affirms, claim_denies, claim_affirms) or _flips(
        claim_denies, claim_affirms, passage_denies, passage_affirms
    )


def _flips(
    denies: list[list[str]], affirms: set[str], other_denies: list[list[str]], other_affirms: set[str]
) -> bool:
    """Whether one text denies something, and only denies it, that the other only affirms."""
    also_denied = {term for scope in other_denies for term in scope}
    return any(
        also_denied.isdisjoint(scope) and any(term in other_affirms - affirms for term in scope[:2])
        for scope in denies
    )


def _read(text: str) -> tuple[list[list[str]], set[str]]:
    """The terms that each negator denies, and the terms that none does."""
    reach = _SCOPE + (language_of(text) == "zh")
    denied: list[list[str]] = []
    affirmed: set[str] = set()
    for clause in split_clauses(simplified(text), also_at=("and", "(", ")", "（", "）")):
        head, *tails = _NEGATOR.split(clause)
        subject = terms(head)
        if tails and not terms(tails[-1]):  # "… but PostgreSQL does not" denies what came before
            denied.append(subject[-reach:])
        else:
            affirmed.update(subject)
        for tail in filter(None, map(terms, tails)):
            denied.append(tail[:reach])
            affirmed.update(tail[reach:])
    return denied, affirmed
