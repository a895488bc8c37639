"""Where a dossier comes from: a new run, its file, or what a release without dossiers left in the folder."""

import json
import math
from collections.abc import Iterable
from pathlib import Path

from crew.dossier import Document, Dossier, Reading, Report, Source, Statement, SubQuestion
from crew.errors import ConfigError, TwosourceError
from crew.flows.check import add_claims
from crew.runs.folder import DOSSIER, finished_report
from crew.runs.follow_ups import new_follow_up, parent_folder, scope_of
from crew.runs.options import ResolvedSettings
from crew.runs.saved import STATE, SavedRun
from crew.runs.verify import intact_pages
from crew.runtime.journal import steps_in
from crew.text.links import without_addresses

FORMAT = 1


def new_dossier(saved: SavedRun, settings: ResolvedSettings, sources: Iterable[Source] = ()) -> Dossier:
    if saved.parent:
        folder, report = parent_folder(Path(saved.parent))
        return new_follow_up(saved, settings, load_dossier(folder), report)
    dossier = _first_dossier(saved, settings, sources)
    dossier.scope = scope_of(settings.options)
    return dossier


def _first_dossier(saved: SavedRun, settings: ResolvedSettings, sources: Iterable[Source]) -> Dossier:
    if saved.kind == "check":
        return _new_check(saved, settings, sources)
    if saved.kind == "audit":
        return _new_audit(saved, settings, sources)
    language = settings.language_for(without_addresses(saved.topic))
    return Dossier(
        kind=saved.kind, topic=saved.topic, language=language, style=settings.style, date=saved.today
    )


def _new_check(saved: SavedRun, settings: ResolvedSettings, sources: Iterable[Source]) -> Dossier:
    language = settings.language_for(" ".join(saved.claims))
    title = settings.labels(language).check_title
    dossier = Dossier(kind="check", topic=title, language=language, style="check", date=saved.today)
    dossier.sources = list(sources)
    add_claims(dossier, saved.claims)
    return dossier


def _new_audit(saved: SavedRun, settings: ResolvedSettings, sources: Iterable[Source]) -> Dossier:
    return Dossier(
        kind="audit",
        topic=saved.topic,
        language=settings.language_for(" ".join(sentence.text for sentence in saved.given.sentences[:200])),
        style="audit",
        date=saved.today,
        sources=list(sources),
        given=saved.given.model_copy(deep=True),
        cited_only=saved.cited_only,
    )


def load_dossier(folder: Path) -> Dossier:
    if (folder / DOSSIER).is_file():
        dossier = _parsed(folder / DOSSIER)
    elif report := finished_report(folder):
        dossier = _from_report(report)
    else:
        raise ConfigError(f"{folder} is not a run folder. Name the folder that holds report.json.")
    pages = intact_pages(folder, dossier.stored_sources)
    for source in dossier.stored_sources:
        source.text = pages[source.id]
    return dossier


def add_journalled_pages(dossier: Dossier, folder: Path) -> None:
    """A run of format 1 has no dossier. The pages in its journal become the sources that are read first."""
    steps = steps_in(folder / STATE).values()
    fetches = [step for step in steps if step.trace.get("kind") == "read" and step.result]
    numbers = {path.read_bytes(): int(path.stem[1:]) for path in folder.glob("pages/S[0-9]*.txt")}
    for step in sorted(
        fetches, key=lambda step: (numbers.get(step.result["text"].encode(), math.inf), step.at)
    ):
        dossier.tried.append(step.trace["url"])
        document = Document(**step.result)
        if all(document.url != source.url for source in dossier.sources):
            reading = Reading(source=dossier.add_source(document).id, query=dossier.topic, question=0)
            (dossier.readings if dossier.checked else dossier.unread).append(reading)


def _parsed(path: Path) -> Dossier:
    try:
        data = json.loads(path.read_bytes())
        if data["format"] > FORMAT:
            raise ConfigError(f"A newer twosource wrote {path}. Upgrade to open it.")
        return Dossier.model_validate(data)
    except (ValueError, KeyError, TypeError):
        raise TwosourceError(f"{path} is damaged. Restore it, or delete it and try again.") from None


def _from_report(report: Report) -> Dossier:
    """The notes are not in report.json, so each supporting quote stands for one."""
    from crew.evidence.carried import notes_of  # late, since it brings NumPy

    shared = (
        "topic",
        "title",
        "language",
        "style",
        "date",
        "notices",
        "sources",
        "checked",
        "claims",
        "origins",
    )
    dossier = Dossier(
        **{name: getattr(report, name) for name in (*shared, "disputes", "summary", "sections")}
    )
    dossier.tried = [source.url for source in report.sources]
    dossier.readings = [
        Reading(source=source.id, query=report.topic, question=0) for source in report.sources
    ]
    notes = [note for claim in report.claims for note in notes_of(claim)]
    dossier.questions = [SubQuestion(text=report.topic, queries=report.queries, notes=notes)]
    dossier.statements = [
        Statement(
            id=claim.id,
            text=claim.text,
            raised_by="user" if claim.id in report.checked else "reader",
            kind=claim.kind,
            attributed_to=claim.attributed_to,
        )
        for claim in report.claims
    ]
    return dossier
