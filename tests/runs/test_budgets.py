import json
import threading
from contextlib import ExitStack

import pytest

from crew import ConfigError, TwosourceError, research
from crew.llm.prices import price_of
from crew.runs.verify import verify_folder
from crew.runtime.budget import Budget, LimitReachedError
from crew.settings.load import load_config
from crew.settings.schema import Price
from tests.runs.test_resume import Outage
from tests.support.web import TOPIC

PRICES = {"openai/stand-in": {"input": 1, "output": 4}}


def limit(lab, prices=PRICES, **limits):
    lab.configure("settings.yaml", json.dumps({"prices": prices, "depths": {"standard": limits}}))


def budget(clock=lambda: 0, **limits):
    return Budget(load_config().settings.depths["quick"].model_copy(update=limits), clock)


@pytest.mark.parametrize(
    ("key", "value"),
    [("model_calls", 1), ("model_calls", 8), ("tokens", 50), ("tokens", 6000), ("cost_usd", 0.008)],
)
def test_a_limit_is_kept_and_gives_a_partial_report(lab, key, value):
    limit(lab, **{key: value})
    report = lab.run()
    usage = report.usage
    tokens = usage.prompt_tokens + usage.completion_tokens
    assert {"model_calls": len(lab.model.calls), "tokens": tokens, "cost_usd": usage.cost_usd}[key] <= value
    assert report.status == "partial"
    assert any(f"`{key}: {value}`" in notice.text for notice in report.notices)
    assert "840 metres" in " ".join(sentence.text for sentence in report.sentences())
    assert not verify_folder(lab.out).problems


def test_enough_is_held_back_to_write_the_report(lab):
    limit(lab, model_calls=12)
    assert lab.run().status == "partial"
    assert not lab.model.asked("review")
    assert lab.model.asked("write")
    assert len(lab.model.asked("cross_check")) == 3


def test_a_limit_spans_a_resume(lab):
    limit(lab, model_calls=12)
    with lab.serving(default=(outage := Outage("write"))):
        with pytest.raises(TwosourceError):
            research(TOPIC, out=lab.out)
        outage.mend(lab)
        report = research(TOPIC, out=lab.out)
    assert {call.task for call in lab.model.calls} <= {"write", "conclude", "audit"}
    assert report.status == "partial"
    assert report.usage.llm_calls <= 12


def test_a_stuck_model_is_not_awaited_past_the_limit(lab, monkeypatch):
    over = threading.Event()
    limit(lab, seconds=3600)
    monkeypatch.setattr(Budget, "patience", lambda self, task: 0.2 if task == "review" else None)
    report = lab.run(before=lambda call: call.task == "review" and over.wait())
    over.set()
    assert report.status == "partial"
    assert "seconds: 3600" in lab.read("report.md")


def test_time_runs_out_for_research_before_writing():
    late = budget(lambda: 70, seconds=100)
    with pytest.raises(LimitReachedError, match="seconds: 100"):
        late.check_time("search")
    with late.call("write", 1000, None) as grant:
        assert 0 < grant.seconds <= 30


def test_calls_in_flight_cannot_pass_a_limit_together():
    tight, promised = budget(tokens=17_000), 0
    with ExitStack() as calls:
        for _ in range(4):
            promised += 1000 + calls.enter_context(tight.call("audit", 1000, None)).reply_tokens
        assert promised <= 17_000

        def fifth():
            with tight.call("audit", 1000, None):
                pass

        (waiting := threading.Thread(target=fifth)).start()
        waiting.join(0.05)
        assert waiting.is_alive()
    waiting.join()


def test_replies_are_capped_only_near_a_limit(lab):
    assert lab.run().status == "complete"
    assert not any("max_tokens" in call.body for call in lab.model.calls)
    limit(lab, tokens=30_000)
    lab.run(options={"out": lab.home / "tight"})
    assert all(call.body["max_tokens"] for call in lab.model.calls)


def more(call):
    question = f"Velmar bridge {'piers' if 'piers' not in call.prompt.rpartition('<data>')[2] else 'metres'}"
    return {"missing": ["Who built it"], "questions": [{"question": question, "queries": [question]}]}


def test_research_stops_when_a_round_adds_nothing(lab):
    limit(lab, rounds=9)
    assert lab.run(review=more).status == "complete"
    assert len(lab.model.asked("review")) == 1


def test_a_planner_that_could_think_of_more_makes_no_report_partial(lab):
    limit(lab, rounds=1)
    assert lab.run(review=more).status == "complete"


def test_the_cost_is_the_tokens_at_the_users_price(lab):
    limit(lab)
    usage = lab.run().usage
    assert usage.cost_usd == pytest.approx((usage.prompt_tokens + 4 * usage.completion_tokens) / 1e6)


def test_a_money_limit_needs_a_price(lab):
    limit(lab, prices={}, cost_usd=1)
    with pytest.raises(ConfigError, match="price of openai/stand-in is unknown"):
        lab.run()
    assert not lab.out.exists()


def test_a_list_price_holds_only_at_its_providers_address(monkeypatch):
    assert price_of("openai/gpt-4o-mini", {}) == Price(input=0.15, output=0.6)
    assert price_of("gemini/gemini-2.5-flash", {}).output > 0
    assert price_of("openai/no-such-model", {}) is None
    assert price_of("ollama/llama3", {}) is None
    assert price_of("embedded", {}) == Price(input=0, output=0)
    for address in ("http://localhost:8000/v1", "https://gateway.example/v1"):
        monkeypatch.setenv("OPENAI_BASE_URL", address)
        assert price_of("openai/gpt-4o-mini", {}) is None
    monkeypatch.setenv("OPENAI_BASE_URL", "https://api.deepseek.com/v1")
    assert price_of("openai/deepseek-chat", {}).input > 0
