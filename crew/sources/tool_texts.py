"""The documents in what an agent's tool returns: whatever has both an address and a text."""

import ast
import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from urllib.parse import urlencode

from crew.dossier import TOOL_SCHEME, Hit
from crew.sources.addresses import is_web_url
from crew.sources.formats.plain import plain_text
from crew.sources.search.base import web_hit
from crew.text.links import has_link
from crew.text.publishers import publisher_of

_ADDRESSES = ("url", "link", "href", "uri", "source_url", "web_url", "permalink", "path", "address", "source")
_TEXTS = (
    *("text", "content", "page_content", "raw_content", "markdown", "body"),
    *("excerpt", "snippet", "summary", "description"),
)
_TITLES = ("title", "name")
_DATES = ("published", "published_date", "date", "updated", "last_modified")
_LABELLED = re.compile(rf"\W*({'|'.join(_ADDRESSES + _TEXTS + _TITLES + _DATES)})\W*?[:：]\s*(.*)", re.I)
_LIKE_AN_ADDRESS = re.compile(r"[/\\]|^\w+:\S|\.\w{2,5}$")  # a `source` may also be just a name
_TITLE_CHARACTERS = 150


def texts_in(output: Any, tool: str, publisher: str) -> list[Hit]:
    """Each hit's `url` is the tool's, and leads nowhere. Passages with one address become one text."""
    by_address: dict[str, Hit] = {}
    for hit in _hits(output):
        first = by_address.setdefault(hit.url, hit)
        if hit.text and hit.text not in (first.text or ""):
            first.text = f"{first.text}\n\n{hit.text}"
    return [_as_the_tools(hit, tool, publisher) for hit in by_address.values()]


def _as_the_tools(hit: Hit, tool: str, publisher: str) -> Hit:
    site = {"site": publisher_of(hit.url)} if is_web_url(hit.url) else {}
    digest = hashlib.sha256(f"{hit.url}\n{hit.text}".encode(errors="replace")).hexdigest()[:12]
    title = " ".join(word for word in hit.title.split() if not has_link(word))[:_TITLE_CHARACTERS]
    return Hit(
        url=f"{TOOL_SCHEME}{tool}?{urlencode({**site, 'text': digest})}",
        address=hit.url,
        title=title or publisher,
        publisher=publisher,
        snippet=" | ".join([*site.values(), hit.snippet]),  # the Searcher chooses by publisher
        published=hit.published,
        text=plain_text(hit.text or ""),
    )


def _hits(value: Any) -> Iterator[Hit]:
    if isinstance(value, str):
        value = _records_in(value)
    if isinstance(value, list | tuple):
        for item in value:
            yield from _hits(item)
    elif isinstance(value, dict):
        metadata = value.get("metadata")
        fields = (metadata if isinstance(metadata, dict) else {}) | value
        strings = {str(key).lower(): item.strip() for key, item in fields.items() if isinstance(item, str)}
        address = next(filter(_LIKE_AN_ADDRESS.search, _values(strings, _ADDRESSES)), "")
        if address and (text := max(_values(strings, _TEXTS), key=len, default="")):
            title, date = (next(_values(strings, keys), "") for keys in (_TITLES, _DATES))
            yield web_hit(address, title, text, date, text)
        else:
            yield from _hits(list(value.values()))


def _values(record: dict[str, str], keys: tuple[str, ...]) -> Iterator[str]:
    return (record[key] for key in keys if record.get(key))


def _records_in(text: str) -> Any:
    """JSON, Python's spelling of it, or lines such as `URL: …` with the text beneath."""
    if text.lstrip().startswith(("{", "[")):
        for parse in (json.loads, ast.literal_eval):
            with suppress(ValueError, SyntaxError, TypeError, MemoryError, RecursionError):
                return parse(text.strip())
    records: list[dict[str, str]] = [{}]
    for line in text.splitlines():
        labelled = _LABELLED.fullmatch(line)
        label = labelled[1].lower() if labelled else "text"
        if labelled and label not in _TEXTS:
            if label in records[-1]:
                records.append({})
            records[-1][label] = labelled[2]
        elif records[-1]:
            records[-1]["text"] = f"{records[-1].get('text', '')}\n{labelled[2] if labelled else line}"
    # The others would be searched for records again, without end.
    return [record for record in records if _is_whole(record)]


def _is_whole(record: dict[str, str]) -> bool:
    addresses = (address.strip() for address in _values(record, _ADDRESSES))
    return bool(record.get("text", "").strip()) and any(map(_LIKE_AN_ADDRESS.search, addresses))
