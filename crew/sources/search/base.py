"""What a search back end is, and what one on the web adds: its address, its key and its failures."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping
from copy import copy
from datetime import date, timedelta
from typing import TYPE_CHECKING, Any, Self

from crew.dossier import Hit, Notify, Query
from crew.errors import ConfigError, KeyRejectedError, TwosourceError, causes
from crew.settings.sources import SourceSettings
from crew.sources.addresses import is_web_url
from crew.sources.choices import keys_in, required_variable, variable
from crew.sources.errors import QuotaError, SearchError, ThrottledError
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import one_line
from crew.sources.rate_limits import retry_after

if TYPE_CHECKING:
    import httpx

CHECK_NETWORK = "Check your connection and proxy, or choose another back end with --search."
TRY_LATER = "Try again later, or choose another back end with --search."
CHECK_CERTIFICATE = "If a proxy inspects your traffic, set SSL_CERT_FILE to the file with its certificate."
SNIPPET_CHARACTERS = 500
_OR_ANOTHER = "or choose another back end with --search."
_SPENT_STATUSES = (402, 432, 433)  # the last two are Tavily's
_SPENT_WORDS = re.compile("run out of searches|insufficient_quota|not enough credits", re.IGNORECASE)


class Backend(ABC):
    """The constructor only checks the configuration (ConfigError); an SDK is imported later."""

    name: str
    kind: str | None = None
    """The kind of query that it is made for. None, as for local folders, takes every query."""
    site: str | None = None
    """The one domain that it searches."""
    asked_for = True
    """Whether the user named it. One that only `advanced` brought in waits for queries of its own kind."""
    per_minute: float = 60
    """How many requests the service allows; `manners.services` in sources.yaml overrides it."""
    allows_bursts = True
    """Whether a minute's requests may start together."""

    def __init__(self, settings: SourceSettings) -> None:
        self.settings = settings
        self.seconds = settings.search_limits.seconds
        """How long one search may take."""

    def prepare(self, notify: Notify) -> None:  # noqa: B027 - most back ends have nothing to prepare
        """Do the slow work that should not count against a query's time."""

    @abstractmethod
    def search(self, query: Query, notify: Notify) -> list[Hit]:
        """Hits, best first; called from many threads.

        Fails with SearchError or KeyRejectedError in our own words: a service's words may hold the key.
        """


def earliest_day(days: int) -> date:
    return date.today() - timedelta(days=min(days, 36_500))


def web_hit(
    url: object,
    title: object,
    snippet: object,
    date: object = None,
    text: object = None,
    *,
    authors: object = None,
) -> Hit:
    """A hit from the fields of a service's reply, any of which may be missing or of the wrong type."""
    return Hit(
        url=_string(url).strip(),
        title=one_line(_string(title)),
        snippet=one_line(_string(snippet))[:SNIPPET_CHARACTERS],
        published=iso_date(_string(date)),
        text=_string(text).encode(errors="ignore").decode() or None,
        authors=_names(authors),
    )


def _names(authors: object) -> list[str]:
    listed = authors if isinstance(authors, list) else []
    names = (author.get("name") if isinstance(author, dict) else author for author in listed)
    return [line for name in names if (line := one_line(_string(name)))]


def _string(value: object) -> str:
    return value if isinstance(value, str) else ""


class Service(Backend):
    kind = "web"
    label: str
    """Its name in messages."""
    address = ""
    """Where it answers, unless the variable NAME_BASE_URL says otherwise."""
    key = ""
    """The variable that holds its key, or several with commas between them."""
    key_from = ""
    """Where to get a key, for a service that cannot do without."""
    unreachable_advice = CHECK_NETWORK
    throttled_advice = TRY_LATER

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings)
        if self.key_from:
            required_variable(self.key, self.name, f"your key from {self.key_from}")
        self.api_keys = keys_in(variable(self.key))
        self.api_key = self.api_keys[0] if self.api_keys else ""
        """The one that `find` sends."""
        override = f"{self.name.upper()}_BASE_URL"
        if self.address and (address := variable(override)):
            if not is_web_url(address):
                raise ConfigError(f"{override} is not an http or https address. Correct it, or unset it.")
            self.address = address.rstrip("/")

    @classmethod
    def is_configured(cls) -> bool:
        return not cls.key_from or bool(variable(cls.key))

    def using(self, api_key: str) -> Self:
        """This back end with another of its keys."""
        service = copy(self)
        service.api_key = api_key
        return service

    def search(self, query: Query, notify: Notify) -> list[Hit]:
        try:
            return self.find(query, notify)
        except TwosourceError:
            raise
        except Exception as error:  # noqa: BLE001 - each SDK has its own exceptions, and they may hold the key
            failure = self._explain(error)
        raise failure  # outside the handler, so that no traceback leads back to the SDK's words

    @abstractmethod
    def find(self, query: Query, notify: Notify) -> list[Hit]:
        """One request, with no retry. Any exception will do: `search` explains it."""

    def get(
        self, url: str, params: Mapping[str, str | int], headers: Mapping[str, str] | None = None
    ) -> "httpx.Response":
        from crew.sources.web import client_for

        with client_for(url, self.settings.signed_user_agent, self.seconds) as web:
            return web.get(url, params=params, headers=headers, follow_redirects=True).raise_for_status()

    def refusal(self, status: int, headers: Mapping[str, str], body: str) -> TwosourceError:
        """What an HTTP error means for the user."""
        if status in _SPENT_STATUSES or _SPENT_WORDS.search(body):
            return QuotaError(f"Your quota at {self.label} is spent. Check your plan, {_OR_ANOTHER}")
        if status == 401 and self.key and variable(self.key):
            return KeyRejectedError(f"{self.label} rejected the key in {self.key}. Correct it, {_OR_ANOTHER}")
        pause = retry_after(headers.get("retry-after"))
        if status == 429 or pause is not None:
            return ThrottledError(
                f"{self.label} is limiting the rate of requests. {self.throttled_advice}", pause
            )
        if status in (401, 403):
            return SearchError(
                f"{self.label} refused the search (HTTP {status}). "
                f"Check your account and proxy, {_OR_ANOTHER}"
            )
        return SearchError(f"{self.label} answered HTTP {status}. {TRY_LATER}")

    def _explain(self, error: Exception) -> Exception:
        chain: list[Any] = causes(error)
        for cause in chain:
            response = getattr(cause, "response", None)
            if getattr(response, "status_code", 0) >= 300:  # requests and httpx
                return self.refusal(cause.response.status_code, cause.response.headers, cause.response.text)
            if isinstance(getattr(cause, "code", None), int) and hasattr(cause, "headers"):  # urllib
                return self.refusal(cause.code, cause.headers, "")
        kinds = " ".join(type(cause).__name__ for cause in chain)
        if "Timeout" in kinds:
            return TimeoutError()
        if any("CERTIFICATE_VERIFY_FAILED" in str(cause) for cause in chain) or "CertVerification" in kinds:
            return SearchError(f"The certificate of {self.label} is not trusted. {CHECK_CERTIFICATE}")
        if re.search("Connect|Proxy|SSL|SOCKS|InvalidSchema|URLError|Protocol|ReadError", kinds):
            return SearchError(f"{self.label} could not be reached. {self.unreachable_advice}")
        return SearchError(f"{self.label} gave an unusable reply ({type(error).__name__}). {TRY_LATER}")


def records(items: object) -> list[dict[str, Any]]:
    """The entries of a reply's list of results. One that is malformed costs only itself."""
    if not isinstance(items, list):
        raise TypeError("the results are not a list")
    return [item for item in items if isinstance(item, dict)]
