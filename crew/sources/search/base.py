"""What a search back end is."""

from abc import ABC, abstractmethod
from datetime import date, timedelta

from crew.dossier import Hit, Notify, Query
from crew.settings.sources import SourceSettings
from crew.sources.formats.dates import iso_date
from crew.sources.formats.plain import one_line

CHECK_NETWORK = "Check your connection and proxy, or choose another back end with --search."
TRY_LATER = "Try again later, or choose another back end with --search."
SNIPPET_CHARACTERS = 500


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
