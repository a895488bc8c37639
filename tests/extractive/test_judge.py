import pytest

from crew.extractive.judge import Pair, both, entailment_judge, no_judge
from tests.support.evidence import Says, checked, source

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


@pytest.mark.parametrize(
    ("claim", "entailment", "stance"),
    [
        ("Trams cross the old bridge daily.", 0.1, "supports"),
        ("Trams cross the old bridge daily.", 0.01, "neither"),
        ("Trams use the ancient span daily.", 0.1, "neither"),
        ("Trams use the ancient span daily.", 0.9, "supports"),
        ("Trams cross the old bridge daily, and tolls fund repairs.", 0.6, "neither"),
        ("电车每天经过老桥。", 0.6, "neither"),
        ("电车每天经过老桥。", 0.9, "supports"),
    ],
)
def test_the_fewer_words_are_shared_the_surer_the_model_must_be(claim, entailment, stance):
    judge = entailment_judge(lambda _: [(entailment, 1 - entailment, 0.0)])
    assert judge([Pair(claim, "Daily, trams cross the old bridge.")]) == [stance]


@pytest.mark.parametrize(
    ("passage", "shown"),
    [
        ("It has 1,200,000 rivets and 3,000,000 bolts.", "3,000,000"),
        ("It has 3 to 5 million bolts.", "3 million"),
    ],
)
def test_the_model_sees_a_number_as_the_passage_spells_it(passage, shown):
    seen = []
    judge = entailment_judge(lambda pairs: seen.extend(pairs) or [(1.0, 0.0, 0.0)])
    judge([Pair("It has 3 million bolts.", passage)])
    assert seen == [(passage, f"It has {shown} bolts.")]


def denies(pairs):
    """An entailment model that finds a contradiction wherever the premise says "false"."""
    return [(0.0, 0.1, 0.9) if "false" in premise.lower() else (0.9, 0.1, 0.0) for premise, _ in pairs]


@pytest.mark.parametrize(
    ("before", "after", "title", "status"),
    [
        ("", "This is false.", "", "unverified"),
        ("Here is a false tale.", "", "", "unverified"),
        ("", "", "Ten false beliefs", "unverified"),
        ("", "", "No, the Tarn Bridge is not visible from space", "unverified"),
        ("", "The egg story is false.", "There are no eggs in its mortar", "verified"),
        ("Gulls nest there.", "Trams cross it. The toll story is false.", "Landmarks", "verified"),
    ],
)
def test_a_sentence_that_its_page_takes_back_verifies_nothing(before, after, title, status):
    claim = "The Tarn Bridge is visible from space."
    plain = source("a.example", f"Ferry crews were not pleased. {claim} Pilots like it.")
    other = source("b.example", f"{before} {claim} {after} Work took six years.", title=title)
    [found] = checked(entailment_judge(denies), [plain, other], [claim]).claims
    assert (found.status, found.support[0].source) == (status, plain.id)
