"""Auditing someone else's report.

read the cited pages → split → cross-check → second sources → settle → verdicts
"""

import math
from collections.abc import Callable
from dataclasses import dataclass

from crew.agents.roles import FactChecker
from crew.dossier import CitedLink, Dossier, GivenReport, Source, Statement
from crew.evidence.citations import Finding, audited, cited_sources
from crew.extractive.citations import SentenceClaims
from crew.flows.check import search_for
from crew.flows.stages import Stages
from crew.runtime.record import Record
from crew.settings.labels import AuditLabels
from crew.settings.schema import Depth
from crew.sources.addresses import is_web_url
from crew.sources.errors import SearchError
from crew.sources.fusion import page_key
from crew.sources.given.references import MARK
from crew.sources.retrieval import Retrieval
from crew.text.publishers import host_of
from crew.text.words import words

_PAGES_PER_SEARCH = 2
_PAGES_OF_A_TOPIC = 25
_HOSTS_OF_AN_OUTAGE = 3
_SENTENCES_OF_A_COPY, _SHARE_OF_A_COPY = 4, 0.7


@dataclass(frozen=True)
class Auditors:
    """Those who do an audit's work, with a capable model or without one."""

    split: Callable[[GivenReport], list[SentenceClaims]]
    fact_checker: FactChecker
    findings: Callable[[Dossier], list[list[Finding]]]


def depth_for_audit(depth: Depth, report: GivenReport) -> Depth:
    """Every cited page is read, and more of each: "not supported" says that the page has it nowhere."""
    pages = len({each.url for each in report.citations}) + _PAGES_PER_SEARCH * searches_in(depth)
    return depth.model_copy(update={"pages": pages, "page_tokens": 3 * depth.page_tokens})


def topics_worth(depth: Depth, report: GivenReport) -> int:
    """How many topics' budgets an audit may need. Ten sentences cost about as much as a page."""
    return math.ceil((depth_for_audit(depth, report).pages + len(report.sentences) / 10) / _PAGES_OF_A_TOPIC)


def searches_in(depth: Depth) -> int:
    return depth.rounds * depth.queries


def outage_of(dossier: Dossier, retrieval: Retrieval) -> str | None:
    """A host or two that do not answer are dead links. If all of many fail, it is we who cannot look."""
    hosts = {host_of(link.url) for link in dossier.links if link.url}
    return retrieval.outage(dossier) if len(hosts) >= _HOSTS_OF_AN_OUTAGE else None


def audit(
    stages: Stages, auditors: Auditors, retrieval: Retrieval | None, searches: int, phrases: AuditLabels
) -> None:
    """Without `retrieval`, the dossier's sources are all. `searches` is how many claims are searched for."""
    record = stages.record

    def give_verdicts(dossier: Dossier) -> None:
        dossier.audit = audited(dossier, auditors.findings(dossier), phrases)

    stages.run("read cited", lambda dossier: _read_cited(dossier, retrieval, record, phrases))
    stages.run("split", lambda dossier: _add_claims(dossier, auditors.split(dossier.given)))
    if retrieval and searches:
        stages.run("cross-check", auditors.fact_checker.cross_check)
        stages.run("second sources", lambda dossier: _second_sources(dossier, retrieval, searches, record))
    stages.run("settle", auditors.fact_checker.settle)
    stages.run("verdicts", give_verdicts)


def _read_cited(dossier: Dossier, retrieval: Retrieval | None, record: Record, phrases: AuditLabels) -> None:
    marks: dict[str, list[str]] = {}
    for citation in dossier.given.citations:
        marks.setdefault(citation.url, []).append(citation.mark)
    urls = list(filter(None, marks))
    record.say(f"Sentences: {len(dossier.given.sentences)}. Cited addresses: {len(urls)}.", agent="reading")
    outcomes: dict[str, Source | str]
    if retrieval:
        outcomes = retrieval.read_addresses(dossier, list(filter(is_web_url, urls)))
    else:
        given = {_key(source.url): source for source in dossier.sources}
        outcomes = {url: given.get(_key(url), phrases.not_given) for url in urls}
    for url, own in marks.items():
        outcome = outcomes.get(url, phrases.no_address)
        if isinstance(outcome, Source):
            dossier.links.append(CitedLink(url=url, marks=own, source=outcome.id))
        else:
            dossier.links.append(CitedLink(url=url, marks=own, problem=outcome or phrases.out_of_time))


def _key(url: str) -> str:
    return page_key(url) if is_web_url(url) else url


def _add_claims(dossier: Dossier, splits: list[SentenceClaims]) -> None:
    """A claim that several sentences make is one statement, put to the pages of them all."""
    statements: dict[str, Statement] = {}
    for sentence, split in zip(dossier.given.sentences, splits, strict=True):
        sentence.weight = min(3, max(1, split.weight))
        for text in dict.fromkeys(split.claims):
            new = Statement(id=f"C{len(statements) + 1}", text=text, raised_by="user")
            statement = statements.setdefault(text, new)
            statement.cited = sorted({*(statement.cited or ()), *cited_sources(dossier, sentence)})
            sentence.claims.append(statement.id)
    dossier.statements = list(statements.values())


def _second_sources(dossier: Dossier, retrieval: Retrieval, searches: int, record: Record) -> None:
    """The weightiest claims first; among equals, those with the fewest origins, and each sentence's first."""
    claims, statements = dossier.claims_by_id(), dossier.statements_by_id()
    ranked = sorted(
        (-sentence.weight, len({item.origin for item in claims[name].support}) > 1, turn, number, name)
        for number, sentence in enumerate(dossier.given.sentences)
        for turn, name in enumerate(sentence.claims)
    )
    chosen = [statements[name] for name in dict.fromkeys(name for *_, name in ranked)][:searches]
    for statement in chosen:
        statement.question = dossier.question_index(statement.text)
    try:
        search_for(dossier, chosen, retrieval, _PAGES_PER_SEARCH, record)
    except SearchError as error:  # the verdicts on the citations stand without it
        record.notice("search_failed", str(error))
    _drop_copies(dossier, record)
    answered = {search.query.text for search in dossier.searches if not search.failed}
    dossier.sought = [statement.id for statement in chosen if statement.text in answered]


def _drop_copies(dossier: Dossier, record: Record) -> None:
    """A search for a published report's sentences finds that report, which is no second source for itself."""
    own = {_bare(each.text) for each in dossier.given.sentences if each.claims and not each.place}
    enough = max(_SENTENCES_OF_A_COPY, _SHARE_OF_A_COPY * len(own))
    cited = {link.source for link in dossier.links}
    for source in [each for each in dossier.sources if each.id not in cited]:
        text = _bare(source.text)
        if sum(sentence in text for sentence in own) >= enough:
            dossier.sources.remove(source)
            dossier.readings = [reading for reading in dossier.readings if reading.source != source.id]
            record.notice("page_skipped", f"Skipped {source.url}: it has the audited report's own text.")


def _bare(text: str) -> str:
    return "".join(words(MARK.sub("", text)))
