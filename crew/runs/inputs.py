"""What a user hands over: a topic, or claims and documents to be checked."""

from collections.abc import Iterable
from datetime import date

from pydantic import ValidationError

from crew.dossier import Document, Notice, Source
from crew.errors import ConfigError
from crew.sources.addresses import is_web_url
from crew.sources.errors import UnreadableError
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import printable
from crew.sources.policy import Screen
from crew.text.publishers import publisher_of

_TOPIC_CHARACTERS = 4000
CLAIM_CHARACTERS = 1000
SEARCHED_CLAIMS = 100  # every claim meets every page, so the work grows with the square of this


def checked_topic(topic: str, called: str = "topic") -> str:
    if not isinstance(topic, str) or not any(character.isalnum() for character in topic):
        raise ConfigError(f"The {called} has no words. Give a question or a subject.")
    if len(topic) > _TOPIC_CHARACTERS:
        raise ConfigError(f"The {called} has {len(topic):,} characters. Shorten it to {_TOPIC_CHARACTERS:,}.")
    return topic.strip()


def given_claims(claims: Iterable[str], searching: bool) -> list[str]:
    if isinstance(claims, str | bytes) or not isinstance(claims, Iterable):
        raise ConfigError('`claims` must be a list of strings, as in check(["The sky is blue."]).')
    texts = [checked_claim(claim, f"Claim {number}") for number, claim in enumerate(claims, 1)]
    if searching and (count := len(set(texts))) > SEARCHED_CLAIMS:
        raise ConfigError(
            f"There are {count:,} claims, and one run searches for {SEARCHED_CLAIMS} at most. Split the list."
        )
    return texts


def checked_claim(claim: object, place: str) -> str:
    if not isinstance(claim, str):
        raise ConfigError(f"{place} is of type {type(claim).__name__}. Give each claim as a string.")
    if not any(character.isalnum() for character in claim):
        raise ConfigError(f"{place} has no words. Remove it, or write a statement of fact.")
    if len(claim) > CLAIM_CHARACTERS:
        raise ConfigError(
            f"{place} has {len(claim):,} characters, and a claim may have {CLAIM_CHARACTERS:,}. "
            "Split it into claims that each state one fact, or give the whole text to `twosource audit`."
        )
    return printable(claim).strip()


def given_documents(documents: Iterable[Document]) -> list[Document]:
    if isinstance(documents, str | bytes | Document | dict) or not isinstance(documents, Iterable):
        raise ConfigError('`documents` must be a list, as in [Document(url="https://…", text="…")].')
    return [_document(given, number) for number, given in enumerate(documents, 1)]


def given_sources(documents: Iterable[Document], policy: Screen) -> tuple[list[Source], list[Notice]]:
    """Documents as sources, placed like any page, and what the user should know about them."""
    kept: dict[tuple[str, str], Document] = {}
    notices = []
    for original in given_documents(documents):
        document = _placed(original, policy)
        if original.published and not document.published:
            text = f"Ignored the date “{original.published}” of {document.url}. Write it as 2024-03-05."
            notices.append(Notice(code="date_ignored", text=text))
        try:
            document = _cleared(document, policy)
        except UnreadableError as why:
            notices.append(Notice(code="page_skipped", text=f"Skipped {document.url}: {why}."))
        else:
            kept.setdefault((document.url, document.text), document)
    if sum(not document.publisher for document in kept.values()) > 1:
        text = (
            "Documents with neither a web address nor a publisher count as one origin. "
            "Give each an http(s) `url` or a `publisher` to tell them apart."
        )
        notices.append(Notice(code="unknown_publisher", text=text))
    return [Source.of(f"S{n}", document) for n, document in enumerate(kept.values(), 1)], notices


def _cleared(document: Document, policy: Screen) -> Document:
    if document.tier == "blocked" or not document.text.strip():
        raise UnreadableError("it is blocked" if document.tier == "blocked" else "it has no text")
    return policy.cleared(document)


def _document(given: object, number: int) -> Document:
    try:
        return Document.model_validate(given)
    except ValidationError as error:
        problem = error.errors()[0]
        raise ConfigError(
            f"Document {number}: {': '.join([*map(str, problem['loc']), problem['msg']])}. "
            'Give each as Document(url="https://…", text="…").'
        ) from None


def _placed(document: Document, policy: Screen) -> Document:
    url = document.url.strip()
    publisher = document.publisher.strip() or (publisher_of(url) if is_web_url(url) else "")
    tier = policy.tier_of(url, document.publisher)
    return document.model_copy(
        update={
            "url": url,
            "text": document.text.encode(errors="replace").decode(),  # a lone surrogate cannot be stored
            "publisher": publisher,
            "tier": tier if tier == "blocked" or document.tier == "ordinary" else document.tier,
            "published": iso_date(document.published or ""),
            "accessed": document.accessed or f"{date.today()}",
        }
    )
