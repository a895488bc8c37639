"""The text of a page or document in any encoding, even if its charset is missing or wrong."""

import codecs
import re
from contextlib import suppress

from crew.files import encoding_of
from crew.sources.errors import UnreadableError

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
_SLIPS = 0.05  # the share of broken characters, among those beyond ASCII, that a right charset may give


def decode(data: bytes, *declared: str | None) -> str:
    """`declared` are the charsets that the server and the page name, tried unless the bytes are UTF-8."""
    text = _decode(data, [name for name in declared if name])
    if data.startswith(b"%PDF-") or len(_CONTROL.findall(text[:4000])) > max(4, len(text[:4000]) // 50):
        raise UnreadableError("not text")
    return text


def _decode(data: bytes, declared: list[str]) -> str:
    is_wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) or data[:200].count(0) > 3
    for name in [] if is_wide else ["utf-8-sig", *declared]:
        with suppress(LookupError, ValueError):  # a charset that nobody knows is as good as none
            charset = codecs.lookup(name).name
            charset = _SUPERSETS.get(charset, charset)
            if _fits(data, charset):
                return data.decode(charset, "replace")
    # Left out, because chardet would believe a declaration that has just proved wrong.
    sample = re.sub(rb"(?i)(?:charset|encoding)\s*=", b"", data)
    return data.decode(encoding_of(sample), "replace")


def _fits(data: bytes, charset: str) -> bool:
    if charset.startswith(("utf-16", "utf-32")):
        return False
    if charset == "cp1252":  # servers name it by default, and any bytes pass for it
        return not re.search(rb"[\xa1-\xff]{4}", data)  # a run as in Chinese or Russian, not in French
    text = data.decode(charset, "replace")
    broken = text.count("\ufffd") - data.count("\ufffd".encode())
    return broken <= _SLIPS * (len(text) - len(text.encode("ascii", "ignore")))
