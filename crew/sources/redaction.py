"""Keeps the user's keys out of whatever a service or a page sends back."""

import os
import re
from urllib.parse import quote, unquote

from crew.sources.choices import keys_in

_KEY_NAME = re.compile(r".*_(?:KEY|TOKEN|SECRET|PASSWORD)", re.IGNORECASE)
_URL_NAME = re.compile(r".*_(?:URL|PROXY|API_BASE)", re.IGNORECASE)
_IN_URL = re.compile(
    r"(?:^|//)(?:[^/:@]*:)?([^/]+)@|[?&][\w-]*(?:key|tokens?|secret|password)=([^&#]+)", re.I
)


def redacted(text: str, secrets: list[str]) -> str:
    for secret in secrets:
        text = text.replace(secret, "[key removed]")
    return text


def user_secrets() -> list[str]:
    """The keys in the environment, those inside addresses too, longest first."""
    found = set()
    for name, value in list(os.environ.items()):
        if _KEY_NAME.fullmatch(name):
            found.update([value.strip(), *keys_in(value)])
        elif _URL_NAME.fullmatch(name):
            found.update(unquote(password or key) for password, key in _IN_URL.findall(value))
    real = set(filter(_looks_real, found))
    escaped = {quote(key, safe="", errors="replace") for key in real}
    return sorted(real | escaped, key=len, reverse=True)


def _looks_real(key: str) -> bool:
    """Stand-ins such as "ollama" and "not-needed" are also words that a page may use."""
    mixes_in_digits = any(map(str.isdigit, key)) and not key.isdigit()
    return len(key) >= (7 if mixes_in_digits else 12)
