"""Markup inside a sentence whose meaning would be lost with its tags: powers, note marks, formulas."""

import re
import unicodedata

from lxml import etree
from lxml.html import HtmlElement

_RAISED = str.maketrans("0123456789+-−–=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁻⁼⁽⁾ⁿⁱ")
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_POWER = re.compile(r"[-−–+=()ni\d]+")
_NOTE_NUMBERS = re.compile(r"[\[(^]?(\d{1,3}(?:[,–-]\d{1,3})*|[a-z])[\])]?")
_NOTE_TARGET = re.compile(r"#.*(?:fn|ftn|edn|note|cite|ref|bib)", re.IGNORECASE)
_NOTE_MARKS = ".//a | .//span[contains(@class, 'note') or contains(@class, 'cit') or contains(@class, 'fn')]"
_NOT_A_POWER = re.compile(r"st|nd|rd|th|er?|TM|SM|\[.*|\W+")
_PAUSES = tuple('.,;:!?%"”’。，；：！？、）》')
_FORMULA_BOXES = (
    "//mjx-container | //*[contains(@class, 'mwe-math-element') or @class='katex' or @class='MathJax']"
)
_FORMULA_PICTURES = "//img[@alt][contains(@class, 'latex') or contains(@class, 'math') or @eeimg]"


def show_formulas(tree: HtmlElement) -> None:
    """Keep one form of each formula. Pages show a drawing of it, and hide the form that can be read."""
    for box in tree.xpath(_FORMULA_BOXES):
        if (formula := box.find(".//math")) is not None:
            formula.tail = box.text = None
            box[:] = [formula]
    for picture in tree.xpath(_FORMULA_PICTURES):
        _replace(picture, picture.get("alt"))
    for source in tree.xpath("//script[starts-with(@type, 'math/tex')]"):
        _replace(source, source.text or "")


def rewrite_inline(tree: HtmlElement) -> None:
    """Leave plain text that says what the markup showed. Struck-out text is withdrawn, so it goes."""
    etree.strip_elements(tree, "del", "rt", "rp", "annotation", "annotation-xml", with_tail=False)
    for top in tree.xpath("//span[not(*)][following-sibling::node()[1][starts-with(., '⁄')]]"):
        top.text = f" {top.text or ''}"  # or 5 1⁄2 would be 51⁄2
    for formula in list(tree.iter("math")):
        _replace(formula, _formula(formula) or formula.get("alttext", ""))
    for element in reversed(list(tree.iter("sup", "sub"))):
        text = "".join(element.text_content().split())
        is_short = 0 < len(text) <= 20  # a longer one is small print
        if is_short:
            _replace(
                element,
                _superscript(element, text)
                if element.tag == "sup"
                else subscript(element.text_content(), _character_before(element)),
            )
    for link in tree.xpath(_NOTE_MARKS):
        if _is_note_mark(link):
            _replace(link, f"[{link.text_content().strip().lstrip('^')}]")


def _replace(element: HtmlElement, text: str) -> None:
    element.clear(keep_tail=True)
    element.tag, element.text = "span", text


def _superscript(element: HtmlElement, text: str) -> str:
    before = _character_before(element)
    if text.isdigit() and (element.tail or "").startswith(("/", "⁄")) and _next_tag(element) == "span":
        return f" {text}"  # the top of a fraction
    is_linked = element.find(".//a") is not None or element.getparent().tag == "a"
    is_named = bool(re.search("note|ref|cit|fn", element.get("class", "")))
    return superscript(str(element.text_content()), before, is_note=is_linked or is_named)


def superscript(printed: str, before: str, *, is_note: bool = False) -> str:
    """Raised text as a power, or as a note mark such as [2]. `before` is the character before it."""
    text = "".join(printed.split())
    is_circled = "①" <= text[:1] <= "⑳"
    numbers = _NOTE_NUMBERS.fullmatch(unicodedata.normalize("NFKC", text))
    if numbers and (is_note or is_circled or before in _PAUSES or re.search(r"[\[,]", text)):
        return "".join(f"[{number}]" for number in re.split("[,–-]", numbers[1]))
    if _NOT_A_POWER.fullmatch(text) and not (before.isalnum() and _POWER.fullmatch(text)):
        return printed
    return raised(text)


def _next_tag(element: HtmlElement) -> str:
    following = element.getnext()
    return "" if following is None or len(element.tail.strip()) > 1 else str(following.tag)


def raised(text: str) -> str:
    if _POWER.fullmatch(text):
        return text.translate(_RAISED)
    return f"^{grouped(text)}"


def subscript(text: str, before: str) -> str:
    """CO2 is written as people search for it. After a digit, the two numbers must stay apart."""
    return text.translate(_LOWERED) if before.isdigit() else text


def _is_note_mark(link: HtmlElement) -> bool:
    if len(link) > 1 or not re.fullmatch(r"\^?\d{1,3}", link.text_content().strip()):
        return False
    before = _character_before(link)
    leads_to_note = _NOTE_TARGET.search(link.get("href", "")) or link.get("role") == "doc-noteref"
    return before.isdigit() or before == "." or bool(leads_to_note and before not in ("", "[", "("))


def _character_before(element: HtmlElement) -> str:
    while (parent := element.getparent()) is not None:
        previous = element.getprevious()
        text = parent.text if previous is None else previous.tail or previous.text_content()
        if text or parent.tag not in ("a", "span", "b", "i", "em", "strong", "small", "font"):
            return (text or "")[-1:]
        element = parent
    return ""


def _formula(element: HtmlElement, depth: int = 0) -> str:
    """MathML on one line: `x²`, `(a+b)/2`, `√(2g)`."""
    if not len(element) or depth > 50:
        return str(element.text_content()).strip()
    parts = [_formula(child, depth + 1) for child in element]
    match element.tag, parts:
        case "msup", [base, power]:
            return base + raised(power)
        case "msub" | "munder", [base, index]:
            return f"{base}_{grouped(index)}"
        case "msubsup" | "munderover", [base, index, power]:
            return f"{base}_{grouped(index)}{raised(power)}"
        case "mfrac", [top, bottom]:
            return f" {grouped(top)}/{grouped(bottom)} "
        case "mroot", [base, degree]:
            return f"{raised(degree)}√{grouped(base)}"
        case "msqrt", _:
            return f"√{grouped(''.join(parts))}"
        case "mtable", _:
            return "; ".join(parts)
        case "mtr" | "mfenced", _:
            return f"({', '.join(parts)})"
    return "".join(parts)


def grouped(text: str) -> str:
    text = text.strip()
    return text if re.fullmatch(r"[\d.]+|.", text) else f"({text})"
