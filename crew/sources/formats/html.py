"""HTML pages: trafilatura finds the main text."""

import re
import warnings
from collections import Counter
from copy import deepcopy
from dataclasses import replace
from html import escape

from lxml.html import HtmlElement

from crew.sources.formats.blocked import PAYWALL, obstacle
from crew.sources.formats.boilerplate import (
    drop_related,
    drop_teasers,
    lost_credits,
    margins,
    without_small_print,
)
from crew.sources.formats.content import Content
from crew.sources.formats.dates import stated_date
from crew.sources.formats.decoding import decode
from crew.sources.formats.hidden import drop_unseen
from crew.sources.formats.markup import blocks_of, mark_structure, parse, set_text, stored_text
from crew.sources.formats.metadata import article_body, declared, description, identifiers, is_thread
from crew.sources.formats.plain import SENTENCE_END, one_line
from crew.sources.formats.replies import with_replies
from crew.sources.formats.structure import CAPTION, FENCE, is_heading, unmarked
from crew.sources.formats.tables import spell_out_tables
from crew.text.words import estimate_tokens

_CHARSET = re.compile(rb"""<(?:meta[^>]+charset|\?xml[^>]+encoding)\s*=\s*["']?([\w-]+)""", re.IGNORECASE)
_SAVED_FROM = re.compile(r"<!-- saved from url=\(\d+\)(https?://\S+)")  # browsers write it
_DEMAND_LINES = 4
_HEAD_BYTES = 32_000
_BOILERPLATE = "//nav | //footer | //aside[not(contains(@class, 'footnote'))] | body//*[@role='navigation']"
_HTML_TAGS = {"head": "h2", "item": "li", "row": "tr", "cell": "td", "lb": "br", "quote": "blockquote"}
_IN_A_SENTENCE = (
    "//*[self::time or self::label or self::output]"
    "[../text()[normalize-space()] or ancestor::p/text()[normalize-space()]"
    " or ancestor::td or ancestor::dd]"
    " | //p/span[@class][string-length() < 60][preceding-sibling::node()[1][self::text()][normalize-space()]]"
    "[following-sibling::node()[1][self::text()][normalize-space()]]"
)
"""Words that trafilatura would cut out of a sentence for their tag or class."""
_LONGEST_RUN = 200
_LONG_RUN = re.compile(rf"(?<!\s)\s{{{_LONGEST_RUN},}}")
_BARE_PAGE = 70  # tokens
_SHORT_PAGE = 250  # letters; below it, trafilatura gives up on structure
_SURE_LETTERS = 30
_NEARLY_ALL = 0.8


def read(data: bytes, charset: str | None) -> Content:
    tree, content, declares_thread = _open(data, charset)
    page = _page_lines(deepcopy(tree))
    marks = identifiers(tree)
    mark_structure(tree)
    drop_related(tree)
    drop_teasers(tree)
    article = without_small_print(_main_text(deepcopy(tree)).splitlines())
    article = with_replies(article, tree, content.title, is_declared=declares_thread)
    body = [line for line in article if not is_heading(line)] or article
    if all(line.startswith(CAPTION) for line in body):
        return content
    head, foot = margins(list(map(unmarked, article)), page)
    text = stored_text(article)
    lines = [*(mark for mark in marks if mark not in text[:1000]), text, *lost_credits(text, [*head, *foot])]
    # Without the demand that follows it, the teaser before a paywall would pass for the article.
    demands = [line for line in foot[:_DEMAND_LINES] if obstacle("", line) == PAYWALL]
    if demands and _letters(demands[0]) not in _letters(text) and obstacle("", f"{text}\n{demands[0]}"):
        lines.append(demands[0])
    return replace(content, text="\n".join(lines), published=content.published or stated_date(head))


def skim(data: bytes, charset: str | None) -> Content:
    """All the text but menus, in a fraction of the time that finding the main text takes."""
    tree, content, _ = _open(data, charset)
    mark_structure(tree)
    return replace(content, text=stored_text(_whole_text(tree).splitlines()))


def _open(data: bytes, charset: str | None) -> tuple[HtmlElement, Content, bool]:
    """The page as a visitor sees it, its metadata, and whether it says that it is a discussion."""
    named = _CHARSET.search(data[:_HEAD_BYTES])
    markup = decode(data, charset, named[1].decode() if named else None)
    tree = parse(markup)
    content = declared(tree)
    if not content.url and (saved := _SAVED_FROM.search(markup[:1000])):
        content = replace(content, url=saved[1], publisher="")
    body, declares_thread = article_body(tree), is_thread(tree)
    drop_unseen(tree)
    if body and _lacks_its_article(tree, body):
        tree = _article_tree(body)
    spell_out_tables(tree)
    return tree, content, declares_thread


def _lacks_its_article(tree: HtmlElement, body: str) -> bool:
    """Whether a script has yet to show the article. One that a paywall withholds is not ours to read."""
    page = deepcopy(tree)
    mark_structure(page)
    lines = _whole_text(page).splitlines()
    shown = estimate_tokens(" ".join(line for line in lines if line == unmarked(line)))
    is_bare = shown < min(_BARE_PAGE, estimate_tokens(body) / 2)
    return is_bare and obstacle("", "\n".join(lines)) != PAYWALL


def _article_tree(body: str) -> HtmlElement:
    has_tags = re.search(r"</p>|<br", body)
    tree = parse("<article><p>" + (body if has_tags else escape(body).replace("\n", "<p>")))
    drop_unseen(tree)
    return tree


