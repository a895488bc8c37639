"""The styles, in whole runs."""

import pytest

from crew.extractive.comparisons import Comparison, comparison_in, speaks_of
from tests.support.model import faithful

TOPIC = "Compare Velmar and Osk on length and toll"
PAGES = {
    "http://roads.example/velmar": "Velmar has a length of 840 metres. Velmar charges a toll of 4 crowns.",
    "http://gazette.example/velmar": "Commuters cheered. With a length of 840 metres, Velmar is a landmark.",
    "http://walks.example/osk": "Bring a coat if you walk here. Osk has a length of 310 metres.",
}


def run(lab, style, topic=TOPIC, **handlers):
    plan = {"questions": [{"question": q, "queries": [q]} for q in ("Velmar length toll", "Osk length")]}
    return lab.run(topic, PAGES, {"style": style}, **{"plan": lambda _: plan, **handlers})


def about(call, words):
    return [next(name for name, text in call.claims.items() if words in text)]


def compared(osk="310 metres", second_row="Toll"):
    def compare(call):
        lengths = [{"text": "840 metres", "claims": about(call, "840")}]
        lengths.append({"text": osk, "claims": about(call, "310")})
        tolls = [{"text": "4 crowns", "claims": about(call, "crowns")}, None]
        rows = [{"label": "Length", "cells": lengths}, {"label": second_row, "cells": tolls}]
        advice = {"text": "Osk is the shorter crossing.", "kind": "analysis"}
        return {
            "table": {"columns": ["Velmar", "Osk"], "rows": rows},
            "recommendation": [{**advice, "claims": about(call, "840") + about(call, "310")}],
        }

    return compare


def cells(report):
    return {
        row.label: [cell and cell.text for cell in row.cells] for row in report.sections[0].blocks[0].rows
    }


def codes(report):
    return [notice.code for notice in report.notices]


def test_a_comparison_opens_with_a_cited_table_and_a_recommendation(lab):
    report = run(lab, "comparison", compare=compared())
    assert report.style == "comparison"
    assert [section.title for section in report.sections[:2]] == ["Comparison", "Recommendation"]
    assert cells(report) == {"Length": ["840 metres", "310 metres"], "Toll": ["4 crowns", None]}
    assert "| Length | 840 metres [1][2] | 310 metres [3] [unverified] |" in lab.read("report.md")
    assert report.sections[1].blocks[0].sentences[0].kind == "analysis"


def test_a_cell_with_an_invented_figure_is_emptied(lab):
    report = run(lab, "comparison", compare=compared(osk="999 metres"))
    assert cells(report)["Length"] == ["840 metres", None]
    assert "999" not in lab.read("report.md")
    assert "310" in report.sections[0].blocks[1].sentences[0].text


def test_a_label_that_fails_the_audit_costs_only_its_row(lab):
    report = run(lab, "comparison", compare=compared(second_row="Toll since 1999"))
    assert list(cells(report)) == ["Length"]
    assert "crowns" in report.sections[0].blocks[1].sentences[0].text


def test_a_reworded_task_still_gets_the_words_of_the_style(lab):
    lab.configure("tasks.yaml", "plan:\n  description: 'Plan this topic: {topic}'\n")
    run(lab, "comparison", compare=compared())
    prompt = lab.model.asked("plan")[0].prompt
    assert "Plan this topic" in prompt
    assert "options against criteria" in prompt


def test_code_fills_the_table_where_the_writer_gives_none(lab):
    report = run(lab, "comparison", compare=lambda _: {"table": None})
    assert "310" in cells(report)["length"][1]
    assert cells(report)["toll"] == ["Velmar charges a toll of 4 crowns.", None]
    assert "table_by_code" in codes(report)


def test_a_topic_without_options_gets_a_report_and_a_notice(lab):
    report = run(lab, "comparison", "How long is Velmar?", compare=lambda _: {"table": None})
    assert "no_table" in codes(report)
    assert report.sections


def test_a_brief_is_one_short_list_and_needs_no_outline(lab):
    def write(call):
        point = faithful(call)["blocks"][0]["paragraph"][0]
        return {"blocks": [{"paragraph": [{**point, "text": point["text"] + "!" * n} for n in range(9)]}]}

    [section] = run(lab, "brief", write=write).sections
    assert (section.title, [block.kind for block in section.blocks]) == ("Key points", ["list"])
    assert len(section.blocks[0].sentences) == 5
    assert not lab.model.asked("outline")


def test_slides_are_a_deck_of_lists(lab):
    report = run(lab, "slides")
    assert lab.read("report.md").startswith("---\nmarp: true\n")
    assert {block.kind for section in report.sections for block in section.blocks} == {"list"}


@pytest.mark.parametrize(
    ("topic", "options", "criteria"),
    [
        ("Compare trams, buses and ferries on cost and noise", "trams buses ferries", "cost noise"),
        ("How do Redis and Memcached handle eviction?", "Redis Memcached", "eviction"),
        ("Should a small team use Django or Rails?", "Django Rails", ""),
        ("Is Rust or Go better for servers?", "Rust Go", ""),
        ("How does Rust compare to Go?", "Rust Go", ""),
        ("Node.js vs. Deno: speed, security", "Node.js Deno", "speed security"),
        ("比较高铁和飞机在价格、速度方面的差异", "高铁 飞机", "价格 速度"),
        ("应该选择燃油车还是电动车？", "燃油车 电动车", ""),
    ],
)
def test_options_and_criteria_are_read_from_the_topic(topic, options, criteria):
    assert comparison_in(topic) == Comparison(tuple(options.split()), tuple(criteria.split()))


@pytest.mark.parametrize(
    "topic", ["Who wrote Romeo and Juliet?", "How do I pay tax and rent?", "Best way to ski"]
)
def test_a_topic_that_sets_nothing_against_anything_has_no_options(topic):
    assert comparison_in(topic) is None


def test_a_cell_needs_all_the_words_of_its_criterion_together():
    def fits(text):
        return speaks_of(text, "maximum load")

    assert fits("The maximum safe load is 40 tonnes.")
    assert not fits("The minimum load is 2 tonnes.")
    assert not fits("At maximum speed, trains cross the long bridge without a load.")
