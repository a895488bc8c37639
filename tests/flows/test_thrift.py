"""Calls that a run saves or overlaps, and what it must still do."""

import threading

from crew.sources.library import Library
from tests.support.model import Message
from tests.support.web import BRIDGE, TOPIC

PIERS = {
    "http://walks.example/a": "The Velmar bridge has 14 stone piers.",
    "http://masons.example/c": "Masonry survey. In all, 14 piers of stone hold up the Velmar bridge.",
}


def test_a_search_that_finds_a_second_source_needs_no_further_turn(lab):
    report = lab.run(
        pages=PIERS,
        pick=lambda _: {"read": [1]},
        corroborate=lambda _: Message(searches=[{"query": "masonry survey", "claim": "C1"}]),
    )
    assert len(lab.model.asked("corroborate")) == 1
    assert report.claims[0].status == "verified"


def test_a_search_that_finds_no_second_source_may_be_reworded(lab):
    def corroborate(call):
        query = "masonry survey" if call.tool_results else "xylophone"
        return Message(searches=[{"query": query, "claim": "C1"}])

    report = lab.run(pages=PIERS, pick=lambda _: {"read": [1]}, corroborate=corroborate)
    assert report.claims[0].status == "verified"


def test_the_searches_for_second_sources_run_side_by_side(lab, monkeypatch):
    both, met, search = threading.Barrier(2, timeout=30), [], Library.search

    def meet(library, query, notify):
        if query.avoid:
            met.append(both.wait())
        return search(library, query, notify)

    monkeypatch.setattr(Library, "search", meet)
    pages = PIERS | {"http://roads.example/b": "The Velmar bridge is 840 metres long."}
    searches = [{"query": "masonry survey", "claim": "C1"}, {"query": "xylophone", "claim": "C2"}]
    lab.run(
        pages=pages,
        pick=lambda _: {"read": [1, 3]},
        corroborate=lambda call: {"queries": []} if call.tool_results else Message(searches=searches),
    )
    assert sorted(met) == [0, 1]
    assert "masons.example" in lab.model.asked("corroborate")[1].prompt


def test_a_page_is_read_once_and_cross_checked_once(lab):
    report = lab.run(pages=PIERS, pick=lambda _: {"read": [1]})
    assert len(report.sources) == len(lab.model.asked("cross_check")) == 2
    assert len(lab.model.asked("read")) == 1  # a second source needs no notes


def test_the_conclusion_is_written_while_the_body_is_audited(lab):
    both, met = threading.Barrier(2, timeout=30), []

    def meet(call):
        if call.task == "conclude" or "(heading)" in call.prompt.partition("Text between")[0]:
            met.append(both.wait())

    assert lab.run(before=meet).summary
    assert sorted(met) == [0, 1]


def test_second_sources_and_the_last_review_do_not_wait_for_the_cross_check(lab):
    lab.configure("settings.yaml", "depths: {standard: {min_rounds: 1, rounds: 1}}")
    all_three, met = threading.Barrier(3, timeout=30), []

    def meet(call):
        if call.task in ("cross_check", "corroborate", "review") and len(met) < 3:
            met.append(all_three.wait())

    review = {"done": True, "outline": ["Piers and arches"]}
    report = lab.run(pages=PIERS, pick=lambda _: {"read": [1]}, review=lambda _: review, before=meet)

    assert sorted(met) == [0, 1, 2]
    assert report.claims[0].status == "verified"
    assert "Piers and arches" in lab.model.asked("outline")[0].prompt


def test_a_second_source_is_cross_checked_while_the_first_page_still_is(lab):
    both, met = threading.Barrier(2, timeout=30), []
    lab.run(
        pages=PIERS,
        pick=lambda _: {"read": [1]},
        before=lambda call: call.task == "cross_check" and met.append(both.wait()),
    )
    assert sorted(met) == [0, 1]


def last_page_run(lab, questions, second_sources=0):
    depth = f"{{pages_per_round: 2, pages: {3 + second_sources}, second_sources: {second_sources}}}"
    lab.configure("settings.yaml", f"depths: {{quick: {depth}}}")
    plan = {"questions": [{"question": text, "queries": [TOPIC]} for text in questions]}
    more = {"questions": [{"question": "What piers has the Velmar bridge?", "queries": ["stone piers"]}]}
    return lab.run(options={"depth": "quick"}, plan=lambda _: plan, review=lambda _: more)


def test_a_last_page_is_spent_on_the_next_hop(lab):
    assert len(last_page_run(lab, [TOPIC]).sources) == len(BRIDGE)


def test_the_notice_of_the_page_limit_counts_the_pages_held_back(lab):
    report = last_page_run(lab, [TOPIC, "Who built the Velmar bridge?"], second_sources=2)
    [text] = [notice.text for notice in report.notices if notice.code == "depth"]
    assert len(report.sources) < 5
    assert text == (
        "Too few pages were left for another round: this depth allows 5, with 2 held back for second sources."
    )


def test_a_broad_topic_gets_no_round_for_a_single_page_and_says_so(lab):
    report = last_page_run(lab, [TOPIC, "Who built the Velmar bridge?"])
    assert len(report.sources) == 2
    assert "depth" in [notice.code for notice in report.notices]
    [review] = lab.model.asked("review")
    assert "That was the last round" in review.prompt
    assert "new queries" not in review.prompt