def _page_lines(tree: HtmlElement) -> list[str]:
    """Everything on the page, with the fields of a byline kept apart as its stylesheet would."""
    for field in tree.iter("span", "a", "em", "i", "time"):
        field.text, field.tail = f" {field.text or ''}", f" {field.tail or ''}"
    return blocks_of(tree)


def _whole_text(tree: HtmlElement) -> str:
    for element in tree.xpath(_BOILERPLATE):
        element.drop_tree()
    return "\n".join(blocks_of(tree, menus=False))


def _main_text(tree: HtmlElement) -> str:
    """Trafilatura's text or, where that is nearly the whole page, the page's own lines.

    In manuals it loses the odd list item or definition, and it runs a short page's paragraphs together.
    """
    extracted = _extract(deepcopy(tree))
    extracted = _described(tree, extracted) or _continued(tree, extracted) or extracted
    whole = _whole_text(tree)
    letters, available = _letters(extracted), len(_letters(whole))
    if whole and (not letters or max(available, len(letters) / 2) < _SHORT_PAGE):
        return whole
    restored = _restored(extracted.splitlines(), whole.splitlines())
    if len(letters) < _NEARLY_ALL * available:
        return restored
    stretch = _stretch(whole.splitlines(), letters)
    return stretch if len(_letters(stretch)) >= 0.99 * len(letters) else restored


def _restored(extracted: list[str], page: list[str]) -> str:
    """With the subheadings, listings and captions that trafilatura left out from between its paragraphs."""
    places = {line: number for number, line in enumerate(page)}
    known = set(extracted)
    lines: list[str] = []
    last = len(page)
    for line in extracted:
        if line in places and len(line) >= _SURE_LETTERS:
            between = page[last + 1 : places[line]]
            if all(map(_is_set_apart, between)) and known.isdisjoint(between):
                lines += between
        last = places.get(line, len(page))
        lines.append(line)
    return "\n".join(lines)


def _is_set_apart(line: str) -> bool:
    return is_heading(line) or line.startswith((CAPTION, FENCE))


def _described(tree: HtmlElement, extracted: str) -> str:
    """The block that opens as the page's description does, where trafilatura took some other part for it."""
    opening = _letters(description(tree))[:_SURE_LETTERS]
    if len(opening) < _SURE_LETTERS or opening in _letters(extracted):
        return ""
    for paragraph in tree.iter("p"):
        if opening in _letters(paragraph.text_content()) and not paragraph.xpath("ancestor::a"):
            block = "\n".join(blocks_of(deepcopy(paragraph.getparent()), menus=False))
            is_summary = len(block.splitlines()) < 3 and _is_prose(extracted)
            return "" if is_summary or len(block) < len(extracted) / 8 else block
    return ""


def _continued(tree: HtmlElement, extracted: str) -> str:
    """All the like parts of an article that advertisements divide, where trafilatura took only one."""
    lines = set(extracted.splitlines())
    found = (p for p in tree.xpath("//article//p") if one_line(p.text_content()) in lines)
    holders = Counter(p.getparent() for p in found if len(p.text_content()) > _SURE_LETTERS)
    if len(holders) != 1 or not (name := (holder := next(iter(holders))).get("class")):
        return ""
    parts = holder.xpath("ancestor::article[1]//*[@class=$name][p][not(.//*[@class=$name])]", name=name)
    text = "\n".join(line for part in parts for line in blocks_of(deepcopy(part), menus=False))
    return text if len(parts) > 1 and _NEARLY_ALL * len(text) > len(extracted) else ""


def _is_prose(text: str) -> bool:
    return 2 * sum(len(line) for line in text.splitlines() if SENTENCE_END.search(line)) > len(text)


def _stretch(lines: list[str], letters: str) -> str:
    """From the first to the last line that occurs in `letters`. Alone, a short line may do so by chance."""
    kept = [_letters(line) in letters for line in lines]
    sure = [n for n, line in enumerate(lines) if kept[n] and len(_letters(line)) >= _SURE_LETTERS]
    if not sure:
        return ""
    first, last = sure[0], sure[-1]
    while first > 0 and kept[first - 1]:
        first -= 1
    while last + 1 < len(lines) and kept[last + 1]:
        last += 1
    return "\n".join(lines[first : last + 1])


def _extract(tree: HtmlElement) -> str:
    warnings.filterwarnings("ignore", "SOCKS support in urllib3")  # for a downloader that we don't use
    import trafilatura

    for element in tree.xpath(_IN_A_SENTENCE):
        element.tag = "span"
        element.attrib.clear()
    _shorten_blanks(tree)
    found = trafilatura.bare_extraction(tree, include_comments=False, include_tables=True)
    body = getattr(found, "body", None)
    if body is None:
        return ""
    for element in body.iter():
        element.tag = _HTML_TAGS.get(element.tag, element.tag)
    return "\n".join(blocks_of(body))


def _shorten_blanks(tree: HtmlElement) -> None:
    """Trafilatura's time grows with the square of a run of blanks, even one that tags divide."""
    run = 0
    for text in tree.xpath("//text()"):
        run = run + len(text) if text.isspace() else 0
        if run > _LONGEST_RUN + len(text):
            set_text(text, "")
        elif len(text) > _LONGEST_RUN:
            set_text(text, _LONG_RUN.sub(" ", text))


def _letters(text: str) -> str:
    return re.sub(r"\W+", "", text)
