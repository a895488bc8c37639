"""Pages that the user names, and the user's edits to the plan."""

import io
import time

import pytest

from crew import ConfigError, TwosourceError, check, research
from crew.cli.main import dispatch
from crew.runs.options import Options
from crew.runs.service import Service
from crew.text.links import addresses_in
from tests.support.web import BRIDGE, TOPIC, searched

MINUTES = "http://council.example/docs/n77"
TWO = {
    "questions": [
        {"question": TOPIC, "queries": ["Velmar bridge long"]},
        {"question": "What do lorries pay?", "queries": ["lorries toll"]},
    ]
}


@pytest.mark.parametrize(
    ("text", "addresses"),
    [
        ("See http://a.example/n77.", ["http://a.example/n77"]),
        ("Is [this](https://a.example/x?q=1) true?", ["https://a.example/x?q=1"]),
        ("(https://a.example/wiki/Mercury_(planet))", ["https://a.example/wiki/Mercury_(planet)"]),
        ("根据https://a.example/n77的内容，桥有多长？", ["https://a.example/n77"]),
        (
            "见 https://a.example/wiki/北京，和www.b.example/c。",
            ["https://a.example/wiki/北京", "https://www.b.example/c"],
        ),
        ("Compare Node.js/Deno and ASP.NET", []),
    ],
)
def test_addresses_are_told_from_the_words_around_them(text, addresses):
    assert addresses_in(text) == addresses


def test_named_pages_are_read_first_on_top_of_the_depth_and_a_dead_one_is_a_notice(lab):
    lab.configure("settings.yaml", "depths: {quick: {pages: 1, second_sources: 0}}")
    pages = {**BRIDGE, MINUTES: "Velmar bridge repairs will cost 120,000 euros."}
    options = {"url": "http://council.example/gone", "depth": "quick"}
    plan = {"questions": [{"question": "Velmar bridge repairs?", "queries": ["840 metres long"]}]}
    report = lab.run(
        f"Is this true? {MINUTES}?utm_source=x",
        pages,
        options,
        plan=lambda _: plan,
    )

    assert [source.url for source in report.sources] == [MINUTES, "http://roads.example/velmar"]
    assert "120,000 euros" in lab.model.asked("plan")[0].prompt
    assert any("120,000" in claim.text for claim in report.claims)
    assert any("council.example/gone: HTTP 404" in notice.text for notice in report.notices)


def test_a_named_page_goes_through_the_address_guard(lab):
    with lab.serving():
        report = research(TOPIC, url=f"{lab.web.url}/private", out=lab.out)
    assert any("private address" in notice.text for notice in report.notices)
    assert not any(request.target == "/private" for request in lab.web.requests)


def test_a_check_reads_named_pages_too(lab):
    with lab.serving():
        [claim] = check(
            ["The Velmar bridge has 14 stone piers."], url="http://roads.example/velmar", out=lab.out
        )
    assert claim.support
    assert "Lorries" in lab.read("pages/S1.txt")


def test_a_file_given_as_an_address_is_pointed_to_sources():
    with pytest.raises(ConfigError, match="use --sources"):
        Options.of(url="notes.pdf")
    assert Options.of(url="a.example/n77").url == ["https://a.example/n77"]


def test_an_edited_plan_is_what_is_searched_and_the_wait_is_not_the_runs_time(lab):
    seen = []

    def approve(plan):
        seen.append((plan, searched(lab.web)))
        lab.monkeypatch.setattr(time, "monotonic", lambda clock=time.monotonic: clock() + 20_000)
        return [TOPIC, "How many piers has it?"]

    queries = {"searches": [{"question": 2, "query": "Velmar stone piers"}]}
    again = {"done": False, "questions": TWO["questions"][1:]}
    report = lab.run(
        options={"approve_plan": approve},
        plan=lambda _: TWO,
        queries=lambda _: queries,
        review=lambda _: again,
    )

    [(plan, searched_before)] = seen
    assert (plan.questions, searched_before) == ([TOPIC, "What do lorries pay?"], [])
    assert report.queries[:2] == ["Velmar bridge long", "Velmar stone piers"]
    assert "lorries toll" not in report.queries
    assert "What do lorries pay?" in lab.model.asked("review")[0].prompt
    assert report.status == "complete"
    assert report.usage.seconds < 1000


def test_a_declined_plan_searches_nothing_and_resuming_asks_again(lab, capsys):
    with lab.serving(plan=lambda _: TWO):
        lab.monkeypatch.setattr("sys.stdin", io.StringIO("q\n"))
        assert dispatch(["run", TOPIC, "--approve-plan", "--out", "run"]) == 1
        assert not searched(lab.web)
        shown = capsys.readouterr().err
        assert "2. What do lorries pay?" in shown
        assert "Rough cost: up to 17 pages" in shown

        lab.monkeypatch.setattr("sys.stdin", io.StringIO("-7\n－２\n＋Velmar bridge stone piers\n\n"))
        assert dispatch(["resume", "run"]) == 0
    assert "There is no sub-question 7." in capsys.readouterr().err
    assert set(searched(lab.web)[:2]) == {"Velmar bridge long", "Velmar bridge stone piers"}
    assert len(lab.model.asked("plan")) == 1


def test_a_callback_that_returns_something_else_is_told_what_to_return(lab):
    with pytest.raises(TwosourceError, match="Return True, False or a list"):
        lab.run(options={"approve_plan": lambda plan: "yes"})


def test_the_rough_cost_follows_depth_price_and_budget(lab):
    lab.monkeypatch.setenv("OPENAI_API_KEY", "sk-test")
    lab.configure(
        "settings.yaml", "prices: {openai/own: {input: 1, output: 1}}\ndepths: {deep: {cost_usd: 0.5}}"
    )
    with Service() as service:
        quick, standard, deep = (
            service.estimate(Options.of(model="openai/own", depth=depth))
            for depth in ("quick", "standard", "deep")
        )
        assert service.estimate(Options.of(model="openai/unlisted")).cost_usd is None
        assert service.estimate(Options.of(model="none"), f"See {MINUTES}").model_dump() == {
            "pages": 18, "llm_calls": 0, "tokens": 0, "cost_usd": 0,
        }  # fmt: skip
    assert quick.tokens < standard.tokens < deep.tokens
    assert standard.cost_usd == pytest.approx(standard.tokens / 1e6)
    assert deep.cost_usd == 0.5
