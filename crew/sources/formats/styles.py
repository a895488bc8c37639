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
_FIRST_CLASS = re.compile(r"[\w\s#>-]*\.([\w-]++)(?!\\)")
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
    for element in tree.xpath("//*[@style]"):
        found[element] += _declarations(element.get("style"))
    return {element: _winners(declarations) for element, declarations in found.items()}


def _winners(declarations: list[_Declaration]) -> Style:
    important_last = sorted(declarations, key=lambda declaration: declaration[0])
    return {name: value for _, name, value in important_last}


def _matcher(tree: HtmlElement) -> Any:
    matcher = cssselect2.Matcher()
    classes = set(" ".join(tree.xpath("//@class")).split())
    for sheet in tree.iter("style"):
        if _NOT_A_DESKTOP.search(sheet.get("media", "")):
            continue
        for rule in _rules(tinycss2.parse_stylesheet(sheet.text or "", skip_comments=True)):
            if not _is_for_other_pages(rule, classes) and (block := _declarations(rule.content)):
                with suppress(cssselect2.SelectorError):  # a browser skips such a rule too
                    for selector in cssselect2.compile_selector_list(rule.prelude):
                        matcher.add_selector(selector, block)
    return matcher


def _is_for_other_pages(rule: Any, classes: set[str]) -> bool:
    """Most rules name only classes that the page lacks, and compiling them would double the time."""
    selectors = tinycss2.serialize(rule.prelude).split(",")
    firsts = (_FIRST_CLASS.match(selector) for selector in selectors)
    return all(first and first[1] not in classes for first in firsts)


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
