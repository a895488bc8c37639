"""A claim that bundles two facts is split when another page states only one of them."""

from types import SimpleNamespace

import pytest

from crew.agents.fact_checker.merge import merge_notes
from crew.dossier import Dossier, Note, Source, Statement, SubQuestion

BOTH = "The Velmar bridge opened in 2019 and cost $40 million."
OPENED, COST = "The Velmar bridge opened in 2019.", "The Velmar bridge cost $40 million."


def merged(raised_by):
    pages = [Source.model_construct(id=f"S{n}") for n in (1, 2)]
    notes = [
        Note(text=BOTH, source="S1", quote=BOTH, claim="C1"),
        Note(text=OPENED, source="S2", quote=OPENED),
    ]
    dossier = Dossier.model_construct(
        sources=pages,
        questions=[SubQuestion(text="When?", notes=notes)],
        statements=[Statement(id="C1", text=BOTH, raised_by=raised_by)],
    )
    reply = {"groups": [{"notes": [1], "claim": "C1", "split": [OPENED, COST]}]}
    team = SimpleNamespace(
        room=lambda _: 9000, ask_in_parts=lambda _, shape, part, *__, **___: [(part, shape(**reply))]
    )
    merge_notes(team, dossier)
    return {s.text: [note.source for note in dossier.notes if note.claim == s.id] for s in dossier.statements}


@pytest.mark.parametrize(
    ("raised_by", "claims"),
    [("reader", {OPENED: ["S1", "S2"], COST: ["S1"]}), ("user", {BOTH: ["S1", "S2"]})],
)
def test_the_shared_fact_gets_both_pages_unless_the_words_are_the_users(raised_by, claims):
    assert merged(raised_by) == claims
