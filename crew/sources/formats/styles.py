"""The part of CSS that decides whether text shows: inline styles, and rules with plain selectors."""

import re
from collections import defaultdict
from collections.abc import Iterator

from lxml.html import HtmlElement

Style = dict[str, str]

_DECLARATION = re.compile(
    r"(?:^|;)\s*(display|visibility|opacity|font(?:-size)?|(?:max-)?(?:width|height)|overflow(?:-[xy])?|left"
    r"|right|top|margin-(?:left|top)|text-indent|clip(?:-path)?|transform|color|background(?:-color|-image)?"
    r"|animation(?:-name)?)\s*:([^;!]*)(!)?"
)
_COMMENT = re.compile(r"/\*.*?(?:\*/|\Z)|<!--|-->", re.DOTALL)
_PLAIN_SELECTOR = re.compile(r"[\w\s.#>-]{1,200}")
_NAME = re.compile(r"[.#]?[\w-]+")
_ON_A_DESKTOP = re.compile(
    r"@(?:layer|supports)|@media(?!.*(?:max-|print|not |prefers|portrait|speech))", re.S
)
_INLINE = (1_000, 0, 0)


def styles(tree: HtmlElement) -> dict[HtmlElement, Style]:
    """The declarations that win for each element, by importance, specificity and order."""
    found = [(_INLINE, element.get("style"), [element]) for element in tree.xpath("//*[@style]")]
    sheets = (sheet for sheet in tree.iter("style") if _ON_A_DESKTOP.match(f"@media {sheet.get('media')}"))
    if rules := [rule for sheet in sheets for rule in _rules(sheet.text or "")]:
        found += _matches(tree, rules)
    declarations = [
        ((bool(important), specificity), name, value.strip(), elements)
        for specificity, block, elements in found
        for name, value, important in _DECLARATION.findall(_COMMENT.sub("", block).lower())
    ]
    winners: dict[HtmlElement, Style] = defaultdict(dict)
    for _, name, value, elements in sorted(declarations, key=lambda declaration: declaration[0]):
        for element in elements:
            winners[element][name] = value
    return dict(winners)


def _rules(sheet: str) -> Iterator[tuple[str, str]]:
    """Each selector with its declarations."""
    opened: list[str] = []
    pieces = re.split("([{}])", _COMMENT.sub("", sheet))
    for text, brace in zip(pieces[::2], pieces[1::2], strict=False):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened:
            selectors = opened.pop().split(",")
            if all(map(_ON_A_DESKTOP.match, opened)):
                yield from ((each, text) for each in selectors if _PLAIN_SELECTOR.fullmatch(each))


def _matches(
    tree: HtmlElement, rules: list[tuple[str, str]]
) -> Iterator[tuple[tuple[int, int, int], str, list[HtmlElement]]]:
    named: dict[str, set[HtmlElement]] = defaultdict(set)
    for element in tree.iter("*"):
        classes = (f".{name}" for name in element.get("class", "").split())
        for name in (element.tag, f"#{element.get('id', '')}", *classes):
            named[name].add(element)
    for selector, block in rules:
        names = _NAME.findall(selector)
        if names and all(name in named for name in names) and _DECLARATION.search(block.lower()):
            specificity = (selector.count("#"), selector.count("."), len(names))
            yield specificity, block, list(_selected(selector, named))


def _selected(selector: str, named: dict[str, set[HtmlElement]]) -> set[HtmlElement]:
    outer: set[HtmlElement] | None = None
    for child, compound in re.findall(r"(>?)\s*([.#]?[\w-][\w.#-]*)", selector):
        inner = set.intersection(*(named[name] for name in _NAME.findall(compound)))
        if outer is not None:
            inner = {
                e for e in inner if not outer.isdisjoint([e.getparent()] if child else e.iterancestors())
            }
        outer = inner
    return outer or set()
