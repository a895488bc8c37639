"""What a user hands over to be audited."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path

from crew.dossier import Citation, GivenReport
from crew.errors import ConfigError, TwosourceError
from crew.runs.lists import read_bytes
from crew.runs.workspace import Workspace
from crew.sources.addresses import is_web_url
from crew.sources.errors import UnreadableError
from crew.sources.formats.plain import printable
from crew.sources.parsing import parsed

MEGABYTES = 50
ADVICE = "Give the report as Markdown, text, HTML, DOCX or PDF."
_MOST_SENTENCES = 3000
_MOST_CHARACTERS = 2_000_000
_TITLE_CHARACTERS = 120
_FILE_NAME = re.compile(r"(?!.*://).{1,250}\.(?:md|txt|html?|docx|pdf)", re.IGNORECASE)


@dataclass(frozen=True)
class Upload:
    """A file's content. Its name is only shown, and never opened."""

    name: str
    data: bytes


@dataclass(frozen=True)
class Address:
    """A report on the web. It is fetched like any page, so never from a private address."""

    url: str


Auditable = str | Path | Upload | Address
"""A string is always the report's text, never a path or an address."""


def auditable(text: str | PathLike[str], *, may_fetch: bool) -> Auditable:
    """What a caller in Python means."""
    if isinstance(text, PathLike):
        return Path(text)
    if isinstance(text, str) and len(text.split()) == 1 and is_web_url(text.strip()):
        if may_fetch:
            return Address(text.strip())
        raise ConfigError("With `documents` nothing is fetched. Give the report's text, not its address.")
    if isinstance(text, str) and _FILE_NAME.fullmatch(text):
        raise ConfigError(f"A string is the report's text. For a file, write audit(Path({text!r})).")
    return text


def given_report(given: Auditable, workspace: Workspace) -> GivenReport:
    if isinstance(given, Path):
        given = Upload(str(given), read_bytes(str(given.absolute()), MEGABYTES, ADVICE))
    if not isinstance(given, str | Upload | Address):
        raise ConfigError(f"The report is of type {type(given).__name__}. Give its text, or a Path.")
    name = "The report" if isinstance(given, str) else given.name if isinstance(given, Upload) else given.url
    try:
        report = _read(given, workspace)
    except (UnreadableError, TimeoutError) as error:
        why = str(error) or "it took too long"
        if isinstance(given, Address):
            raise TwosourceError(f"Cannot read {name}: {why}. Save the page, and audit the file.") from None
        raise ConfigError(f"{name} cannot be read: {why}. {ADVICE}") from None
    if not report.sentences:
        raise ConfigError(f"{name} has no sentences to audit. {ADVICE}")
    if (count := len(report.sentences)) > _MOST_SENTENCES:
        raise ConfigError(
            f"{name} has {count:,} sentences, and an audit takes {_MOST_SENTENCES:,}. Split it."
        )
    return report


def numbering(report: GivenReport, urls: Sequence[str]) -> GivenReport:
    """In a text with no address at all, [2] cites the second of the documents that came with it."""
    if any(citation.url for citation in report.citations):
        return report
    by_mark = {str(number): url for number, url in enumerate(urls, 1)}
    for sentence in report.sentences:
        for citations in (sentence.citations, sentence.nearby):
            citations[:] = [Citation(mark=each.mark, url=by_mark.get(each.mark, "")) for each in citations]
    return report


def title_of(report: GivenReport) -> str:
    """Its opening heading, or else its first words."""
    opening = report.blocks[0]
    title = opening.text if opening.kind == "heading" and opening.text else report.sentences[0].text
    return title if len(title) <= _TITLE_CHARACTERS else f"{title[:_TITLE_CHARACTERS]}…"


def _read(given: str | Upload | Address, workspace: Workspace) -> GivenReport:
    from crew.sources.given.files import read_file, read_text

    limits = workspace.config.sources.page_limits
    if isinstance(given, str):
        if len(given) > _MOST_CHARACTERS:
            raise UnreadableError(f"it has more than {_MOST_CHARACTERS:,} characters")
        job = partial(read_text, printable(given))
    elif isinstance(given, Upload):
        job = partial(read_file, given.data, limits, is_html=given.name.lower().endswith((".html", ".htm")))
    else:
        reply = workspace.library.download(given.url)
        job = partial(
            read_file, reply.body, limits, is_html="html" in reply.content_type, charset=reply.charset
        )
    return parsed(job, max(60, limits.seconds))
