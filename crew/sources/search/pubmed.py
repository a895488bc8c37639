"""PubMed, through NCBI's E-utilities: one request finds the papers, and one more describes them all."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from crew.dossier import Hit, Notify, Query
from crew.errors import ConfigError, KeyRejectedError, TwosourceError, suggest
from crew.settings.sources import SourceSettings
from crew.sources.choices import keys_in
from crew.sources.search.base import Service, web_hit
from crew.sources.search.routing import english_keywords

if TYPE_CHECKING:
    from xml.etree.ElementTree import Element

RETRIEVER = "PubMedRetriever"
"""A plugin that names this class gets our back end: LangChain's sends more requests than NCBI allows."""
_OPTIONS = ("top_k_results", "api_key", "email", "base_url_esearch", "base_url_efetch")
_IGNORED_OPTIONS = (
    "max_retry",
    "sleep_time",
    "MAX_QUERY_LENGTH",
    "doc_content_chars_max",
    "tags",
    "metadata",
)


class PubMed(Service):
    name = "pubmed"
    label = "PubMed"
    kind = "papers"
    site = "pubmed.ncbi.nlm.nih.gov"
    address = "https://eutils.ncbi.nlm.nih.gov/entrez/eutils"
    key = "NCBI_API_KEY"
    per_minute = 60  # two requests a second; NCBI allows three
    allows_bursts = False

    def __init__(
        self, settings: SourceSettings, name: str = "pubmed", options: Mapping[str, Any] | None = None
    ) -> None:
        """`name` and `options` are those of a plugin that names `RETRIEVER`."""
        super().__init__(settings)
        self.name, self._options = name, options or {}
        for option in self._options:
            if option not in _OPTIONS + _IGNORED_OPTIONS:
                problem = f"{RETRIEVER} has no option `{option}`. {suggest(option, _OPTIONS)}"
                raise ConfigError(f"sources.yaml, plugins.{name}: {problem}")
        if keys := keys_in(str(self._options.get("api_key") or "")):
            self.api_keys, self.api_key = keys, keys[0]

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        from defusedxml.ElementTree import fromstring

        words = english_keywords(query.text)
        if not words:
            notify("search_failed", f"PubMed is searched by English keywords, and “{query.text}” has none.")
            return []
        most = self._options.get("top_k_results", self.settings.search_limits.hits)
        wanted = {"term": " ".join(words), "sort": "relevance", "retmax": most, "retmode": "json"}
        if query.days:
            wanted |= {"datetype": "pdat", "reldate": query.days}
        ids = self._call("esearch", wanted).json()["esearchresult"]["idlist"]
        if not ids:
            return []
        papers = fromstring(self._call("efetch", {"id": ",".join(ids), "retmode": "xml"}).content)
        by_id = {paper.findtext(".//PMID"): paper for paper in papers}
        return [_hit(pmid, by_id.get(pmid)) for pmid in ids]

    def refusal(self, status: int, headers: Mapping[str, str], body: str) -> TwosourceError:
        if self.api_key and (status == 401 or "API key invalid" in body):
            where = "its options" if self._options.get("api_key") else self.key
            return KeyRejectedError(f"PubMed rejected the key in {where}. Correct it, or go without one.")
        return super().refusal(status, headers, body)

    def _call(self, utility: str, params: Mapping[str, Any]) -> Any:
        url = self._options.get(f"base_url_{utility}", f"{self.address}/{utility}.fcgi")
        caller = {"db": "pubmed", "tool": "twosource"}
        if email := self._options.get("email"):
            caller["email"] = email
        if self.api_key:
            caller["api_key"] = self.api_key
        return self.get(url.rstrip("?"), {**caller, **params})


def _hit(pmid: str, paper: "Element | None") -> Hit:
    url = f"https://pubmed.ncbi.nlm.nih.gov/{pmid}/"
    if paper is None:
        return web_hit(url, "", "")
    date = _text(paper, ".//ArticleDate/*", "-") or _text(paper, ".//PubDate/Year")
    authors = [
        _text(author, "CollectiveName") or f"{_text(author, 'ForeName')} {_text(author, 'LastName')}"
        for author in paper.findall(".//AuthorList/Author")
    ]
    return web_hit(
        url, _text(paper, ".//ArticleTitle"), _text(paper, ".//AbstractText"), date, authors=authors
    )


def _text(parent: "Element", path: str, separator: str = " ") -> str:
    """Titles and abstracts have markup inside, such as italics, and an abstract may come in parts."""
    return separator.join("".join(element.itertext()) for element in parent.findall(path))
