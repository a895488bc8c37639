"""Keeps the user's keys out of whatever a service or a page sends back."""

import os
import re
from urllib.parse import quote, unquote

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
            found.add(value.strip())
        elif _URL_NAME.fullmatch(name):
            found.update(unquote(password or key) for password, key in _IN_URL.findall(value))
    # Stand-ins such as "ollama" and "not-needed" are also words that a page may use.
    real = {
        key
        for key in found
        if len(key) >= 12 or (len(key) >= 7 and re.search(r"\d", key) and not key.isdigit())
    }
    return sorted(real | {quote(key, safe="", errors="replace") for key in real}, key=len, reverse=True)
