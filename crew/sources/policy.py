"""The source policy of sources.yaml: a source's standing, and whether it may be used."""

import re
from collections.abc import Iterable
from datetime import date
from urllib.parse import unquote

from crew.dossier import Document, Tier
from crew.settings.sources import SourceSettings, Tiers
from crew.sources.addresses import is_web_url
from crew.sources.contacts import mask_contacts
from crew.sources.errors import UnreadableError
from crew.text.publishers import host_of


class Policy:
    def __init__(self, tiers: Tiers) -> None:
        self._tiers: dict[str, Tier] = dict.fromkeys(_listed(tiers.trusted), "trusted")
        self._tiers.update(dict.fromkeys(_listed(tiers.blocked), "blocked"))

    def tier_of(self, url: str, *names: str) -> Tier:
        """`names` are a local file's publisher and folder, which are more specific than its domain."""
        return next((self._tiers[key] for key in _keys(url, *names) if key in self._tiers), "ordinary")


class Screen(Policy):
    """Every rule of the policy, for hits, pages, local files and the user's own documents alike."""

    def __init__(self, settings: SourceSettings) -> None:
        super().__init__(settings.tiers)
        self._settings = settings
        self._preferred, self._allowed = _listed(settings.prefer), _listed(settings.allow_only)
        self._keywords = {word: _pattern(word) for word in settings.blocked_keywords if word.strip()}

    def prefers(self, url: str, publisher: str = "") -> bool:
        return not self._preferred.isdisjoint(_keys(url, publisher))

    def refusal(self, url: str, text: str = "", published: str | None = None) -> str | None:
        """Why a web page may not be used, as far as what is known of it tells."""
        if self.tier_of(url) == "blocked":
            return f"{host_of(url)} is blocked in sources.yaml"
        return self.objection(url, text, published)

    def objection(self, url: str, text: str, published: str | None, publisher: str = "") -> str | None:
        """The rules other than tiers. A file that declares no web address has no domain to allow."""
        is_web = is_web_url(url)
        if self._allowed and is_web and self._allowed.isdisjoint(_keys(url, publisher)):
            return "the site is not under allow_only in sources.yaml"
        if published and (days := self._settings.max_age_days):
            oldest = date.fromordinal(max(1, date.today().toordinal() - days)).isoformat()
            if published < oldest[: len(published)]:  # a bare year or month is old only when all of it is
                return f"older than {days} days (max_age_days in sources.yaml)"
        address = unquote(url if is_web else url.rpartition("/")[2])
        for word, pattern in self._keywords.items():
            if pattern.search(address) or pattern.search(text):
                return f"mentions “{word}” (blocked_keywords in sources.yaml)"
        return None

    def cleared(self, document: Document) -> Document:
        """The document as it may be stored and quoted, or UnreadableError. The caller checks its tier."""
        text = f"{document.title}\n{document.text}"
        if reason := self.objection(document.url, text, document.published, document.publisher):
            raise UnreadableError(reason)
        return document.model_copy(
            update={
                "text": self.masked(document.text),
                "title": self.masked(document.title),
                "authors": [name for name in document.authors if self.masked(name) == name],
            }
        )

    def masked(self, text: str) -> str:
        return mask_contacts(text) if self._settings.hide_contacts else text


def _keys(url: str, *names: str) -> list[str]:
    """The entries that would cover a source, the most specific first."""
    labels = host_of(url).split(".")
    return [name.casefold() for name in names] + [".".join(labels[start:]) for start in range(len(labels))]


def _listed(entries: Iterable[str]) -> set[str]:
    # People also write *.example.org, .gov and https://www.example.org/.
    names = {entry.strip().casefold() for entry in entries}
    return (names | {host_of(name.lstrip("*.")).removeprefix("www.") for name in names}) - {""}


def _pattern(keyword: str) -> re.Pattern[str]:
    """Whole words, so that "bet" spares "alphabet"; Chinese has no such bounds."""
    word = keyword.strip()
    before = "(?<![a-z0-9])" if word[0].isascii() else ""
    after = "(?![a-z0-9])" if word[-1].isascii() else ""
    return re.compile(before + r"[\s_+-]+".join(map(re.escape, word.split())) + after, re.IGNORECASE)
