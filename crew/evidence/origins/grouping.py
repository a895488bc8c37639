"""Grouping sources into origins: the voices that the two-source rule counts.

Every tie is between two pages or two passages and depends on nothing else, and an origin is whatever
ties connect. So the order of reading changes nothing, and a further page can only join origins.
"""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise

from crew.dossier import Origin, Source
from crew.evidence.origins.attribution import NAME, has_speaker, relayed, without_credits
from crew.evidence.origins.copies import Excerpt, Reprints
from crew.evidence.origins.directory import Directory, name_key
from crew.evidence.origins.provenance import Mark, Provenance, marks_of, provenance
from crew.settings.labels import MergeLabels
from crew.settings.origins import OriginRules
from crew.text.sentences import Passage, sentences

_ENGLISH = MergeLabels(
    publisher="same publisher",
    owner="same owner, or a mirror: {name}",
    archive="an archived or cached page of {name}",
    work="same paper: {name}",
    author="same author or account: {name}",
    unknown_author="authors on {name} could not be told apart",
    same_text="{name} has the same text as {other}",
    credit="{name} credits {other}",
    voice="one voice: {name}",
    tool="all text from tools counts once",
    separator="; ",
)
_UNNAMED = Mark("name", "")
_INTRODUCED = 200  # characters before a quote, within which its speaker may have been named


def seniority(source: Source) -> tuple[bool, str, str, str]:
    """Sorts the likeliest original first, whatever the order of reading."""
    return source.tier != "trusted", source.published or "9999", source.url, source.sha256


class Groups:
    """Disjoint sets."""

    def __init__(self) -> None:
        self._parent: dict[Hashable, Hashable] = {}

    def find(self, item: Hashable) -> Hashable:
        while (parent := self._parent.get(item, item)) != item:
            self._parent[item] = self._parent.get(parent, parent)
            item = parent
        return item

    def join(self, a: Hashable, b: Hashable) -> bool:
        """False if they were together already."""
        a, b = self.find(a), self.find(b)
        self._parent[a] = b
        return a != b


@dataclass(frozen=True)
class _Quote:
    excerpt: Excerpt
    relays: list[str]
    has_unnamed_speaker: bool


@dataclass(frozen=True)
class _Grouping:
    origins: list[Origin]
    origin_of: dict[str, str]
    answering: dict[Mark, list[Provenance]]
    """The pages that have a mark or an alias, likeliest original first."""


