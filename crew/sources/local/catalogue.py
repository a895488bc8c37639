"""Indexed files as hits and documents."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from crew.dossier import Document, Hit, Notify, Query
from crew.settings.sources import SourceSettings
from crew.sources.errors import UnreadableError
from crew.sources.formats.plain import SENTENCE_BREAK
from crew.sources.formats.registry import NAMES, format_of_file
from crew.sources.fusion import page_key
from crew.sources.local.files import named
from crew.sources.local.index import Entry, Snapshot
from crew.sources.policy import Policy
from crew.sources.search.base import SNIPPET_CHARACTERS
from crew.sources.search.routing import domain_of, is_recent, is_within
from crew.text.publishers import LOOSE_PUBLISHER, host_of, publisher_of
from crew.text.words import overlap, terms

_WEAKEST = 0.25  # of the best score; below it, spreading over publishers would lift mere word matches
_SMALL_FOLDER = 100  # matching files
_ON_SUBJECT = 1 / 3  # of the query's words


class Catalogue:
    def __init__(self, snapshot: Snapshot, settings: SourceSettings) -> None:
        self._snapshot, self._settings = snapshot, settings
        self._readable = [entry for entry in snapshot.entries.values() if not entry.failure]
        policy = Policy(settings.tiers)
        self._tiers = {e: policy.tier_of(e.url, e.publisher, e.file.folder) for e in self._readable}
        # Where files declare the same address, such as chapters of one book, a hit names the file instead.
        claimed = Counter(page_key(entry.url) for entry in self._readable)
        self._urls = {
            entry: entry.url if entry.url and claimed[page_key(entry.url)] == 1 else entry.file.uri
            for entry in self._readable
        }
        self._by_url = {url: entry for entry, url in self._urls.items()}
        self._copies = {page_key(url): url for entry, url in self._urls.items() if url == entry.url}

    def search(self, query: Query) -> list[Hit]:
        avoid = {name.casefold() for name in query.avoid} - {""}
        in_scope = self._in_scope(query)
        unwanted = [
            entry
            for entry in self._readable
            if self._tiers[entry] == "blocked"
            or entry not in in_scope
            or entry.publisher.casefold() in avoid
            or (avoid and entry.url and publisher_of(entry.url) in avoid)
        ]
        matches = self._snapshot.search(query.text, unwanted)
        hits = []
        for match in matches:
            # In a small folder on one subject, its name is in every file and so scores next to nothing.
            is_on_subject = (
                len(matches) <= _SMALL_FOLDER and overlap(query.text, match.passage) >= _ON_SUBJECT
            )
            if is_on_subject or match.score >= _WEAKEST * matches[0].score:
                hits.append(self._hit(match.entry, _snippet(match.passage, query.text)))
        return hits

    def _in_scope(self, query: Query) -> set[Entry]:
        """A site that no file comes from limits nothing."""
        entries = self._readable
        if query.site and (site := domain_of(query.site)):
            entries = [entry for entry in entries if _is_from(entry, site)] or entries
        return {entry for entry in entries if is_recent(query, entry.published)}

    def copy_of(self, url: str) -> str | None:
        """The address of the document that says it is the page at `url`."""
        return self._copies.get(page_key(url))

    def read(self, url: str) -> Document:
        """Only a file that the index holds is opened, whatever `url` says."""
        entry = self._by_url.get(url)
        if entry is None:
            raise UnreadableError("not a document in the folders given")
        content = entry.file.content(self._settings.page_limits)
        document = content.document(content.url or entry.file.uri)
        return document.model_copy(update={"publisher": content.publisher, "tier": self._tiers[entry]})

    def report(self, notify: Notify) -> None:
        """Tell the owner what was left out or may not count as they expect."""
        for reason, entries in _grouped(self._snapshot.entries.values(), lambda e: e.failure).items():
            notify("file_skipped", f"Skipped {_named(entries)}: {reason}.")
        for warning, entries in _grouped(self._readable, lambda entry: entry.warning).items():
            if "text/" in "".join(format_of_file(Path(entries[0].file.path)).media_types):
                notify(
                    "front_matter", f"Part of the front matter of {_named(entries)} was ignored: {warning}."
                )
            else:
                notify("page_incomplete", f"In {_named(entries)}, {warning}.")
        loose = [entry for entry in self._readable if entry.publisher == LOOSE_PUBLISHER]
        if len(loose) > 1:
            notify(
                "loose_files",
                f"{_named(loose)} name no publisher, so they count as one source. To tell them apart, put "
                "each publisher's files in a subfolder, or give them `publisher:` or `url:` front matter.",
            )
        if not self._readable:
            notify("no_documents", f"The sources given hold no readable {NAMES} files.")

    def _hit(self, entry: Entry, snippet: str) -> Hit:
        return Hit(
            url=self._urls[entry],
            title=entry.title,
            snippet=snippet,
            publisher=entry.publisher,
            tier=self._tiers[entry],
            published=entry.published,
        )


def _is_from(entry: Entry, site: str) -> bool:
    host = host_of(entry.url) if entry.url else entry.publisher.casefold()
    return is_within(host, site)


def _snippet(passage: str, query: str) -> str:
    """The passage, from its best sentence on when it is too long to show whole."""
    sentences, wanted = SENTENCE_BREAK.split(passage), set(terms(query))
    start = 0
    if len(passage) > SNIPPET_CHARACTERS:
        start = max(range(len(sentences)), key=lambda i: len(wanted.intersection(terms(sentences[i]))))
    return " ".join(filter(None, sentences[start:]))[:SNIPPET_CHARACTERS]


def _grouped(entries: Iterable[Entry], problem: Callable[[Entry], str]) -> dict[str, list[Entry]]:
    groups: dict[str, list[Entry]] = {}
    for entry in filter(problem, entries):
        groups.setdefault(problem(entry), []).append(entry)
    return groups


def _named(entries: Sequence[Entry]) -> str:
    return named([entry.file.name for entry in entries])
