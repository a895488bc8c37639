"""Fetches a repository's files from Hugging Face, or from the mirror that HF_ENDPOINT names."""

import errno
import hashlib
import io
import os
import re
import shutil
from collections.abc import Callable
from functools import cached_property
from pathlib import Path
from typing import Any

from huggingface_hub import HfApi, get_hf_file_metadata, hf_hub_url, try_to_load_from_cache
from huggingface_hub.file_download import http_get
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

TIMEOUT = 15
LARGE = 20_000_000  # bytes; smaller files come without a word

Report = Callable[[str, str], None]
"""Takes a kind ("step" or "progress") and its text."""


class DamagedDownloadError(Exception):
    """A file does not match its published checksum."""


class Repository:
    def __init__(self, repo: str, downloads: Path, report: Report) -> None:
        self._repo, self._downloads, self._report = repo, downloads, report

    @cached_property
    def files(self) -> list[str]:
        listing = HfApi().model_info(self._repo, timeout=TIMEOUT).siblings or []
        return sorted(file.rfilename for file in listing)

    def cached(self, names: tuple[str, ...]) -> Path | None:
        """The folder in which another program has already put all of these files."""
        found = [try_to_load_from_cache(self._repo, name) for name in names]
        paths = [Path(path) for path in found if isinstance(path, str)]
        return paths[0].parent if len(paths) == len(names) else None

    def fetch(self, name: str) -> Path:
        """Continues where an earlier run stopped, which `hf_hub_download` does not."""
        url = hf_hub_url(self._repo, name)
        metadata = get_hf_file_metadata(url, timeout=TIMEOUT)
        # Named for its content, so that parts of two versions are never joined.
        part = self._downloads / hashlib.sha256(f"{name} {metadata.etag}".encode()).hexdigest()
        self._downloads.mkdir(parents=True, exist_ok=True)
        part.touch()
        self._download(url, part, metadata.size)
        _verify(part, name, metadata.etag or "")
        return part

    def _download(self, url: str, part: Path, size: int | None) -> None:
        have = part.stat().st_size
        if size and size - have > shutil.disk_usage(part).free:
            raise OSError(errno.ENOSPC, f"the disk has no room for {(size - have) / 1e6:,.0f} MB")
        large = size is not None and size > LARGE
        if size and large and have < size:
            self._report(
                "step", f"{'Resuming' if have else 'Downloading'} {self._repo} ({size / 1e6:,.0f} MB)."
            )

        def progress(done: int) -> None:
            if large:
                self._report("progress", f"{done} {size}")

        with _WatchedFile(part, progress) as file:
            file.seek(have if size else 0, os.SEEK_SET)
            http_get(url, file, resume_size=file.tell(), expected_size=size, headers=build_hf_headers())


class _WatchedFile(io.BufferedRandom):
    def __init__(self, path: Path, progress: Callable[[int], None]) -> None:
        super().__init__(io.FileIO(path, "r+"))
        self._progress = progress

    def write(self, chunk: Any, /) -> int:
        written = super().write(chunk)
        self._progress(self.tell())
        return written


def _verify(part: Path, name: str, etag: str) -> None:
    """The ETag of a large file is its SHA-256."""
    if not re.fullmatch("[0-9a-f]{64}", etag):
        return
    with part.open("rb") as file:
        intact = hashlib.file_digest(file, "sha256").hexdigest() == etag
    if not intact:
        part.unlink()
        raise DamagedDownloadError(name)
