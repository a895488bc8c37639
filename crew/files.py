"""Reading the files that people type, and writing a file so that it is whole or absent."""

import os
import re
from contextlib import suppress
from pathlib import Path

from crew.errors import TwosourceError

# The bytes of punctuation and everyday characters in GBK and in Big5.
_EVERYDAY_CHINESE = {"gb18030": rb"[\xa1-\xa3\xb0-\xd7][\xa1-\xfe]", "cp950": rb"[\xa1-\xc6]."}
_CLEAR_LEAD = 0.06  # of one of chardet's scores over another


def typed_text(data: bytes) -> str:
    """YAML or a list, with plain newlines. What cannot be read becomes U+FFFD.

    It may be in UTF-8, UTF-16, GBK or Windows-1252, among others.
    """
    return re.sub(r"\r+\n|\r", "\n", data.decode(encoding_of(data), "replace"))


def encoding_of(data: bytes) -> str:
    """A few words are too short for statistics, so chardet's guess must clearly beat the usual encoding."""
    import chardet

    guesses = chardet.detect_all(
        data,
        ignore_threshold=True,
        encoding_era=chardet.EncodingEra.MODERN_WEB,
        exclude_encodings=["utf-7", "hz"],  # a `+` or a `~` in plain text is no escape
        prefer_superset=True,
        max_bytes=len(data) or 1,
    )
    scores = {guess["encoding"].lower(): guess["confidence"] for guess in guesses if guess["encoding"]}
    if not scores:  # binary, or a few words in UTF-16 without its mark
        return {b"\n\0": "utf-16-le", b"\0\n": "utf-16-be"}.get(data[-2:], "utf-8")
    scores["cp950"] = scores.get("big5", 0)
    best = max(scores, key=lambda name: scores[name])
    usual = _everyday_chinese(data)
    if not usual and re.search(rb"[\x80-\xff]{3}|[\xb0-\xd7][\xa1-\xfe](?![a-z])", data):
        rival = max(("cp950", "shift_jis"), key=lambda name: scores.get(name, 0))
        usual = rival if scores.get(rival, 0) > 2 * scores.get("gb18030", 0) else "gb18030"
    usual = usual or "windows-1252"
    return best if scores[best] > max(0.1, scores.get(usual, 0) + _CLEAR_LEAD) else usual


def _everyday_chinese(data: bytes) -> str | None:
    pairs = re.findall(rb"[\x80-\xff].?", data[:20_000], re.DOTALL)
    for encoding, everyday in _EVERYDAY_CHINESE.items():
        is_common = sum(bool(re.fullmatch(everyday, pair)) for pair in pairs) >= 0.8 * len(pairs)
        if is_common and re.search("[一-鿿]{2}", data.decode(encoding, "replace")):
            return encoding
    return None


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
