"""Checking claims that are given: a search for each, then another away from the publishers already heard.

It is no CrewAI Flow, because a check by the local judge must not wait for CrewAI to be imported.
"""

from collections.abc import Sequence

from crew.agents.roles import FactChecker
from crew.dossier import Claim, Dossier, FoundHit, PlannedQuery, Query, Statement, SubQuestion
from crew.flows.stages import Stages
from crew.runtime.record import Record
from crew.settings.schema import Depth
from crew.sources.retrieval import Retrieval
from crew.text.sentences import split_sentences


def add_claims(dossier: Dossier, texts: Sequence[str]) -> None:
    """Each claim is a sub-question, and its own query."""
    ids = {}
    for index, text in enumerate(dict.fromkeys(texts)):
        ids[text] = f"C{index + 1}"
        dossier.statements.append(Statement(id=ids[text], text=text, raised_by="user", question=index))
        dossier.questions.append(SubQuestion(text=text))
    dossier.checked = [ids[text] for text in texts]


def depth_for_claims(depth: Depth, count: int) -> Depth:
    """A depth's limits are meant for one topic. Here each claim gets half a round's pages, twice."""
    pages = min(5, max(2, depth.pages_per_round // 2))
    return depth.model_copy(update={"pages_per_round": pages, "pages": 2 * pages * count, "queries": count})


def check(stages: Stages, fact_checker: FactChecker, retrieval: Retrieval | None, pages: int) -> None:
    """`pages` are read for each claim in each search. Without `retrieval`, the dossier's sources are all."""
    record = stages.record
    if retrieval:
        stages.run("search 1", lambda dossier: _search(dossier, retrieval, pages, record, 1))
        stages.run("cross-check", fact_checker.cross_check)
        stages.run("search 2", lambda dossier: _search(dossier, retrieval, pages, record, 2))
    stages.run("settle", fact_checker.settle)


def point_paragraphs_to_audit(dossier: Dossier, record: Record, advice: str) -> None:
    """No one passage states a whole paragraph, so that none was found says nothing about its facts."""
    for claim in dossier.claims:
        if claim.id in dossier.checked and not claim.evidence and len(split_sentences(claim.text)) > 1:
            claim.judged, claim.reason = False, advice
            text = "A claim has several sentences. Give one fact a line, or use `twosource audit`."
            record.notice("several_claims", text)


def _search(dossier: Dossier, retrieval: Retrieval, pages: int, record: Record, turn: int) -> None:
    """A verified claim gets its second search too: that is where dissent would be."""
    record.say(agent="searching", round=turn)
    own = [statement for statement in dossier.statements if statement.raised_by == "user"]
    search_for(dossier, own, retrieval, pages, record)


def search_for(
    dossier: Dossier, statements: Sequence[Statement], retrieval: Retrieval, pages: int, record: Record
) -> None:
    """Read `pages` for each statement, from publishers that have not been heard on it."""
    claims = dossier.claims_by_id()
    plan = []
    for statement in statements:
        heard = _publishers(dossier, claims[statement.id]) if statement.id in claims else ()
        plan.append(PlannedQuery(query=Query(text=statement.text, avoid=heard), question=statement.question))
    for planned, found in zip(plan, retrieval.search(dossier, plan), strict=True):
        # The first search's unread hits come next; they are all there is for a claim that nobody has stated.
        for hit in dossier.questions[planned.question].hits:
            found.append(FoundHit(hit=hit, query=planned.query.text, question=planned.question))
        unheard = [item for item in found if item.hit.publisher not in planned.query.avoid]
        for reading in retrieval.fetch(dossier, _one_each_first(unheard), pages):
            source = dossier.source(reading.source)
            record.say(f"Read: {source.title or source.url} ({source.publisher})")
            dossier.readings.append(reading)
    record.say(agent="judging")


def _publishers(dossier: Dossier, claim: Claim) -> tuple[str, ...]:
    """Every publisher that belongs to an origin already heard on the claim."""
    heard = {item.origin for item in claim.evidence}
    sources = {item.source for item in claim.evidence}
    for origin in dossier.origins:
        if origin.id in heard:
            sources.update(origin.sources)
    return tuple(sorted({dossier.source(source_id).publisher for source_id in sources}))


def _one_each_first(found: list[FoundHit]) -> list[FoundHit]:
    """A publisher's second page cannot be a second source, so it waits for every other publisher's first."""
    firsts: dict[str, FoundHit] = {}
    for item in found:
        firsts.setdefault(item.hit.publisher, item)
    return [*firsts.values(), *found]
