"""Whose voice each ruling is, from what code found and what the model added. The model can only merge."""

from collections.abc import Hashable, Sequence

from crew.dossier import UNNAMED, Dossier, Evidence, Origin, Ruling
from crew.evidence.origins.directory import name_key
from crew.evidence.origins.grouping import Groups, Origins, seniority


class Voices:
    def __init__(self, dossier: Dossier, origins: Origins) -> None:
        self._origins, self._sources = origins, {source.id: source for source in dossier.sources}
        for source in dossier.sources:
            origins.add(source)
            source.user_written = source.user_written or origins.is_user_written(source.id)
        for voice in dossier.voices or []:
            if voice.sources:
                origins.join(voice.sources, voice.name)
        self._page_origins = {name: origin.id for origin in origins.all() for name in origin.sources}
        self._by_name: dict[str, str] = {}
        self._homes: dict[str, str] = {}
        self._speakers: dict[str, str] = {}
        called = {origin.id: origin.name for origin in origins.all()}
        for voice in dossier.voices or []:
            home = self._page_origins[voice.sources[0]] if voice.sources else None
            own = home if home and called[home] == voice.name else origins.origin_called(voice.name)
            if home and own != home:
                # It keeps its own name, and still counts as one with the pages that code has tied to it.
                self._homes[own] = home
                self._speakers.update(dict.fromkeys(voice.sources, voice.name))
            for name in (voice.name, *voice.credits):
                self._by_name.setdefault(name_key(name), own)
        parts = (voice for voice in dossier.voices or [] if voice.part_of)
        wholes = [(self.called(voice.name), self.called(voice.part_of)) for voice in parts]
        self._ties = [*self._homes.items(), *wholes]
        self._parties = self._tied()

    def of_page(self, source_id: str) -> str:
        return self._page_origins[source_id]

    def called(self, name: str) -> str:
        return self._by_name.get(name_key(name)) or self._origins.origin_called(name)

    def home(self, name: str) -> str:
        """The origin of a voice's own pages, if it has any."""
        return self._homes.get(origin := self.called(name), origin)

    def party(self, origin_id: str) -> Hashable:
        """The same for origins that keep their own names and count as one."""
        return self._parties.find(origin_id)

    def evidence(self, rulings: Sequence[Ruling], only: str = "") -> list[Evidence]:
        """One side of one claim. Rulings share an origin if their pages do, or if they credit the same one.

        `only` names the one body that could know the claim: every page then counts as that body.
        """
        rulings = sorted(rulings, key=lambda ruling: seniority(self._sources[ruling.source]))
        pages = self._origins.attribute([(ruling.source, ruling.quote) for ruling in rulings])
        groups, preferred = self._tied(), []
        named = [page for page, ruling in zip(pages, rulings, strict=True) if ruling.credit != UNNAMED]
        for page, ruling in zip(pages, rulings, strict=True):
            credit = only or ruling.credit or self._speakers.get(ruling.source, "")
            if credit not in ("", UNNAMED):
                preferred.append(self.called(credit))
                groups.join(page, preferred[-1])
            elif credit:  # "reports say" may mean any of the others
                groups.join(page, (named or pages)[0])
        names: dict[object, str] = {}
        for origin_id in (*preferred, *named, *pages):
            names.setdefault(groups.find(origin_id), origin_id)
        return [
            Evidence(
                source=ruling.source, origin=names[groups.find(page)], quote=ruling.quote, stance="supports"
            )
            for page, ruling in zip(pages, rulings, strict=True)
        ]

    def all(self) -> list[Origin]:
        return self._origins.all()

    def _tied(self) -> Groups:
        groups = Groups()
        for one, other in self._ties:
            groups.join(one, other)
        return groups