class Origins:
    """Add sources, then ask whose voice a passage is. Ids hold until the next `add` or `join`.

    Without `follow_relays`, "according to X" and "X said" inside a passage are left for the caller to judge.
    """

    def __init__(
        self,
        rules: OriginRules | None = None,
        phrases: MergeLabels | None = None,
        *,
        follow_relays: bool = True,
    ) -> None:
        self._follow_relays = follow_relays
        self._joined: set[tuple[str, frozenset[str]]] = set()
        self._directory = Directory(rules)
        self._phrases = phrases or _ENGLISH
        self._pages: dict[str, Provenance] = {}
        self._reprints = Reprints()
        self._copies: dict[str, list[str]] = {}
        self._sentences: dict[str, list[Passage]] = {}
        self._quotes: dict[tuple[str, str], _Quote] = {}
        self._echoes: dict[frozenset[tuple[str, str]], bool] = {}
        self._unread: dict[str, str] = {}
        self._cached: _Grouping | None = None

    def add(self, source: Source) -> None:
        if source.id in self._pages:
            return
        ids = list(self._pages)
        self._pages[source.id] = provenance(source, self._directory)
        earlier = self._reprints.add(without_credits(source.text, self._directory))
        self._copies[source.id] = [ids[position] for position in earlier]
        for other in self._copies[source.id]:
            self._copies[other].append(source.id)
        self._cached = None

    def join(self, source_ids: Iterable[str], name: str) -> None:
        """Declare that pages already added are all the voice of `name`."""
        self._joined.add((name, frozenset(source_ids)))
        self._cached = None

    def voice(self, source_id: str, quote: str) -> str:
        """The origin of a passage: that of the source it only relays, read or not, else that of its page."""
        own = self._grouping.origin_of[source_id]
        for name in self._quote(source_id, quote).relays:
            pages = self._pages_called(name)
            if all(self._grouping.origin_of[page.source.id] != own for page in pages):
                return self.origin_called(name)
        return own

    def attribute(self, passages: Sequence[tuple[str, str]]) -> list[str]:
        """The origin of each (source id, quote) that supports one claim.

        Passages share one when they copy each other, relay one source or speakers without a name, stand on
        pages that cite one paper, or come from one publisher: a publisher that states a thing and also relays
        it is not two witnesses.
        """
        groups, distinct = Groups(), sorted(set(passages))
        doubted = {page.platform for id_, _ in distinct if (page := self._pages[id_]).is_anonymous}
        for passage in distinct:
            for link in self._links(passage, doubted):
                groups.join(passage, link)
        for a, b in combinations(distinct, 2):
            if groups.find(a) != groups.find(b) and self._is_echo(a, b):
                groups.join(a, b)
        voices: dict[Hashable, str] = {}
        for passage in sorted(distinct, key=self._precedence):
            voices.setdefault(groups.find(passage), self.voice(*passage))
        return [voices[groups.find(passage)] for passage in passages]

    def origin_called(self, name: str) -> str:
        """The origin of the pages that go by a name, else a voice that is known by that name alone."""
        pages = self._pages_called(name)
        return self._grouping.origin_of[pages[0].source.id] if pages else self._unread_voice(name)

    def is_user_written(self, source_id: str) -> bool:
        """Whether anyone could have posted the page."""
        return self._pages[source_id].is_user_written

    def all(self) -> list[Origin]:
        """The origins of the pages, then the unread voices that `voice` and `attribute` have given."""
        unread = (
            Origin(id=origin_id, name=name, sources=[])
            for origin_id, name in sorted(self._unread.items())
            if not self._pages_called(name)
        )
        return [*self._grouping.origins, *unread]

    def _quote(self, source_id: str, quote: str) -> _Quote:
        if (source_id, quote) not in self._quotes:
            text = self._pages[source_id].source.text
            spoken = self._whole_sentences(source_id, quote) if self._follow_relays else ""
            relays = relayed(spoken, text, self._directory)
            is_unnamed = not relays and has_speaker(spoken)
            self._quotes[source_id, quote] = _Quote(Excerpt.of(quote, text), relays, is_unnamed)
        return self._quotes[source_id, quote]

    def _whole_sentences(self, source_id: str, quote: str) -> str:
        """A quote may have been cut short of its "according to"."""
        source = self._pages[source_id].source
        start = source.text.find(quote)
        if source_id not in self._sentences:
            self._sentences[source_id] = sentences(source)
        touched = [s for s in self._sentences[source_id] if s.start < start + len(quote) and s.end > start]
        return source.text[touched[0].start : touched[-1].end] if start >= 0 and touched else quote

    def _is_echo(self, a: tuple[str, str], b: tuple[str, str]) -> bool:
        if (pair := frozenset((a, b))) not in self._echoes:
            self._echoes[pair] = self._quote(*a).excerpt.copies(self._quote(*b).excerpt)
        return self._echoes[pair]

    def _pages_called(self, name: str) -> list[Provenance]:
        marks, aliases = marks_of(name, self._directory)
        answering = self._grouping.answering
        pages = [page for mark in marks | aliases for page in answering.get(mark, ())]
        return sorted(pages, key=_page_order)

    def _unread_voice(self, name: str) -> str:
        origin_id = f"O-{name_key(name)}"
        self._unread[origin_id] = min(name, self._unread.get(origin_id, name))
        return origin_id

    def _links(self, passage: tuple[str, str], doubted: set[str]) -> Iterator[Hashable]:
        """Everything that a passage could owe its content to."""
        page, origin_of = self._pages[passage[0]], self._grouping.origin_of
        yield origin_of[page.source.id]
        # A reprint is grouped with the source that it credits, but is still its publisher's word too.
        for mark in page.marks:
            yield mark
            yield from (origin_of[p.source.id] for p in self._grouping.answering.get(mark, ()))
        if page.platform in doubted:
            yield Mark("unknown_author", page.platform)
        yield from page.cites
        if self._quote(*passage).has_unnamed_speaker:
            # "The company said" may be any other unnamed speaker, or the body that the words before it name.
            yield _UNNAMED
            text, quote = page.source.text, passage[1]
            end = text.find(quote) + len(quote)
            for name in re.findall(NAME, text[max(0, end - len(quote) - _INTRODUCED) : end]):
                yield from (origin_of[named.source.id] for named in self._pages_called(name))
        for name in self._quote(*passage).relays:
            yield from marks_of(name, self._directory)[0]
            yield from (origin_of[named.source.id] for named in self._pages_called(name))

    def _precedence(self, passage: tuple[str, str]) -> tuple[object, ...]:
        """Passages that count as one are named for the source they relay, else for the likeliest original."""
        is_own = self.voice(*passage) == self._grouping.origin_of[passage[0]]
        return is_own, _page_order(self._pages[passage[0]])

    @property
    def _grouping(self) -> _Grouping:
        if self._cached is None:
            self._cached = self._group()
        return self._cached

    def _group(self) -> _Grouping:
        pages = sorted(self._pages.values(), key=_page_order)
        answering: dict[Mark, list[Provenance]] = defaultdict(list)
        for page in pages:
            credits = {mark for name in page.credits for mark in marks_of(name, self._directory)[0]}
            for mark in credits or {*page.marks, *page.aliases}:
                answering[mark].append(page)
        groups = Groups()
        ties = [
            (a, why) for a, b, why in self._ties(pages, answering) if groups.join(a.source.id, b.source.id)
        ]
        members: dict[Hashable, list[str]] = defaultdict(list)
        reasons: dict[Hashable, dict[str, None]] = defaultdict(dict)
        for source_id in self._pages:
            members[groups.find(source_id)].append(source_id)
        for page, why in ties:
            reasons[groups.find(page.source.id)][why] = None
        origins = [
            self._origin(f"O{number}", ids, list(reasons[group]))
            for number, (group, ids) in enumerate(members.items(), 1)
        ]
        return _Grouping(origins, {id_: o.id for o in origins for id_ in o.sources}, dict(answering))

    def _origin(self, origin_id: str, source_ids: list[str], reasons: list[str]) -> Origin:
        first = min((self._pages[id_] for id_ in source_ids), key=_page_order)
        name = first.credits[0] if first.credits else first.name
        if first.credits:
            reasons = [self._phrases.credit.format(name=first.name, other=name), *reasons]
        name = self._main_voice(source_ids) or name
        reason = self._phrases.separator.join(dict.fromkeys(reasons))
        return Origin(id=origin_id, name=name, sources=source_ids, reason=reason)

    def _main_voice(self, source_ids: list[str]) -> str | None:
        """The voice of half the pages, else the largest whose own site is among them.

        So an outlet that printed a body's release is not named after the body, nor the body after the outlet.
        """
        shares = {voice: len(joined.intersection(source_ids)) for voice, joined in self._joined}
        leaders = [voice for voice, share in shares.items() if 2 * share >= len(source_ids)]
        if len(leaders) == 1:
            return leaders[0]
        pages = [self._pages[id_] for id_ in source_ids]
        own = {mark for page in pages if not page.credits for mark in (*page.marks, *page.aliases)}
        at_home = [voice for voice in shares if own & set().union(*marks_of(voice, self._directory))]
        return min(at_home, key=lambda voice: (-shares[voice], voice), default=None)

    def _ties(
        self, pages: list[Provenance], answering: dict[Mark, list[Provenance]]
    ) -> Iterator[tuple[Provenance, Provenance, str]]:
        seen: set[Mark] = set()
        for page in pages:
            for mark in sorted(set() if page.credits else page.marks.keys() - seen, key=_plainest):
                seen.add(mark)
                for other in answering[mark]:
                    if not other.credits:
                        yield page, other, self._shared(mark, page, other)
        for page in pages:
            for name in page.credits:
                why = self._phrases.credit.format(name=page.name, other=name)
                for mark in sorted(marks_of(name, self._directory)[0]):
                    yield from ((page, other, why) for other in answering[mark])
        for page in pages:
            for copy in sorted((self._pages[id_] for id_ in self._copies[page.source.id]), key=_page_order):
                yield page, copy, self._phrases.same_text.format(name=copy.name, other=page.name)
        for name, source_ids in sorted(self._joined, key=lambda joined: joined[0]):
            for a, b in pairwise(page for page in pages if page.source.id in source_ids):
                yield a, b, self._phrases.voice.format(name=name)

    def _shared(self, mark: Mark, page: Provenance, other: Provenance) -> str:
        if mark.kind == "publisher" and (page.is_archived or other.is_archived):
            return self._phrases.archive.format(name=page.name)
        phrase: str = getattr(self._phrases, mark.kind)
        return phrase.format(name=page.marks[mark])


def _page_order(page: Provenance) -> tuple[object, ...]:
    return bool(page.credits), page.is_archived, seniority(page.source), page.source.id


def _plainest(mark: Mark) -> tuple[bool, bool, Mark]:
    """Of several reasons for one merge, the report gives the one that is easiest to check."""
    return mark.kind != "publisher", mark.kind != "work", mark
