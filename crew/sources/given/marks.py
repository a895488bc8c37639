"""Taking the citations out of running text, however they are written."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import replace

from crew.dossier import Citation
from crew.sources.given.blocks import LINK, RawBlock, link
from crew.sources.given.references import ADDRESS, MARK, NUMBERS, References, labels_in, url_of
from crew.text.publishers import host_of
from crew.text.words import HAN

_SLOT = "\ue004(\\d+)\ue005"  # stands for citations that have been found, by their place in a list
_SOURCE_WORD = r"(?:(?i:see(?: also)?|sources?|via|cf\.)[:：]?\s|(?:资料|数据)?来源[:：]|参?见[:：]?)\s*"
_LINKS = rf"{LINK.pattern}(?:[\s,;，；、]*{LINK.pattern})*"
_LINKS_ALONE = re.compile(
    rf"[(（\[]\s*(?:{_SOURCE_WORD})?{_LINKS}\s*[)）\]]|(?<=[.!?。！？])\s*(?:{_SOURCE_WORD})?{_LINKS}\.?$"
    rf"|^{_SOURCE_WORD}{_LINKS}[.。]?$"
    r"|(?<=[.!?。！？])\s*\ue000[^\ue001]*\+\d+\ue001[^\ue002]*\ue002"  # ChatGPT's "Reuters+2"
)
_NOT_WORDS = re.compile(
    r"[\[(^]*\d{1,3}[\])]*|(?:https?://)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*)?(?: ?\+\d+)?"
)
_RANGE = re.compile(r"\[(\d{1,3})\][–-]\[(\d{1,3})\]")
_NAMED_LINK = re.compile(r"\[([^\[\]\ue000-\ue002]+)\](?![^\ue000]*\ue002)(?:\[([^\[\]]*)\])?")
_RAISED = re.compile(
    rf"(?:(?<=[a-z]{{3}})|(?<=\b(?:19|20)\d\d)|(?<=[.,;:%”\")）。，；{HAN}]))(?<![米里])"
    r"[⁰¹²³⁴-⁹]+(?:[⁻–, -][⁰¹²³⁴-⁹]+)*"
)
# A footnote's number that was raised before the text was copied: "…in the state.12 The…"
_FLATTENED = re.compile(
    r"(?:(?<=[a-z]{3}\.)|(?<=[A-Z]{2}\.)|(?<=[)”\"%]\.)|(?<=\.[”\"])|(?<=\b\d{4}\.))\d{1,3}(?= [A-Z“\"]|$)"
)
# These could as well be figures, so they count only in a report that mostly cites in that way.
_LOOSE_STYLES = (
    re.compile(rf"(?<=\S) ?[(（](?:(?i:sources?|refs?\.?) )?({NUMBERS})[)）](?=[.,;。，；]|$)"),
    re.compile(r"(?:(?<=[^\W\d])|(?<=[)）%”\"])) (\d{1,3})(?=。|\.(?: |$))", re.MULTILINE),
    re.compile(r"(?<=。)(\d{1,3})(?= (?![年月日号个])|$)", re.MULTILINE),
    re.compile(r"(?<=[^\s:：;；])([①-⑳])(?=[。，；.,]|$)", re.MULTILINE),
)
_FEWEST_LOOSE_MARKS = 3
_AUTHOR_YEAR = re.compile(
    rf"([A-Z][\w'’-]+|[{HAN}]{{2,3}})[^()（）;；\d]{{0,40}}?[(（]?((?:19|20)\d\d)[a-z]?"
    r"(?=[;；)）]|, pp?\. ?\d)"
)
_SLOTS = rf"(?P<slots>{_SLOT}(?:[\s,;，；、]*{_SLOT})*)"
_WRAPPED = re.compile(rf"[(（\[<]\s*(?:{_SOURCE_WORD})?{_SLOTS}\s*[)）\]>]")
_INTRODUCED = re.compile(rf"(?:^|(?<=[.!?。！？]))\s*{_SOURCE_WORD}{_SLOTS}[.。]?")
_APPENDED = re.compile(rf"[,;，；]\s*{_SOURCE_WORD}{_SLOTS}")
_RUN = re.compile(rf"\s*{_SLOTS}(?:\s+(?=[.,;:。，；](?!\d)))?")
_CHAT_TOKEN = re.compile("\ue200[^\ue201]*\ue201")  # ChatGPT's own marks, which are copied without an address


def without_citations(text: str, references: References) -> tuple[str, list[tuple[int, Citation]]]:
    """The words alone, and each citation with the place in them where it stood."""
    found: list[list[Citation]] = []

    def slot(citations: list[Citation]) -> str:
        found.append(citations)
        return f"\ue004{len(found) - 1}\ue005"

    text = _with_slots(re.sub("[\ue004\ue005]", "", text), references, slot)
    text = _INTRODUCED.sub(r"\g<slots>", _WRAPPED.sub(r"\g<slots>", text))
    text = _APPENDED.sub(r"\g<slots>", text)
    words, placed, done = "", [], 0
    for run in _RUN.finditer(text):
        words, done = words + text[done : run.start()], run.end()
        placed += [(len(words), each) for number in re.findall(_SLOT, run[0]) for each in found[int(number)]]
        if words.endswith((".", "!", "?")) and re.match("[A-Z]", text[done:]):
            words += " "
    return words + text[done:], placed


def with_plain_marks(blocks: Sequence[RawBlock], references: References) -> Sequence[RawBlock]:
    """If the report cites as "…purr (3)." or "…purr 3.", the same blocks with [3]."""

    def bracketed(match: re.Match[str]) -> str:
        mark = MARK.fullmatch(f"[{unicodedata.normalize('NFKC', match[1])}]")
        return mark[0] if mark and all(label in references for label in labels_in(mark)) else match[0]

    cells = [cell for block in blocks if block.kind in ("paragraph", "row") for cell in block.cells]
    found = {
        style: [
            mark for cell in cells for each in style.finditer(cell) if (mark := bracketed(each)) != each[0]
        ]
        for style in _LOOSE_STYLES
    }
    style = max(found, key=lambda each: len(found[each]))
    if len(set(found[style])) < _FEWEST_LOOSE_MARKS or len(found[style]) <= sum(
        len(without_citations(cell, references)[1]) for cell in cells
    ):
        return blocks
    return [
        block
        if block.kind in ("code", "heading")
        else replace(block, cells=[style.sub(bracketed, cell) for cell in block.cells])
        for block in blocks
    ]


def _with_slots(text: str, references: References, slot: Callable[[list[Citation]], str]) -> str:
    def listed(*labels: str) -> str:
        return slot([Citation(mark=label.lstrip("^"), url=references.url(label)) for label in labels])

    def direct(url: str, words: str = "") -> str:
        number = words.strip("[]()^")
        return slot([Citation(mark=number if number.isdecimal() else host_of(url), url=url)])

    def linked(match: re.Match[str]) -> str:
        words, url = match.groups()
        return direct(url, words) if _NOT_WORDS.fullmatch(words) else words + direct(url)

    def marked(match: re.Match[str]) -> str:
        labels = labels_in(match)
        return match[0] if "0" in labels else listed(*labels)

    def named(match: re.Match[str]) -> str:
        label = match[2] or match[1]
        is_link = label in references and not MARK.fullmatch(f"[{match[1]}]")
        if not is_link:
            return match[0]
        return link(match[1], url) if (url := references.url(label)) else match[1] + listed(label)

    def if_listed(match: re.Match[str]) -> str:
        mark = MARK.fullmatch(f"[{unicodedata.normalize('NFKC', match[0]).replace(' ', ',')}]")
        labels = labels_in(mark) if mark else []
        return listed(*labels) if any(label in references for label in labels) else match[0]

    def by_author(match: re.Match[str]) -> str:
        url = references.by_author(match[1], match[2])
        return (
            match[0] if url is None else match[0] + slot([Citation(mark=f"{match[1]} {match[2]}", url=url)])
        )

    text = _NAMED_LINK.sub(named, text.replace("[cite_start]", ""))
    text = _LINKS_ALONE.sub(
        lambda run: "".join(direct(url, words) for words, url in LINK.findall(run[0])), text
    )
    text = LINK.sub(linked, text)
    text = ADDRESS.sub(lambda match: direct(url_of(match)), text)
    text = MARK.sub(marked, _RANGE.sub(r"[\1-\2]", text))
    text = _CHAT_TOKEN.sub(
        lambda match: slot([Citation(mark="?", url="")]) if "cite" in match[0] else "", text
    )
    return _AUTHOR_YEAR.sub(by_author, _FLATTENED.sub(if_listed, _RAISED.sub(if_listed, text)))
