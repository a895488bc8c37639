"""Everything that the agents of one run share."""

from dataclasses import dataclass, field

from crew.agents.fieldwork import Fieldwork, Lead
from crew.dossier import Claim, Rerank, SubQuestion
from crew.extractive.conclusion import pick_conclusion
from crew.extractive.judge import Judge
from crew.extractive.ledger import Ledger
from crew.extractive.relevance import rank_claims
from crew.llm.prompts import clip
from crew.llm.team import Team
from crew.runtime.record import Record
from crew.settings.labels import Labels
from crew.settings.schema import Depth
from crew.text.words import terms


@dataclass
class Desk:
    team: Team
    fieldwork: Fieldwork
    ledger: Ledger
    depth: Depth
    labels: Labels
    rerank: Rerank | None
    judge: Judge
    questions: list[SubQuestion] = field(default_factory=list)
    missing: list[str] = field(default_factory=list)
    """What the Planner last said was unanswered."""
    quotes: int = 0
    """How much evidence there was after the last round."""

    @property
    def topic(self) -> str:
        return self.team.topic

    @property
    def record(self) -> Record:
        return self.team.record

    @property
    def concurrency(self) -> int:
        return self.team.config.settings.concurrency

    def ranked_claims(self) -> list[Claim]:
        return rank_claims(self.topic, self.ledger.claims, self.rerank)

    def best_claims(self) -> list[Claim]:
        """Those that code would conclude with."""
        ledger = self.ledger
        return pick_conclusion(self.topic, ledger.claims, self.rerank, ledger.sources, ledger.disputes)

    def credit(self, claim: Claim) -> str:
        """Who states a claim: a publisher for each origin, or whoever a passage relays.

        An origin is named after one of its members, which need not be the one that said this.
        """
        publishers = {source.id: source.publisher for source in self.ledger.sources}
        origins = {origin.id: origin for origin in self.ledger.origins}
        names: dict[str, str] = {}
        for item in claim.support:
            origin = origins[item.origin]
            own = publishers[item.source] if item.source in origin.sources else ""
            names.setdefault(origin.id, clip(own or origin.name, 15))
        return ", ".join(names.values())

    def claim_line(self, claim: Claim) -> str:
        """A claim as it is shown to an agent."""
        facets: list[str | None] = [claim.status]
        if claim.kind == "opinion":
            facets.append(f"opinion: {claim.attributed_to}")
        elif claim.status != "verified":
            facets.append(self.credit(claim))
        facets.append(claim.as_of)
        for dispute in self.ledger.disputes:
            if claim.id in dispute.claims[1:]:
                relation = (
                    "conflicts with" if dispute.resolution == "unresolved" else f"{dispute.resolution} by"
                )
                facets.append(f"{relation} {dispute.claims[0]}")
        return f"{claim.id} ({', '.join(filter(None, facets))}) {claim.text}"

    def question_index(self, text: str) -> int:
        """The index of this sub-question, which is added if it is new."""
        for index, question in enumerate(self.questions):
            if set(terms(question.text)) == set(terms(text)):
                return index
        self.questions.append(SubQuestion(text=text))
        return len(self.questions) - 1

    def log_search(self, index: int, query: str, leads: list[Lead]) -> None:
        question = self.questions[index]
        if query not in question.queries:
            question.queries.append(query)
        listed = {hit.url for hit in question.hits}
        question.hits += [lead.hit for lead in leads if lead.hit.url not in listed]
