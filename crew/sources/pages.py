"""The text of a web hit: from the back end, the cache, or the first reader that can give it."""

from datetime import date

from pydantic import BaseModel

from crew.dossier import Document, Hit, Notify
from crew.errors import KeyRejectedError, TwosourceError
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url, proxy_for
from crew.sources.cache import Cache, key_of
from crew.sources.deadline import Allowance
from crew.sources.errors import ForbiddenAddressError, QuotaError, UnreadableError
from crew.sources.formats.content import Content
from crew.sources.formats.plain import plain_text
from crew.sources.fusion import canonical
from crew.sources.policy import Screen
from crew.sources.rate_limits import Gates, SharedCalls
from crew.sources.readers.base import Page, Reader
from crew.sources.readers.registry import page_readers
from crew.sources.redaction import redacted, user_secrets
from crew.sources.sites import Reply, Sites
from crew.text.publishers import host_of, publisher_of
from crew.text.words import estimate_tokens


class _Outcome(BaseModel):
    """What came of an address. It is cached before the source policy is applied, since that may change."""

    document: Document | None = None
    failure: str = ""
    forbidden: bool = False
    lasting: bool = True
    network: bool = False
    notices: list[tuple[str, str]] = []


class Pages:
    def __init__(self, settings: SourceSettings, screen: Screen, cache: Cache, gates: Gates) -> None:
        self._settings, self._screen, self._cache = settings, screen, cache
        self._limits = settings.page_limits
        self._sites = Sites(settings, screen, cache, gates)
        self._readers = page_readers(settings, self._sites)
        self._shared_calls: SharedCalls[_Outcome] = SharedCalls()

    @property
    def names(self) -> list[str]:
        return [reader.name for reader in self._readers]

    def read(self, hit: Hit, notify: Notify, delivered_on: str | None = None) -> Document:
        if not is_web_url(hit.url):
            raise ForbiddenAddressError("not an http or https address")
        self._refuse_unwanted(hit.url)
        document = self._delivered(hit, delivered_on) or self._visited(hit, notify)
        # After a redirect, the page belongs to the site that really served it.
        self._refuse_unwanted(document.url)
        return document.model_copy(
            update={
                "title": document.title or hit.title or host_of(document.url),
                "published": document.published or hit.published,
                "authors": hit.authors or document.authors,
                "publisher": publisher_of(document.url),
                "tier": self._screen.tier_of(document.url),
            }
        )

    def download(self, url: str) -> Reply:
        try:
            return self._sites.get(url, Allowance(self._limits.seconds))
        except TimeoutError:
            raise UnreadableError(f"took longer than {self._limits.seconds:g} s", network=True) from None

    def probe(self, name: str, url: str) -> str | None:
        try:
            self._ask(self._readers[self.names.index(name)], url)
        except (UnreadableError, KeyRejectedError, QuotaError) as error:
            return str(error)
        return None

    def _refuse_unwanted(self, url: str) -> None:
        if reason := self._screen.refusal(url):
            raise UnreadableError(reason)

    def _delivered(self, hit: Hit, accessed: str | None) -> Document | None:
        if not hit.text or len(hit.text) > self._limits.megabytes * 1e6:
            return None
        text = plain_text(hit.text)
        if self._obstacle(Content(text, hit.title)):
            return None
        return Document(url=hit.url, text=text, accessed=accessed)

    def _visited(self, hit: Hit, notify: Notify) -> Document:
        try:
            return self._fetched(hit.url, notify)
        except UnreadableError as error:
            if not hit.found_as or "HTTP 404" not in str(error):
                raise
        return self._fetched(hit.found_as, notify)  # the site may need what we took for tracking parameters

    def _fetched(self, url: str, notify: Notify) -> Document:
        outcome = self._shared_calls.share(url, lambda: self._cached(url))
        for notice in outcome.notices:
            notify(*notice)
        if outcome.document is None:
            error = ForbiddenAddressError if outcome.forbidden else UnreadableError
            raise error(outcome.failure, lasting=outcome.lasting, network=outcome.network)
        return outcome.document

    def _cached(self, url: str) -> _Outcome:
        settings, hours = self._settings, self._settings.cache.page_hours
        terms = self.names, self._limits, settings.allow_hosts, settings.manners.robots, settings.user_agent
        key = key_of("page", url, proxy_for(url), terms)
        if outcome := self._cache.get(key, _Outcome, hours):
            return outcome
        outcome = self._fetch(url)
        if outcome.lasting:
            # A reader's failure may be over by the next run, so its notice is not cached.
            kept = [notice for notice in outcome.notices if notice[0] != "reader_failed"]
            self._cache.put(key, outcome.model_copy(update={"notices": kept}), hours)
        return outcome

    def _fetch(self, url: str) -> _Outcome:
        outcome = _Outcome()
        errors: dict[str, UnreadableError] = {}
        for reader in self._readers:
            try:
                final_url, content = self._ask(reader, url)
            except (KeyRejectedError, QuotaError) as error:
                outcome.notices.append(("reader_failed", str(error)))
                reason = "its credits are spent" if isinstance(error, QuotaError) else "the key was rejected"
                errors[reader.name] = UnreadableError(reason, network=True)
            except UnreadableError as error:
                errors[reader.name] = error
                if error.final:
                    outcome.forbidden = isinstance(error, ForbiddenAddressError)
                    break
            else:
                outcome.notices += [("reader_failed", text) for text in reader.lost_keys()]
                if errors:
                    outcome.notices.append(
                        ("reader_fallback", f"Read {url} with {reader.name} ({_why(errors)}).")
                    )
                if content.warning:
                    outcome.notices.append(("page_incomplete", f"In {url}, {content.warning}."))
                outcome.document = _document(final_url, content)
                return outcome
        outcome.failure = _why(errors) if len(self._readers) > 1 else str(errors[self.names[0]])
        outcome.lasting = all(error.lasting for error in errors.values())
        outcome.network = all(error.network for error in errors.values())
        return outcome

    def _ask(self, reader: Reader, url: str) -> Page:
        try:
            page = reader.read(url, Allowance(self._limits.seconds))
        except TimeoutError:
            reason = f"took longer than {self._limits.seconds:g} s"
            raise UnreadableError(reason, network=True) from None
        except (UnreadableError, TwosourceError):
            raise
        except Exception as error:  # noqa: BLE001 - whatever a reply does to an SDK costs only that page
            raise UnreadableError(
                f"could not be understood ({type(error).__name__})", lasting=False
            ) from None
        if obstacle := self._obstacle(page[1]):
            raise UnreadableError(obstacle)
        return page

    def _obstacle(self, content: Content) -> str | None:
        from crew.sources.formats.blocked import obstacle

        if reason := obstacle(content.title, content.text):
            return reason
        if not content.text or estimate_tokens(content.text) < self._limits.min_tokens:
            return "almost no text; it may need JavaScript"
        return None


def _why(errors: dict[str, UnreadableError]) -> str:
    return "; ".join(f"{name}: {error}" for name, error in errors.items())


def _document(url: str, content: Content) -> Document:
    secrets = user_secrets()
    return content.document(redacted(canonical(url), secrets)).model_copy(
        update={
            "text": redacted(content.text, secrets),
            "title": redacted(content.title, secrets),
            "accessed": date.today().isoformat(),
        }
    )
