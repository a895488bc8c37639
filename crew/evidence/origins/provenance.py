"""What one page says about where it comes from: its publisher, owner, authors, account and credits."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from urllib.parse import parse_qs, unquote, urlsplit

from crew.dossier import Source
from crew.evidence.origins.attribution import NAME, credited
from crew.evidence.origins.directory import Directory, name_key
from crew.settings.origins import is_place
from crew.text.publishers import host_of, publisher_of
from crew.text.words import language_of, length_in_words, words

_HEAD = 2000
_TITLE_WORDS = 4  # a shorter title can belong to two papers
_FEW_PAPERS = 5  # a page with more has a list of references, which says little about one passage
_ARXIV = re.compile(r"arxiv(?:\.org/\w+/|[.:] ?)(\d{4}\.\d{4,5}|[a-z-]+/\d{7})|/papers/(\d{4}\.\d{4,5})")
_DOI = re.compile(r"\b10\.\d{4,9}/[^\s?#\"<>\]\x80-\uffff]+")
_DOI_TAIL = re.compile(r"(?:v\d+)?(?:[./](?:full|pdf|abstract|epdf|html))*[.,;)/]*$")
_NATURE = re.compile(r"nature\.com/articles/([\w-]+)")
_PUBMED = re.compile(r"(?:pubmed\.ncbi\.nlm\.nih\.gov/|/pubmed/|/med/)(\d+)|/(pmc\d+)")
_BYLINE = re.compile(r"^(?:Authors?|作者)\s*[:：]\s*(.{2,400})$", re.MULTILINE)
_WECHAT = re.compile(r"[?&]__biz=([^&#]+)")
_FIRM_LETTERS = 4  # shorter names are shared by chance
_FIRM_SUFFIX = re.compile(r"(?i)(?:-(?:ai|io|dev|org|labs|blog)|-?(?:docs|inc|hq))$")
_PUBLIC_BODY = re.compile(r"\.(?:gov|mil|edu|int|ac)\b")
_COPYRIGHT = re.compile(rf"(?:©|Copyright(?: ©)?) ?(?:[\d–-]+,? )?({NAME},? (?:Inc|Ltd|LLC|Corp))\b")
_INSTITUTION = re.compile(
    r"\b(?:the|of|for|university|college|bureau|office|institute|center|centre|foundation|agency|authority)\b"
)
_BODY = re.compile(
    r"\b(?:times|post|news|journal|gazette|herald|daily|press|association|society|council|department|ministry"
    r"|group|bank|service|research|report|survey|health|clinic|commission|board|company|inc)\b"
)
_NO_AUTHOR = frozenset(
    {"admin", "anonymous", "unknown", "staff", "editor", "etal", "佚名", "匿名", "匿名用户"}
)


class Mark(NamedTuple):
    """Something that two pages can have in common."""

    kind: Literal["publisher", "owner", "work", "author", "unknown_author", "name", "tool"]
    value: str


@dataclass
class Provenance:
    """Each mark comes with the words that show it in a report."""

    source: Source
    name: str
    marks: dict[Mark, str] = field(default_factory=dict)
    """Any other page with one of these is the same voice."""
    aliases: set[Mark] = field(default_factory=set)
    """What others may call it. Two pages with one alias need not be related."""
    credits: list[str] = field(default_factory=list)
    cites: set[Mark] = field(default_factory=set)
    """The papers that it reports on. They tie its passages to others, but not its publisher's other pages."""
    platform: str = ""
    is_archived: bool = False
    is_user_written: bool = False

    @property
    def is_anonymous(self) -> bool:
        return Mark("unknown_author", self.platform) in self.marks


