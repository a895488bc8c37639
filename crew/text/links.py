"""Web addresses in text. No agent may write one: references are built by code."""

import re

_LINK = re.compile(r"(?:\b[a-z]+://|\bwww\.|\]\(|\b[\w-]+\.[a-z]{2,}/(?=\w))[!-~]*", re.IGNORECASE | re.ASCII)
_DOMAIN = re.compile(r"[a-z0-9-]+\.(?:com|org|net|gov|edu|io|cn|example)(?![a-z])", re.IGNORECASE)


def has_link(text: str) -> bool:
    return bool(_LINK.search(text))


def without_links(text: str) -> str:
    return " ".join(_LINK.sub("", text).split()).rstrip(" (,:")


def missing_address(text: str, evidence: str) -> str | None:
    """The first link or domain name in `text` that `evidence` lacks."""
    addresses = [address.rstrip(".,;)") for address in _LINK.findall(text) + _DOMAIN.findall(text)]
    return next((address for address in addresses if address.casefold() not in evidence.casefold()), None)
