from crew.evidence.judge import Pair, both, entailment_judge, no_judge
from tests.support.evidence import Says

PAIRS = [Pair("The bridge opened.", "It opened.", "Tarn Bridge"), Pair("b", "q"), Pair("c", "r")]


def test_an_entailment_model_sees_the_title_and_must_be_sure_of_a_contradiction():
    seen = []

    def entail(pairs):
        seen.extend(pairs)
        return [(0.9, 0.1, 0.0), (0.0, 0.4, 0.6), (0.0, 0.1, 0.9)]

    assert entailment_judge(entail)(PAIRS) == ["supports", "neither", "contradicts"]
    assert seen[0] == ("Tarn Bridge. It opened.", "The bridge opened.")


def test_both_needs_agreement_and_spares_the_second_judge():
    second = Says("supports")
    judge = both(lambda _: ["supports", "neither", "contradicts"], second)
    assert judge(PAIRS) == ["supports", "neither", "neither"]
    assert second.pairs == [PAIRS[0], PAIRS[2]]


def test_no_judge_takes_no_stance():
    assert no_judge(PAIRS) == ["neither"] * 3