def provenance(source: Source, directory: Directory) -> Provenance:
    if source.is_from_tool:
        return _of_tool(source, directory)
    given = _address(source)
    url = directory.unwrap(given)
    page = Provenance(source, publisher_of(url), is_archived=url != given)
    page.is_user_written = bool(directory.user_written.find(url))
    if listing := directory.repositories.find(url):
        _mark_paper(page, listing.name)
    elif listing := directory.platforms.find(url):
        _mark_account(page, url, listing.name, listing.account, directory)
    else:
        # An archive's own name says nothing of the page inside.
        declared = "" if page.is_archived and is_place(source.publisher) else source.publisher.strip()
        _mark_publisher(page, url, declared, directory)
    page.marks.update((Mark("work", work), work) for work in _works(unquote(url or source.url)))
    dois = {Mark("work", _doi(found)) for found in _DOI.findall(source.text.casefold())}
    page.cites = dois if len(dois) <= _FEW_PAPERS else set()
    page.aliases.update(mark for author in source.authors for mark in _author_aliases(author))
    if length_in_words(source.title) >= _TITLE_WORDS:
        page.aliases.add(_title(source))
    own = {*page.marks, *page.aliases}
    page.credits = [name for name in credited(source, directory) if not _is_own(name, own, page, directory)]
    return page


def _of_tool(source: Source, directory: Directory) -> Provenance:
    """Nobody has seen where a tool's text is from, so all of it is one voice.

    Nor is it a second witness beside the site that the tool named for it, or a source that it credits.
    """
    page = Provenance(source, source.publisher, {Mark("tool", ""): ""})
    names = [*parse_qs(urlsplit(source.url).query).get("site", []), *credited(source, directory)]
    page.cites = {mark for name in names for mark in marks_of(name, directory)[0]}
    return page


def marks_of(name: str, directory: Directory) -> tuple[set[Mark], set[Mark]]:
    """The marks of a source that is known by name, and the further aliases that its own pages may have."""
    if voice := directory.voice_called(name):
        return {Mark("owner", voice), Mark("name", name_key(voice))}, set()
    if is_place(name):
        owners = {Mark("owner", owner) for owner in directory.owners.names(name)}
        return {Mark("publisher", publisher_of(name)), *owners}, set()
    spellings, lower = {name_key(name)}, name.casefold()
    capitals = [word for word in name.split() if word[0].isupper()]
    if len(capitals) >= 3:
        spellings.add("".join(word[0] for word in capitals).casefold())
    if len(capitals) == len(name.split()) > 1 and not (_INSTITUTION.search(lower) or _BODY.search(lower)):
        spellings.add(name_key(capitals[-1]))  # a person goes by their surname
    short = {name_key(_INSTITUTION.sub(" ", lower))} - {""}  # Stanford University is at stanford.edu
    return {Mark("name", key) for key in spellings}, {Mark("name", key) for key in short}


def _is_own(name: str, own: set[Mark], page: Provenance, directory: Directory) -> bool:
    """Whether a page credits itself. Declaring an agency as its publisher doesn't make a site the agency."""
    marks = marks_of(name, directory)[0]
    if directory.wire_called(name):
        return name in directory.owners.names(directory.unwrap(_address(page.source)))
    return bool(marks & own)


def _address(source: Source) -> str:
    """Where on the web it is from; empty for a file that doesn't say."""
    url = source.url.strip()
    if url.casefold().startswith(("http://", "https://")) and host_of(url):
        return url
    if url.casefold().startswith("www."):
        return f"https://{url}"
    return f"https://{source.publisher}" if is_place(source.publisher) else ""


def _mark_publisher(page: Provenance, url: str, declared: str, directory: Directory) -> None:
    site = publisher_of(url)
    page.name = declared or site or page.source.url
    # Sources that name no publisher share the empty name: when in doubt, merge.
    for name in {site, declared.casefold()} - {""} or {""}:
        page.marks[Mark("publisher", name)] = name
    owners = [*directory.owners.names(url), directory.voice_called(declared)]
    if is_place(declared):
        owners += directory.owners.names(declared)
    page.marks.update((Mark("owner", owner), owner) for owner in owners if owner)
    if not _PUBLIC_BODY.search(site):  # weather.gov is not weather.com
        _mark_firm(page, next(filter(None, owners), site.partition(".")[0]))
    if holder := _COPYRIGHT.search(page.source.text.rstrip().rpartition("\n")[2]):
        _mark_firm(page, holder[1])
    names = [declared, site.partition(".")[0]]
    if len(parts := re.split(r" [-–—] |\s*[|_｜]\s*", page.source.title)) > 1:
        names.append(parts[-1])
    page.aliases.update(Mark("name", key) for name in names if (key := name_key(name)))


