"""The Report Writer: an outline, the sections, and the conclusion last. It sees claims, never pages."""

from collections.abc import Callable, Iterator, Sequence

from pydantic import BaseModel, Field

from crew.agents.claims import claim_line, draft_line, fit_claims, printable_gaps
from crew.agents.polish import polish
from crew.agents.written import RewrittenSentence, WrittenBlock, WrittenSentence, WrittenTable
from crew.dossier import Claim, Dossier, Draft, DraftBlock, DraftSection, Sentence
from crew.evidence.audit.brevity import within_limit
from crew.evidence.audit.drafts import Rejected
from crew.extractive.relevance import rank_claims
from crew.extractive.writer import KEY_POINTS, ExtractiveWriter, count_untranslated
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import ClaimId, Items, Line, Reply
from crew.llm.team import Team
from crew.runtime.threads import in_parallel
from crew.settings.labels import Labels
from crew.settings.schema import Depth
from crew.text.words import overlap

_CONCLUSION_TOKENS = 6000
_ANALYSIS_TOKENS = 1500
_QUOTE_TOKENS = 110
_AIM_TOKENS = 50
_SAME_WORDING = 0.7
_WORDS_PER_CLAIM = 30  # more than this would be padding
_LEAST_WORDS_PER_CLAIM = 22
_FEW_CLAIMS = 80
_BEST_PART = 0.5
_LEAST_WORDS = 40
_WORDS_PER_ROW = 200  # of the report, for each row of a comparison's table


class _Part(BaseModel):
    title: Line
    aim: Line = ""
    claims: Items[ClaimId] = []


class _Chapter(_Part):
    subsections: Items[_Part] = []


class _Outline(Reply):
    sections: Items[_Chapter]
    title: Line = ""
    missing: Items[Line] | None = None


class _Body(Reply):
    blocks: Items[WrittenBlock] = Field(min_length=1)


class _Comparison(Reply):
    table: WrittenTable | None = None
    recommendation: Items[WrittenSentence] = []


class _Conclusion(Reply):
    sentences: Items[WrittenSentence] = Field(min_length=1)


class _Rewrites(Reply):
    sentences: Items[RewrittenSentence]


