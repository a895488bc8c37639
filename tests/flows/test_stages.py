"""Stages that run side by side."""

import threading

from crew.dossier import Checkpoint, Document, Dossier, Note, SubQuestion
from crew.flows.stages import Stages
from crew.runtime.record import Record


def stages_of(dossier, saved):
    return Stages(dossier, Record(None), saved.append, lambda _: None, lambda: None)


def test_stages_side_by_side_see_nothing_of_each_other_and_keep_all_their_changes():
    dossier, saved = Dossier(topic="Bridges", questions=[SubQuestion(text="How long?")]), []
    dossier.add_source(Document(url="http://a.example/", text="840 metres."))
    noted, notes_seen = threading.Event(), []

    def note(dossier):
        dossier.questions[0].notes.append(Note(text="840 metres.", source="S1", quote="840 metres."))
        dossier.sources[0].title = "The bridge"
        noted.set()

    def search(dossier):
        noted.wait()
        notes_seen.extend(dossier.notes)
        dossier.questions[0].queries.append("bridge length")
        dossier.add_source(Document(url="http://b.example/", text="It is 840 m long."))

    stages_of(dossier, saved).run_together({"note": note, "search": search})

    assert notes_seen == []
    assert (len(dossier.notes), dossier.questions[0].queries) == (1, ["bridge length"])
    assert [(source.id, source.title) for source in dossier.sources] == [("S1", "The bridge"), ("S2", "")]
    assert [item.checkpoint.stages for item in saved] == [["note", "search"]]


def test_a_run_that_finished_one_of_them_earlier_does_only_the_others():
    dossier, ran = Dossier(topic="Bridges", checkpoint=Checkpoint(stages=["note"])), []
    stages_of(dossier, []).run_together(
        {name: lambda _, n=name: ran.append(n) for name in ("note", "search")}
    )
    assert ran == ["search"]
    assert dossier.checkpoint.stages == ["note", "search"]
