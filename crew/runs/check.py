"""The user's own claims, from a workspace to a report."""

from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from crew.agents.inquiry import Inquiry
from crew.dossier import Document, Notice, Report, Source, SubQuestion
from crew.extractive.ledger import Ledger
from crew.llm.choice import NONE, display_name
from crew.runs.folder import create_folder, locked, save_evidence, save_report
from crew.runs.inputs import given_claims, given_sources
from crew.runs.saved import SavedRun
from crew.runs.session import Listener, apart, check_prices, refuse_to_mix, sitting, status_of, usage_of
from crew.runs.staff import open_judge, open_ledger, open_team
from crew.runs.workspace import Workspace
from crew.runtime.record import Record
from crew.sources.policy import Screen

_LEAST_PAIRS = 5  # a user's claim comes with no quote of its own, so the judge must find every one


def check_claims(
    claims: Iterable[str],
    workspace: Workspace,
    documents: Iterable[Document] | None = None,
    progress: Listener = None,
    begun: Callable[[Path], None] | None = None,
) -> Report:
    """Many calls can share a workspace. With `documents` and no `out`, nothing is written."""
    searching, out = documents is None, workspace.options.out
    texts = given_claims(claims, searching)
    sources, notices = given_sources(documents or [], Screen(workspace.config.sources))
    language = workspace.language_for(" ".join(texts))
    labels = workspace.labels(language)
    if not texts:
        return Report(topic=labels.check_title, language=language, style="check", status="no_evidence")
    check_prices(workspace)
    given = None if searching else sources
    if not searching and not out:
        return _check(texts, given, notices, workspace, Record(None, progress, limits=workspace.depth), None)
    run = SavedRun.of(workspace, claims=texts, has_documents=not searching)
    folder = create_folder(f"check {texts[0]}", out)
    with locked(folder):
        refuse_to_mix(folder, run)
        if begun:
            begun(folder)
        with sitting(folder, run, workspace, progress) as record:
            return _check(texts, given, notices, workspace, record, folder)


def check_in(folder: Path, run: SavedRun, workspace: Workspace, progress: Listener) -> Report:
    """Continue a check. The caller holds the folder's lock."""
    with sitting(folder, run, workspace, progress) as record:
        return _check(run.claims, None, [], workspace, record, folder)


def _check(
    texts: Sequence[str],
    given: Sequence[Source] | None,
    notices: Sequence[Notice],
    workspace: Workspace,
    record: Record,
    folder: Path | None,
) -> Report:
    searching, sources = given is None, given or []
    language = workspace.language_for(" ".join(texts))
    labels = workspace.labels(language)
    workspace.open(record, searching=searching)
    for notice in notices:
        record.notice(notice.code, notice.text)
    if folder:
        workspace.notice_missing_labels(language, record.notice)

    team = None if workspace.choice.judge == "nli" else open_team(labels.check_title, workspace, record)
    pairs = max(_LEAST_PAIRS, workspace.depth.pairs_per_claim)
    ledger = open_ledger(workspace, open_judge(workspace, team, record), language, pairs)
    ids = {text: ledger.add_claim(text) for text in dict.fromkeys(texts)}
    for source in sources:
        ledger.add_source(source)
    record.usage.pages = len(sources)
    inquiry = Inquiry(ledger, ids, record)
    concurrency = workspace.config.settings.concurrency
    try:
        if searching:
            apart(lambda: inquiry.search(workspace.library, workspace.depth, concurrency), record)
        else:
            apart(inquiry.weigh, record)
    finally:
        if folder:
            save_evidence(folder, ledger.sources)

    checked = [ids[text] for text in texts]
    report = _report(ledger, checked, inquiry.questions, workspace, record, language)
    if folder:
        save_report(folder, report, inquiry.questions, labels, workspace.options.format, record.notice)
        report.folder = str(folder)
    return report


def _report(
    ledger: Ledger,
    checked: list[str],
    questions: Sequence[SubQuestion],
    workspace: Workspace,
    record: Record,
    language: str,
) -> Report:
    choice, labels = workspace.choice, workspace.labels(language)
    own = {claim_id: index for index, claim_id in enumerate(dict.fromkeys(checked))}
    # A rival claim that a source raised belongs in no claim's notes.
    claims = [claim.model_copy(update={"question": own.get(claim.id, -1)}) for claim in ledger.claims]
    return Report(
        topic=labels.check_title,
        language=language,
        style="check",
        min_sources=workspace.config.settings.min_sources,
        status=status_of(any(claim.evidence for claim in claims), record.is_cut_short),
        date=record.today,
        model=NONE if choice.judge == "nli" else display_name(choice.by_agent["fact_checker"]),
        judge=choice.judge,
        queries=list(dict.fromkeys(query for question in questions for query in question.queries)),
        sources=ledger.sources,
        origins=ledger.origins,
        claims=claims,
        checked=checked,
        disputes=ledger.disputes,
        gaps=[labels.gap_unanswered.format(question=claim.text) for claim in claims if not claim.evidence],
        notices=record.notices,
        usage=usage_of(record),
    )
