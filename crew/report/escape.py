"""Keeps text from pages, models and users as text, and joins its pieces."""

import re
from collections.abc import Iterable
from urllib.parse import quote

from crew.settings.labels import Labels

# Control characters, lone surrogates, and the marks that reverse the direction of text.
_UNPRINTABLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufeff]")
_LINKABLE = re.compile(r"https?://[^\s/]|file:/", re.IGNORECASE)

_ADDRESS_LIKE = re.compile(r"[A-Za-z0-9/][A-Za-z0-9\-._~:/?#@!$&*+,;=%]*(?<![.,;:!?])")
_AUTOLINKED = re.compile(r"://|^//\w|www\.|@[\w-]+\.|mailto:|xmpp:", re.IGNORECASE)
_INLINE_MARKUP = re.compile(
    r"""[`\[\]|~]
    | \\(?![^\W_])                       # a backslash is plain before a letter or digit
    | (?<![ ])\* | \*(?![ ])             # so is a star between spaces
    | (?<![^\W_])_ | _(?![^\W_])         # and an underscore inside a word
    | <(?![ ])
    | &(?=\#?\w+;)
    | (?<=\S)\$(?![\d])                  # would close a formula
    | (?<=\$)\$                          # would open a displayed one
    | (?<![^ ])\#(?=\#*$)                # would close a heading
    """,
    re.VERBOSE,
)
_BLOCK_MARKUP = re.compile(r"^(?=>|#+(?: |$)|\+(?: |$)|-(?:[ -]|$))|^\d+(?=[.)](?: |$))")


def one_line(text: str) -> str:
    """The text on one line, with nothing that a terminal or viewer would act on."""
    return " ".join(_UNPRINTABLE.sub("", text).split())


def unique(texts: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(texts))


def run_on(texts: Iterable[str], labels: Labels) -> str:
    """Joins sentences, citations and marks. Chinese needs no space, except where ASCII meets ASCII."""
    joined = ""
    for text in filter(None, texts):
        if joined:
            joined += labels.space or (" " if _needs_space(joined[-1], text[0]) else "")
        joined += text
    return joined


def _needs_space(before: str, after: str) -> bool:
    return before.isascii() and after.isascii() and before + after != "]["


def link_target(url: str) -> str | None:
    """The address in a form that is safe to link to, or None unless it is http, https or file."""
    if not _LINKABLE.match(url):
        return None
    return quote(url, safe="%/:?#@!$&+,;=*", errors="replace")


def markdown_text(text: str) -> str:
    """Escapes only what Markdown would act on, so that the file also reads well unrendered."""
    text = one_line(text)
    pieces, done = [], 0
    for match in _ADDRESS_LIKE.finditer(text):
        if _AUTOLINKED.search(match[0]):
            # Some viewers link an address even across backslashes; none does so inside a code span.
            pieces += [_escape_inline(text[done : match.start()]), f"`{match[0]}`"]
            done = match.end()
    pieces.append(_escape_inline(text[done:]))
    return _BLOCK_MARKUP.sub(r"\g<0>\\", "".join(pieces), count=1)


def markdown_link(title: str, url: str) -> str:
    """A link to a source; an address that may not be linked is shown as text."""
    target = link_target(url)
    if target is None:
        return markdown_text(f"{title} ({url})" if one_line(title) and title != url else url)
    return f"[{markdown_text(title) or markdown_text(url)}]({_escape_entities(target)})"


def _escape_inline(text: str) -> str:
    return _INLINE_MARKUP.sub(r"\\\g<0>", text)


def _escape_entities(target: str) -> str:
    return re.sub(r"&(?=#?\w+;)", r"\\&", target)
