"""What a check says of each of the user's claims."""

from dataclasses import dataclass

from crew.dossier import Claim, Evidence, Report
from crew.report.marks import source_name
from crew.report.references import Bibliography
from crew.settings.labels import Labels


@dataclass(frozen=True)
class CitedQuote:
    text: str
    """The stance and the quote."""
    citation: int
    provenance: str


@dataclass(frozen=True)
class Verdict:
    heading: str
    """The verdict and then the claim in quotation marks, so that the claim is never read as ours."""
    remarks: list[str]
    quotes: list[CitedQuote]


def verdict_label(claim: Claim, report: Report, labels: Labels) -> str:
    """The status, except that `unverified` is too mild a word for a claim that is refuted or unheard of."""
    lost = _defeats(claim, report)
    if claim.status == "verified":
        return labels.verdict.verified
    if "superseded" in lost:
        return labels.verdict.superseded
    if "outweighed" in lost or (claim.dissent and not claim.support):
        return labels.verdict.contradicted
    if claim.status == "disputed":
        return labels.verdict.disputed
    return labels.verdict.unverified if claim.support else labels.verdict.not_found


def _defeats(claim: Claim, report: Report) -> set[str]:
    """How the disputes were resolved whose leading claim is against this one, not merely ahead of it."""
    opponents = {item.source for item in claim.dissent}
    rivals = {other.id for other in report.claims if any(item.source in opponents for item in other.support)}
    return {d.resolution for d in report.disputes if claim.id in d.claims[1:] and d.claims[0] in rivals}


def verdicts(report: Report, labels: Labels, bibliography: Bibliography) -> list[Verdict]:
    sources = {source.id: source for source in report.sources}

    def cited(item: Evidence) -> CitedQuote:
        source, stance = sources[item.source], getattr(labels, item.stance)
        provenance = source_name(source) + labels.comma + (source.published or labels.undated)
        return CitedQuote(
            labels.named.format(name=stance, text=labels.quoted.format(text=item.quote)),
            bibliography.cite([item])[0],
            labels.aside.format(text=provenance),
        )

    return [
        Verdict(
            heading=labels.named.format(
                name=verdict_label(claim, report, labels), text=labels.quoted.format(text=claim.text)
            ),
            remarks=[claim.reason, labels.as_of.format(date=claim.as_of) if claim.as_of else ""],
            quotes=[cited(item) for item in claim.evidence],
        )
        for claim in report.checked_claims()
    ]
