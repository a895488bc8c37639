"""Markdown and plain text files, either of which may open with front matter."""

import re
from dataclasses import replace

import yaml
from markdown_it import MarkdownIt

from crew.sources.addresses import is_web_url
from crew.sources.formats.content import Content
from crew.sources.formats.dates import iso_date
from crew.sources.formats.decoding import decode
from crew.sources.formats.hidden import drop_unseen
from crew.sources.formats.markup import flatten, parse, set_text
from crew.sources.formats.plain import STRUCK, one_line, plain_text
from crew.sources.formats.structure import FENCE, unmarked
from crew.sources.formats.tables import spell_out_tables

_FRONT_MATTER = re.compile(
    r"\s*---[ \t]*\n(\s*[\w-]+[ \t]*[:：].*?)\n(?:---|\.\.\.)[ \t]*(?:\n|\Z)", re.DOTALL
)
_FIELD = re.compile(r"^[ \t]*([\w-]+)[ \t]*[:：](.*)$", re.MULTILINE)
_LONGEST_TITLE = 120


def read(data: bytes, charset: str | None) -> Content:
    content = _with_front_matter(decode(data, charset))
    return _titled(content, markdown_text(content.text))


def read_plain(data: bytes, charset: str | None) -> Content:
    content = _with_front_matter(decode(data, charset))
    return _titled(content, plain_text(content.text))


def markdown_text(source: str) -> str:
    markup = MarkdownIt("commonmark").enable(["table", "strikethrough"]).render(source.replace("\0", ""))
    tree = parse(f"<html><body>{markup}</body></html>")
    # CommonMark misses struck-out text that ends in punctuation and has no space after it, as in Chinese.
    for text in tree.xpath("//text()[contains(., '~~')][not(ancestor::code)]"):
        set_text(text, STRUCK.sub("", text))
    drop_unseen(tree)
    spell_out_tables(tree)
    return flatten(tree)


def _titled(content: Content, text: str) -> Content:
    opening = unmarked(text.partition("\n")[0]).removeprefix(FENCE)
    is_heading = len(opening) <= _LONGEST_TITLE and not opening.endswith((".", "。"))
    return replace(content, text=text, title=content.title or (opening if is_heading else ""))


def _with_front_matter(source: str) -> Content:
    source = re.sub(r"\r+\n|\r", "\n", source)
    match = _FRONT_MATTER.match(source)
    if not match:
        return Content(source)
    fields = _fields(match[1])
    url, date, title, publisher = (
        "".join(fields.get(key, [])[:1]) for key in ("url", "date", "title", "publisher")
    )
    warnings = []
    if url and not is_web_url(url):
        warnings.append(f"its url {url!r} does not start with http:// or https://")
    if date and not iso_date(date):
        warnings.append(f"its date {date!r} is not clear; write it as YYYY-MM-DD")
    return Content(
        text=source[match.end() :],
        title=title,
        url=url if is_web_url(url) else "",
        publisher=publisher,
        published=iso_date(date),
        authors=tuple(fields.get("authors") or fields.get("author") or ()),
        warning="; ".join(warnings),
    )


def _fields(block: str) -> dict[str, list[str]]:
    try:
        fields = yaml.load(block, yaml.BaseLoader)  # builds only strings, so a date stays as it was written
    except yaml.YAMLError:
        fields = None
    if not isinstance(fields, dict):
        # People write `title: A: B`, which is not YAML, but is clear enough.
        fields = {key: value.strip().strip("\"'") for key, value in _FIELD.findall(block)}
    return {key.lower(): _strings(value) for key, value in fields.items()}


def _strings(value: object) -> list[str]:
    items = value if isinstance(value, list) else [value]
    return [one_line(item) for item in items if isinstance(item, str) and item.strip()]
