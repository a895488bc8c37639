"""The Query Planner without a capable model: the topic is the query, and a small model may add two."""

import re
from collections.abc import Sequence
from typing import Any, ClassVar

from crew.dossier import Claim, Dossier, PlannedQuery, Query, Rerank
from crew.evidence.timeliness import days_back
from crew.extractive.comparisons import comparison_in
from crew.extractive.relevance import addresses, rank_claims
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import TEXT, Items, Line, Reply, shape, some
from crew.llm.team import Team
from crew.settings.schema import Depth
from crew.sources.operators import parse_query
from crew.sources.retrieval import in_turns, is_new
from crew.text.links import addresses_in, without_addresses
from crew.text.sentences import split_sentences
from crew.text.words import length_in_words, terms

_BRIEF_TOKENS = 200
_LONGEST_QUESTION = 200  # characters
_BARE_REQUEST = 4  # words; "Summarise this page" names no subject
_LABEL = re.compile(r"^[^:：]{1,16}(?:: |：)")  # as in "The question: …"
_LONGEST_SPLIT = 25  # terms; in a longer topic, two names side by side are seldom its subjects
_NAME = r"(?<![A-Za-z])[A-Z][A-Za-z\d+#.-]*[A-Za-z\d+#]"
# Only where they are set against each other: "Romeo and Juliet" is one subject.
_TWO_NAMES = re.compile(
    rf"(?:(?<=How do )|(?<=how do )|(?<=ompare )|(?<=比较)|(?<=对比)|"
    rf"(?={_NAME}\s*(?:vs|versus|or|和|与|还是)))"
    rf"({_NAME})(?:\s+(?:and|or|vs\.?|versus)\s+|\s*(?:和|与|还是)\s*)({_NAME})"
)


class _Queries(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(queries=some(TEXT, 2))
    queries: Items[Line] = []


class ExtractivePlanner:
    def __init__(self, team: Team, depth: Depth, rerank: Rerank | None) -> None:
        self._team, self._depth, self._rerank = team, depth, rerank
        self._limits: dict[str, Any] = {"max_questions": depth.questions, "max_queries": depth.queries}

    def plan(self, dossier: Dossier) -> list[PlannedQuery]:
        self._team.begin("plan")
        dossier.title = subject_of(dossier)
        proposed = self._ask(dossier, "plan") if self._team.is_small("plan") else []
        # One subject's pages would crowd out the other's, so each gets a search of its own.
        texts = [*(self._cell_questions(dossier) or one_subject_each(dossier.subject)), dossier.subject]
        days = days_back(dossier.subject)
        own = [
            PlannedQuery(query=Query(text=text, days=days), question=dossier.question_index(text))
            for text in texts
        ]
        return own + proposed

    def queries_for(self, dossier: Dossier, questions: Sequence[int]) -> list[PlannedQuery]:
        texts = {index: dossier.questions[index].text for index in questions}
        return [
            PlannedQuery(query=Query(text=text, days=days_back(text)), question=index)
            for index, text in texts.items()
        ]

    def may_go_on(self, dossier: Dossier) -> bool:
        """A small model cannot tell when a topic is answered, so it does the rounds that it must, no more."""
        depth, rounds = self._depth, len(dossier.plans)
        must_go_on = rounds < depth.min_rounds or not dossier.claims
        has_pages = dossier.pages_used < depth.pages - depth.second_sources
        return must_go_on and has_pages and rounds < depth.rounds and self._team.is_small("review")

    def review(self, dossier: Dossier) -> list[PlannedQuery]:
        if not self.may_go_on(dossier):
            return []
        self._team.begin("review")
        known = [claim.text for claim in newest_first(dossier, self._rerank)]
        return self._ask(
            dossier,
            "review",
            known=fence(fit(known, _BRIEF_TOKENS)),
            questions=fence(clip(question.text, 30) for question in dossier.questions[:1]),
            tried=fence(fit(reversed(dossier.queries), _BRIEF_TOKENS // 6)),
            rounds_required=1,
            outline="",
            next="",
        )

    def _ask(self, dossier: Dossier, task: str, **values: Any) -> list[PlannedQuery]:
        reply = self._team.ask(task, _Queries, **self._limits, **values)
        queries = [
            query for query in map(parse_query, reply.queries if reply else []) if is_new(dossier, query)
        ]
        return [
            PlannedQuery(query=query, question=dossier.question_index(dossier.subject))
            for query in queries[: self._depth.queries]
        ]

    def _cell_questions(self, dossier: Dossier) -> list[str]:
        """For a comparison, a question for each cell of its table, as far as the depth allows."""
        asked = comparison_in(dossier.topic) if dossier.style == "comparison" else None
        if not asked:
            return []
        questions = [f"{option} {criterion}" for option, criterion in asked.cells()] or list(asked.options)
        return questions[: self._depth.rounds * self._depth.queries]


def subject_of(dossier: Dossier) -> str:
    """What to search for, where that is not the whole topic. An address is no part of it."""
    if not addresses_in(dossier.topic):
        return question_in(dossier.topic)
    rest = " ".join(without_addresses(dossier.topic).split()).strip(" :：,，")
    pages = [dossier.source(name) for name in dossier.named]
    if pages and length_in_words(rest) <= _BARE_REQUEST and not addresses(pages[0], rest):
        return pages[0].title
    asked = [sentence for sentence in split_sentences(rest) if sentence.endswith(("?", "？"))]
    return question_in(rest) or " ".join(asked) or rest


def question_in(topic: str) -> str:
    """What a long brief asks: its last questions, else a short last line. Empty for any other topic."""
    if len(topic) <= _LONGEST_QUESTION:
        return ""
    asked = [sentence for sentence in split_sentences(topic) if sentence.endswith(("?", "？"))]
    question = " ".join(asked[-2:]) or topic.splitlines()[-1].strip()
    return _LABEL.sub("", question) if len(question) <= _LONGEST_QUESTION else ""


def one_subject_each(topic: str) -> list[str]:
    """A question about "X and Y", asked of X and of Y. Empty for any other."""
    if not (match := _TWO_NAMES.search(topic)) or len(terms(topic)) > _LONGEST_SPLIT:
        return []
    before, after = re.sub(r"\bdo $", "does ", topic[: match.start()]), topic[match.end() :]
    return [f"{before}{name}{after}" for name in match.groups()]


def newest_first(dossier: Dossier, rerank: Rerank | None) -> Sequence[Claim]:
    """Sub-questions take turns, the newest first: a second hop's answer shares few words with the topic."""
    claims = rank_claims(dossier.subject, dossier.claims, rerank)
    indexes = reversed(range(len(dossier.questions)))
    return in_turns([claim for claim in claims if claim.question == index] for index in indexes)
