"""Text that a visitor does not see, which is where orders for a model are planted."""

import re

from lxml import etree
from lxml.html import HtmlElement

from crew.sources.formats.inline import show_formulas
from crew.sources.formats.styles import Style, styles

_NOT_TEXT = (
    *("title", "script", "style", "template", "svg", "iframe", "select", "button", "textarea"),
    *("noembed", "noframes", "datalist", "canvas"),
)
_MARKED = (
    "//*[@hidden!='until-found'] | //dialog[not(@open)] | //a[@class='headerlink']"
    " | //*[contains(concat(' ', @class, ' '), ' line-through ')"
    " or @class='strikethrough' or @class='strike']"
)
# KaTeX keeps the visible form of a formula from screen readers.
_UNSPOKEN = "//*[translate(@aria-hidden, 'TRUE', 'true')='true'][not(@class='katex-html')]"
_TERMS = "//p[text()[normalize-space()]]/button[following-sibling::text()[normalize-space()]]"
"""Words of a sentence that open a definition or a note."""
_SHOWN = "//text()[not(ancestor::noscript or ancestor::a or ancestor::nav or ancestor::footer)]"
_BARE_PAGE = 250  # characters
_LENGTH = re.compile(r"(-?\d*\.?\d+)([a-z%]*)")
# Generous where the page sets the scale: mobile sites make a rem 100 pixels.
_PIXELS = {"em": 16, "rem": 100, "%": 10, "vw": 12, "vh": 8, "pt": 1.33, "cm": 38, "in": 96}
_OFFSETS = ("left", "right", "top", "margin-left", "margin-top", "text-indent")
_SHRUNK = re.compile(r"rect\((?:[01](?:px)?[ ,]*){4}\)|inset\((?:50|100)%\)|circle\(0\w*\)|scale[xy]?\(0\)")
_WHITE = re.compile(r"white|#fff(?:fff)?|rgb\(255,255,255\)")
_CLEAR = re.compile(r"transparent|rgba\(.*,0(?:\.0*)?\)")
_SENTENCE = re.compile(r"\w{2}(?:。|\.(?:\s|$))")
_OFF_SCREEN = -999


def drop_unseen(tree: HtmlElement) -> None:
    """Remove what a visitor does not see as text, what is struck out, and the ¶ links beside headings."""
    show_formulas(tree)
    styled = styles(tree)
    for button in tree.xpath(_TERMS):
        button.tag = "a"
    etree.strip_elements(tree, *_NOT_TEXT, with_tail=False)
    _settle_fallbacks(tree)
    for element, style in styled.items():
        is_moved_up = "font-size" in style and style.get("top", "").startswith("-0.")  # as in e-books
        if (style.get("vertical-align") == "super" or is_moved_up) and element.tag in ("span", "a", "small"):
            element.tag = "sup"
        elif style.get("display") == "block" and element.tag == "span":  # on a line of its own
            element.text, element.tail = f" {element.text or ''}", f" {element.tail or ''}"
    on_white = not tree.xpath("//link[@rel='stylesheet'] | //*[@bgcolor or @background]")
    gone = [e for e, style in styled.items() if _is_gone(style) or _blends_in(e, styled, on_white)]
    for element in [*gone, *tree.xpath(_MARKED)]:
        _drop(element)
    for element, style in styled.items():
        if _is_tiny(style):
            _drop_tiny(element, styled)
    veiled = [element for element, style in styled.items() if _is_veiled(style)] + tree.xpath(_UNSPOKEN)
    article = _veiled_article(tree, set(veiled))
    for element in veiled:
        if element is not article:
            _drop(element)


def _settle_fallbacks(tree: HtmlElement) -> None:
    """What a page offers to visitors without JavaScript is read if it shows next to nothing else."""
    fallbacks = tree.xpath("//noscript[not(ancestor::noscript)]")
    shown = sum(len(text.strip()) for text in tree.xpath(_SHOWN)) if fallbacks else 0
    offered = sum(len("".join(fallback.text_content().split())) for fallback in fallbacks)
    for fallback in fallbacks:
        if shown < _BARE_PAGE and offered > 2 * shown:
            fallback.tag = "div"
        else:
            _drop(fallback)


