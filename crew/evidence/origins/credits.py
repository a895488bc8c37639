"""Whom a whole page credits: an agency's dateline, a byline, a notice of reprinting."""

import re
from collections.abc import Iterator

from crew.dossier import Source
from crew.evidence.origins.directory import Directory
from crew.evidence.origins.relays import NAME, chinese_name, english_name
from crew.text.words import HAN

_EDGE = 500  # characters at the head and foot of a page, where its credits stand
_DATE = r"(?:\d{4}年)?\d{1,2}月\d{1,2}日"
_PLACE_AND_DATE = r"(?:^[ \t]*(?:[A-Z][\w .,/'-]{0,40})?)?"

# These name a source only if it is a listed agency.
_AGENCY = re.compile(
    rf"""{_PLACE_AND_DATE}[(（](?P<a>[^()（）\n]{{2,40}})[)）][ \t]*(?:[-–—:]+|\Z)
    |^[ \t]*(?:[A-Z]{{3}}[A-Z .,]*(?:[A-Z][a-z]+\.?[ \d,]*)?)?[(（](?P<b>[^()（）\n]{{2,40}})[)）]
    |(?<=[.。!?”"])\s*[(（](?P<c>[^()（）\n]{{2,40}})[)）]
    |(?:^[ \t]*By|^[ \t]*Source:|Copyright(?:[ ]©)?[ ]\d{{4}}|©[ ]?\d{{4}})
     [ ](?:[^,\n]{{3,40}},[ ])??(?P<d>{NAME})
    |^[ \t]*(?P<e>[A-Za-z -]{{2,30}}?)[ \t]*(?:$|[–—]|-[ ])
    """,
    re.MULTILINE | re.VERBOSE,
)
_CHINESE_DATELINE = re.compile(
    rf"(?<![{HAN}])([{HAN}]{{2,16}})\s*(?:{_DATE}\s*[电電讯]|[电電讯](?![{HAN}]))[ \t，：]*"
)
_CHINESE_REPRINT = re.compile(
    rf"(?:(?<![{HAN}])(?:本文|文章|稿件|信息|内容|新闻)?(?:[来來]源|出处)\s*[:：|｜]"
    rf"|(?:转载|轉載|转|摘编|摘)自\s*[:：]?|本文来(?:源于|自))"
    r"\s*(?:微信)?(?:公众号)?[ :：《“「@]*([\w.·-]{2,24})"
)
_ENGLISH_REPRINT = re.compile(
    r"(?i:(?:this (?:article|story|post|piece|report) (?:was |is |has been )?|^\W*)"
    r"(?:(?:originally|first) (?:appeared|published|ran|posted) (?:in|on|at|by)"
    rf"|(?:republished|reprinted|reposted|syndicated)(?: here)?(?: with permission)? from))"
    rf" (?:the )?({NAME})",
    re.MULTILINE,
)


def credited(source: Source, directory: Directory) -> list[str]:
    bylines = (directory.wire_called(name) for name in (source.publisher, *source.authors))
    found = (name for edge in _edges(source.text) for name, _ in _credits(edge, directory))
    return sorted({*filter(None, bylines), *found})


def without_credits(text: str, directory: Directory) -> str:
    """So that a short story is still the same text once it has gained or lost its credit."""
    if len(text) <= 2 * _EDGE:
        for _, credit in list(_credits(text, directory)):
            text = text.replace(credit, " ")
    return text


def _edges(text: str) -> list[str]:
    return [text] if len(text) <= 2 * _EDGE else [f"{text[:_EDGE]}…", f"…{text[-_EDGE:]}"]


def _credits(text: str, directory: Directory) -> Iterator[tuple[str, str]]:
    """Each name, with the words that credit it."""
    for match in _AGENCY.finditer(text):
        for part in match[match.lastgroup or 0].split("/"):
            if wire := directory.wire_called(part):
                yield wire, match[0]
    for match in _CHINESE_DATELINE.finditer(text):
        if voice := directory.voice_within(match[1]):
            yield voice, match[0]
    for match in _CHINESE_REPRINT.finditer(text):
        if name := chinese_name(match[1], directory, is_credit=True):
            yield name, match[0]
    for match in _ENGLISH_REPRINT.finditer(text):
        if name := english_name(match[1], directory):
            yield name, match[0]
