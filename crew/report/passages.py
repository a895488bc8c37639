"""Sentences with their citations and marks.

One rule tells a reader how far a mark reaches: it covers its own sentence and the uncited ones just before
it. So only the last sentence of a passage has citations, and a verified sentence is always a passage.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import Literal

from crew.dossier import Claim, Evidence, Report, Sentence, Status
from crew.report.marks import Mark, Marker
from crew.report.references import MOST_CITATIONS, Bibliography, provenance
from crew.settings.labels import Labels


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


@dataclass(frozen=True)
class Disagreement:
    resolution: str
    sides: list[Passage]
    is_settled: bool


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
        for shared, group in groupby(sentences, self._shared_marks):
            run = list(group)
            if not shared:
                passages += map(self.alone, run)
            elif run[0].kind == "analysis":
                passages.append(self._passage(run, self._marker.standing(run)))
            else:
                passages += self._single_source_run(run, shared)
        return passages

    def disagreements(self) -> list[Disagreement]:
        """The report's disputes, and any other dissent from a claim that it uses. Open ones come first."""
        matters: list[tuple[str, list[Claim]]] = []
        for dispute in self._report.disputes:
            if claims := self._marker.claims(dispute.claims):
                matters.append((dispute.resolution, claims))
        covered = {claim_id for dispute in self._report.disputes for claim_id in dispute.claims}
        for claim in self._marker.claims_of(self._report.sentences()):
            if claim.dissent and claim.id not in covered:
                matters.append(("unresolved" if claim.status == "disputed" else "dissent", [claim]))
        matters.sort(key=lambda matter: matter[0] != "unresolved")
        backing = {(item.source, item.quote) for _, claims in matters for c in claims for item in c.support}
        disagreements, shown = [], set[str]()
        for resolution, claims in matters:
            is_settled, names = resolution != "unresolved", [claim.id for claim in claims]
            if not (is_settled and names[1:] and shown.issuperset(names[1:])):  # else it tells nothing new
                sides = self._sides(claims, backing)
                disagreements.append(Disagreement(getattr(self._labels, resolution), sides, is_settled))
                shown.update(names)
        return disagreements

    def _shared_marks(self, sentence: Sentence) -> tuple[Mark, ...]:
        """What neighbours must have in common to be marked once. Empty if it always has its own mark."""
        if sentence.kind == "analysis":
            return (Mark("analysis", self._labels.analysis),)
        marks = self._marker.standing([sentence])
        return marks if all(mark.kind == "few_sources" for mark in marks) else ()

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
        citations = self._bibliography.cite(support, self._cited(claims))
        lines = []
        for sentence, following in pairwise(sentences):
            dates = marker.dates(sentence) if marker.dates(sentence) != marker.dates(following) else ()
            own = (*marker.calculations(sentence), *marker.opinions(sentence), *dates)
            lines.append(Line(sentence.text, (), own))
        lines.append(Line(last.text, citations, marker.marks(last, standing)))
        kind = "analysis" if last.kind == "analysis" else marker.status(last)
        return Passage(lines, kind, tuple(claim.id for claim in claims))

    def _cited(self, claims: Sequence[Claim]) -> list[str]:
        """Pages that repeat a claim's one origin would look like corroboration, so they are left out."""
        if all(claim.confidence == "medium" and len(self._marker.origins(claim)) == 1 for claim in claims):
            return self._bibliography.needed_sources(claims)[:MOST_CITATIONS]
        return self._bibliography.best_sources(claims)

    def _sides(self, claims: Sequence[Claim], backing: set[tuple[str, str]]) -> list[Passage]:
        """A side for each claim, and one for each contradicting source that backs none of them.

        `backing` has the quotes behind the sides of all disagreements, which need not be printed again.
        """
        sides = [self._side(claim) for claim in claims]
        shown = {(item.source, item.quote) for claim in claims for item in claim.support}
        shown |= backing if len(claims) > 1 else set()
        for claim in claims:
            others = {item.source for other in claims if other is not claim for item in other.support}
            for item in claim.dissent:
                if item.quote in (other.text for other in claims):
                    continue  # it is one of the sides, word for word
                if item.source not in others and (item.source, item.quote) not in shown:
                    shown.add((item.source, item.quote))
                    sides.append(self._dissent(claim, item))
        return sides

    def _side(self, claim: Claim) -> Passage:
        passage = self.alone(Sentence(text=claim.text, status=claim.status, claims=[claim.id]))
        (line,) = passage.lines
        sources = [self._sources[source_id] for source_id in self._cited([claim])]
        is_dated = any(source.published == claim.as_of for source in sources)
        marks = [mark for mark in line.marks if mark.kind != "as_of" or not is_dated]
        if sources:
            marks.append(Mark("provenance", provenance(sources, self._labels)))
        return replace(passage, lines=[replace(line, marks=tuple(marks))])

    def _dissent(self, claim: Claim, item: Evidence) -> Passage:
        sources = [self._sources[item.source]] if item.source in self._sources else []
        line = Line(
            self._labels.quoted.format(text=item.quote),
            self._bibliography.cite([item], [item.source]),
            (Mark("provenance", provenance(sources, self._labels)),),
        )
        return Passage([line], "disputed", (claim.id,))
