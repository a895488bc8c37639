"""Whole runs on real local models."""

import os
from pathlib import Path

import pytest

from crew import research
from crew.models import store

LIBRARY = Path(__file__).parents[1] / "examples" / "library"
TOPIC = "What does the Orvanna tidal power station produce, and what did it cost?"
pytestmark = pytest.mark.downloads


def statuses(report, words):
    return {claim.status for claim in report.claims if words in claim.text}


def test_the_example_library_shows_each_status_without_a_model(lab):
    report = research(TOPIC, model="none", sources=LIBRARY)

    assert statuses(report, "126") == {"verified"}
    assert statuses(report, "310 million") == statuses(report, "395 million") == {"disputed"}
    assert statuses(report, "exports 9") == {"unverified"}
    assert "126" in " ".join(sentence.text for sentence in report.summary)
    assert Path(report.folder).parent == Path("outputs")


def test_a_run_does_without_an_embedding_model_that_cannot_be_fetched(lab, monkeypatch):
    def ensure(model, say, fetch=store.ensure):
        if model.purpose == "embedding":
            raise store.ModelUnavailableError("There is no network.")
        return fetch(model, say)

    monkeypatch.setattr(store, "ensure", ensure)
    report = research(TOPIC, model="none", sources=LIBRARY / "courier", depth="quick")
    assert report.claims
    assert [n.text for n in report.notices if n.code == "no_embedding"] == [
        "Repeats were found by their words alone. There is no network."
    ]


def test_nothing_is_made_up_about_a_topic_that_the_library_lacks(lab):
    report = research("Who won the Orvanna chess championship?", model="none", sources=LIBRARY)
    assert (report.status, report.claims) == ("no_evidence", [])


def test_every_matching_file_is_read_when_the_depth_allows_it(lab):
    folder = lab.home / "notes"
    folder.mkdir()
    for n in range(14):
        cost = 520 if n == 13 else 400
        filler = " ".join(f"{letter}{n}x" for letter in "abcdefghijklmnopqrstuvwxyz"[: 10 + n])
        text = f"---\npublisher: Paper {n}\n---\nThe Belmar barrage cost {cost} million crowns.\n\n{filler}\n"
        (folder / f"{n}.md").write_text(text, encoding="utf-8")
    report = research("What did the Belmar barrage cost?", model="none", sources=folder)

    assert len(report.sources) == 14
    assert statuses(report, "520 million") == {"disputed"}
    assert [notice.code for notice in report.notices].count("local_judge") == 1


@pytest.fixture
def one_core():
    """llama.cpp's threads spin while they wait for each other, which beside other tests takes minutes."""
    if not hasattr(os, "sched_setaffinity"):
        yield
        return
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {max(cores)})
    yield
    os.sched_setaffinity(0, cores)


def test_a_tiny_real_model_keeps_the_promise(lab, one_core):
    lab.configure("settings.yaml", "local_models: {chat: HuggingFaceTB/SmolLM2-135M-Instruct}")
    report = research(TOPIC, model="embedded", sources=LIBRARY, depth="quick", out=lab.out)

    assert report.usage.llm_calls >= 5
    assert report.usage.largest_prompt_tokens <= 1000
    assert "verified" in statuses(report, "126")
    for claim in report.claims:
        assert all(item.quote in lab.read(f"pages/{item.source}.txt") for item in claim.evidence)
        assert claim.status != "verified" or len({item.origin for item in claim.support}) >= 2


def test_without_a_model_a_report_says_that_it_does_not_translate(lab):
    report = research(TOPIC, model="none", sources=LIBRARY / "courier", language="zh", style="brief")
    assert "not_translated" in [notice.code for notice in report.notices]
    assert [section.title for section in report.sections] == ["要点"]


def test_without_a_model_one_page_can_fill_several_cells(lab):
    pages = {
        "rail": "城际高铁二等座的价格为553元。城际高铁的速度为每小时350公里。",
        "air": "国内航线飞机经济舱的价格为1200元。",
    }
    for name, text in pages.items():
        (lab.home / "pages" / name).mkdir(parents=True)
        (lab.home / "pages" / name / "page.txt").write_text(text, encoding="utf-8")
    report = research(
        "比较高铁和飞机在价格、速度方面的差异", model="none", sources="pages", style="comparison"
    )
    price, speed = report.sections[0].blocks[0].rows
    assert "553" in price.cells[0].text
    assert "1200" in price.cells[1].text
    assert "350" in speed.cells[0].text
    assert speed.cells[1] is None
