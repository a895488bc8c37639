"""Where an index is kept between runs, and how processes share it."""

import hashlib
import shutil
from collections.abc import Callable, Sequence
from pathlib import Path

from filelock import FileLock

from crew.dossier import Notify
from crew.settings.sources import SourceSettings
from crew.sources.cache import cache_folder
from crew.sources.formats.content import Content
from crew.sources.local.files import File, find_files
from crew.sources.local.index import VERSION, Snapshot, open_index, update


def refreshed(roots: Sequence[Path], settings: SourceSettings, notify: Notify, *, cache: bool) -> Snapshot:
    """An index of the folders as they are now. One index holds them all, so that scores can be compared."""
    files = find_files(roots, settings.skip_folders, notify)
    limits = settings.page_limits

    def skim(file: File) -> Content:
        return file.content(limits, skim=True)

    if cache:
        key = ascii((VERSION, limits.megabytes, limits.pdf_pages, [str(root) for root in roots]))
        folder = cache_folder() / "indexes" / hashlib.sha256(key.encode()).hexdigest()[:16]
        try:
            return _update_stored(folder, files, skim)
        except (OSError, ValueError):  # tantivy reports its failures as ValueError
            notify(
                "index_not_saved",
                f"The index could not be saved in {cache_folder()}, so every run builds it again. "
                "Set TWOSOURCE_CACHE to a folder that you can write to.",
            )
    return update(open_index(None), files, skim)


def _update_stored(folder: Path, files: Sequence[File], skim: Callable[[File], Content]) -> Snapshot:
    folder.mkdir(parents=True, exist_ok=True)
    with FileLock(folder.with_suffix(".lock")):
        try:
            return update(open_index(folder), files, skim)
        except ValueError:  # damaged, or written by another version of tantivy
            shutil.rmtree(folder)
            folder.mkdir()
            return update(open_index(folder), files, skim)
