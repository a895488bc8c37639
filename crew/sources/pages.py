"""The text of a web hit, from the first reader that can give it."""

from crew.errors import KeyRejectedError
from crew.notebook import Document, Hit, Notify
from crew.publishers import host_of, publisher_of
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url
from crew.sources.deadline import in_background
from crew.sources.errors import ForbiddenAddressError, UnreadableError
from crew.sources.formats.plain import plain_text
from crew.sources.policy import Policy
from crew.sources.readers.base import Reader
from crew.sources.readers.registry import page_readers
from crew.text import estimate_tokens


class Pages:
    def __init__(self, settings: SourceSettings, policy: Policy) -> None:
        self._limits, self._policy = settings.page_limits, policy
        self._readers = page_readers(settings)

    def read(self, hit: Hit, notify: Notify) -> Document:
        if not is_web_url(hit.url):
            raise ForbiddenAddressError("not an http or https address")
        self._refuse_blocked(hit.url)
        document = self._delivered(hit) or self._fetch(hit.url, notify)
        # After a redirect, the page belongs to the site that really served it.
        self._refuse_blocked(document.url)
        return document.model_copy(
            update={
                "title": document.title or hit.title or host_of(document.url),
                "published": document.published or hit.published,
                "publisher": publisher_of(document.url),
                "tier": self._policy.tier_of(document.url),
            }
        )

    def _refuse_blocked(self, url: str) -> None:
        if self._policy.tier_of(url) == "blocked":
            raise UnreadableError(f"{host_of(url)} is blocked in sources.yaml")

    def _delivered(self, hit: Hit) -> Document | None:
        text = plain_text((hit.text or "")[: int(self._limits.megabytes * 1e6)])
        return Document(url=hit.url, text=text) if self._is_enough(text) else None

    def _fetch(self, url: str, notify: Notify) -> Document:
        reasons: list[str] = []
        for reader in self._readers:
            try:
                document = self._ask(reader, url)
            except ForbiddenAddressError:
                raise
            except KeyRejectedError as error:
                notify("reader_failed", str(error))
                reason = "the key was rejected"
            except UnreadableError as error:
                reason = str(error)
            else:
                if reasons:
                    notify("reader_fallback", f"Read {url} with {reader.name} ({'; '.join(reasons)}).")
                return document
            reasons.append(f"{reader.name}: {reason}" if len(self._readers) > 1 else reason)
        raise UnreadableError("; ".join(reasons))

    def _ask(self, reader: Reader, url: str) -> Document:
        try:
            document = in_background(lambda: reader.read(url)).result(self._limits.seconds)
        except TimeoutError:
            raise UnreadableError(f"took longer than {self._limits.seconds:g} s") from None
        except (UnreadableError, KeyRejectedError):
            raise
        except Exception as error:  # noqa: BLE001 - whatever a page does to a parser or an SDK costs only that page
            raise UnreadableError(f"could not be understood ({type(error).__name__})") from None
        if not self._is_enough(document.text):
            raise UnreadableError("almost no text; it may need JavaScript")
        return document

    def _is_enough(self, text: str) -> bool:
        return bool(text) and estimate_tokens(text) >= self._limits.min_tokens
