"""Web addresses in text. No agent may write one: references are built by code."""

import re

_LINK = re.compile(r"(?:\b[a-z]+://|\bwww\.|\]\(|\b[\w-]+\.[a-z]{2,}/(?=\w))[!-~]*", re.IGNORECASE | re.ASCII)
_DOMAIN = re.compile(r"[a-z0-9-]+\.(?:com|org|net|gov|edu|io|cn|example)(?![a-z])", re.IGNORECASE)
# Letters of other scripts belong to an address where they begin a part of it, as in /wiki/北京.
_ADDRESS = re.compile(
    r"(?:https?://|(?<![A-Za-z0-9@./-])www\.)(?:[!#-;=?-Z\\^_a-z~]|(?<=[/=_(#-])[^\W\x00-\x7f]+|[À-ž])+",
    re.IGNORECASE,
)


def addresses_in(text: str) -> list[str]:
    """The web addresses that a person wrote in a text, without the punctuation around them."""
    found = (_trimmed(match) for match in _ADDRESS.findall(text))
    return [url if url.lower().startswith("http") else f"https://{url}" for url in dict.fromkeys(found)]


def without_addresses(text: str) -> str:
    rest = _ADDRESS.sub(lambda match: " " + match[0].removeprefix(_trimmed(match[0])), text)
    return re.sub(r"[(<（]\s*[)>）]", "", rest)


def _trimmed(address: str) -> str:
    address = address.rstrip(".,;:!?'*")
    is_bracketed = address.endswith(")") and address.count(")") > address.count("(")
    return _trimmed(address[:-1]) if is_bracketed else address


def has_link(text: str) -> bool:
    return bool(_LINK.search(text))


def without_links(text: str) -> str:
    return " ".join(_LINK.sub("", text).split()).rstrip(" (,:")


def missing_address(text: str, evidence: str) -> str | None:
    """The first link or domain name in `text` that `evidence` lacks."""
    addresses = [address.rstrip(".,;)") for address in _LINK.findall(text) + _DOMAIN.findall(text)]
    return next((address for address in addresses if address.casefold() not in evidence.casefold()), None)
