"""A report's list of references: taking it out of the text, and finding the address behind each mark."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile, zip_longest

from crew.sources.given.blocks import LINK, RawBlock
from crew.text.words import HAN

# Chinese runs on after an address without a space, so a character that follows a letter ends it.
_URL_CHARACTER = rf"(?!(?<=[A-Za-z])[{HAN}])[^\s<>\"“”‘’\[\]()\ue000-\ue002\u3000-\u303f\uff00-\uffef]"
_URL_REST = rf"(?:{_URL_CHARACTER}|\((?:{_URL_CHARACTER})*\))+(?<![.,;:!?'*])"
ADDRESS = re.compile(
    rf"https?://{_URL_REST}|(?<![A-Za-z\d/.@])www\.{_URL_REST}"
    rf"|(?:(?i:doi)[:：]?\s*|(?:dx\.)?doi\.org/|(?<![A-Za-z\d/.]))(?P<doi>10\.\d{{4,9}}/{_URL_REST})"
)
NUMBERS = r"\d{1,3}(?:\s*[,，、;\u2010-\u2014−~～-]\s*\d{1,3})*"
MARK = re.compile(
    rf"[\[［【〔](?:(?i:cite|citation|web|sources?|refs?\.?|来源|文献)\s*[:：]?\s*)?(?P<numbers>{NUMBERS})"
    r"(?:†[^\]】]*|, pp?\. ?[\d–-]+)?[\]］】〕]"
    r"|\[(?P<note>\^[\w-]+)\^?\]"
)
_LEADING_MARKS = re.compile(rf"(?:- )?(?:(?:{MARK.pattern})[:：]?\s*)+")
_GOES_ON = re.compile(r"(?:\[[^\]]*\])+(?:[.,;。，；]| [a-z]+ )")  # a sentence, wrapped just before its mark
_DEFINITION = re.compile(r"\[([^\]]{1,60})\]:\s")
_LEADING_NUMBER = re.compile(r"(?:- )?[(（]?(\d{1,3})(?:[.)）、．]\s*(?!\d+\s)|\s+)")
_SECTION = r"[\W\d]*(?:[一二三四五六七八九十]+、)?"
_REFERENCES = re.compile(
    rf"{_SECTION}(?:(?:selected |key )?(?:references?|bibliography|citations)"
    r"(?: list| (?:and|&) [\w ]{3,20})?"
    r"|(?:works|sources|literature) cited|(?:主要)?[参參]考(?:文[献獻]|[资資]料|[来來]源|链接)?"
    r"|引用(?:文[献獻]|的著作|来源)?)\W*",
    re.IGNORECASE,
)
_NOTES = re.compile(
    rf"{_SECTION}(?:sources?|links|(?:foot|end)?notes|further reading|(?:资料|信息)?来源|[注脚][释注])\W*",
    re.IGNORECASE,
)
_NEXT_ENTRY = re.compile(r"(?<=\S) (?=\[\d{1,3}\] ?[^\s\[.,;]|\d{1,3}\. \D)")
_LONGEST_RANGE = 50


@dataclass
class _Entry:
    text: str
    url: str


class _List:
    """One list of references."""

    def __init__(self, lines: Sequence[str]) -> None:
        self.entries = _entries(lines)
        self.urls: dict[str, str] = {}
        # Where two lists run together, a mark that opens an entry is the surest.
        for labels_of in (_leading_labels, _leading_number, _any_labels):
            for entry in self.entries:
                for label in labels_of(entry.text):
                    self.urls[label] = self.urls.get(label) or entry.url


class References:
    """The lists of a report, the likeliest first. If none has numbers, the first counts from 1."""

    def __init__(self, lists: Sequence[_List]) -> None:
        self._entries = [entry for each in lists for entry in each.entries]
        self._urls: dict[str, str] = {}
        for each in lists:
            self._urls |= {label: url for label, url in each.urls.items() if not self._urls.get(label)}
        if not self._urls:
            self._urls = {str(number): entry.url for number, entry in enumerate(self._entries, 1)}

    def __contains__(self, label: str) -> bool:
        return label.casefold() in self._urls

    def url(self, label: str) -> str:
        """Empty where the list lacks the label, or its entry has no address. [^2] may stand for [2]."""
        return self._urls.get(label.casefold(), self._urls.get(label.lstrip("^"), ""))

    def by_author(self, name: str, year: str) -> str | None:
        """The address of the entry that opens with this name and has this year, if there is one."""
        return next(
            (each.url for each in self._entries if name in each.text[:60] and year in each.text), None
        )


def labels_in(mark: re.Match[str]) -> list[str]:
    """[1, 3–5] has four."""
    if mark["note"]:
        return [mark["note"].casefold()]
    labels: list[str] = []
    for part in re.split("[,，、;]", mark["numbers"]):
        ends = [int(number) for number in re.findall(r"\d+", part)]
        is_range = 0 < ends[-1] - ends[0] <= _LONGEST_RANGE
        labels += map(str, range(ends[0], ends[-1] + 1) if is_range else ends)
    return labels


def url_of(address: re.Match[str]) -> str:
    if address["doi"]:
        return f"https://doi.org/{address['doi']}"
    return f"https://{address[0]}" if address[0].startswith("www.") else address[0]


def split_off_references(blocks: Sequence[RawBlock]) -> Iterator[tuple[list[RawBlock], References]]:
    """Each stretch of the text itself, with the references. The list that follows it is looked in first."""
    stretches: list[tuple[list[RawBlock], list[str]]] = [([], [])]
    for block, entries in _sorted_out(blocks):
        if block and stretches[-1][1]:
            stretches.append(([], []))
        stretches[-1][0].extend([block] if block else [])
        stretches[-1][1].extend(entries)
    lists = [_List(lines) for _, lines in stretches]
    for number, (body, _) in enumerate(stretches):
        yield body, References([*lists[number:], *reversed(lists[:number])])


def _sorted_out(blocks: Sequence[RawBlock]) -> Iterator[tuple[RawBlock | None, list[str]]]:
    """Of each block, what is text, and the lines that are references."""
    section: re.Pattern[str] | None = None
    level, closing, is_table_of_links = 0, _closing_list(blocks), False
    for position, block in enumerate(blocks):
        if block.kind == "heading" and block.level <= level:
            section = None
        if block.kind == "row" and block.level:
            is_table_of_links = section is _NOTES and _lists_addresses(blocks[position + 1 :])
        if block.kind == "row" and is_table_of_links:
            yield None, [] if block.level else [" ".join(block.cells)]
            continue
        if block.kind == "code" or (block.kind == "row" and section is not _REFERENCES):
            yield block, []
            continue
        lines, kept, entries = " ".join(block.cells).splitlines(), list[str](), []
        follows_entry = False
        for line, following in zip_longest(lines, lines[1:], fillvalue=""):
            if title := next((each for each in (_REFERENCES, _NOTES) if each.fullmatch(line)), None):
                section, level = title, block.level if block.kind == "heading" else 6
                continue
            is_listed = section is _NOTES and bool(_first_url(line) or _has_label(line))
            runs_on = bool(kept and _GOES_ON.match(line))
            follows_entry = follows_entry or (_is_entry(line, following) and not runs_on)
            if section is _REFERENCES or is_listed or follows_entry or position >= closing:
                entries.append(line)
            else:
                kept.append(line)
        yield replace(block, cells=["\n".join(kept)]) if kept else None, entries


def _lists_addresses(following: Sequence[RawBlock]) -> bool:
    """Whether most rows of the table, after its header, have an address."""
    rows = list(takewhile(lambda block: block.kind == "row" and not block.level, following))
    return 2 * sum(bool(_first_url(" ".join(row.cells))) for row in rows) > len(rows)


def _closing_list(blocks: Sequence[RawBlock]) -> int:
    """Where a numbered list of addresses begins that ends a text with marks in it, under any heading."""
    start = len(blocks)
    while start and blocks[start - 1].kind == "paragraph":
        text = blocks[start - 1].cells[0]
        if not _LEADING_MARKS.match(text) and not (_has_label(text) and _first_url(text)):
            break
        start -= 1
    is_cited = any(MARK.search(cell) for block in blocks[:start] for cell in block.cells)
    return start if is_cited else len(blocks)


def _is_entry(line: str, following: str) -> bool:
    if _DEFINITION.match(line):
        return line.startswith("[^") or bool(_first_url(line))
    return bool(_LEADING_MARKS.match(line) and (_first_url(line) or _opens_with_address(following)))


def _has_label(line: str) -> bool:
    return bool(_leading_labels(line) or _leading_number(line))


def _opens_with_address(line: str) -> bool:
    return bool(ADDRESS.match(line) or LINK.match(line))


def _entries(lines: Sequence[str]) -> list[_Entry]:
    """An entry may run over several lines, and in a PDF several may share one."""
    entries: list[_Entry] = []
    for line in (part for whole in lines for part in _parts(whole)):
        is_open = bool(entries) and not entries[-1].url and _has_label(entries[-1].text)
        if is_open and (not _has_label(line) or _LEADING_MARKS.fullmatch(entries[-1].text)):
            entries[-1] = _Entry(f"{entries[-1].text} {line}", _first_url(line))
        else:
            entries.append(_Entry(line, _first_url(line)))
    return entries


def _parts(line: str) -> Iterator[str]:
    start = 0
    for gap in _NEXT_ENTRY.finditer(line):
        if _first_url(line[start : gap.start()]) and _first_url(line[gap.end() :]):
            yield line[start : gap.start()]
            start = gap.end()
    yield line[start:]


def _first_url(text: str) -> str:
    if linked := LINK.search(text):
        return linked[2]
    address = ADDRESS.search(text)
    return url_of(address) if address else ""


def _leading_labels(text: str) -> list[str]:
    if marks := _LEADING_MARKS.match(text):
        return _any_labels(marks[0])
    definition = _DEFINITION.match(text)
    return [definition[1].casefold()] if definition else []


def _leading_number(text: str) -> list[str]:
    number = _LEADING_NUMBER.match(text)
    return [number[1]] if number else []


def _any_labels(text: str) -> list[str]:
    return [label for mark in MARK.finditer(text) for label in labels_in(mark)]
