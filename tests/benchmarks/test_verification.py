from benchmarks.frozen_web import read_records
from benchmarks.oracle import Oracle
from benchmarks.verification import CASES, by_oracle, score
from crew.runs.options import Options
from tests.support.model import Call


def test_the_code_lets_a_perfect_model_get_the_cases_right(lab):
    cases = read_records(CASES)
    claims, shown = by_oracle(cases, Options())
    assert sum(right for right, _ in score(cases, claims).values()) >= 61
    assert all(seen >= 0.97 * total for seen, total in shown.values())


def test_the_oracle_rules_only_on_what_it_is_shown():
    myth = {
        "url": "https://facts.example/",
        "text": "Intro. It flies. False!",
        "key": "It flies.",
        "cue": "False!",
    }
    oracle = Oracle(
        {"claim": "It flies.", "documents": [myth | {"stance": "contradicts", "without_cue": "supports"}]}
    )

    def stances(lines):
        prompt = f'<data>\nTitle\n{lines}\n</data>\nC1 It flies.\nexpected criteria {{"behind"'
        return [item["stance"] for item in oracle(Call({"messages": [{"content": prompt}]}))["rulings"]]

    assert stances("[1] Intro.") == []
    assert stances("[2] It flies.") == ["supports"]
    assert stances("[2] It flies.\n[3] False!") == ["contradicts"]
