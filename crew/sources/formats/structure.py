"""The marks by which stored text shows its structure, one block a line.

A heading opens with `#` to `######`, a list item with `- ` or its number, and a caption with `[Caption]`.
Code stands between two lines of three backticks.
"""

import re
from collections.abc import Iterable, Sequence

from crew.text.words import HAN

CAPTION = "[Caption] "
FENCE = "```"
_MARK = re.compile(rf"#{{1,6}} |- |\d+\. |{re.escape(CAPTION)}")
_HEADING = re.compile(r"(#{1,6}) ")

_SECTION_NUMBER = r"(?:[\dIVX一二三四五六七八九十]{1,4}[.、)]? ?)?"
_EDIT_LINK = r"(?:\W*(?:edit|[编編][辑輯]))?\W*"
_REFERENCES = re.compile(
    rf"\W*{_SECTION_NUMBER}(?:(?:selected |key |main )?(?:references?|bibliography)"
    r"(?: list| cited| (?:and|&) [\w ]{3,20})?|(?:works|literature) cited|(?:further|suggested) reading"
    r"|(?:主要)?[参參] ?考 ?(?:文 ?[献獻]|[资資]料|[书書]目|[链鏈]接|[来來]源)|引用文[献獻])" + _EDIT_LINK,
    re.IGNORECASE,
)
_NOTES = re.compile(
    r"\W*(?:sources?|citations|literature|(?:foot|end)?notes(?: and \w+)?|(?:selected )?publications"
    r"|[注註][释釋]|[脚腳][注註]|[资資]料[来來]源)" + _EDIT_LINK,
    re.IGNORECASE,
)
_ENTRY_NUMBER = re.compile(r"(?:[\[［]\^?\d{1,3}[\]］]:?|\(\d{1,3}\)|\d{1,3}[.、)]|[\^↑])\s*")
_YEAR = r"(?:1[6-9]|20)\d\d[a-z]?"
_AUTHOR = r"[A-Z][\w'’-]+,? (?:[A-Z]\.? ?-?){1,3}"
_CITATION = re.compile(
    rf"^{_AUTHOR}(?:,? ?(?:& |and )?{_AUTHOR}){{0,30}}(?:,? ?et al\.?)?,? ?(?:\({_YEAR}\)[.:]|{_YEAR}\.) \S"
    rf"|\S\[(?:[JMDCRN]|[A-Z]{{1,2}}/OL)\] ?(?:[.．]|//)"
    rf"|\b{_YEAR}(?: \w{{3}}(?: \d\d?)?)?; ?\d+(?:\(\d+\))?: ?e?\d"
    rf"|^{_AUTHOR}.*[a-z.] \d+, e?\d+(?:[–-]\d+)? \({_YEAR}\)\.?$"
)
"""An entry in the APA, GB/T 7714, Vancouver or Nature style, which no sentence resembles."""
_DETAILS = re.compile(
    rf"[(（][^()（）]{{0,16}}{_YEAR}[^()（）]{{0,16}}[)）][.,:．，]"
    rf"|(?<!\d)[.,．，] ?{_YEAR}(?:[.,;:(．，；：（]|-\d\d|$)"
    r"|https?://|\bdoi\b|\barXiv\b|\bISBN\b|\bRetrieved\b|\bpp\. ?\d|[\"”]\. [A-Z]"
)
"""What entries in other styles have, and so do some sentences."""
# As in "(2019)" or "Bridges, 2019", but not "in 2019" or "于2019年".
_CITED_YEAR = re.compile(rf"(?:[(（,，.．;]|[A-Z]\w+|^) ?{_YEAR} ?(?:年[。，版]|[)）.,;:(．，]|$)")
_LONGEST_ENTRY = 4  # lines
_OPENING = re.compile(
    r"\d{1,3} |[\"“《]|[A-Z][\w'’-]+(?:,? (?:and |& )?[A-Z][\w'’.-]*){0,8}(?: et al)?[.:(,] [\"“A-Z(]"
    rf"|[{HAN}]{{2,4}}(?:[,，、] ?[{HAN}]{{1,4}})*(?:[.．]|[:：，] ?《)"
)
"""The number, title or names with which an entry opens."""
_LONGEST_HEADING = 40


def unmarked(line: str) -> str:
    mark = _MARK.match(line)
    return line[mark.end() :] if mark else line


def is_heading(line: str) -> bool:
    return bool(_HEADING.match(line))


def heads_references(text: str) -> bool:
    """Whether it is a heading such as `References` or `Sources`."""
    return len(text) <= _LONGEST_HEADING and bool(_REFERENCES.fullmatch(text) or _NOTES.fullmatch(text))


def without_references(lines: Iterable[str]) -> list[str]:
    """Less the entries of reference lists: the title of a cited work is not something that the page says."""
    kept = []
    section = ""  # the heading of the references or notes that we are in
    for line in lines:
        text = unmarked(line)
        if heads_references(text) and not line.startswith("- "):
            section = line
        elif is_heading(line) and not _is_below(line, section):
            section = ""
        elif not line.startswith(FENCE) and _is_entry(line, section):
            continue
        elif not is_heading(section) and text == line and not re.fullmatch(_EDIT_LINK, line):
            section = ""  # without a real heading, it may have been a label in a menu or a table
        kept.append(line)
    return kept


def without_printed_references(lines: Sequence[str]) -> list[str]:
    """The same for documents, whose entries are plain paragraphs, or pieces of them.

    The list below a heading such as `References` ends where years stop being cited.
    """
    entries: set[int] = set()
    for start, heading in enumerate(lines):
        if len(heading) > _LONGEST_HEADING or not _REFERENCES.fullmatch(unmarked(heading)):
            continue
        pending: list[int] = []
        for number in range(start + 1, len(lines)):
            if is_heading(lines[number]) or len(pending) > _LONGEST_ENTRY:
                break
            if not lines[number].startswith((CAPTION, FENCE)):
                pending.append(number)
            if _CITED_YEAR.search(lines[number]):
                entries.update(pending)
                pending = []
    return without_references(line for number, line in enumerate(lines) if number not in entries)


def _is_below(heading: str, section: str) -> bool:
    return is_heading(section) and heading.index(" ") > section.index(" ")


def _is_entry(line: str, section: str) -> bool:
    text = unmarked(line)
    number = _ENTRY_NUMBER.match(text)
    if _CITATION.search(text[number.end() :] if number else text) and (section or len(text) < 500):
        return True
    if not section or is_heading(line):
        return False
    if _DETAILS.search(text):
        return True
    is_listed = bool(number) or text != line
    return bool(_REFERENCES.fullmatch(unmarked(section)) and (is_listed or _OPENING.match(text)))
