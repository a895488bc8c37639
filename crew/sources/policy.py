"""The standing of a source, from the tiers in sources.yaml."""

from collections.abc import Iterable

from crew.notebook import Tier
from crew.publishers import host_of
from crew.settings.sources import Tiers


class Policy:
    def __init__(self, tiers: Tiers) -> None:
        self._tiers: dict[str, Tier] = {}
        self._add(tiers.trusted, "trusted")
        self._add(tiers.blocked, "blocked")

    def tier_of(self, url: str, *names: str) -> Tier:
        """`names` are a local file's publisher and folder, which are more specific than its domain."""
        labels = host_of(url).split(".")
        domains = [".".join(labels[start:]) for start in range(len(labels))]
        keys = [name.casefold() for name in names] + domains
        return next((self._tiers[key] for key in keys if key in self._tiers), "ordinary")

    def _add(self, entries: Iterable[str], tier: Tier) -> None:
        for entry in entries:
            # People also write *.example.org, .gov and https://www.example.org/.
            name = entry.strip().casefold()
            domain = host_of(name.lstrip("*.")).removeprefix("www.")
            self._tiers.update({key: tier for key in (name, domain) if key})
