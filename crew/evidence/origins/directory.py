"""Looking up addresses and names in config/origins.yaml."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from urllib.parse import unquote

from crew.settings.origins import OriginRules, is_place
from crew.text.publishers import host_of
from crew.text.words import language_of, words

_NO_RULES = OriginRules(
    owners={}, voices={}, wires={}, archives=[], repositories=[], platforms={}, user_written=[]
)
_PATH = re.compile(r"(?:\w+://)?[^/?#]*([^?#]*)")
_INNER_URL = re.compile(r"https?:/{1,2}(\S+)", re.IGNORECASE)
_INNER_HOST = re.compile(r"[/:=]((?:[\w-]+\.)+[a-z]{2,}(?:/\S*)?)$", re.IGNORECASE)
_NOT_ACCOUNTS = frozenset({"www", "m", "open", "p", "i", "tag", "topics", "orgs", "search", "blog", "docs"})
_FILLER = re.compile(r"^(?:the )?(?:u s |us |united states )?(?:s )?|(?: inc| ltd| corp| llc| plc)$")


@dataclass(frozen=True)
class Listing:
    """An entry that an address falls under, and the account that the address names."""

    name: str
    account: str = ""


class Places:
    def __init__(self, entries: Iterable[tuple[str, str]]) -> None:
        """`entries` are pairs of a place and the name that it is listed under."""
        self._by_host: dict[str, list[tuple[list[str], str]]] = {}
        for place, name in entries:
            host, *path = place.casefold().rstrip("/").split("/")
            self._by_host.setdefault(host.removeprefix("www."), []).append((path, name))

    def find(self, url: str) -> Listing | None:
        """The most exact entry for an address."""
        return next(self._listings(url), None)

    def names(self, url: str) -> list[str]:
        return [listing.name for listing in self._listings(url)]

    def _listings(self, url: str) -> Iterator[Listing]:
        segments = path_of(url).casefold().strip("/").split("/")
        for host, label in _host_patterns(host_of(url)):
            for path, name in sorted(self._by_host.get(host, ()), key=lambda entry: -len(entry[0])):
                if (starred := _match(path, segments)) is not None:
                    account = label or starred
                    yield Listing(name, "" if account in _NOT_ACCOUNTS else account)


class Directory:
    def __init__(self, rules: OriginRules | None) -> None:
        rules = rules or _NO_RULES
        groups = [*rules.owners.items(), *rules.voices.items(), *rules.wires.items()]
        self.owners = Places(
            (entry, name) for name, entries in groups for entry in entries if is_place(entry)
        )
        self.platforms = Places((place, name) for name, places in rules.platforms.items() for place in places)
        self.repositories = Places((place, place.partition("/")[0]) for place in rules.repositories)
        self.user_written = Places((place, place) for place in rules.user_written)
        self._archives = Places((place, place) for place in rules.archives)
        self._wires = frozenset(rules.wires)
        self._voices = {
            name_key(alias): name
            for name, entries in [*rules.voices.items(), *rules.wires.items()]
            for alias in (name, *entries)
            if not is_place(alias)
        }
        self._chinese = sorted(key for key in self._voices if language_of(key) == "zh")

    def voice_called(self, name: str) -> str | None:
        """The listed voice that goes by exactly this name."""
        return self._voices.get(name_key(name))

    def voice_within(self, name: str) -> str | None:
        """The listed voice in a longer name: Reuters Health, 英国路透社."""
        if language_of(name) == "zh":
            key = max((key for key in self._chinese if key in name), key=len, default="")
            return self._voices.get(key)
        parts = re.sub(r"['’]s\b", "", name).split()
        spans = (span for size in range(len(parts), 0, -1) for span in (parts[:size], parts[-size:]))
        return self.voice_called(name) or next(
            filter(None, (self.voice_called(" ".join(span)) for span in spans)), None
        )

    def wire_called(self, name: str) -> str | None:
        voice = self.voice_called(name)
        return voice if voice in self._wires else None

    def unwrap(self, url: str) -> str:
        """The address of the page that an archive or cache shows; any other address as it is."""
        while self._archives.find(url):
            rest = unquote(url.partition("://")[2].partition("/")[2])
            if not (inner := _INNER_URL.search(rest) or _INNER_HOST.search(f"/{rest}")):
                break
            url = f"https://{inner[1]}"
        if (host := host_of(url)).endswith(".translate.goog"):
            # This proxy writes the site's dots as hyphens, and its hyphens doubled.
            site = "-".join(part.replace("-", ".") for part in host.partition(".")[0].split("--"))
            return f"https://{site}{path_of(url)}"
        return url


def name_key(name: str) -> str:
    """One spelling for `the U.S. Census Bureau` and `Census Bureau`."""
    return _FILLER.sub("", " ".join(words(name.replace("&", " and ")))).replace(" ", "")


def path_of(url: str) -> str:
    return match[1] if (match := _PATH.match(url)) else ""


def _host_patterns(host: str) -> Iterator[tuple[str, str]]:
    """Each way in which a place can name the host, most exact first, with the label under a leading star."""
    labels = host.split(".")
    for start in range(len(labels) - 1):
        yield ".".join(labels[start:]), ""
        yield ".".join(["*", *labels[start + 1 :]]), labels[start]
    if len(labels) > 2:
        yield f"{labels[0]}.*", ""
    if host:
        yield "*", ""


def _match(path: list[str], segments: list[str]) -> str | None:
    """What stands under the star, if the segments start as the path does."""
    if len(path) > len(segments):
        return None
    starred = ""
    for wanted, segment in zip(path, segments, strict=False):
        if wanted.endswith("*") and segment.startswith(wanted[:-1]):
            starred = segment.lstrip("@")
        elif wanted != segment:
            return None
    return starred
