"""Auditing without a capable model: a sentence is one claim, and is held against the pages that it cites.

This is more lenient than the ledger, because false alarms would bury the real faults. It decides only a
sentence's verdict. What it finds never counts towards `verified`.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from crew.dossier import CitedQuote, Dossier, GivenReport, GivenSentence, Source, Stance
from crew.evidence.citations import Finding, cited_sources, findings_in_evidence
from crew.extractive.disputes import conflict
from crew.extractive.guards.contrasts import opposite
from crew.extractive.judge import Judge, Pair
from crew.text.bm25 import Index
from crew.text.clauses import split_clauses
from crew.text.figures import has_figure, missing_figure
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.sentences import sentences
from crew.text.words import language_of, length_in_words, overlap, terms, wording

_SHORTEST_CLAIM = 4  # words
_CANDIDATES = 8
_QUOTES = 3
_SOME, _HALF, _MOST = 0.35, 0.5, 0.6  # shares of a claim's wording
_CLAUSE_TERMS = {"en": 3, "zh": 5}
_OF_A_CLAUSE = 0.3


@dataclass(frozen=True)
class SentenceClaims:
    claims: list[str]
    weight: int
    """From 1 to 3: how much the report depends on it."""


def whole_sentences(report: GivenReport) -> list[SentenceClaims]:
    return [_whole_sentence(sentence) for sentence in report.sentences]


def _whole_sentence(sentence: GivenSentence) -> SentenceClaims:
    text, is_figure = sentence.text, has_figure(sentence.text)
    is_fragment = length_in_words(text) < _SHORTEST_CLAIM or text.endswith((":", "："))
    is_slight = is_fragment and not (is_figure or sentence.citations or sentence.place)
    if sentence.is_label or is_slight or text.endswith(("?", "？")):
        return SentenceClaims([], 1)
    return SentenceClaims([f"{sentence.place}: {text}" if sentence.place else text], 2 if is_figure else 1)


class _Page:
    def __init__(self, source: Source) -> None:
        self.source, self.language = source, language_of(source.text)
        self._sentences = [each.text for each in sentences(source) if not each.text.endswith(("?", "？"))]
        self._index = Index(self._sentences)

    def candidates(self, claim: str) -> list[CitedQuote]:
        best = self._index.best(terms(claim), _CANDIDATES)
        return [CitedQuote(source=self.source.id, quote=self._sentences[n], stance="supports") for n in best]


@dataclass(frozen=True)
class _Case:
    finding: Finding
    text: str
    """Without a cell's row and column, which find the quotes but are seldom the page's words."""
    quoted: str
    around: str
    """All the sentences that came near it, since a summary draws on more than can be quoted."""


def findings_by_words(dossier: Dossier, judge: Judge) -> list[list[Finding]]:
    """For each sentence, a finding on each of its claims. The ledger's own come first."""
    pages = {source.id: _Page(source) for source in dossier.sources}
    results = findings_in_evidence(dossier)
    cases = []
    for sentence, findings in zip(dossier.given.sentences, results, strict=True):
        cited = [pages[name] for name in cited_sources(dossier, sentence)]
        for finding in (each for each in findings if cited and each.outcome == "unstated"):
            near = [quote for page in cited for quote in page.candidates(finding.claim)]
            quotes = _covering(finding.claim, near)
            if all(page.language != language_of(finding.claim) for page in cited):
                finding.outcome = "not_judged"
            elif overlap(finding.claim, quoted := _context(quotes, pages)) >= _SOME:
                finding.quotes = quotes
                cases.append(_Case(finding, sentence.text, quoted, _context(near, pages)))
    pairs = [_pair(case.finding, pages) for case in cases]
    for case, stance in zip(cases, judge(pairs) if pairs else [], strict=True):
        _decide(case, stance)
    return results


def _covering(claim: str, near: Sequence[CitedQuote]) -> list[CitedQuote]:
    """The few sentences that together have most of the claim's terms."""
    offered = [(quote, set(terms(quote.quote))) for quote in near]
    lacking, chosen = set(terms(claim)), list[CitedQuote]()
    while offered and len(chosen) < _QUOTES:
        quote, found = max(offered, key=lambda item: len(item[1] & lacking))
        if not found & lacking:
            break
        chosen.append(quote)
        lacking -= found
    return chosen


def _pair(finding: Finding, pages: Mapping[str, _Page]) -> Pair:
    passage = " ".join(quote.quote for quote in finding.quotes)
    return Pair(finding.claim, passage, pages[finding.quotes[0].source].source.title)


def _decide(case: _Case, stance: Stance) -> None:
    finding, text, closest = case.finding, case.text, case.finding.quotes[0]
    lacks = (
        missing_figure(text, case.quoted)
        or missing_name(text, case.around, doubt_first_word=False)
        or _bare_clause(text, case.around)
    )
    is_close = overlap(text, closest.quote) >= _MOST
    is_turned = is_close and bool(polarity_differs(text, closest.quote) or opposite(text, closest.quote))
    is_stated = stance == "supports" or (stance == "neither" and overlap(text, case.around) >= _HALF)
    if stance == "contradicts" and (is_turned or conflict(text, closest.quote, "")):
        finding.outcome = "contradicted"
        finding.quotes = [closest.model_copy(update={"stance": "contradicts"})]
    elif is_stated and not lacks and not is_turned:
        finding.outcome = "stated"
    else:
        finding.outcome, finding.lacks = "partly", lacks or ""
        finding.quotes = [quote.model_copy(update={"stance": "neither"}) for quote in finding.quotes]


def _bare_clause(claim: str, context: str) -> str | None:
    """A clause of which the quotes have next to nothing, such as a cause that was added."""
    for clause in split_clauses(claim):
        if (
            len(wording(clause)) >= _CLAUSE_TERMS[language_of(claim)]
            and overlap(clause, context) < _OF_A_CLAUSE
        ):
            return clause.strip()
    return None


def _context(quotes: Sequence[CitedQuote], pages: Mapping[str, _Page]) -> str:
    """The quotes under their pages' titles and dates, which may supply the subject and the year."""
    sources = [pages[quote.source].source for quote in quotes]
    headings = (f"{source.title}\n{source.publisher}\n{source.published or ''}" for source in sources)
    return "\n".join([*headings, *(quote.quote for quote in quotes)])