class ModelWriter:
    def __init__(self, team: Team, depth: Depth, labels: Labels, fallback: ExtractiveWriter) -> None:
        self._team, self._depth, self._labels, self._fallback = team, depth, labels, fallback
        self._workers = team.config.settings.concurrency

    def write(self, dossier: Dossier) -> list[DraftSection]:
        self._team.begin("write")
        self._team.record.say("Writing the report")
        if dossier.style == "brief":
            return [self._brief(dossier)]
        if dossier.style == "comparison":
            jobs: list[Callable[[Dossier], list[DraftSection]]] = [self._comparison, self._sections]
            head, body = in_parallel(lambda job: job(dossier), jobs, self._workers)
            return head + body
        return self._sections(dossier)

    def polish(self, dossier: Dossier) -> None:
        written = sum(bool(section.blocks) for section in dossier.drafts)
        if written > 1 or (written and any(advice.after == "write" for advice in dossier.advice)):
            polish(self._team, dossier)

    def conclude(self, dossier: Dossier) -> list[Draft]:
        team, claims = self._team, dossier.claims_by_id()
        # What the outline chose comes first, since the Writer saw every claim to choose it.
        used = dict.fromkeys(name for section in dossier.drafts for name in section.claims)
        room = min(_CONCLUSION_TOKENS, team.room("conclude") // 2)
        lines = fit((claim_line(dossier, claims[name]) for name in used), room)
        # The section that weighs the matter is the last, and must not be the one that there is no room for.
        body = [draft for section in reversed(dossier.drafts) for draft in section.all_sentences()]
        analysis = fit((draft_line(draft) for draft in body if draft.kind == "analysis"), _ANALYSIS_TOKENS)
        reply = team.ask("conclude", _Conclusion, claims=fence(lines), analysis=fence(analysis))
        return [item.draft() for item in reply.sentences] if reply else []

    def rewrite(self, dossier: Dossier, rejected: Sequence[Rejected]) -> dict[Draft, Draft]:
        claims, room = dossier.claims_by_id(), self._team.room("rewrite") // 2
        lines = (f"{n}. {draft_line(item.draft)} — {item.reason}" for n, item in enumerate(rejected, 1))
        cited = dict.fromkeys(name for item in rejected for name in item.draft.claims if name in claims)
        shown = fit((claim_line(dossier, claims[name]) for name in cited), room)
        reply = self._team.ask("rewrite", _Rewrites, sentences=fence(fit(lines, room)), claims=fence(shown))
        versions = {}
        for item in reply.sentences if reply else []:
            if 1 <= item.number <= len(rejected):
                old = rejected[item.number - 1].draft
                versions[old] = item.version_of(old)
        return versions

    def summary(self, dossier: Dossier, audited: Sequence[Sentence]) -> list[Sentence]:
        sentences = within_limit(audited)
        if not sentences:
            return self._fallback.summary(dossier, [])
        if any(sentence not in sentences for sentence in audited):
            self._team.record.notice("audit", "Left out part of the conclusion, which was too long.")
        return sentences

    def notice_languages(self, dossier: Dossier) -> None:
        if count := count_untranslated(dossier):
            text = f"Sentences left in their source's language, as no translation passed the audit: {count}."
            self._team.record.notice("left_untranslated", text)

    def _sections(self, dossier: Dossier) -> list[DraftSection]:
        """A section's share of the report's length is its share of the claims."""
        sections = self._outline(dossier) or self._fallback.outline(dossier)
        outline = "\n".join(f"- {section.title}: {clip(section.aim, _AIM_TOKENS)}" for section in sections)
        total = sum(len(section.claims) for section in sections)
        words_per_claim = min(_WORDS_PER_CLAIM, self._depth.words / max(1, total))

        def write(section: DraftSection) -> None:
            words = max(_LEAST_WORDS, int(round(words_per_claim * len(section.claims), -1)))
            self._write_section(dossier, section, outline, words)

        in_parallel(write, [section for section in sections if section.claims], self._workers)
        return sections

    def _outline(self, dossier: Dossier) -> list[DraftSection]:
        team, depth, known = self._team, self._depth, dossier.claims_by_id()
        lines = [claim_line(dossier, claim) for claim in _ranked(dossier)]
        reply = team.ask(
            "outline",
            _Outline,
            claims=fence(fit_claims(team, "outline", lines, team.room("outline") * 9 // 10)),
            outline=fence(dossier.outline),
            missing=fence(dossier.missing),
            max_claims=_most_claims(len(lines), depth.words),
            max_sections=depth.sections,
            words=depth.words,
        )
        if reply is None:
            return []
        dossier.title = reply.title or dossier.title
        if reply.missing is not None:
            dossier.missing, dossier.gaps_were_checked = printable_gaps(dossier, reply.missing), True

        def section(part: _Part, level: int) -> DraftSection:
            title = part.title if part.title not in ("", dossier.topic) else self._labels.findings
            cited = [name for name in dict.fromkeys(part.claims) if name in known]
            return DraftSection(title=title, claims=cited, level=level, aim=part.aim)

        sections = []
        for chapter in reply.sections[: depth.sections]:
            parts = [section(chapter, 1), *(section(part, 2) for part in chapter.subsections)]
            if any(part.claims for part in parts):
                sections += [part for part in parts if part.claims or part.level == 1]
        return sections

    def _write_section(self, dossier: Dossier, section: DraftSection, outline: str, words: int) -> None:
        team, claims = self._team, dossier.claims_by_id()
        cited, room = [claims[name] for name in section.claims], team.room("write") * 9 // 10
        lines = list(_quoted(dossier, cited))
        if fit(lines, room) != lines:  # quotes give way to claims
            lines = fit_claims(team, "write", [claim_line(dossier, claim) for claim in cited], room)
        aim = section.aim or section.title
        reply = team.ask(
            "write", _Body, title=section.title, outline=outline, claims=fence(lines), aim=aim, words=words
        )
        section.blocks = [block for written in reply.blocks for block in written.drafts()] if reply else []
        if dossier.style == "slides":
            for block in section.blocks:
                block.kind = "list" if block.kind == "paragraph" else block.kind

    def _brief(self, dossier: Dossier) -> DraftSection:
        title = self._labels.key_points
        written = DraftSection(title=title, claims=[claim.id for claim in _ranked(dossier)])
        self._write_section(dossier, written, title, KEY_POINTS * _WORDS_PER_CLAIM)
        points = [draft for block in written.blocks for draft in block.sentences][:KEY_POINTS]
        section = _section_of(dossier, title, DraftBlock(kind="list", sentences=points))
        return section if section.claims else self._fallback.key_points(dossier)

    def _comparison(self, dossier: Dossier) -> list[DraftSection]:
        """The table and the recommendation."""
        team, labels, room = self._team, self._labels, self._team.room("compare")
        questions = fit((question.text for question in dossier.questions), room // 10)
        lines = fit_claims(team, "compare", [claim_line(dossier, c) for c in _ranked(dossier)], room * 4 // 5)
        rows = min(14, max(5, self._depth.words // _WORDS_PER_ROW))
        reply = team.ask(
            "compare", _Comparison, questions=fence(questions), claims=fence(lines), max_rows=rows
        )
        table = (
            _section_of(dossier, labels.comparison, reply.table.draft()) if reply and reply.table else None
        )
        if not (reply and table and table.claims):
            by_code = self._fallback.table(dossier)
            return [by_code] if by_code else []
        advice = DraftBlock(kind="paragraph", sentences=[item.draft() for item in reply.recommendation])
        recommendation = _section_of(dossier, labels.recommendation, advice)
        return [table, recommendation] if recommendation.claims else [table]


def _most_claims(found: int, words: int) -> int:
    """Asked for more than the best part of many claims, a model fills the report with trivia."""
    return min(words // _LEAST_WORDS_PER_CLAIM, max(_FEW_CLAIMS, round(found * _BEST_PART)))


def _ranked(dossier: Dossier) -> list[Claim]:
    return rank_claims(dossier.topic, dossier.claims)


def _section_of(dossier: Dossier, title: str, block: DraftBlock) -> DraftSection:
    names = {name for draft in block.all_sentences() for name in draft.claims}
    cited = [claim.id for claim in _ranked(dossier) if claim.id in names]
    return DraftSection(title=title, claims=cited, blocks=[block])


def _quoted(dossier: Dossier, claims: Sequence[Claim]) -> Iterator[str]:
    """Each claim, with its fullest quote where that has more to say and has not been shown."""
    shown: set[str] = set()
    for claim in claims:
        line = claim_line(dossier, claim)
        fullest = max(claim.support, key=lambda item: overlap(claim.text, item.quote), default=None)
        if fullest and fullest.quote not in shown and overlap(fullest.quote, claim.text) < _SAME_WORDING:
            shown.add(fullest.quote)
            line += f"\n  {dossier.source(fullest.source).publisher}: “{clip(fullest.quote, _QUOTE_TOKENS)}”"
        yield line
