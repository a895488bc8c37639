"""The Report Writer without a capable model: claims in their own words, in lists and tables."""

from collections.abc import Sequence
from typing import Any, ClassVar

from pydantic import BaseModel, Field

from crew.dossier import Claim, Dossier, Draft, DraftBlock, DraftRow, DraftSection, Rerank, Sentence
from crew.evidence.audit.brevity import within_limit
from crew.evidence.audit.drafts import Rejected, as_finding
from crew.extractive.comparisons import Comparison, comparison_in, option_of, speaks_of
from crew.extractive.conclusion import by_importance, pick_conclusion
from crew.extractive.echoes import LatestEchoes
from crew.extractive.judge import Entail
from crew.extractive.relevance import is_bare_topic, rank_claims
from crew.extractive.repeats import Repeats
from crew.extractive.sections import by_subject
from crew.extractive.similarity import Embed, Similarity
from crew.extractive.staleness import Staleness
from crew.llm.prompts import fence, fit
from crew.llm.replies import TEXT, ClaimId, Items, Line, Reply, shape, some
from crew.llm.team import Team
from crew.settings.labels import Labels
from crew.text.languages import base_language, written_in
from crew.text.words import length_in_words, overlap

KEY_POINTS = 5
_ON_CRITERION = 0.6
_SAME_WORDS = 0.8
_LEAST_WORDS = 4  # fewer may be a name or a figure, which is the same in any language


class _Sentence(BaseModel):
    text: Line = Field(min_length=1)
    claims: Items[ClaimId] = []


class _Conclusion(Reply):
    grammar: ClassVar[dict[str, Any]] = shape(
        sentences=some(shape(claims=some({"type": "string", "pattern": "^C[0-9]{1,3}$"}, 1), text=TEXT), 2)
    )
    sentences: Items[_Sentence] = Field(min_length=1)


