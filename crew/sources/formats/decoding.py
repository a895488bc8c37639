"""Bytes to text, when the charset is missing or wrong."""

import codecs
import re
from contextlib import suppress

from crew.sources.errors import UnreadableError

_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16, whose mark it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8-sig"),
)
# Pages that name these use characters of the larger set, as browsers allow.
_SUPERSETS = {
    "gb2312": "gb18030",
    "gbk": "gb18030",
    "big5": "cp950",
    "iso8859-1": "cp1252",
    "shift_jis": "cp932",
    "euc_kr": "cp949",
}
_CONTROL = re.compile("[\x00-\x08\x0e-\x19]")
_HIGH_BYTES = re.compile(rb"[\x80-\xff]+")
_SLIPS = 0.05  # the share of broken characters, among those beyond ASCII, that a right charset may give


def decode(data: bytes, *declared: str | None) -> str:
    """`declared` are the charsets that the server and the page name, tried unless the bytes are UTF-8."""
    text = _decode(data, [name for name in declared if name])
    if data.startswith(b"%PDF-") or len(_CONTROL.findall(text[:4000])) > max(4, len(text[:4000]) // 50):
        raise UnreadableError("not text")
    return text


def _decode(data: bytes, declared: list[str]) -> str:
    for mark, charset in _MARKS:
        if data.startswith(mark):
            return data.decode(charset, "replace")
    even, odd = data[0:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > 4 * min(even, odd) + len(data[:2000]) // 10:
        return data.decode("utf-16-be" if even > odd else "utf-16-le", "replace")
    for name in ["utf-8", *declared]:
        with suppress(LookupError, ValueError):  # a charset that nobody knows is as good as none
            charset = codecs.lookup(name).name
            if not charset.startswith(("utf-16", "utf-32")) and (text := _attempt(data, charset)) is not None:
                return text
    return data.decode(_guess(data), "replace")


def _attempt(data: bytes, charset: str) -> str | None:
    if charset in ("iso8859-1", "cp1252") and not _looks_western(data):
        return None  # servers name these by default, and any bytes pass for them
    text = data.decode(_SUPERSETS.get(charset, charset), "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    if broken <= 0 or broken <= _SLIPS * (len(text) - len(text.encode("ascii", "ignore"))):
        return text
    return None


def _guess(data: bytes) -> str:
    from charset_normalizer import from_bytes

    # Statistics fail on short texts, so the two commonest cases are recognised by their shape.
    if _looks_western(data):
        western = from_bytes(data, cp_isolation=["cp1252"], preemptive_behaviour=False)
        if western or len(_HIGH_BYTES.findall(data)) < 20:
            return "cp1252"
    elif _is_everyday_chinese(data):
        return "gb18030"
    best = from_bytes(data, preemptive_behaviour=False).best()
    return best.encoding if best else "utf-8"


def _looks_western(data: bytes) -> bool:
    """In Western text, bytes beyond ASCII come one at a time."""
    runs = _HIGH_BYTES.findall(data)
    return sum(map(len, runs)) < 2 * len(runs)


def _is_everyday_chinese(data: bytes) -> bool:
    """Read as GB, is nearly all punctuation or common characters, with some Chinese grammar?"""
    text = data.decode("gb18030", "replace")
    leads = [char.encode("gb2312", "replace")[0] for char in text if not char.isascii()]
    common = sum(0xA1 <= lead <= 0xA3 or 0xB0 <= lead <= 0xD7 for lead in leads)
    return common >= 0.9 * len(leads) and any(char in text for char in "的是在了年于和，")
