"""Taking notes that their pages do not bear out off the dossier."""

from collections import Counter
from collections.abc import Callable, Sequence

from crew.dossier import Dossier, Note, Notify


def drop_notes(dossier: Dossier, notes: Sequence[Note], notify: Notify, trace: Callable[..., None]) -> None:
    taken = Counter(note.source for note in dossier.notes)
    for note in notes:
        dossier.questions[note.question].notes.remove(note)
        trace("note_dropped", source=note.source, claim=note.text, quote=note.quote)
    for source_id, count in Counter(note.source for note in notes).items():
        source = dossier.source(source_id)
        name = (source.title or source.url)[:90]
        notify(
            "note_dropped",
            f"Dropped {count} of {taken[source_id]} notes on “{name}”: the page does not say so.",
        )
