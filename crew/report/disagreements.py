"""A report's disputes, and any other dissent from a claim that it uses: which go where, and their sides."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from crew.dossier import Claim, Report
from crew.report.escape import run_on, unique
from crew.report.marks import Marker
from crew.report.passages import Passage, PassageBuilder
from crew.report.verdicts import are_opposed
from crew.settings.labels import Labels

_FEW = 3
_MOST_SIDES = 4  # in the body


@dataclass(frozen=True)
class Disagreement:
    subject: str
    resolution: str
    """Empty where the one before it has said the same, and a subject sets it off."""
    sides: list[Passage]
    is_settled: bool


@dataclass(frozen=True)
class Disagreements:
    body: list[Disagreement] = field(default_factory=list)
    appendix: list[Disagreement] = field(default_factory=list)
    see_appendix: str = ""
    """What the body says of those, which may be all that it has."""


@dataclass(frozen=True)
class _Matter:
    resolution: str
    """The name of its label."""
    claims: list[Claim]
    subject: str = ""

    @property
    def is_open(self) -> bool:
        return self.resolution == "unresolved"

    def touches(self, claim_ids: set[str]) -> bool:
        return any(claim.id in claim_ids for claim in self.claims)


def disagreements_of(report: Report, labels: Labels, builder: PassageBuilder) -> Disagreements:
    marker = Marker(report, labels)
    used = marker.claims_of(report.sentences())
    matters = _matters(report, marker, used)
    used_ids = {claim.id for claim in used}
    chosen = _for_the_body(matters, used_ids)
    body = [_in_short(matter, used_ids) for matter in chosen]
    cut = [matter for matter in chosen if matter not in body]
    rest = [matter for matter in matters if matter not in chosen]
    backing = {(item.source, item.quote) for m in matters for claim in m.claims for item in claim.support}

    def shown(part: Sequence[_Matter]) -> list[Disagreement]:
        disagreements, before = [], ""
        for matter in part:
            is_said = matter.resolution == before and matter.subject
            resolution = "" if is_said else getattr(labels, matter.resolution)
            sides, before = _sides(matter.claims, backing, builder), matter.resolution
            disagreements.append(Disagreement(matter.subject, resolution, sides, not matter.is_open))
        return disagreements

    remarks = [
        labels.all_accounts.format(subjects=_subjects(cut, labels)) if cut else "",
        _see_further(rest, body, used_ids, labels) if rest else "",
    ]
    return Disagreements(shown(body), shown(cut + rest), run_on(remarks, labels))


def _for_the_body(matters: Sequence[_Matter], used: set[str]) -> list[_Matter]:
    """Many would bury the weighty ones, which are the open ones on claims that the report uses."""
    unsettled = [matter for matter in matters if matter.is_open]
    if len(unsettled) > _FEW:
        return [matter for matter in unsettled if matter.touches(used)]
    return unsettled if len(matters) - len(unsettled) > _FEW else list(matters)


def _in_short(matter: _Matter, used: set[str]) -> _Matter:
    """Of many accounts, those that the report uses, and one that opposes each."""
    if not (matter.is_open and matter.subject) or len(matter.claims) <= _MOST_SIDES:
        return matter
    kept = [claim for claim in matter.claims if claim.id in used] or matter.claims[:1]
    for claim in list(kept):
        if not any(are_opposed(claim, other) for other in kept):
            kept += [other for other in matter.claims if are_opposed(claim, other)][:1]
    return replace(matter, claims=[claim for claim in matter.claims if claim in kept]) if kept[1:] else matter


def _see_further(rest: Sequence[_Matter], body: Sequence[_Matter], used: set[str], labels: Labels) -> str:
    """It names a few that the body lacks, those on the report's own claims first."""
    named = {"", *(matter.subject for matter in body)}
    others = sorted((m for m in rest if m.subject not in named), key=lambda matter: not matter.touches(used))
    among = labels.further_subjects.format(subjects=_subjects(others[:_FEW], labels)) if others else ""
    return run_on([labels.see_further.format(count=len(rest)), among], labels)


def _subjects(matters: Sequence[_Matter], labels: Labels) -> str:
    return labels.reasons.separator.join(unique(labels.quoted.format(text=m.subject) for m in matters))


def _matters(report: Report, marker: Marker, used: Sequence[Claim]) -> list[_Matter]:
    """The open ones first."""
    matters = []
    for dispute in report.disputes:
        if claims := marker.claims(dispute.claims):
            matters.append(_Matter(dispute.resolution, claims, dispute.subject))
    covered = {claim_id for dispute in report.disputes for claim_id in dispute.claims}
    for claim in used:
        if claim.dissent and claim.id not in covered:
            matters.append(_Matter("unresolved" if claim.status == "disputed" else "dissent", [claim]))
    kept, shown = [], set[str]()
    for matter in sorted(matters, key=lambda matter: not matter.is_open):
        names = [claim.id for claim in matter.claims]
        if matter.is_open or not names[1:] or not shown.issuperset(names[1:]):  # else it tells nothing new
            kept.append(matter)
            shown.update(names)
    return kept


def _sides(claims: Sequence[Claim], backing: set[tuple[str, str]], builder: PassageBuilder) -> list[Passage]:
    """A side for each claim, and one for each contradicting origin that backs none of them.

    `backing` has the quotes behind the sides of all disagreements, which need not be printed again.
    """
    sides = [builder.side(claim) for claim in claims]
    shown = {(item.source, item.quote) for claim in claims for item in claim.support}
    shown |= backing if len(claims) > 1 else set()
    for claim in claims:
        heard: set[str] = set()
        others = {item.source for other in claims if other is not claim for item in other.support}
        for item in claim.dissent:
            if item.quote in (other.text for other in claims):
                continue  # it is one of the sides, word for word
            is_new = (item.source, item.quote) not in shown and item.origin not in heard
            if item.source not in others and is_new:
                heard.add(item.origin)
                shown.add((item.source, item.quote))
                sides.append(builder.dissent(claim, item))
    return sides
