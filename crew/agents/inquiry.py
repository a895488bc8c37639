"""Checking claims that are given: a search for each, then another for those that are still short."""

from collections import Counter
from collections.abc import Mapping

from crew.agents.fieldwork import Fieldwork, Lead
from crew.dossier import Claim, Query, SubQuestion
from crew.extractive.ledger import Ledger
from crew.runtime.record import Record
from crew.settings.schema import Depth
from crew.sources.library import Library


class Inquiry:
    """`ids` has the ledger's id for each claim's text. Each claim is a sub-question, and its own query."""

    def __init__(self, ledger: Ledger, ids: Mapping[str, str], record: Record) -> None:
        self.questions = [SubQuestion(text=text) for text in ids]
        self._ledger, self._ids, self._record = ledger, list(ids.values()), record

    def weigh(self) -> None:
        """Weigh every claim against every page in the ledger."""
        self._record.say(agent="judging")
        self._ledger.check()
        counts = Counter(claim.status for claim in self._claims())
        self._record.say(
            verified=counts["verified"], unverified=counts["unverified"], disputed=counts["disputed"]
        )

    def search(self, library: Library, depth: Depth, concurrency: int) -> None:
        # A depth's limits are meant for one topic. Here each claim gets half a round's pages, twice at most.
        pages, count = max(2, depth.pages_per_round // 2), len(self._ids)
        budget = depth.model_copy(update={"pages": 2 * pages * count, "queries": count})
        fieldwork = Fieldwork(library, self._record, budget, concurrency)

        self._record.say(agent="searching", round=1)
        first = fieldwork.search([(Query(text=q.text), index) for index, q in enumerate(self.questions)])
        self._read(fieldwork, dict(enumerate(first)), pages)
        self.weigh()

        short = {index: claim for index, claim in enumerate(self._claims()) if claim.status != "verified"}
        if not short:
            return
        self._record.say(agent="searching", round=2)
        heard = {index: self._publishers(claim) for index, claim in short.items()}
        again = fieldwork.search([(Query(text=short[i].text, avoid=heard[i]), i) for i in short])
        # The first search's unread hits come next; they are all there is for a claim that nobody has stated.
        further = {
            index: [lead for lead in leads + first[index] if lead.hit.publisher not in heard[index]]
            for index, leads in zip(short, again, strict=True)
        }
        if self._read(fieldwork, further, pages):
            self.weigh()

    def _claims(self) -> list[Claim]:
        by_id = {claim.id: claim for claim in self._ledger.claims}
        return [by_id[claim_id] for claim_id in self._ids]

    def _publishers(self, claim: Claim) -> tuple[str, ...]:
        """Every publisher that belongs to an origin already heard on the claim."""
        origins = {item.origin for item in claim.evidence}
        sources = {item.source for item in claim.evidence}
        sources.update(
            name for origin in self._ledger.origins if origin.id in origins for name in origin.sources
        )
        return tuple(sorted({source.publisher for source in self._ledger.sources if source.id in sources}))

    def _read(self, fieldwork: Fieldwork, found: Mapping[int, list[Lead]], pages: int) -> bool:
        """Read up to `pages` for each claim, and say whether any was read."""
        before = len(fieldwork.sources)
        for index, leads in found.items():
            question = self.questions[index]
            question.queries = [question.text]
            question.hits = list({hit.url: hit for hit in question.hits + [x.hit for x in leads]}.values())
            for source, _ in fieldwork.read(_one_each_first(leads), pages):
                self._record.say(f"Read: {source.title or source.url} ({source.publisher})")
                self._ledger.add_source(source)
        return len(fieldwork.sources) > before


def _one_each_first(leads: list[Lead]) -> list[Lead]:
    """A publisher's second page cannot be a second source, so it waits for every other publisher's first."""
    firsts: dict[str, Lead] = {}
    for lead in leads:
        firsts.setdefault(lead.hit.publisher, lead)
    return [*firsts.values(), *leads]