class ExtractiveWriter:
    def __init__(
        self,
        team: Team,
        labels: Labels,
        rerank: Rerank | None,
        embed: Embed | None = None,
        entail: Entail | None = None,
    ) -> None:
        self._team, self._labels, self._rerank = team, labels, rerank
        self._similarity = Similarity(team.topic, embed)
        self._repeats, self._echoes_on = Repeats(self._similarity, entail), LatestEchoes()

    def write(self, dossier: Dossier) -> list[DraftSection]:
        self._team.begin("write")
        self._team.record.say("Writing the report")
        if dossier.style == "brief":
            return [self.key_points(dossier)]
        if dossier.style == "comparison" and (table := self.table(dossier)):
            return [table, *self._by_option(dossier, table)]
        return self.outline(dossier, self._best(dossier))

    def outline(self, dossier: Dossier, concluded: Sequence[Claim] = ()) -> list[DraftSection]:
        """A section for each sub-question. The findings on the topic as a whole are sorted by subject."""
        claims, sections = self._repeats.removed_from(self._ranked(dossier), concluded), []
        staleness = Staleness(dossier.claims, dossier.sources, self._similarity)
        stale = list(filter(staleness.is_stale, claims))
        for index, question in enumerate(dossier.questions):
            found = [claim for claim in claims if claim.question == index and claim not in stale]
            parts = (
                by_subject(found, self._similarity, dossier.sources)
                if question.text == dossier.subject
                else [(question.text, found)]
            )
            untitled = self._labels.other_findings if len(parts) > 1 else self._labels.findings
            most = KEY_POINTS if dossier.style == "slides" else None
            sections += [_listing(title or untitled, part[:most]) for title, part in parts if part]
        return [*sections, _listing(self._labels.earlier_figures, stale)] if stale else sections

    def key_points(self, dossier: Dossier) -> DraftSection:
        claims, concluded = self._ranked(dossier), self._best(dossier)
        return _listing(
            self._labels.key_points, self._new_points(claims, concluded) or concluded or claims[:1]
        )

    def table(self, dossier: Dossier) -> DraftSection | None:
        """A comparison of the options and criteria that the topic names."""
        notice, asked = self._team.record.notice, comparison_in(dossier.topic)
        if not asked:
            advice = "Name them, as in “Compare A and B on price and speed”."
            notice("no_table", f"No table was made, since no options could be told from the topic. {advice}")
            return None
        table = self._table(dossier, asked)
        if not table.claims:
            notice("no_table", "No table was made, since no claim could be placed under an option.")
            return None
        text = (
            "Code filled the table, by the options and criteria that the topic names, and recommends nothing."
        )
        notice("table_by_code", text)
        return table

    def polish(self, dossier: Dossier) -> None:
        """Claims in their own words need no last pass."""

    def conclude(self, dossier: Dossier) -> list[Draft]:
        if not self._team.is_small("conclude"):
            return []
        # Shown anything more, a small model pads the conclusion with it.
        lines = fit(
            (f"{claim.id} {claim.text}" for claim in self._best(dossier)), self._team.room("conclude")
        )
        reply = self._team.ask("conclude", _Conclusion, claims=fence(lines), analysis="")
        return [Draft(item.text, tuple(item.claims)) for item in reply.sentences] if reply else []

    def rewrite(self, dossier: Dossier, rejected: Sequence[Rejected]) -> dict[Draft, Draft]:
        return {}  # a small model changes the meaning of more sentences than it mends

    def summary(self, dossier: Dossier, audited: Sequence[Sentence]) -> list[Sentence]:
        """A small model may miss the answer, so the best claims lead, in its words if it has any."""
        sentences, best = within_limit(audited), self._best(dossier)
        worded = {name: sentence for sentence in sentences for name in sentence.claims}
        leading = [
            worded[claim.id] if claim.id in worded and not claim.answer else as_finding(claim)
            for claim in best
        ]
        if within_limit(leading) != leading:  # the findings leave these claims out, so none may be cut
            leading = list(map(as_finding, best))
        led = {claim.id for claim in best}
        others = [sentence for sentence in sentences if led.isdisjoint(sentence.claims)]
        return within_limit(leading + others) or leading[:1]

    def notice_languages(self, dossier: Dossier) -> None:
        notice = self._team.record.notice
        who = "This model" if self._team.has_model("write") else "Code"
        if count_untranslated(dossier):
            notice("not_translated", f"{who} does not translate: findings stay in their sources' language.")
        own = written_in(dossier.topic)
        has_foreign = any(written_in(source.text[:3000]) != own for source in dossier.sources)
        if not self._team.is_capable("plan") and (has_foreign or not dossier.claims):
            text = "sources in another language than the topic's may have been missed. Ask in their language."
            notice("queries_not_translated", f"{who} does not translate: {text}")

    def _ranked(self, dossier: Dossier) -> list[Claim]:
        subject, claims = dossier.subject, dossier.claims
        if not is_bare_topic(subject):
            return rank_claims(subject, claims, self._rerank)
        scored = by_importance(
            subject, claims, self._rerank, dossier.sources, self._similarity, self._echoes_on
        )
        return [claim for claim, _ in scored]

    def _best(self, dossier: Dossier) -> list[Claim]:
        shown = self._repeats.removed_from(self._ranked(dossier))
        return pick_conclusion(
            dossier.subject,
            shown,
            self._rerank,
            dossier.sources,
            dossier.disputes,
            self._similarity,
            self._echoes_on,
        )

    def _new_points(self, claims: Sequence[Claim], said: Sequence[Claim] = ()) -> list[Claim]:
        """The first few claims that repeat neither each other nor what has been said."""
        return self._repeats.removed_from([c for c in claims if c.support], said)[:KEY_POINTS]

    def _table(self, dossier: Dossier, asked: Comparison) -> DraftSection:
        """Each cell is a claim in its own words: the most relevant on that option and criterion."""
        about = self._claims_about(dossier, asked)
        used: list[str] = []

        def cell(option: str, criterion: str) -> Draft | None:
            apt = [claim for claim in about[option] if claim.id not in used]
            if criterion:
                apt = rank_claims(criterion, [c for c in apt if speaks_of(c.text, criterion)], self._rerank)
            if not apt:
                return None
            used.append(apt[0].id)
            return Draft(as_finding(apt[0]).text, (apt[0].id,))

        rows = [
            DraftRow(label=name or self._labels.main_finding, cells=[cell(option, name) for option in about])
            for name in asked.criteria or ("",)
        ]
        table = DraftBlock(kind="table", columns=list(about), rows=rows)
        return DraftSection(title=self._labels.comparison, claims=used, blocks=[table])

    def _by_option(self, dossier: Dossier, table: DraftSection) -> list[DraftSection]:
        asked = comparison_in(dossier.topic)
        assert asked, "there is a table"
        tabled = [claim for claim in dossier.claims if claim.id in table.claims]
        sections = []
        for option, claims in self._claims_about(dossier, asked).items():
            if asked.criteria:
                claims = [
                    c for c in claims if any(overlap(x, c.text) >= _ON_CRITERION for x in asked.criteria)
                ]
            if points := self._new_points(claims, tabled):
                sections.append(_listing(option, points))
        return sections

    def _claims_about(self, dossier: Dossier, asked: Comparison) -> dict[str, list[Claim]]:
        about: dict[str, list[Claim]] = {option: [] for option in asked.options}
        for claim in self._ranked(dossier):
            if claim.support and (option := option_of(claim, asked.options, dossier.sources)):
                about[option].append(claim)
        return about


def count_untranslated(dossier: Dossier) -> int:
    """The report's sentences that repeat a claim which is in another language than the report."""
    language = base_language(dossier.language)
    foreign = {
        claim.id: claim.text
        for claim in dossier.claims
        if length_in_words(claim.text) >= _LEAST_WORDS and written_in(claim.text) != language
    }
    body = [
        item for section in dossier.sections for block in section.blocks for item in block.all_sentences()
    ]
    untranslated = set()
    for sentence in [*dossier.summary, *body]:
        if any(overlap(foreign.get(name, ""), sentence.text) >= _SAME_WORDS for name in sentence.claims):
            untranslated.add(sentence.text)
    return len(untranslated)


def _listing(title: str, claims: Sequence[Claim]) -> DraftSection:
    return DraftSection(title=title, claims=[claim.id for claim in claims])
