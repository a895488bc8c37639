"""Replies. Under an article they are readers' comments and are left out; in a forum they are the text."""

import re
from copy import deepcopy

from lxml.html import HtmlElement

from crew.sources.formats.markup import blocks_of
from crew.sources.formats.structure import is_heading, unmarked
from crew.text.words import estimate_tokens

_CANDIDATES = (
    "//*[self::div or self::li or self::article or self::td or self::section or self::table][@class or @id]"
    "[not(ancestor::aside or ancestor::nav or .//textarea)]"
)
_POST = re.compile(
    r"(?:^|[\s_-])(?:post|comment|reply|answer|message|floor)(?:body|content|text|item)?(?:$|[\s_\d-])"
    r"|(?:^|\s)(?:comments|replies|answers)(?:$|\s)",
    re.IGNORECASE,
)
_PART_OF_A_POST = re.compile(
    r"[-_](?:meta|respond|form|navigation|title|tags|share|count)\b|related", re.IGNORECASE
)
_ASKS = re.compile(r"\?(?:\s|$)|？(?![”」])|吗[。\s]|[请請][问問教]|求助")
_FIRST_PERSON = re.compile(r"\b(?:I|[Mm]y)\b|我(?![国们們])")
_HEADLINE = ".//h1 | .//h2 | .//h3[a[not(contains(@href, '#'))]]"
"""A blog lists its other posts with these."""
_LONGEST_QUESTION = 300  # tokens
_SHORTEST_REPLY = 5  # tokens; a shorter line is a name, a date or a button


def with_replies(article: list[str], tree: HtmlElement, title: str, *, is_declared: bool) -> list[str]:
    """The main text with the posts that it lacks, in the page's order, if the page is a discussion."""
    posts = [element for element in tree.xpath(_CANDIDATES) if _is_post(element)]
    longest = _packed(max(article, key=len, default=""))
    holders = [post for post in posts if longest and longest in _packed(post.text_content())]
    others = set(posts if is_declared or _only_asks(article, title) else _alike(holders, posts)) - set(
        holders
    )
    outermost = [post for post in posts if post in others and others.isdisjoint(post.iterancestors())]
    lines = dict.fromkeys(line for post in outermost for line in blocks_of(deepcopy(post), menus=False))
    known = _packed("\n".join(article))
    replies = [
        line for line in lines if estimate_tokens(line) >= _SHORTEST_REPLY and _packed(line) not in known
    ]
    return _in_page_order(article, replies, tree) if replies else article


def _in_page_order(article: list[str], replies: list[str], tree: HtmlElement) -> list[str]:
    page = blocks_of(deepcopy(tree))
    places = {line: number for number, line in reversed(list(enumerate(page)))}
    placed, place = [], 0
    for line in article:
        place = max(place, places.get(line, 0))
        placed.append((place, line))
    placed += [(places.get(line, len(page)), line) for line in replies]
    return [line for _, line in sorted(placed, key=lambda pair: pair[0])]


def _is_post(element: HtmlElement) -> bool:
    names = _names(element)
    return bool(_POST.search(names)) and not _PART_OF_A_POST.search(names)


def _packed(line: str) -> str:
    return "".join(unmarked(line).split())


def _only_asks(article: list[str], title: str) -> bool:
    """Whether it is a short question. News has questions for headlines too, but is not told by an I."""
    text = "\n".join(line for line in article if not is_heading(line))
    asks = _ASKS.search(text) or (_ASKS.search(title) and _FIRST_PERSON.search(text))
    return bool(asks) and estimate_tokens(text) <= _LONGEST_QUESTION


def _alike(holders: list[HtmlElement], posts: list[HtmlElement]) -> list[HtmlElement]:
    """The posts of the same class as one that holds the main text. An article's comments have another."""
    for holder in holders:
        alike = [post for post in posts if post.tag == holder.tag and _kind(post) == _kind(holder)]
        others = [post for post in alike if post not in holders]
        if others and not any(post.xpath(_HEADLINE) for post in others):
            return others
    return []


def _kind(element: HtmlElement) -> str:
    return next(name for name in _names(element).split() if _POST.search(name)).rstrip("0123456789")


def _names(element: HtmlElement) -> str:
    return f"{element.get('class', '')} {element.get('id', '')}"
