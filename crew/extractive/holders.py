"""Statements that give one thing a name: who holds an office, what the capital is, who won."""

import re

from crew.text.words import HAN, wording

_WORD = r"[A-Z][^\W\d_]*(?:[-'’][^\W\d_]{2,})*"
_NAME = rf"{_WORD}(?:(?:(?<=\b[A-Z])\.)? (?:(?:de|van|von|da|al) )?{_WORD})*"
_END = r"(?=[,.;(]|$| and | since | as of )"
_ROLE = r"(?:[Tt]he |[A-Z]\w+['’]s )[^,.;()]{3,80}?"
_HAN_ROLE = (
    rf"[{HAN}\w]{{2,20}}(?:总统|总理|首相|主席|市长|部长|校长|总裁|董事长|首席执行官|CEO|主教练|冠军|首都)"
)
_HAN_NAME = rf"[{HAN}·]{{2,12}}"
_PATTERNS = tuple(
    re.compile(pattern)
    for pattern in (
        rf"^(?P<name>{_NAME}) (?:is|serves as|remains|has been) (?:now |currently )?(?P<role>{_ROLE}){_END}",
        rf"^(?P<role>{_ROLE}) is (?:now |currently )?(?P<name>{_NAME}){_END}",
        rf"^(?P<name>{_NAME}) was (?P<role>the (?:first|only|last) [^,.;()]{{3,80}}?){_END}",
        rf"^(?P<role>The (?:first|only|last) [^,.;()]{{3,80}}?) was (?P<name>{_NAME}){_END}",
        rf"^(?P<role>{_HAN_ROLE})[是为](?P<name>{_HAN_NAME})(?=[，。；]|$)",
        rf"^(?P<name>{_HAN_NAME})(?:是|现任|担任)(?P<role>{_HAN_ROLE})(?=[，。；]|$)",
    )
)
_STILL = re.compile(r"\b(?:current|new|present|incumbent)\b|现任|新任|目前|的", re.IGNORECASE)
_SHARED = re.compile(r"\b(?:co-\w+|one of|son|daughter|child|brother|sister|former|author|home|name)\b")


def other_holder(claim: str, passage: str) -> str | None:
    """Names both holders, if the two texts give the same unique role to different names."""
    ours, theirs = _holding(claim), _holding(passage)
    if not ours or not theirs or ours[1] != theirs[1]:
        return None
    if wording(ours[0]) & wording(passage) or wording(theirs[0]) & wording(claim):
        return None  # a shorter or former name of the same holder
    return f"{ours[0]} against {theirs[0]}"


def _holding(text: str) -> tuple[str, frozenset[str]] | None:
    """The name and the terms of the role, with its figures: the 2019 winner is not the 2020 winner."""
    for pattern in _PATTERNS:
        if (match := pattern.search(text)) and wording(match["name"]) and not _SHARED.search(match["role"]):
            role = match["role"]
            return match["name"], wording(_STILL.sub("", role)).union(re.findall(r"\d+", role))
    return None
