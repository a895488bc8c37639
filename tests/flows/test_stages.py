"""Stages that run side by side."""

import threading

import pytest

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


@pytest.mark.parametrize(
    ("first", "second", "path"),
    [
        (lambda d: setattr(d, "title", "One"), lambda d: setattr(d, "title", "Two"), "title"),
        (lambda d: setattr(d, "outline", ["Cost"]), lambda d: setattr(d, "outline", ["Age"]), "outline"),
        (lambda d: d.questions.pop(0), lambda d: d.questions[1].queries.append("age"), "questions"),
    ],
)
def test_two_stages_that_change_one_value_fail_and_save_nothing(first, second, path):
    questions, saved = [SubQuestion(text="How long?"), SubQuestion(text="How old?")], []
    dossier = Dossier(topic="Bridges", outline=["Length"], questions=questions)
    with pytest.raises(RuntimeError, match=f"both changed dossier.{path}"):
        stages_of(dossier, saved).run_together({"first": first, "second": second})
    assert saved == []


def test_one_stage_may_remove_from_a_list_to_which_another_adds():
    dossier = Dossier(topic="Bridges", tried=["a", "b"])
    stages = {"remove": lambda d: d.tried.remove("a"), "add": lambda d: d.tried.append("c")}
    stages_of(dossier, []).run_together(stages)
    assert dossier.tried == ["b", "c"]
