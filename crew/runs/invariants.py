"""What must hold in any report of format 1, whichever release wrote it.

Nothing here calls the guards or the verdicts: they get stricter, and an old folder must still pass.
"""

from collections import Counter
from collections.abc import Iterator, Mapping

from crew.dossier import AuditedSentence, Change, Claim, Report, Sentence
from crew.runs.seal import excerpt, place_of

_WEAKEST_FIRST = ("disputed", "unverified", "verified")


def broken_promises(report: Report, pages: Mapping[str, str]) -> Iterator[str]:
    """`pages` has the text of each source whose page could be read."""
    claims = {claim.id: claim for claim in report.claims}
    for path, problem in _bookkeeping(report):
        yield f"{place_of(path)}: {problem}"
    for claim in report.claims:
        for number, problem in _evidence(claim, report, pages):
            yield f"{place_of(f'/claims/{claim.id}/evidence/{number}')}: {problem}"
        for problem in _status(claim, report):
            yield f"{place_of(f'/claims/{claim.id}')}: {problem}"
    for path, sentence in placed_sentences(report):
        for problem in _sentence(sentence, claims):
            yield f"{place_of(path)}: {problem}"
    for number, change in enumerate(report.changes, 1):
        for problem in _change(change, claims, report, pages):
            yield f"{place_of(f'/changes/{number}')}: {problem}"
    for number, audited in enumerate(report.audit, 1):
        for problem in _audited(audited, claims, report, pages):
            yield f"{place_of(f'/audit/{number}')}: {problem}"


def placed_sentences(report: Report) -> Iterator[tuple[str, Sentence]]:
    for number, sentence in enumerate(report.summary, 1):
        yield f"/summary/{number}", sentence
    for s, section in enumerate(report.sections, 1):
        for b, block in enumerate(section.blocks, 1):
            path = f"/sections/{s}/blocks/{b}"
            for number, sentence in enumerate(block.sentences, 1):
                yield f"{path}/sentences/{number}", sentence
            for r, row in enumerate(block.rows, 1):
                yield from (
                    (f"{path}/rows/{r}/cells/{c}", cell) for c, cell in enumerate(row.cells, 1) if cell
                )


def _bookkeeping(report: Report) -> Iterator[tuple[str, str]]:
    if report.min_sources < 2:
        yield "", f"`min_sources` is {report.min_sources}, and cannot be under 2"
    ids = {
        "sources": Counter(source.id for source in report.sources),
        "origins": Counter(origin.id for origin in report.origins),
        "claims": Counter(claim.id for claim in report.claims),
    }
    for field, counts in ids.items():
        yield from ((f"/{field}/{name}", "is listed twice") for name, count in counts.items() if count > 1)
    references = [
        ("", "claims", report.checked),
        *((f"/origins/{origin.id}", "sources", origin.sources) for origin in report.origins),
        *((f"/disputes/{n}", "claims", dispute.claims) for n, dispute in enumerate(report.disputes, 1)),
    ]
    for path, field, names in references:
        yield from ((path, f"names {name}, which does not exist") for name in names if name not in ids[field])
    for name, count in Counter(name for origin in report.origins for name in origin.sources).items():
        if count > 1:
            yield f"/sources/{name}", "belongs to more than one origin"


def _evidence(claim: Claim, report: Report, pages: Mapping[str, str]) -> Iterator[tuple[int, str]]:
    for number, item in enumerate(claim.evidence, 1):
        if all(source.id != item.source for source in report.sources):
            yield number, f"cites the source {item.source}, which does not exist"
        elif item.source in pages and (not item.quote.strip() or item.quote not in pages[item.source]):
            yield number, f"{excerpt(item.quote)} is not in pages/{item.source}.txt"
        if all(origin.id != item.origin for origin in report.origins):
            yield number, f"names the origin {item.origin}, which does not exist"


def _status(claim: Claim, report: Report) -> Iterator[str]:
    if (claim.status == "verified") != (claim.confidence == "high"):
        yield f"is {claim.status}, which does not go with {claim.confidence} confidence"
    disputes = [dispute for dispute in report.disputes if claim.id in dispute.claims]
    if claim.status == "disputed" and not claim.dissent and not disputes:
        yield "is disputed, but nothing contradicts it"
    if claim.status != "verified":
        return
    if (count := len({item.origin for item in claim.support})) < report.min_sources:
        yield f"is verified, but has support from {count} of the {report.min_sources} origins needed"
    if claim.kind == "opinion":
        yield "is verified, but is an opinion"
    if claim.dissent and disputes and all(dispute.resolution == "unresolved" for dispute in disputes):
        yield "is verified, but a contradiction of it stands"


def _sentence(sentence: Sentence, claims: Mapping[str, Claim]) -> Iterator[str]:
    if not sentence.claims:
        yield "rests on no claim"
    elif unknown := [name for name in sentence.claims if name not in claims]:
        yield f"cites {', '.join(unknown)}, which does not exist"
    elif sentence.kind == "analysis":
        if sentence.status == "verified":
            yield "is an analysis, which is never verified"
    else:
        weakest = min((claims[name].status for name in sentence.claims), key=_WEAKEST_FIRST.index)
        if sentence.status != weakest:
            yield f"is {sentence.status}, but its weakest claim is {weakest}"


def _change(
    change: Change, claims: Mapping[str, Claim], report: Report, pages: Mapping[str, str]
) -> Iterator[str]:
    if change.claim and change.claim not in claims:
        yield f"names {change.claim}, which does not exist"
    stored = {source.id for source in [*report.sources, *report.earlier_sources]}
    for source, quote in ((change.source, change.quote), (change.before_source, change.before_quote)):
        if source and source not in stored:
            yield f"cites the source {source}, which does not exist"
        elif source and source in pages and (not quote or quote not in pages[source]):
            yield f"{excerpt(quote or '')} is not in pages/{source}.txt"


def _audited(
    sentence: AuditedSentence, claims: Mapping[str, Claim], report: Report, pages: Mapping[str, str]
) -> Iterator[str]:
    if sentence.claims:
        yield from _sentence(Sentence(text="", status=sentence.status, claims=sentence.claims), claims)
    cited = {link.source for link in report.links if link.url in sentence.citations}
    for item in sentence.quotes:
        if item.source not in cited:
            yield f"quotes the source {item.source}, which it does not cite"
        elif item.source in pages and (not item.quote.strip() or item.quote not in pages[item.source]):
            yield f"{excerpt(item.quote)} is not in pages/{item.source}.txt"
    needed = {"supported": "supports", "contradicted": "contradicts"}.get(sentence.verdict)
    if needed and all(item.stance != needed for item in sentence.quotes):
        yield f"is {sentence.verdict}, but no quote shows that"
