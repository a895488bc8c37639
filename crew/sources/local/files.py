"""The documents in the user's folders, and whose they are."""

import os
from collections import deque
from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from crew.dossier import Notify
from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError, too_large
from crew.sources.formats.blocked import obstacle
from crew.sources.formats.content import Content
from crew.sources.formats.plain import one_line
from crew.sources.formats.registry import FORMATS, format_of_file
from crew.text.publishers import publisher_of

LOOSE_PUBLISHER = "local files"
# Listed although no format reads them, so that their owner is told. Images and the like pass in silence.
_OTHER_DOCUMENTS = (".doc", ".ppt", ".xls", ".odt", ".rtf", ".epub", ".pptx", ".xlsx", ".mhtml")


@dataclass(frozen=True)
class File:
    path: str
    """Absolute, through any links as the user laid them."""
    name: str
    """Its path under the folder that the user gave, fit to print."""
    stamp: str
    """Changes whenever the file does."""

    @property
    def folder(self) -> str:
        """The first-level folder; empty for a loose file."""
        return self.name.partition("/")[0] if "/" in self.name else ""

    @property
    def uri(self) -> str:
        return Path(self.path).as_uri()

    def content(self, limits: PageLimits, *, skim: bool = False) -> Content:
        """Its text, with a title and a publisher also where it declares none."""
        path = Path(self.path)
        file_format = format_of_file(path)
        try:
            if path.stat().st_size > limits.megabytes * 1e6:
                raise too_large(limits.megabytes)
            data = path.read_bytes()
        except OSError as error:
            raise UnreadableError(error.strerror or "cannot be opened") from error
        try:
            content = (file_format.skim if skim else file_format.read)(data, None, limits)
        except (ValueError, RecursionError) as error:  # how the parsers give up
            raise UnreadableError("could not be parsed") from error
        if not content.text:
            raise UnreadableError("no text")
        if "text/html" in file_format.media_types and (reason := obstacle(content.title, content.text)):
            raise UnreadableError(f"not the page that was meant ({reason})")
        return replace(
            content,
            title=content.title or one_line(path.stem),
            publisher=content.publisher or publisher_of(content.url) or self.folder or LOOSE_PUBLISHER,
        )


def find_files(roots: Sequence[Path], skip: Collection[str], notify: Notify) -> list[File]:
    """Every document once, by its shortest path, however many links lead to it."""
    suffixes = {*_OTHER_DOCUMENTS, *(suffix for known in FORMATS for suffix in known.suffixes)}
    files: list[File] = []
    seen = {os.path.realpath(root) for root in roots}
    folders = deque((root, root) for root in roots)
    while folders:
        root, folder = folders.popleft()
        for path in _children(folder, skip, notify):
            try:
                real = os.path.realpath(path, strict=True)
                if real in seen:
                    continue
                seen.add(real)
                if path.is_dir():
                    folders.append((root, path))
                elif path.suffix.lower() in suffixes and path.is_file():
                    files.append(_file(root, path))
            except OSError as error:
                if path.suffix.lower() in suffixes or folder == root:
                    notify("file_skipped", f"Skipped {one_line(str(path))}: {error.strerror}.")
    return files


def _children(folder: Path, skip: Collection[str], notify: Notify) -> Iterator[Path]:
    try:
        children = sorted(folder.iterdir())
    except OSError as error:
        notify("file_skipped", f"Skipped the folder {one_line(str(folder))}: {error.strerror}.")
        children = []
    return (path for path in children if not path.name.startswith((".", "~$")) and path.name not in skip)


def _file(root: Path, path: Path) -> File:
    status = path.stat()
    name = os.fsencode(path.relative_to(root).as_posix()).decode(errors="replace")
    return File(str(path), name, f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")