def _mark_paper(page: Provenance, repository: str) -> None:
    source = page.source
    page.platform = repository
    for author in _authors(source):
        page.marks[_author(author)] = author
        page.aliases.update(_author_aliases(author))
    _name_after(page, _authors(source))
    # A paper's own identifiers come first on its page; later ones are its references.
    page.marks.update((Mark("work", work), work) for work in _works(source.text[:_HEAD]))
    if length_in_words(source.title) >= _TITLE_WORDS:
        page.marks[_title(source)] = source.title


def _mark_account(page: Provenance, url: str, platform: str, account: str, directory: Directory) -> None:
    page.platform = platform
    wechat = _WECHAT.findall(unquote(url))
    accounts = [name for name in (account, *_authors(page.source), *wechat) if name_key(name)]
    for name in accounts:
        page.marks[Mark("author", f"{platform}/{name_key(name)}")] = name
        page.aliases.add(Mark("name", name_key(name)))
        if voice := directory.voice_called(name):
            page.marks[Mark("owner", voice)] = voice
    _mark_firm(page, account)
    _name_after(page, accounts)


def _mark_firm(page: Provenance, name: str) -> None:
    """A firm keeps its name on its domains and accounts: quill.com, quill-docs.io, github.com/QuillInc."""
    firm = name_key(_FIRM_SUFFIX.sub("", name))
    if len(firm) >= _FIRM_LETTERS and not firm.isdigit():
        page.marks[Mark("owner", f"firm/{firm}")] = firm


def _name_after(page: Provenance, authors: list[str]) -> None:
    if authors:
        page.name = f"{authors[0]} ({page.name})" if authors[0] not in page.name else page.name
    else:
        page.marks[Mark("unknown_author", page.platform)] = page.platform


def _authors(source: Source) -> list[str]:
    names = source.authors
    if not names and (byline := _BYLINE.search(source.text[:_HEAD])):
        names = re.split(r"[,;，；、]| and ", byline[1])
    return [name.strip() for name in names if name_key(name) and name_key(name) not in _NO_AUTHOR]


def _given_and_family(author: str) -> tuple[str, str]:
    """`Jane Q. Doe`, `Doe, Jane` and `Doe JQ` all have the family name `doe`."""
    family, comma, given = author.partition(",")
    parts = author.split()
    if comma:
        parts = [*given.split(), *family.split()]
    elif len(parts) > 1 and re.fullmatch(r"(?:[A-Z]\.?){1,3}", parts[-1]):
        parts = [parts[-1][0], *parts[:-1]]
    if len(parts) < 2 or language_of(author) == "zh":
        return "", name_key(author)
    return "".join(words(parts[0].partition(".")[0])), "".join(words(parts[-1]))


def _author(author: str) -> Mark:
    return Mark("author", " ".join(sorted(_given_and_family(author))))


def _author_aliases(author: str) -> set[Mark]:
    given, family = _given_and_family(author)
    initialled = Mark("author", " ".join(sorted((given[:1], family))))
    return {_author(author), initialled, Mark("name", name_key(author))}


def _title(source: Source) -> Mark:
    title = re.sub(r"^\[[\w./]+\]| [-|] [^-|]{2,25}$", "", source.title)
    return Mark("work", " ".join(words(title)))


def _doi(text: str) -> str:
    return f"doi:{_DOI_TAIL.sub('', text)}"


def _works(text: str) -> Iterator[str]:
    """The first identifier of each kind."""
    text = text.casefold()
    if match := _ARXIV.search(text):
        yield f"arXiv:{match[1] or match[2]}"
    if match := _DOI.search(text):
        yield _doi(match[0])
    if match := _NATURE.search(text):
        yield f"doi:10.1038/{match[1]}"
    if match := _PUBMED.search(text):
        yield f"PubMed {match[1] or match[2].upper()}"
