"""The audit of the written report, in whole runs."""

import pytest

from tests.support.model import faithful

CAUSE = "The Velmar bridge is 840 metres long because the river floods."
PLAIN = "At 840 metres, the Velmar bridge is a long one."


def about(call, words):
    return next(name for name, text in call.claims.items() if words in text)


def paragraph(*sentences):
    def write(call):
        return {"blocks": [{"paragraph": [{"claims": [about(call, "840")], **item} for item in sentences]}]}

    return write


def objecting_to(words):
    def audit(call):
        return {
            "sentences": {n: "adds a cause" if words in text else "OK." for n, text in call.sentences.items()}
        }

    return audit


def body(report):
    return [item for part in report.sections for block in part.blocks for item in block.all_sentences()]


def test_a_finding_with_a_cause_of_its_own_is_rewritten(lab):
    report = lab.run(
        write=paragraph({"text": CAUSE}),
        audit=objecting_to("floods"),
        rewrite=lambda _: {"sentences": [{"number": 1, "text": PLAIN}]},
    )
    assert "adds a cause" in lab.model.asked("rewrite")[0].prompt
    assert [(item.text, item.status) for item in body(report)] == [(PLAIN, "verified")]


def test_a_finding_that_fails_twice_gives_way_to_its_claim(lab):
    report = lab.run(
        write=paragraph({"text": CAUSE}),
        audit=objecting_to("floods"),
        rewrite=lambda _: {"sentences": [{"number": 1, "text": CAUSE.replace("because", "as")}]},
    )
    assert len(lab.model.asked("rewrite")) == 1
    assert body(report)[0].text in [claim.text for claim in report.claims]
    assert "floods" not in lab.read("report.md")
    assert "audit" in [notice.code for notice in report.notices]


def test_a_sentence_without_a_verdict_does_not_pass(lab):
    lab.run(write=paragraph({"text": CAUSE}), audit=lambda _: {"sentences": {}})
    assert "floods" not in lab.read("report.md")


@pytest.mark.parametrize(("verdict", "passes"), [("OK (analysis)", True), ("ok, but adds a cause", False)])
def test_only_an_unqualified_verdict_passes(lab, verdict, passes):
    lab.run(
        write=paragraph({"text": PLAIN}),
        audit=lambda call: {"sentences": dict.fromkeys(call.sentences, verdict)},
    )
    assert (PLAIN in lab.read("report.md")) is passes


def test_a_recommendation_stays_and_is_labelled(lab):
    advice = "Walkers in a hurry should take the bus."
    report = lab.run(write=paragraph({"text": PLAIN}, {"text": advice, "kind": "analysis"}))
    assert [(item.text, item.kind) for item in body(report)] == [(PLAIN, "finding"), (advice, "analysis")]
    assert "our judgement" in lab.read("report.md")


def test_a_heading_cannot_carry_a_fact(lab):
    report = lab.run(
        outline=lambda call: {"sections": [{"title": "A bridge that floods", "claims": list(call.claims)}]},
        audit=objecting_to("floods"),
    )
    assert [section.title for section in report.sections] == ["Findings"]


def test_a_cell_is_audited_with_its_row_and_column(lab):
    def write(call):
        cell = {"text": "840 metres", "claims": [about(call, "840")]}
        rows = [{"label": "Velmar bridge", "cells": [cell, cell, "Free text"]}]
        return {"blocks": [{"table": {"columns": ["Length", "Height", "Toll"], "rows": rows}}]}

    report = lab.run(write=write, audit=objecting_to("Height: 840"), conclude=faithful)
    length, height, toll = report.sections[0].blocks[0].rows[0].cells
    assert (length.text, height, toll) == ("840 metres", None, None)


WORDY = "The Velmar bridge is 840 metres long" + ", a long bridge" * 7 + "."
ADVICE = "Walkers in a hurry should take the bus."


def long_conclusion(call):
    texts = [{"text": WORDY}, {"text": WORDY.replace("The", "This")}, {"text": ADVICE, "kind": "analysis"}]
    return {"sentences": [{"claims": [about(call, "840")], **item} for item in texts]}


def test_a_long_conclusion_is_shortened_by_its_writer(lab):
    report = lab.run(
        conclude=long_conclusion, rewrite=lambda _: {"sentences": [{"number": 1, "text": PLAIN}]}
    )
    assert "longer than 23 words" in lab.model.asked("rewrite")[0].prompt
    assert [item.text for item in report.summary] == [PLAIN, WORDY.replace("The", "This"), ADVICE]


def test_a_conclusion_that_stays_long_keeps_its_answer_and_recommendation(lab):
    report = lab.run(conclude=long_conclusion)
    assert [item.text for item in report.summary] == [WORDY, ADVICE]
    assert any("too long" in notice.text for notice in report.notices)


def test_sentences_that_are_rewritten_in_several_calls_each_keep_their_place(lab):
    openings = ["Notably", "Indeed", "Moreover"]

    def rewrite(call):
        [opening] = [word for word in openings if word in call.prompt]
        return {"sentences": [{"number": 1, "text": f"{opening}, the Velmar bridge is 840 metres long."}]}

    drafts = ({"text": CAUSE.replace("The", f"{word}, the")} for word in openings)
    report = lab.run(write=paragraph(*drafts), audit=objecting_to("floods"), rewrite=rewrite)
    assert [item.text for item in body(report)] == [
        f"{word}, the Velmar bridge is 840 metres long." for word in openings
    ]
