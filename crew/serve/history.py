"""The folder of runs, as a list. A run's id is its path under that folder."""

import csv
import os
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from pydantic import BaseModel

from crew.dossier import RunKind
from crew.errors import ConfigError, TwosourceError
from crew.runs.batch.index import FINISHED
from crew.runs.folder import DOSSIER
from crew.runs.saved import STATE, SavedRun

BATCH_INDEX = "index.csv"
_TOPICS_NAMED = 3
_SIGNS = ("report.json", f"{STATE}/run.json", BATCH_INDEX, "trace.jsonl")
"""The files that make a folder a run or a batch. The first that is there describes it."""


class NoSuchRunError(ConfigError):
    def __init__(self) -> None:
        super().__init__("There is no run with this id. Take one from the list of runs.")


@dataclass(frozen=True)
class Entry:
    id: str
    title: str
    kind: RunKind | Literal["batch"] = "research"
    state: Literal["finished", "stopped", "damaged"] = "stopped"
    """As its files tell it. Only the runner knows that a run is under way."""
    parent: str = ""
    """The id of the run that it follows up or refreshes."""
    changed: float = 0
    words: str = ""
    """What a search looks through."""


class _Text(BaseModel):
    id: str = ""
    text: str


class _Opening(BaseModel):
    """The little of report.json that a list needs, which is far quicker to read than all of it."""

    topic: str
    title: str = ""
    summary: list[_Text] = []
    claims: list[_Text] = []
    checked: list[str] = []
    audit: list[_Text] = []
    parent: str | None = None


class _Kind(BaseModel):
    kind: RunKind


class History:
    """A run's file is read once, and again when it changes."""

    def __init__(self, root: Path) -> None:
        self.root = root
        self._known: dict[str, tuple[tuple[str, float], Entry]] = {}

    def folder(self, run_id: str) -> Path:
        """Never one outside the folder of runs, not even through a link."""
        parts = run_id.split("/")
        if len(parts) > 2 or not all(map(_is_plain, parts)):
            raise NoSuchRunError
        folder = self.root.joinpath(*parts)
        if not (_sign(str(folder)) and folder.resolve() == folder and folder.is_relative_to(self.root)):
            raise NoSuchRunError
        return folder

    def id_of(self, folder: Path) -> str:
        return folder.relative_to(self.root).as_posix()

    def id_named(self, path: str | None) -> str:
        """The run at a stored path, or nothing. Only its end counts, since the folder of runs may move."""
        parts = Path(path or "").parts
        for run_id in ("/".join(parts[-1:]), "/".join(parts[-2:])):
            with suppress(NoSuchRunError):
                return self.id_of(self.folder(run_id))
        return ""

    def entry(self, run_id: str) -> Entry:
        if not (sign := _sign(str(self.folder(run_id)))):
            raise NoSuchRunError
        return self._entry(run_id, *sign)

    def find(self, query: str = "", start: int = 0, count: int | None = None) -> tuple[list[Entry], int]:
        """Some of the runs that have every word of `query`, newest first, and how many there are in all.

        The topics of a batch are listed only when they are searched for.
        """
        words, end = query.casefold().split(), None if count is None else start + count
        found = sorted(self._scan("", into_batches=bool(words)), key=lambda each: -each[2])
        if not words:
            return [self._entry(*each) for each in found[start:end]], len(found)
        entries = [self._entry(*each) for each in found]
        entries = [entry for entry in entries if all(word in entry.words for word in words)]
        return entries[start:end], len(entries)

    def children(self, run_id: str) -> list[Entry]:
        """Oldest first."""
        return [entry for entry in reversed(self.find()[0]) if entry.parent == run_id]

    def _scan(self, under: str, *, into_batches: bool) -> Iterator[tuple[str, str, float]]:
        with suppress(OSError), os.scandir(self.root / under) as children:
            for child in children:
                if _is_plain(child.name) and not child.is_symlink() and (sign := _sign(child.path)):
                    yield under + child.name, *sign
                    if into_batches and sign[0] == BATCH_INDEX:
                        yield from self._scan(f"{child.name}/", into_batches=False)

    def _entry(self, run_id: str, sign: str, changed: float) -> Entry:
        known_from, entry = self._known.get(run_id, (None, None))
        if entry is None or known_from != (sign, changed):
            try:
                entry = self._read(run_id, sign)
            except (ValueError, KeyError, csv.Error, OSError, TwosourceError):
                entry = Entry(run_id, run_id, state="damaged")
            entry = replace(entry, changed=changed, words=f"{run_id} {entry.title} {entry.words}".casefold())
            self._known[run_id] = (sign, changed), entry
        return entry

    def _read(self, run_id: str, sign: str) -> Entry:
        folder = self.root / run_id
        if sign == BATCH_INDEX:
            rows = batch_rows(folder)
            title = " · ".join(row["topic"] for row in rows[:_TOPICS_NAMED]) + " …" * (
                len(rows) > _TOPICS_NAMED
            )
            is_finished = all(row["status"] in FINISHED for row in rows)
            return Entry(run_id, title or run_id, "batch", "finished" if is_finished else "stopped")
        if sign == "report.json":
            return self._finished(run_id, _Opening.model_validate_json((folder / sign).read_bytes()))
        if saved := SavedRun.read(folder):
            parent = self.id_named(saved.parent)
            return Entry(run_id, saved.topic or " · ".join(saved.claims), saved.kind, parent=parent)
        return Entry(run_id, run_id)

    def _finished(self, run_id: str, report: _Opening) -> Entry:
        checked = " · ".join(claim.text for claim in report.claims if claim.id in report.checked)
        kind: RunKind = "audit" if report.audit else "check" if checked else "research"
        if report.parent and (dossier := self.root / run_id / DOSSIER).is_file():
            kind = _Kind.model_validate_json(dossier.read_bytes()).kind
        words = " ".join([report.topic, *(sentence.text for sentence in report.summary)])
        title = checked or report.title or report.topic
        return Entry(run_id, title, kind, "finished", self.id_named(report.parent), words=words)


def batch_rows(folder: Path) -> list[dict[str, str]]:
    with (folder / BATCH_INDEX).open(encoding="utf-8-sig", errors="replace", newline="") as file:
        return list(csv.DictReader(file, restval=""))


def _is_plain(name: str) -> bool:
    return bool(name) and not name.startswith(".") and "\\" not in name and name.isprintable()


def _sign(folder: str) -> tuple[str, float] | None:
    """Strings, because paths would double the time that thousands of folders take."""
    for name in _SIGNS:
        with suppress(OSError):
            return name, os.stat(f"{folder}/{name}").st_mtime  # noqa: PTH116
    return None
