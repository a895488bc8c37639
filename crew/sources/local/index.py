"""A tantivy index of passages, so that a long page wins by a good passage and not by its length."""

import hashlib
import json
import os
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path

import tantivy
from tantivy import Occur, Query

from crew.sources.errors import UnreadableError
from crew.sources.formats.content import Content
from crew.sources.local.files import File
from crew.text.words import estimate_tokens, terms

VERSION = 5
"""Raise it when the schema, `terms` or a format's text changes: indexes are then built afresh."""

_PASSAGE_TOKENS = 200
_CANDIDATES = 3000  # passages looked at for one query
_FILES = 150  # of their files, those that are scored closely
_CONTEXT_WEIGHT = 0.7
_PASSAGE_WEIGHTS = (1, 0.15, 0.1, 0.05)  # what a file's best passages add to its score

_Forms = tuple[str, ...]
"""Terms that each count as one word of a query."""


@dataclass(frozen=True)
class Entry:
    """What the index knows of a file. Entries are stored with the passages, so both change in one commit."""

    file: File
    title: str = ""
    url: str = ""
    publisher: str = ""
    published: str | None = None
    warning: str = ""
    failure: str = ""


@dataclass(frozen=True)
class Match:
    entry: Entry
    score: float
    passage: str


class Snapshot:
    """The index at one moment. Later updates, by any process, don't disturb it."""

    def __init__(self, index: tantivy.Index) -> None:
        index.reload()
        self._schema, self._searcher = index.schema, index.searcher()
        found = self._searcher.search(self._term("kind", "entry"), max(1, self._searcher.num_docs)).hits
        records = (json.loads(self._stored(address)) for _, address in found)
        entries = (Entry(**record | {"file": File(**record["file"])}) for record in records)
        self.entries = {_id(entry.file): entry for entry in sorted(entries, key=lambda e: e.file.path)}

    def _stored(self, address: tantivy.DocAddress) -> str:
        return bytes(self._searcher.doc(address)["stored"][0]).decode()

    def search(self, text: str, without: Collection[Entry]) -> list[Match]:
        """Files with a passage that shares a term with `text`, best first."""
        words = [_forms(term) for term in sorted(set(terms(text)))]
        if not words:
            return []
        found = self._searcher.search(self._query(words, without), _CANDIDATES, count=False).hits
        ids = self._searcher.fast_field_values("file", [address for _, address in found])
        passages: dict[int, list[tuple[float, tantivy.DocAddress]]] = {}
        for file_id, passage in zip(ids, found, strict=True):
            passages.setdefault(int(file_id or 0), []).append(passage)
        best_files = list(passages)[:_FILES]
        matches = [self._match(self.entries[key], passages[key], words) for key in best_files]
        return sorted(matches, key=lambda match: (-round(match.score, 3), match.entry.file.path))

    def _match(
        self, entry: Entry, found: list[tuple[float, tantivy.DocAddress]], words: list[_Forms]
    ) -> Match:
        """BM25 rewards one word said often; a passage should have all of them, or be on a page about them."""
        context = _context(entry)
        scored = []
        for score, address in found[: len(_PASSAGE_WEIGHTS) + 2]:
            passage = self._stored(address)
            present = {*terms(passage), *context}
            coverage = sum(not present.isdisjoint(forms) for forms in words) / len(words)
            scored.append((score * coverage**2, passage))
        scored.sort(reverse=True)
        total = sum(weight * score for weight, (score, _) in zip(_PASSAGE_WEIGHTS, scored, strict=False))
        return Match(entry, total, scored[0][1])

    def _query(self, words: list[_Forms], without: Collection[Entry]) -> Query:
        def any_word(field: str) -> Query:
            return Query.boolean_query([(Occur.Should, any_form(field, forms)) for forms in words])

        def any_form(field: str, forms: _Forms) -> Query:
            return Query.disjunction_max_query([self._term(field, form) for form in forms])

        unwanted = Query.term_set_query(self._schema, "file", [_id(entry.file) for entry in without])
        return Query.boolean_query(
            [
                (Occur.Must, any_word("body")),
                (Occur.Should, Query.boost_query(any_word("context"), _CONTEXT_WEIGHT)),
                (Occur.MustNot, unwanted),
            ]
        )

    def _term(self, field: str, word: str) -> Query:
        return Query.term_query(self._schema, field, word, index_option="freq")


def open_index(folder: Path | None) -> tantivy.Index:
    """The index in `folder`, or one in memory."""
    schema = tantivy.SchemaBuilder()
    schema.add_integer_field("file", indexed=True, fast=True)
    schema.add_bytes_field("stored", stored=True)
    for field in ("kind", "body", "context"):
        schema.add_text_field(field, tokenizer_name="whitespace", index_option="freq")
    index = tantivy.Index(schema.build(), path=str(folder) if folder else None)
    index.config_reader(reload_policy="manual")
    return index


def update(index: tantivy.Index, files: Sequence[File], skim: Callable[[File], Content]) -> Snapshot:
    """Index what is new or changed, and forget what is gone. The caller keeps other processes out."""
    snapshot = Snapshot(index)
    indexed = {entry.file for entry in snapshot.entries.values()}
    if indexed == set(files):
        return snapshot
    writer = index.writer(heap_size=64_000_000, num_threads=1)
    try:
        for file in indexed.difference(files):
            writer.delete_documents_by_query(Query.term_query(index.schema, "file", _id(file)))
        for file in files:
            if file not in indexed:
                for document in _documents(file, skim):
                    writer.add_document(document)
        writer.commit()
    finally:
        writer.wait_merging_threads()  # also gives up tantivy's own lock
    return Snapshot(index)


def _documents(file: File, skim: Callable[[File], Content]) -> Iterator[tantivy.Document]:
    file_id = _id(file)
    try:
        content = skim(file)
        entry = Entry(file, content.title, content.url, content.publisher, content.published, content.warning)
    except UnreadableError as error:
        content, entry = Content(""), Entry(file, failure=str(error))
    yield _document(file_id, json.dumps(asdict(entry)), kind="entry")
    title = terms(content.title)
    context = " ".join(_context(entry))
    for number, passage in enumerate(_passages(content.text)):
        words = terms(passage) + (title if number == 0 else [])
        yield _document(file_id, passage, body=" ".join(words), context=context)


def _document(file_id: int, stored: str, **fields: str) -> tantivy.Document:
    document = tantivy.Document()
    document.add_integer("file", file_id)
    document.add_bytes("stored", stored.encode())
    for name, value in fields.items():
        document.add_text(name, value)
    return document


def _passages(text: str) -> Iterator[str]:
    lines: list[str] = []
    tokens = 0
    for line in text.splitlines():
        lines.append(line)
        tokens += estimate_tokens(line)
        if tokens >= _PASSAGE_TOKENS:
            yield "\n".join(lines)
            lines, tokens = [], 0
    if lines:
        yield "\n".join(lines)


def _forms(term: str) -> _Forms:
    """The stemmer keeps `reader` apart from `reading`, though a page that answers may use either."""
    return (term, *terms(f"{term[:-2]}ing")) if len(term) > 5 and term.endswith("er") else (term,)


def _context(entry: Entry) -> list[str]:
    """What every passage of a file is about, though it may not say so."""
    return list(dict.fromkeys(terms(f"{entry.title} {entry.file.folder} {entry.publisher}")))


def _id(file: File) -> int:
    return int.from_bytes(hashlib.sha256(os.fsencode(file.path)).digest()[:7])
