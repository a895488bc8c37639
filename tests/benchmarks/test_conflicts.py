import json

import pytest

import crew
from benchmarks.answers import differ_on_answer, gives_answer, gives_other_answer
from benchmarks.conflicts import EIGHT, SHORT, main
from crew.dossier import Claim, Dispute, Report, Sentence, Usage
from crew.errors import TwosourceError


@pytest.mark.parametrize(
    ("text", "answer", "found"),
    [
        ("It is ÎLE d’Orvanna.", "ile d'orvanna", True),
        ("About 1492 people.", "1,492", True),
        ("The St Skellet-Sound's tide", "St. Skellet Sound", True),
        ("电站位于东港，2023，2024年扩建。", "东港", True),
        ("电站位于东港，2023，2024年扩建。", "2024", True),
        ("An automatic gate.", "Mati", False),
        ("It has 6,000 blades of 2.6 m.", "6", False),
        ("Anything.", "", False),
    ],
)
def test_an_answer_is_matched_on_whole_words(text, answer, found):
    assert gives_answer(text, answer) is found


def test_eight_questions_span_the_short_ones():
    assert (len(set(SHORT)), len(set(EIGHT)), EIGHT[0], EIGHT[-1]) == (27, 8, SHORT[0], SHORT[-1])


@pytest.fixture
def arguments(tmp_path):
    questions = [
        ("Where?", "No conflict", "Skellet"),
        ("Who?", "No conflict", "Guild"),
        ("Why?", "Opinions", ""),
    ]
    records = [
        {
            "id": f"#{number:04}",
            "query": query,
            "conflict_type": kind,
            "gold_answer": gold,
            "docs": [{"url": f"https://site{number}.example/", "title": "", "date": "", "text": "Tides."}],
        }
        for number, (query, kind, gold) in enumerate(questions, 1)
    ]
    (tmp_path / "conflicts.jsonl").write_text("\n".join(map(json.dumps, records)))
    return ["--data", str(tmp_path), "--out", str(tmp_path / "runs"), "--questions", "all"]


def research(topic, *, out, **options):
    if topic == "Who?":
        raise TwosourceError("Every search failed.")
    report = Report(
        topic=topic,
        status="complete",
        claims=[Claim(id="a", text="It is in Skellet."), Claim(id="b", text="It is wet.", status="verified")],
        summary=[Sentence(text="It is in Skellet.", status="unverified", claims=["a"])],
        disputes=[Dispute(claims=["a", "b"])] if topic == "Why?" else [],
        usage=Usage(prompt_tokens=90, completion_tokens=10, seconds=2),
    )
    out.mkdir(parents=True)
    (out / "report.json").write_text(report.model_dump_json())


def test_runs_are_scored_kept_and_can_be_scored_again(arguments, monkeypatch, capsys):
    monkeypatch.setitem(vars(crew), "research", research)
    totals = (
        "Reports written: 2 of 3\n"
        "Gold answer in the conclusion: 1 of 2 (50%)\n"
        "Gold answer in a verified claim: 0 of 2 (0%)\n"
        "Another answer in a verified claim: 0 of 2 (0%)\n"
        "Outdated or misinformed, with a dispute about the value asked for: no such question\n"
        "Any dispute, by conflict type:\n  No conflict: 0 of 2 (0%)\n  Opinions: 1 of 1 (100%)\n"
        "Tokens: 200 (100 a report)\nSeconds: 4 (2.0 a report)\n"
    )
    for action in (["--model", "none"], ["--rescore"]):
        main([*arguments, *action])
        assert totals in capsys.readouterr().out
    with pytest.raises(SystemExit):
        main([*arguments, "--model", "none"])
    assert "Choose another --out" in capsys.readouterr().err


def test_an_unknown_question_is_named(arguments, capsys):
    with pytest.raises(SystemExit):
        main([*arguments, "--model", "none", "--questions", "#0001,99"])
    assert "no question 99." in capsys.readouterr().err


def test_only_a_claim_that_answers_the_question_can_be_a_wrong_answer():
    asked = ("Who is the mayor of Tarn?", "Ada Vell")
    assert gives_other_answer("Ben Orm is the mayor of Tarn.", *asked)
    assert not gives_other_answer("Vell is the mayor of Tarn.", *asked)
    assert not gives_other_answer("Ben Orm lives in Tarn.", *asked)
    assert not gives_other_answer("Tarn has won three cups.", "How many cups has Tarn won?", "3")


def test_a_dispute_counts_only_if_it_is_about_the_value_asked_for():
    asked = ("Who is the mayor of Tarn?", "Ada Vell")
    assert differ_on_answer(["Ben Orm is the mayor of Tarn.", "Ada Vell is the mayor of Tarn."], *asked)
    assert not differ_on_answer(
        ["Ada Vell, mayor of Tarn, is 50.", "Ada Vell, mayor of Tarn, is 52."], *asked
    )
