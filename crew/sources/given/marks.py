"""Taking the citations out of running text, however they are written."""

import re
import unicodedata
from collections.abc import Callable

from crew.dossier import Citation
from crew.sources.given.blocks import LINK
from crew.sources.given.references import ADDRESS, MARK, References, labels_in, url_of
from crew.text.publishers import host_of
from crew.text.words import HAN

_SLOT = "\ue004(\\d+)\ue005"  # stands for citations that have been found, by their place in a list
_SOURCE_WORD = r"(?:(?i:see(?: also)?|sources?|via|cf\.)[:：]?\s|(?:资料|数据)?来源[:：]|参?见[:：]?)\s*"
_LINKS = rf"{LINK.pattern}(?:[\s,;，；、]*{LINK.pattern})*"
_LINKS_ALONE = re.compile(
    rf"[(（\[]\s*(?:{_SOURCE_WORD})?{_LINKS}\s*[)）\]]|(?<=[.!?。！？])\s*(?:{_SOURCE_WORD})?{_LINKS}\.?$"
    rf"|^{_SOURCE_WORD}{_LINKS}[.。]?$"
)
_NOT_WORDS = re.compile(
    r"[\[(^]*\d{1,3}[\])]*|(?:https?://)?[\w-]+(?:\.[\w-]+)*\.[a-z]{2,}(?:/\S*)?(?: ?\+\d+)?"
)
_RANGE = re.compile(r"\[(\d{1,3})\][–-]\[(\d{1,3})\]")
_NAMED_LINK = re.compile(r"\[([^\[\]]+)\](?:\[([^\[\]]*)\])?")
_RAISED = re.compile(rf"(?:(?<=[a-z]{{3}})|(?<=[.,;:”\")。，；{HAN}]))(?<![米里])[⁰¹²³⁴-⁹]+")
# A footnote's number that was raised before the text was copied: "…in the state.12 The…"
_FLATTENED = re.compile(
    r"(?:(?<=[a-z]{3}\.)|(?<=[)”\"%]\.)|(?<=\.[”\"])|(?<=\b\d{4}\.))\d{1,3}(?= [A-Z“\"]|$)"
)
_AUTHOR_YEAR = re.compile(
    rf"([A-Z][\w'’-]+|[{HAN}]{{2,3}})[^()（）;；\d]{{0,40}}?[(（]?((?:19|20)\d\d)[a-z]?(?=[;；)）])"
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
        return match[1] + listed(label) if is_link else match[0]

    def if_listed(match: re.Match[str]) -> str:
        label = unicodedata.normalize("NFKC", match[0])
        return listed(label) if label in references else match[0]

    def by_author(match: re.Match[str]) -> str:
        url = references.by_author(match[1], match[2])
        return (
            match[0] if url is None else match[0] + slot([Citation(mark=f"{match[1]} {match[2]}", url=url)])
        )

    text = _LINKS_ALONE.sub(
        lambda run: "".join(direct(url, words) for words, url in LINK.findall(run[0])), text
    )
    text = LINK.sub(linked, text)
    text = ADDRESS.sub(lambda match: direct(url_of(match)), text)
    text = MARK.sub(marked, _NAMED_LINK.sub(named, _RANGE.sub(r"[\1-\2]", text)))
    text = _CHAT_TOKEN.sub(
        lambda match: slot([Citation(mark="?", url="")]) if "cite" in match[0] else "", text
    )
    return _AUTHOR_YEAR.sub(by_author, _FLATTENED.sub(if_listed, _RAISED.sub(if_listed, text)))
