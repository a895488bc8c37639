"""Pages and hits kept between runs, in one SQLite file that threads and processes share."""

import hashlib
import json
import sqlite3
import time
import zlib
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from platformdirs import user_cache_path
from pydantic import BaseModel

from crew.dossier import Notify
from crew.sources.choices import variable

T = TypeVar("T")
Model = TypeVar("Model", bound=BaseModel)

_FILE = "web-2.sqlite"  # renumber when what is stored, or how text is extracted, changes
_BUSY_SECONDS = 5
_SETUP = """
    PRAGMA synchronous = OFF;
    CREATE TABLE IF NOT EXISTS entries (key TEXT PRIMARY KEY, stored REAL, expires REAL, size INT, body BLOB);
    CREATE INDEX IF NOT EXISTS by_age ON entries (stored, expires, size);
"""
_EVICT = """
    DELETE FROM entries WHERE rowid IN (
        SELECT id FROM (
            SELECT rowid AS id, expires, SUM(size) OVER (ORDER BY stored DESC) AS total FROM entries
        ) WHERE total > ? OR expires < ?
    )
"""
_ROW_BYTES = 250  # the key and the indexes


def cache_folder() -> Path:
    chosen = variable("TWOSOURCE_CACHE")
    return Path(chosen).expanduser() if chosen else user_cache_path("twosource", appauthor=False) / "cache"


def key_of(*parts: object) -> str:
    """A digest, so that a password in one of the parts is not stored."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()


class Cache:
    """Never fails: what cannot be read is a miss, and `report` tells the user."""

    def __init__(self, megabytes: float, *, enabled: bool = True) -> None:
        self._path = cache_folder() / _FILE if enabled else None
        self._bytes = megabytes * 1e6
        self._trouble = ""

    def get(self, key: str, model: type[Model], hours: float) -> Model | None:
        now = time.time()
        select = "SELECT body FROM entries WHERE key = ? AND stored > ? AND expires > ?"
        row = self._use(lambda db: db.execute(select, (key, now - hours * 3600, now)).fetchone())
        try:
            return model.model_validate_json(zlib.decompress(row[0])) if row else None
        except (zlib.error, ValueError, TypeError):
            self._trouble = "Part of the cache was damaged, and was fetched again."
            return None

    def put(self, key: str, value: BaseModel, hours: float) -> None:
        body = zlib.compress(json.dumps(value.model_dump(), ensure_ascii=False).encode(errors="replace"))
        now, size = time.time(), len(body) + _ROW_BYTES

        def store(db: sqlite3.Connection) -> None:
            db.execute(
                "REPLACE INTO entries VALUES (?, ?, ?, ?, ?)", (key, now, now + hours * 3600, size, body)
            )
            db.execute(_EVICT, (self._bytes, now))

        if hours and size <= self._bytes:
            self._use(store)

    def report(self, notify: Notify) -> None:
        if self._trouble:
            notify("cache_failed", self._trouble)

    def _use(self, action: Callable[[sqlite3.Connection], T]) -> T | None:
        if self._path is None:
            return None
        try:
            return self._transact(self._path, action)
        except (OSError, sqlite3.Error) as error:
            cause = error.strerror if isinstance(error, OSError) else error
            self._trouble = (
                f"The cache could not be used ({cause}), so pages may be fetched again. "
                "Set TWOSOURCE_CACHE to a writable folder with free space."
            )
            return None

    def _transact(self, path: Path, action: Callable[[sqlite3.Connection], T]) -> T | None:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with closing(sqlite3.connect(path, timeout=_BUSY_SECONDS)) as db, db:
                if not db.execute("PRAGMA page_count").fetchone()[0]:
                    db.execute("PRAGMA auto_vacuum = FULL")  # so that the file shrinks with its contents
                db.executescript(_SETUP)
                return action(db)
        except sqlite3.DatabaseError as error:
            if not getattr(error, "sqlite_errorname", "").startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
                raise
        path.unlink(missing_ok=True)
        self._trouble = "The cache was damaged, and was started afresh."
        return None
