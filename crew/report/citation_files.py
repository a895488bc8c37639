"""report.bib and report.ris: the references, for LaTeX and for reference managers.

Both are bytes, so that the seal treats them as files that are made to be edited and sent away.
"""

import re
import unicodedata
from collections.abc import Iterable
from types import MappingProxyType
from urllib.parse import unquote

from crew.dossier import Report, Source
from crew.report.escape import link_target, one_line
from crew.report.layout import lay_out
from crew.report.references import Reference, is_local, shown_address, source_name, source_title
from crew.settings.labels import Labels

_DOI = re.compile(r"https?://(?:dx\.)?doi\.org/(10\.[^?#]+)")
_DATE = re.compile(r"(\d{4})(?:-(\d\d)(?:-(\d\d))?)?")
_LATEX = MappingProxyType(
    {
        **{sign: f"\\{sign}" for sign in "&%$#_"},
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",  # BibTeX counts a brace even after a backslash
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "@": "{@}",  # or some parsers would see a new entry
    }
)


def render_bib(report: Report, labels: Labels) -> bytes:
    return "\n".join(map(_bib_entry, _references(report, labels))).encode()


def render_ris(report: Report, labels: Labels) -> bytes:
    return "\r\n".join(map(_ris_record, _references(report, labels))).encode()


def _references(report: Report, labels: Labels) -> list[Reference]:
    """Those of an audit are the pages that were read, the cited ones first."""
    if report.audit:
        return [Reference(n, source, "", "", [], True) for n, source in enumerate(report.sources, 1)]
    return lay_out(report, labels).references


def _bib_entry(reference: Reference) -> str:
    source = reference.source
    year, month, _ = published = _date(source.published)
    fields = {
        "author": " and ".join(map(_bib_name, _authors(source))),
        "title": f"{{{_latex(source_title(source))}}}",  # the inner braces keep its capitals
        "howpublished": _latex(source.publisher),
        "year": year,
        "month": month.lstrip("0"),
        "date": "-".join(filter(None, published)),
        "doi": _doi(source),
        "url": _address(source),
        "urldate": "-".join(filter(None, _date(source.accessed))),
        "note": _latex(shown_address(source.url)) if is_local(source) else "",
    }
    lines = [f"  {name} = {{{value}}},\n" for name, value in fields.items() if value]
    return f"@misc{{{_key(reference)},\n{''.join(lines)}}}\n"


def _ris_record(reference: Reference) -> str:
    source = reference.source
    fields = [
        ("TY", "GEN" if is_local(source) else "ELEC"),
        ("ID", _key(reference)),
        *(("AU", name) for name in _authors(source)),
        ("TI", source_title(source)),
        ("PB", source.publisher),
        ("PY", _date(source.published)[0]),
        ("DA", _ris_date(_date(source.published))),
        ("DO", _doi(source)),
        ("UR", _address(source).replace(";", "%3B")),  # a semicolon parts two addresses
        ("Y2", _ris_date(_date(source.accessed))),
        ("N1", shown_address(source.url) if is_local(source) else ""),
    ]
    lines = [f"{tag}  - {one_line(value)}\r\n" for tag, value in fields if one_line(value)]
    return "".join(lines) + "ER  - \r\n"


def _key(reference: Reference) -> str:
    """Publisher, year and the report's own number, such as `weather2025-3`."""
    name = unicodedata.normalize("NFKD", source_name(reference.source)).encode("ascii", "ignore").decode()
    stem = re.sub("[^a-z]", "", name.lower().partition(".")[0])[:20] or "source"
    return f"{stem}{_date(reference.source.published)[0]}-{reference.number}"


def _authors(source: Source) -> list[str]:
    return list(filter(None, map(one_line, source.authors)))


def _bib_name(name: str) -> str:
    """Braces keep BibTeX from taking "Food and Drug Administration" for two people."""
    is_body = re.search(r"(?i)\band\b", name) or name.count(",") > 1
    return f"{{{_latex(name)}}}" if is_body else _latex(name)


def _latex(text: str) -> str:
    return "".join(_LATEX.get(character, character) for character in one_line(text))


def _address(source: Source) -> str:
    return "" if is_local(source) else link_target(source.url) or ""


def _doi(source: Source) -> str:
    match = _DOI.match(source.url)
    return re.sub(r"[{}\\\s]", "", unquote(match[1])) if match else ""


def _date(text: str | None) -> tuple[str, ...]:
    """Year, month and day, each empty where it is not known."""
    match = _DATE.match(text or "")
    return match.groups("") if match else ("", "", "")


def _ris_date(parts: Iterable[str]) -> str:
    date = "/".join(parts)
    return f"{date}/" if date.strip("/") else ""
