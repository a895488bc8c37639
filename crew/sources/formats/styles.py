"""The styles that a page gives its own elements, as on a desktop screen. Linked sheets are not fetched."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

import cssselect2
import tinycss2
from lxml.html import HtmlElement

Style = dict[str, str]
_Declaration = tuple[bool, str, str]
"""Whether it is important, its property and its value."""

_PROPERTY = re.compile(
    r"display|visibility|opacity|font(?:-size)?|(?:max-)?(?:width|height)|overflow(?:-[xy])?|left|right|top"
    r"|margin-(?:left|top)|text-indent|clip(?:-path)?|transform|color|background(?:-color|-image)?"
    r"|animation(?:-name)?|text-decoration(?:-line)?|vertical-align"
)
_COMMENT = re.compile(r"(?<![^\s{};])/\*.*?(?:\*/|\Z)", re.DOTALL)
_PLAIN_RULE = re.compile(r"(?<![^{}])(?P<selectors>[^{}@;]++)\{[^{}]*+\}")
_CONDITION = re.compile(r"\([^()]*\)|\[[^][]*\]")  # a class in `:not(.shown)` need not be on the page
_NAME = re.compile(r"[.#][\w-]+")
_NOT_A_DESKTOP = re.compile(r"max-|print|not |prefers|portrait|speech")


def styles(tree: HtmlElement) -> dict[HtmlElement, Style]:
    """The declarations that win for each element, of the properties that decide how its text shows."""
    found: dict[HtmlElement, list[_Declaration]] = defaultdict(list)
    if tree.find(".//style") is not None:
        matcher = _matcher(tree)
        for wrapper in cssselect2.ElementWrapper.from_html_root(tree).iter_subtree():
            with suppress(RecursionError):  # under hundreds of unclosed tags, only inline styles apply
                blocks = [block for *_, pseudo_element, block in matcher.match(wrapper) if not pseudo_element]
                for block in blocks:
                    found[wrapper.etree_element] += block
    inline = {style: _declarations(style) for style in set(tree.xpath("//@style"))}
    for element in tree.xpath("//*[@style]"):
        found[element] += inline[element.get("style")]
    return {element: _winners(declarations) for element, declarations in found.items()}


def _winners(declarations: list[_Declaration]) -> Style:
    important_last = sorted(declarations, key=lambda declaration: declaration[0])
    return {name: value for _, name, value in important_last}


def _matcher(tree: HtmlElement) -> Any:
    matcher = cssselect2.Matcher()
    names = {f".{name}" for name in " ".join(tree.xpath("//@class")).split()}
    names.update(f"#{name}" for name in tree.xpath("//@id"))
    for sheet in tree.iter("style"):
        if _NOT_A_DESKTOP.search(sheet.get("media", "")):
            continue
        for rule in _rules(tinycss2.parse_stylesheet(_trimmed(sheet.text or "", names), skip_comments=True)):
            if block := _declarations(rule.content):
                with suppress(cssselect2.SelectorError):  # a browser skips such a rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, block)
    return matcher


def _trimmed(sheet: str, names: set[str]) -> str:
    """Less the rules for classes and ids that the page lacks. Most are, and parsing them is slow."""

    def can_match(selector: str) -> bool:
        return "\\" in selector or names.issuperset(_NAME.findall(selector))

    def kept(rule: re.Match[str]) -> str:
        selectors = _CONDITION.sub("", rule["selectors"])
        return rule[0] if "(" in selectors or any(map(can_match, selectors.split(","))) else ""

    return _PLAIN_RULE.sub(kept, _COMMENT.sub("", sheet))


def _rules(rules: Iterable[Any]) -> Iterator[Any]:
    for rule in rules:
        if rule.type == "qualified-rule":
            yield rule
        elif rule.type == "at-rule" and rule.lower_at_keyword in ("media", "layer", "supports"):
            condition = tinycss2.serialize(rule.prelude)
            if not _NOT_A_DESKTOP.search(condition):
                yield from _rules(tinycss2.parse_rule_list(rule.content or []))


def _declarations(block: Any) -> list[_Declaration]:
    return [
        (each.important, each.lower_name, tinycss2.serialize(each.value).strip().lower())
        for each in tinycss2.parse_blocks_contents(block, skip_comments=True)
        if each.type == "declaration" and _PROPERTY.fullmatch(each.lower_name)
    ]
