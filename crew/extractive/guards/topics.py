"""The subject that a quote leaves unsaid, because its publisher or the page around it has named it."""

from crew.dossier import Source
from crew.extractive.guards.subjects import missing_subject
from crew.text.figures import has_figure
from crew.text.names import missing_name, opening_name
from crew.text.sentences import split_sentences
from crew.text.words import language_of, wording

_MOST_NAMES = 2
_HEADING = 40  # characters
_LOOK_BACK = 3000


def implied_title(claim: str, quote: str, source: Source) -> str:
    """The page's title, after those of the claim's names that the page gives and the quote takes as read."""
    title = source.title
    if language_of(claim) != language_of(quote) or _has_own_subject(quote, claim, source):
        return title
    for _ in range(_MOST_NAMES):
        context = f"{title}\n{quote}"
        name = missing_name(claim, context) or missing_subject(claim, context)
        if not name or not _is_implied(name, claim, quote, source):
            break
        title = f"{name}: {title}" if title else name
    return title


def _is_implied(name: str, claim: str, quote: str, source: Source) -> bool:
    if not has_figure(claim):
        return _mentions(f"{source.publisher}\n{source.text}", name)
    # A figure belongs to the subject named last: a page may go through one region after another.
    start = source.text.index(quote)
    for sentence in reversed(split_sentences(source.text[max(0, start - _LOOK_BACK) : start])):
        if _has_own_subject(sentence, claim, source):
            return False
        if _mentions(sentence, name):
            return True
        if len(sentence) <= _HEADING and sentence[-1].isalpha() and _is_another(sentence, claim, source):
            return False
        if language_of(sentence) == "zh":
            break  # without capitals, another subject could pass unseen
    return _mentions(source.publisher, name)


def _mentions(text: str, name: str) -> bool:
    return name in text if language_of(name) == "zh" else not missing_name(name, text)


def _has_own_subject(sentence: str, claim: str, source: Source) -> bool:
    name = opening_name(sentence, sure=True) if language_of(sentence) == "en" else None
    return bool(name and not name.isupper() and _is_another(name, claim, source))


def _is_another(name: str, claim: str, source: Source) -> bool:
    """Whether it could name a subject other than the claim's. What the page also writes small is no name."""
    if not wording(name).isdisjoint(wording(claim)):
        return False
    ordinary = wording(" ".join(word for word in source.text.split() if word.isascii() and word.islower()))
    return not wording(name) <= ordinary
