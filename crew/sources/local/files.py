"""The documents in the user's folders, and whose they are."""

import os
from collections import deque
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from crew.dossier import Notify
from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError, too_large
from crew.sources.formats.blocked import obstacle
from crew.sources.formats.content import Content
from crew.sources.formats.plain import one_line
from crew.sources.formats.registry import NAMES, SUFFIXES, format_of_file
from crew.text.publishers import LOOSE_PUBLISHER, publisher_of

_NAMED = 5  # files named in one notice
_KINDS_NAMED = 12
_PACKAGE_FACTOR = 30  # how much larger than the limit on its text a file with pictures may be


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
        megabytes = limits.megabytes * (_PACKAGE_FACTOR if file_format.is_package else 1)
        try:
            if path.stat().st_size > megabytes * 1e6:
                raise too_large(megabytes)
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
    """Every document once, by its shortest path, however many links lead to it. A root may be a file."""
    files: list[File] = []
    others: list[str] = []
    left_out = 0
    folders = deque((root, root) for root in roots if root.is_dir())
    seen = {os.path.realpath(root) for root, _ in folders}

    def visit(root: Path, path: Path) -> None:
        try:
            real = os.path.realpath(path, strict=True)
            if real in seen:
                return
            seen.add(real)
            if path.is_dir():
                folders.append((root, path))
            elif path.suffix.lower() in SUFFIXES and path.is_file():
                files.append(_file(root, path))
            else:
                others.append(_name(root, path))
        except OSError as error:
            notify("file_skipped", f"Skipped {one_line(str(path))}: {error.strerror}.")

    while folders:
        root, folder = folders.popleft()
        for path in _children(folder, notify):
            if path.name.startswith((".", "~$")) or path.name in skip:
                left_out += 1
            else:
                visit(root, path)
    for root in roots:  # last, so that a file which is also in a folder keeps that folder's publisher
        visit(root.parent, root)
    if others:
        notify("file_skipped", f"Skipped {_by_kind(others)}. Only {NAMES} is read.")
    if left_out:
        notify("file_skipped", f"Skipped files and folders that are hidden or in skip_folders: {left_out}.")
    return files


def named(names: Sequence[str]) -> str:
    """The first few names, and how many more there are."""
    first = ", ".join(names[:_NAMED])
    return f"{first} and {len(names) - _NAMED} more" if len(names) > _NAMED else first


def _by_kind(names: Sequence[str]) -> str:
    """Each kind of file apart, so that a hundred pictures don't hide one spreadsheet."""
    kinds: dict[str, list[str]] = {}
    for name in names:
        kinds.setdefault(Path(name).suffix.lower(), []).append(name)
    groups = sorted(kinds.values(), key=len)
    parts = [named(group) for group in groups[:_KINDS_NAMED]]
    if rest := sum(map(len, groups[_KINDS_NAMED:])):
        parts.append(f"{rest} files of other kinds")
    return "; ".join(parts)


def _children(folder: Path, notify: Notify) -> list[Path]:
    try:
        return sorted(folder.iterdir())
    except OSError as error:
        notify("file_skipped", f"Skipped the folder {one_line(str(folder))}: {error.strerror}.")
        return []


def _file(root: Path, path: Path) -> File:
    status = path.stat()
    return File(str(path), _name(root, path), f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}")


def _name(root: Path, path: Path) -> str:
    return os.fsencode(path.relative_to(root).as_posix()).decode(errors="replace")
