"""A page that has been read twice: what is new on it, and which of its quotes it still has."""

import re

from crew.dossier import Document, Dossier, Reading, Source
from crew.text.sentences import sentences


def replace_page(dossier: Dossier, old: Source, document: Document) -> None:
    """The new text is a source of its own, and takes over the quotes that it still has."""
    new = dossier.add_source(document)
    dossier.versions[new.id] = old.id
    lost = _move_quotes(dossier, old, new)
    for voice in dossier.voices or []:
        voice.sources = [new.id if name == old.id else name for name in voice.sources]
    before = _squeezed(old.text)
    news = [item.text for item in sentences(new) if _squeezed(item.text) not in before]
    reading = next(
        (item for item in dossier.readings if item.source == old.id),
        Reading(source=old.id, query=dossier.subject, question=0),
    ).model_copy(update={"source": new.id, "news": news})
    (dossier.unread if news else dossier.readings).append(reading)
    for check in dossier.page_checks:
        if check.source == old.id:
            check.source, check.lost = new.id, lost
            if news or lost:
                check.statements_seen = 0
    retire_page(dossier, old)


def retire_page(dossier: Dossier, old: Source) -> None:
    """It no longer supports anything. Its text is kept, for the quotes that show what has changed."""
    dossier.sources.remove(old)
    dossier.earlier_sources.append(old)
    dossier.rulings = [ruling for ruling in dossier.rulings if ruling.source != old.id]
    dossier.readings = [reading for reading in dossier.readings if reading.source != old.id]
    dossier.page_checks = [check for check in dossier.page_checks if check.source != old.id]
    for question in dossier.questions:
        question.notes = [note for note in question.notes if note.source != old.id]
    for voice in dossier.voices or []:
        voice.sources = [name for name in voice.sources if name != old.id]


class Novelty:
    """Tells what the earlier run could not have read: a new page, or new words on an old one."""

    def __init__(self, dossier: Dossier) -> None:
        self._unchanged = {source.id for source in dossier.earlier.sources}
        texts = {source.id: _squeezed(source.text) for source in dossier.earlier_sources}
        self._before = {new: texts[old] for new, old in dossier.versions.items()}

    def is_new(self, source_id: str, quote: str) -> bool:
        return source_id not in self._unchanged and _squeezed(quote) not in self._before.get(source_id, "")


def _move_quotes(dossier: Dossier, old: Source, new: Source) -> list[str]:
    """Gives the claims whose quotes are lost."""
    lost = []
    for ruling in dossier.rulings:
        if ruling.source == old.id:
            if quote := _found_in(new.text, ruling.quote):
                ruling.source, ruling.quote = new.id, quote
            else:
                lost.append(ruling.claim)
    for note in dossier.notes:
        if note.source == old.id and (quote := _found_in(new.text, note.quote)):
            note.source, note.quote = new.id, quote
    return lost


def _found_in(text: str, quote: str) -> str | None:
    """The quote as the text now spaces it."""
    if quote in text:
        return quote
    match = re.search(r"\s*".join(map(re.escape, _squeezed(quote))), text)
    return match and match[0]


def _squeezed(text: str) -> str:
    return "".join(text.split())
