"""What each style asks of the Writer. All of them give ordinary sections, which the same audit reads."""

from collections.abc import Sequence

from pydantic import model_validator

from crew.agents import writer
from crew.agents.desk import Desk
from crew.agents.writer import Written, WrittenBlock, WrittenRow, WrittenSection, WrittenTable
from crew.dossier import Claim
from crew.evidence.audit.drafts import as_finding
from crew.extractive.comparisons import Comparison, comparison_in, option_of, speaks_of
from crew.extractive.relevance import rank_claims
from crew.llm.prompts import fence, fit
from crew.llm.replies import Items, Reply
from crew.runtime.threads import in_parallel
from crew.text.words import overlap

_KEY_POINTS = 5
_SAME_POINT = 0.6
_ON_CRITERION = 0.6


class _Compared(Reply):
    table: WrittenTable | None = None
    recommendation: Items[Written] = []

    @model_validator(mode="after")
    def _without_an_empty_table(self) -> "_Compared":
        if self.table and not WrittenBlock(table=self.table).sentences():
            self.table = None
        return self


def write(desk: Desk) -> list[WrittenSection]:
    if desk.team.style == "report" or not desk.ledger.claims:
        return writer.write(desk)
    return {"comparison": _comparison, "brief": _brief, "slides": _slides}[desk.team.style](desk)


def _brief(desk: Desk) -> list[WrittenSection]:
    team, claims, title = desk.team, desk.ranked_claims(), desk.labels.key_points
    team.begin("write")
    desk.record.say("Writing the brief")
    written = WrittenSection(title, claims, [])
    if team.is_capable("write"):
        writer.write_section(desk, written, title)
    points = [item for block in written.blocks for item in block.paragraph + block.bullets][:_KEY_POINTS]
    if cited := _cited(points, claims):
        return [WrittenSection(title, cited, [WrittenBlock(list=points)])]
    concluded = [] if team.is_capable("conclude") else desk.best_claims()
    return [WrittenSection(title, _new_points(claims, concluded) or concluded or claims[:1], [])]


def _new_points(claims: Sequence[Claim], said: Sequence[Claim] = ()) -> list[Claim]:
    """The first few claims that repeat neither each other nor what has been said."""
    points: list[Claim] = []
    for claim in claims:
        is_new = all(overlap(claim.text, other.text) < _SAME_POINT for other in (*said, *points))
        if is_new and claim.support and len(points) < _KEY_POINTS:
            points.append(claim)
    return points


def _slides(desk: Desk) -> list[WrittenSection]:
    sections = writer.write(desk)
    for section in sections:
        for block in section.blocks:
            block.paragraph, block.bullets = [], block.paragraph + block.bullets
        if not section.blocks:
            section.claims = _new_points(section.claims) or section.claims
    return sections


def _comparison(desk: Desk) -> list[WrittenSection]:
    if desk.team.is_capable("compare"):
        head, body = in_parallel(lambda job: job(desk), [_compared_by_model, writer.write], desk.concurrency)
    else:
        head, body = [], writer.write(desk)
    if head:
        return head + body
    asked = comparison_in(desk.topic)
    if not asked or not (placed := _compared_by_code(desk, asked)):
        text = (
            "No table was made, since no claim could be placed under an option."
            if asked
            else "No table was made, since no options could be told from the topic. "
            "Name them, as in “Compare A and B on price and speed”."
        )
        desk.record.notice("no_table", text)
        return body
    desk.record.notice(
        "table_by_code",
        "Code filled the table, by the options and criteria that the topic names, and recommends nothing.",
    )
    return placed + body if desk.team.is_capable("write") else placed + _by_option(desk, asked, placed[0])


def _compared_by_model(desk: Desk) -> list[WrittenSection]:
    team, labels, claims = desk.team, desk.labels, desk.ranked_claims()
    questions = fit((question.text for question in desk.questions), team.room("compare") // 10)
    lines = fit(map(desk.claim_line, claims), team.room("compare") * 4 // 5)
    reply = team.ask("compare", _Compared, questions=fence(questions), claims=fence(lines))
    if not reply or not reply.table:
        return []
    table = WrittenBlock(table=reply.table)
    if not (tabled := _cited(table.sentences(), claims)):
        return []
    sections = [WrittenSection(labels.comparison, tabled, [table])]
    if grounds := _cited(reply.recommendation, claims):
        advice = WrittenBlock(paragraph=reply.recommendation)
        sections.append(WrittenSection(labels.recommendation, grounds, [advice]))
    return sections


def _compared_by_code(desk: Desk, asked: Comparison) -> list[WrittenSection]:
    """Each cell is a claim in its own words: the most relevant on that option and criterion."""
    about = _claims_about(desk, asked)
    used: list[Claim] = []

    def cell(option: str, criterion: str) -> Written | None:
        apt = [c for c in about[option] if c not in used and (not criterion or speaks_of(c.text, criterion))]
        if not apt:
            return None
        used.append(rank_claims(criterion, apt, desk.rerank)[0] if criterion else apt[0])
        return Written(text=as_finding(used[-1]).text, claims=[used[-1].id])

    rows = [
        WrittenRow(label=name or desk.labels.main_finding, cells=[cell(option, name) for option in about])
        for name in asked.criteria or ("",)
    ]
    # Not validated, so its cells get no place: they say no more than their claims, and need no judge.
    table = WrittenTable.model_construct(columns=list(about), rows=rows)
    block = WrittenBlock.model_construct(table=table)
    return [WrittenSection(desk.labels.comparison, used, [block])] if used else []


def _by_option(desk: Desk, asked: Comparison, table: WrittenSection) -> list[WrittenSection]:
    def is_apt(claim: Claim) -> bool:
        return not asked.criteria or any(
            overlap(name, claim.text) >= _ON_CRITERION for name in asked.criteria
        )

    return [
        WrittenSection(option, points, [])
        for option, claims in _claims_about(desk, asked).items()
        if (points := _new_points(list(filter(is_apt, claims)), table.claims))
    ]


def _claims_about(desk: Desk, asked: Comparison) -> dict[str, list[Claim]]:
    about: dict[str, list[Claim]] = {option: [] for option in asked.options}
    for claim in desk.ranked_claims():
        if claim.support and (option := option_of(claim, asked.options, desk.ledger.sources)):
            about[option].append(claim)
    return about


def _cited(written: Sequence[Written], claims: Sequence[Claim]) -> list[Claim]:
    names = {name for item in written for name in item.claims}
    return [claim for claim in claims if claim.id in names]
