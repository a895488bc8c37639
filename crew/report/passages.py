"""Sentences with their citations and marks.

One rule tells a reader how far a mark reaches: it covers its own sentence and the uncited ones just before
it. So only the last sentence of a passage has citations, and a verified sentence is always a passage.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise
from typing import Literal

from crew.dossier import Claim, Evidence, Report, Sentence, Status
from crew.report.marks import Mark, Marker
from crew.report.references import MOST_CITATIONS, Bibliography, provenance
from crew.settings.labels import Labels

_ANALYSIS_CITATIONS = 2


@dataclass(frozen=True)
class Line:
    """A sentence and what follows it."""

    text: str
    citations: tuple[int, ...] = ()
    marks: tuple[Mark, ...] = ()


@dataclass(frozen=True)
class Passage:
    """Sentences that share their citations and their mark."""

    lines: list[Line]
    kind: Status | Literal["analysis"]
    claims: tuple[str, ...]
    """The ids of the claims whose evidence is behind it."""


class PassageBuilder:
    """Cites sources as it goes, so it must be given the sentences in reading order."""

    def __init__(self, report: Report, labels: Labels, bibliography: Bibliography) -> None:
        self._report, self._labels, self._bibliography = report, labels, bibliography
        self._marker = Marker(report, labels)
        self._sources = {source.id: source for source in report.sources}

    def alone(self, sentence: Sentence) -> Passage:
        """For an item of a list or a cell, which is read without its neighbours."""
        return self._passage([sentence], self._marker.standing([sentence]))

    def paragraph(self, sentences: Sequence[Sentence]) -> list[Passage]:
        passages: list[Passage] = []
        for run in self._marker.runs(sentences):
            marks = self._marker.standing(run)
            if len(run) > 1 and run[0].kind == "finding":
                passages += self._single_source_run(run, marks)
            else:
                passages.append(self._passage(run, marks))
        return passages

    def side(self, claim: Claim) -> Passage:
        """A claim in a disagreement, with its publishers and their dates."""
        passage = self.alone(Sentence(text=claim.text, status=claim.status, claims=[claim.id]))
        (line,) = passage.lines
        sources = [self._sources[source_id] for source_id in self._cited([claim])]
        is_dated = any(source.published == claim.as_of for source in sources)
        marks = [mark for mark in line.marks if mark.kind != "as_of" or not is_dated]
        if sources:
            marks.append(Mark("provenance", provenance(sources, self._labels)))
        return replace(passage, lines=[replace(line, marks=tuple(marks))])

    def dissent(self, claim: Claim, item: Evidence) -> Passage:
        sources = [self._sources[item.source]] if item.source in self._sources else []
        line = Line(
            self._labels.quoted.format(text=item.quote),
            self._bibliography.cite([item], [item.source]),
            (Mark("provenance", provenance(sources, self._labels)),),
        )
        return Passage([line], "disputed", (claim.id,))

    def _single_source_run(self, run: Sequence[Sentence], marks: tuple[Mark, ...]) -> Iterator[Passage]:
        """The origin is named once. Where three citations cannot back every sentence, the run has parts."""
        parts: list[list[Sentence]] = []
        for sentence in run:
            if parts and self._has_room(parts[-1], sentence):
                parts[-1].append(sentence)
            else:
                parts.append([sentence])
        yield self._passage(parts[0], marks)
        if len(marks) == 1 and self._marker.has_one_origin(run):
            marks = (Mark("few_sources", self._labels.same_source),)
        for part in parts[1:]:
            yield self._passage(part, marks)

    def _has_room(self, part: Sequence[Sentence], sentence: Sentence) -> bool:
        claims = self._marker.claims_of([*part, sentence])
        return len(self._bibliography.needed_sources(claims)) <= MOST_CITATIONS

    def _passage(self, sentences: Sequence[Sentence], standing: tuple[Mark, ...]) -> Passage:
        marker, last = self._marker, sentences[-1]
        claims = marker.claims_of(sentences)
        support = [item for claim in claims for item in claim.support]
        cited = self._cited(claims)[: _ANALYSIS_CITATIONS if last.kind == "analysis" else None]
        citations = self._bibliography.cite(support, cited)
        lines = []
        for sentence, following in pairwise(sentences):
            dates = marker.dates(sentence) if marker.dates(sentence) != marker.dates(following) else ()
            lines.append(Line(sentence.text, (), (*marker.opinions(sentence), *dates)))
        lines.append(Line(last.text, citations, marker.marks(last, standing)))
        kind = "analysis" if last.kind == "analysis" else marker.status(last)
        return Passage(lines, kind, tuple(claim.id for claim in claims))

    def _cited(self, claims: Sequence[Claim]) -> list[str]:
        """The fewest that back each claim, by enough origins if all are verified or disputed.

        Pages that repeat a claim's one origin would look like corroboration, so they are left out.
        """
        best = self._bibliography.best_sources(claims)
        wanted = 1 if any(claim.status == "unverified" for claim in claims) else self._report.min_sources

        def is_backed(claim: Claim, cited: Sequence[str]) -> bool:
            heard = {item.origin for item in claim.support if item.source in cited}
            return len(heard) >= min(wanted, len({item.origin for item in claim.support}))

        choices = (best[:count] for count in range(len(best)))
        return next((cited for cited in choices if all(is_backed(claim, cited) for claim in claims)), best)
