"""The Jinja templates of this package, their filters, and the style sheets and scripts that go with them."""

import re
from collections.abc import Iterable
from functools import cache
from importlib.resources import files
from urllib.parse import quote

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crew.dossier import Source
from crew.report.escape import link_target, one_line, run_on
from crew.report.references import is_local, shown_address, source_name, source_title
from crew.text.words import language_of, length_in_words

_END_WORDS = 8
# A browser matches whole words only, and in Chinese only punctuation is sure to end one.
_PIECE = re.compile(r".+?(?:[ ，。；：、！？]+|$)")


@cache
def templates() -> Environment:
    """Each template is compiled on first use and kept. Every value that fills one is escaped."""
    environment = Environment(
        loader=PackageLoader(__package__, ""),
        auto_reload=False,
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters.update(
        address=shown_address,
        language=language_of,
        link=_web_link,
        link_to_text=link_to_text,
        publisher=source_name,
        run_on=run_on,
        source_title=source_title,
    )
    return environment


@cache
def assets(*names: str) -> Markup:
    """These files on one line, because the seal in report.json holds a digest for each line of the page."""
    text = " ".join(files(__package__).joinpath(name).read_text(encoding="utf-8") for name in names)
    return Markup(" ".join(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split()))


def _printable(value: object) -> object:
    return one_line(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _web_link(source: Source) -> str | None:
    return None if is_local(source) else link_target(source.url)


def link_to_text(url: str, text: str) -> str | None:
    """Opens a page at a quote, by a text fragment. None where the address may not be linked."""
    target = link_target(url)
    lines = list(filter(None, map(one_line, text.splitlines())))
    if target is None or not lines:
        return target
    page = target.partition(":~:")[0]
    terms = [quote(term, safe="").replace("-", "%2D") for term in _terms(lines)]
    return f"{page}{'' if '#' in page else '#'}:~:text={','.join(terms)}"


def _terms(lines: list[str]) -> list[str]:
    """A short quote whole; else its two ends, since a term cannot span paragraphs or a footnote's mark."""
    first, last = _PIECE.findall(lines[0]), _PIECE.findall(lines[-1])
    head, tail = _enough(first), _enough(reversed(last))
    if len(lines) == 1 and head + tail >= len(first):
        return lines
    return ["".join(first[:head]).strip(), "".join(last[-tail:]).strip()]


def _enough(pieces: Iterable[str]) -> int:
    """How many of the pieces it takes to be unlikely to occur twice in a page."""
    count, length = 0, 0.0
    for piece in pieces:
        count, length = count + 1, length + length_in_words(piece)
        if length >= _END_WORDS:
            break
    return count
