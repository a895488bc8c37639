"""The dossier in the run folder, and the service that opens and cancels runs."""

import threading
from pathlib import Path

import pytest

from crew import ConfigError, TwosourceError
from crew.errors import RunCancelledError
from crew.runs.options import Options
from crew.runs.service import Service
from tests.support.web import BRIDGE, TOPIC

RELEASED = Path(__file__).parent / "format_1"


def test_a_dossier_is_loaded_as_it_was_saved(lab):
    pages = BRIDGE | {"http://survey.example/c": "The Velmar bridge is 910 metres long."}
    with lab.serving(pages), Service() as service:
        run = service.research(TOPIC, Options(out=lab.out))
        run.result()
    loaded = service.open(lab.out)
    assert dict(loaded) == dict(run.dossier)
    assert loaded.rulings and loaded.rivalries and loaded.drafts and loaded.sources[0].text


def test_a_folder_of_the_first_release_loads_as_a_dossier():
    dossier = Service().open(RELEASED)
    assert [statement.id for statement in dossier.statements] == [claim.id for claim in dossier.claims]
    assert dossier.notes and dossier.summary
    assert all(note.quote in dossier.source(note.source).text for note in dossier.notes)


@pytest.mark.parametrize(
    ("name", "text", "error", "message"),
    [
        ("pages/S1.txt", "Something else.", TwosourceError, "S1.txt: has been altered"),
        ("dossier.json", "{", TwosourceError, "is damaged"),
        ("dossier.json", '{"format": 99}', ConfigError, "Upgrade"),
    ],
)
def test_a_folder_that_cannot_be_loaded_names_the_cause(lab, name, text, error, message):
    lab.run()
    (lab.out / name).write_text(text)
    with pytest.raises(error, match=message):
        Service().open(lab.out)


def test_a_cancelled_run_ends_without_waiting_for_the_model_and_can_be_resumed(lab):
    asked, answer = threading.Event(), threading.Event()

    def hold(call):
        if call.task == "outline" and not asked.is_set():
            asked.set()
            answer.wait(60)

    with lab.serving(before=hold), Service() as service:
        run = service.research(TOPIC, Options(out=lab.out))
        assert asked.wait(60)
        assert (run.is_over, run.progress.pages, run.progress.verified) == (False, 3, 1)
        run.cancel()
        with pytest.raises(RunCancelledError, match="twosource resume"):
            run.result()
        assert service.resume(lab.out).result().status == "complete"
        answer.set()
    assert len(lab.model.asked("read")) == 3
