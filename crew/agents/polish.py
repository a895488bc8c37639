"""The Writer's last pass over the whole report. It returns only edits, and the audit sees their result."""

from pydantic import BaseModel

from crew.agents.claims import draft_line
from crew.agents.written import RewrittenSentence
from crew.dossier import Dossier, Draft, DraftBlock, DraftSection, Report, Sentence
from crew.llm.prompts import fence, fit
from crew.llm.replies import Items, Reply
from crew.llm.team import Team
from crew.report.marks import Marker


class _Move(BaseModel):
    number: int
    after: int


class _Edits(Reply):
    remove: Items[int] = []
    replace: Items[RewrittenSentence] = []
    move: Items[_Move] = []
    order: Items[int] = []


def polish(team: Team, dossier: Dossier) -> None:
    """Edit the sentences of paragraphs and lists. Tables are shown, and stay as they are."""
    chapters, marker = _chapters(dossier.drafts), _marker(team, dossier)
    drafts: dict[int, Draft] = {}
    layout: list[list[int]] = []  # for each block, the numbers of its sentences
    lines = []
    for position, chapter in enumerate(chapters, 1):
        for section in chapter:
            lines.append(
                f"Section {position}: {section.title}" if section.level == 1 else f"## {section.title}"
            )
            for block in section.blocks:
                numbered = dict(enumerate(block.sentences, len(drafts) + 1))
                drafts |= numbered
                layout.append(list(numbered))
                marked = zip(numbered.items(), _marks(marker, block), strict=True)
                lines += [f"[{n}] {draft_line(draft)}{marks}" for (n, draft), marks in marked]
                lines += [f"| {draft_line(cell)}" for row in block.rows for cell in row.cells if cell]
                lines.append("")
    edits = team.ask("polish", _Edits, sentences=fence(fit(lines, team.room("polish"))))
    if edits is None:
        return
    for item in edits.replace:
        if item.number in drafts:
            drafts[item.number] = item.version_of(drafts[item.number])
    for move in edits.move:
        if move.number != move.after and drafts.keys() >= {move.number, move.after}:
            _move(layout, move)
    removed = set(edits.remove) if 2 * len(edits.remove) <= len(drafts) else set()  # more would be no edit
    written = [section for section in dossier.drafts if section.blocks]
    for block, numbers in zip(
        (block for section in written for block in section.blocks), layout, strict=True
    ):
        block.sentences = [drafts[number] for number in numbers if number not in removed]
    for section in written:
        if not section.all_sentences():
            section.blocks, section.claims = [], []
    if sorted(edits.order) == list(range(1, len(chapters) + 1)):
        chapters = [chapters[number - 1] for number in edits.order]
    kept = (chapter for chapter in chapters if any(section.claims for section in chapter))
    dossier.drafts = [
        section for chapter in kept for section in chapter if section.claims or section.level == 1
    ]


def _marker(team: Team, dossier: Dossier) -> Marker:
    report = Report(
        topic=dossier.topic,
        status="complete",
        min_sources=team.config.settings.min_sources,
        sources=dossier.sources,
        origins=dossier.origins,
        claims=dossier.claims,
        disputes=dossier.disputes,
    )
    return Marker(report, team.config.labels_for("en"))


def _marks(marker: Marker, block: DraftBlock) -> list[str]:
    """What follows each sentence in the prompt: the marks that the report will show there."""
    sentences = [
        Sentence(text=draft.text, kind=draft.kind, status="verified", claims=list(draft.claims))
        for draft in block.sentences
    ]
    runs = marker.runs(sentences) if block.kind == "paragraph" else [[sentence] for sentence in sentences]
    marks = []
    for run in runs:
        marks += [""] * (len(run) - 1) + ["".join(f" — {mark.text}" for mark in marker.standing(run))]
    return marks


def _chapters(sections: list[DraftSection]) -> list[list[DraftSection]]:
    """Each section with its subsections."""
    chapters: list[list[DraftSection]] = []
    for section in sections:
        if section.level == 1 or not chapters:
            chapters.append([])
        chapters[-1].append(section)
    return chapters


def _move(layout: list[list[int]], move: _Move) -> None:
    for numbers in layout:
        if move.number in numbers:
            numbers.remove(move.number)
    for numbers in layout:
        if move.after in numbers:
            numbers.insert(numbers.index(move.after) + 1, move.number)