def _drop(element: HtmlElement) -> None:
    # A page that hides its whole body does so only while it loads.
    if element.tag not in ("html", "body") and element.getparent() is not None:
        element.drop_tree()


def _is_gone(style: Style) -> bool:
    clips = any(style.get(name) in ("hidden", "clip") for name in ("overflow", "overflow-x", "overflow-y"))
    sizes = (_pixels(style.get(name)) for name in ("width", "height", "max-width", "max-height"))
    return (
        style.get("display") == "none"
        or "line-through" in style.get("text-decoration-line", style.get("text-decoration", ""))
        or (clips and any(size is not None and size <= 1 for size in sizes))
        or any((_pixels(style.get(name)) or 0) <= _OFF_SCREEN for name in _OFFSETS)
        or any(_SHRUNK.search(style.get(name, "")) for name in ("clip", "clip-path", "transform"))
    )


def _blends_in(element: HtmlElement, styled: dict[HtmlElement, Style], on_white: bool) -> bool:
    """Whether its words have the colour of their ground. A stylesheet that we lack may paint any ground."""
    colour = _colour(styled[element].get("color", ""))
    if not colour or any("color" in styled.get(inner, {}) for inner in element.iterdescendants()):
        return False
    for outer in (element, *(element.iterancestors() if on_white else ())):
        style = styled.get(outer, {})
        if (
            ground := style.get("background-image")
            or style.get("background-color")
            or style.get("background")
        ):
            return _colour(ground) == colour
    return colour == "transparent" or (on_white and colour == "white")


def _colour(value: str) -> str:
    value = value.replace(" ", "")
    if value in ("inherit", "initial", "unset"):
        return ""
    return "white" if _WHITE.fullmatch(value) else "transparent" if _CLEAR.fullmatch(value) else value


def _is_veiled(style: Style) -> bool:
    opacity = _pixels(style.get("opacity"))
    fades_in = any(style.get(name, "none") != "none" for name in ("animation", "animation-name"))
    return style.get("visibility") in ("hidden", "collapse") or (
        opacity is not None and opacity < 0.05 and not fades_in
    )


def _veiled_article(tree: HtmlElement, veiled: set[HtmlElement]) -> HtmlElement | None:
    """Some sites, WeChat among them, veil the article until a script has run or a dialog is closed."""
    veiled = {element for element in veiled if element.tag not in ("html", "body")}
    counts = {e: _sentences(e) for e in veiled if veiled.isdisjoint(e.iterancestors())}
    for element in counts:
        if element.get("id") == "js_content":
            return element
    if not counts:
        return None
    largest = max(counts, key=lambda element: (counts[element], len(element.text_content())))
    shown = _sentences(tree) - sum(counts.values())
    has_the_headline = 0 < len(largest.findall(".//h1")) == len(tree.findall(".//h1"))
    is_article = len(largest) and counts[largest] > shown and (has_the_headline or not shown)
    return largest if is_article else None


def _sentences(element: HtmlElement) -> int:
    return len(_SENTENCE.findall(" ".join(element.itertext())))


def _is_tiny(style: Style) -> bool:
    size = _pixels(style.get("font-size") or style.get("font"))
    return size is not None and size <= 2


def _drop_tiny(element: HtmlElement, styled: dict[HtmlElement, Style]) -> None:
    """Layouts give a container no font size and its children their own, perhaps in a sheet that we lack."""
    element.text = None
    for child in list(element):
        child.tail = None
        if "font-size" not in styled.get(child, {}) and not child.get("class"):
            _drop_tiny(child, styled)


def _pixels(value: str | None) -> float | None:
    match = _LENGTH.match(value or "")
    if not match:
        return None
    return float(match[1]) * _PIXELS.get(match[2], 1)
