"""The outline, the sections and the last pass, in whole runs."""

import re
import threading

import pytest

from crew.flows.stages import Stages
from tests.support.model import faithful
from tests.support.web import TOPIC

LENGTH, PIERS = "The Velmar bridge is 840 metres long.", "The Velmar bridge has 14 stone piers."
PAGES = {"http://roads.example/a": f"{LENGTH} {PIERS}"}


def two_sections(**more):
    sections = [{"title": "Length", "claims": ["C1"]}, {"title": "Piers", "claims": ["C1", "C2"]}]
    return lambda _: {"sections": sections, **more}


def body(report):
    return [
        (part.title, [s.text for block in part.blocks for s in block.sentences]) for part in report.sections
    ]


def test_the_last_pass_is_shown_which_sentences_will_be_marked(lab):
    def outline(call):
        return {"sections": [{"title": title, "claims": list(call.claims)} for title in ("Size", "Use")]}

    report = lab.run(outline=outline)
    lines = lab.model.asked("polish")[0].sentences.values()
    for claim in report.claims:
        line = next(line for line in lines if f"({claim.id})" in line)
        assert line.partition(" — ")[2] == ("" if claim.status == "verified" else "[unverified]")
    assert {"verified", "unverified"} <= {claim.status for claim in report.claims}


def test_the_last_pass_sees_one_mark_for_a_run_from_a_single_source(lab):
    primary = {"bodies": [{"name": "Road Office", "only": ["C1", "C2"]}]}
    lab.run(pages=PAGES, outline=two_sections(), primary=lambda _: primary)
    marks = [line.partition(" — ")[2] for line in lab.model.asked("polish")[0].sentences.values()]
    assert marks == ["(single source: Road Office)", "", "(single source: Road Office)"]


def test_the_outline_gives_the_title_and_subsections(lab):
    parts = [{"title": "Length", "claims": ["C1"], "aim": "Give its size."}, {"title": "Empty", "claims": []}]
    outline = {"title": "The Velmar bridge", "sections": [{"title": "The structure", "subsections": parts}]}
    report = lab.run(pages=PAGES, outline=lambda _: outline)
    assert report.title == "The Velmar bridge"
    assert [(part.title, part.level) for part in report.sections] == [("The structure", 1), ("Length", 2)]
    [write] = lab.model.asked("write")
    assert "Give its size." in write.prompt


def test_a_title_with_a_fact_of_its_own_gives_way_to_the_topic(lab):
    assert lab.run(pages=PAGES, outline=two_sections(title="A bridge of 999 arches")).title == ""


def test_a_section_is_asked_for_no_more_words_than_its_claims_can_fill(lab):
    lab.run(pages=PAGES, outline=two_sections(), options={"depth": "deep"})
    assert sorted(re.search(r"Aim at (\d+)", call.prompt)[1] for call in lab.model.asked("write")) == [
        "40",
        "60",
    ]


def test_the_planners_outline_is_revised_and_reaches_the_writer(lab):
    plan = {"questions": [{"question": TOPIC, "queries": [TOPIC]}], "outline": ["Span"]}
    lab.run(plan=lambda _: plan, review=lambda _: {"done": True, "outline": ["Span and piers"]})
    assert "\nSpan\n" in lab.model.asked("review")[0].prompt
    assert "Span and piers" in lab.model.asked("outline")[0].prompt


def test_a_gap_that_the_claims_answer_is_not_reported(lab):
    review = {"done": True, "missing": ["How many piers?", "Who built it?"]}
    report = lab.run(pages=PAGES, review=lambda _: review, outline=two_sections(missing=["Who built it?"]))
    assert report.gaps == ["Nothing was found on: Who built it?"]


def test_the_last_pass_removes_and_orders(lab):
    report = lab.run(pages=PAGES, outline=two_sections(), polish=lambda _: {"remove": [2], "order": [2, 1]})
    assert body(report) == [("Piers", [PIERS]), ("Length", [LENGTH])]


def test_the_last_pass_moves_a_sentence_and_drops_a_section_that_it_empties(lab):
    edits = {"move": [{"number": 1, "after": 3}], "remove": [2]}
    report = lab.run(pages=PAGES, outline=two_sections(), polish=lambda _: edits)
    assert body(report) == [("Piers", [PIERS, LENGTH])]


def test_the_conclusion_is_written_during_the_last_pass(lab):
    both, met = threading.Barrier(2, timeout=30), []

    def meet(call):
        met.append(both.wait())
        return faithful(call)

    assert lab.run(pages=PAGES, outline=two_sections(), polish=meet, conclude=meet).summary
    assert sorted(met) == [0, 1]


def test_a_run_stored_after_a_stage_for_the_last_pass_gets_no_second_one(lab, monkeypatch):
    run = Stages.run

    def as_it_was_stored(stages, name, stage):
        if name == "audit":
            run(stages, "polish", lambda _: None)
        run(stages, name, stage)

    monkeypatch.setattr(Stages, "run", as_it_was_stored)
    assert len(lab.run(pages=PAGES, outline=two_sections()).sections) == 2
    assert not lab.model.asked("polish")


def test_what_the_last_pass_rewords_is_still_audited(lab):
    edits = {"replace": [{"number": 1, "text": "The Velmar bridge is 999 metres long."}]}
    assert body(lab.run(pages=PAGES, outline=two_sections(), polish=lambda _: edits))[0] == (
        "Length",
        [LENGTH],
    )


@pytest.mark.parametrize(("given", "kind"), [({}, "analysis"), ({"kind": "finding"}, "finding")])
def test_a_reworded_judgement_becomes_a_finding_only_when_the_last_pass_says_so(lab, given, kind):
    sentence = {"text": "The bridge is 0.84 km long.", "claims": ["C1"], "calculations": ["840 / 1000"]}
    report = lab.run(
        pages=PAGES,
        outline=two_sections(),
        write=lambda _: {"blocks": [{"paragraph": [sentence]}]},
        polish=lambda _: {"replace": [{"number": 1, "text": LENGTH, **given}]},
    )
    [first] = report.sections[0].blocks[0].sentences
    assert (first.text, first.kind) == (LENGTH, kind)


def test_a_name_that_code_doubts_is_left_to_the_fact_checker(lab):
    sentence = {"text": "The bridge at Velmarton is 840 metres long.", "claims": ["C1"]}

    def audit(call):
        assert "doubt: its claims do not name" in call.prompt or "Velmarton" not in call.prompt
        return faithful(call)

    report = lab.run(pages=PAGES, write=lambda _: {"blocks": [{"paragraph": [sentence]}]}, audit=audit)
    assert body(report)[0][1] == [sentence["text"]]


def test_a_table_can_be_a_chart(lab):
    row = {"label": "Velmar bridge", "cells": [{"text": "840 metres", "claims": ["C1"]}]}
    table = {"table": {"columns": ["Length"], "rows": [row], "show_as": "chart"}}
    assert lab.run(pages=PAGES, write=lambda _: {"blocks": [table]}).sections[0].blocks[0].show_as == "chart"
