"""Reading the files that people type, and writing a file so that it is whole or absent."""

import os
import re
from contextlib import suppress
from pathlib import Path

from crew.errors import TwosourceError

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")


def typed_text(data: bytes, *encodings: str) -> str:
    """YAML or a list, in Unicode, GBK, Windows-1252, Windows-1251 or one of `encodings`, with plain newlines.

    Such files can be too short to tell among all encodings. What cannot be read becomes U+FFFD.
    """
    import chardet

    alphabet = "cp1251" if has_long_run(data) else "cp1252"
    candidates = (*_UNICODE, "gb18030", alphabet, *encodings)
    guess = chardet.detect(
        data, include_encodings=candidates, no_match_encoding="utf-8", prefer_superset=True
    )
    return re.sub(r"\r+\n|\r", "\n", data.decode(guess["encoding"] or "utf-8", "replace"))


def has_long_run(data: bytes) -> bool:
    """Whether four bytes beyond ASCII stand in a row, as they do in Chinese or Russian but not in French."""
    return bool(re.search(rb"[\xa1-\xff]{4}", data))


def write_atomically(path: Path, content: str | bytes) -> None:
    """Bytes are written as they are, so that a page's hash and quotes hold on every system."""
    draft = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        path.parent.mkdir(exist_ok=True)
        with draft.open("wb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(path)
    except OSError as error:
        with suppress(OSError):
            draft.unlink()
        raise TwosourceError(
            f"Cannot write {path}: {error.strerror}. Check the free space and the permissions."
        ) from None
