import math
from concurrent.futures import ThreadPoolExecutor

import pytest

from crew.models.entailment import Entailment
from crew.models.ranking import Ranker
from crew.models.store import ModelUnavailableError, ensure, entailment_model, ranking_model

pytestmark = pytest.mark.downloads

ENTAILMENT = entailment_model("MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7")
RANKING = ranking_model("cross-encoder/ms-marco-MiniLM-L6-v2")
BRIDGE = "The Orlan bridge opened to traffic in 1932."
STATED, NEUTRAL, CONTRADICTED = range(3)
CASES = [
    (BRIDGE, "The Orlan bridge opened in 1932.", STATED),
    (BRIDGE, "The Orlan bridge is painted red.", NEUTRAL),
    (BRIDGE, "The Orlan bridge opened in 1950.", CONTRADICTED),
    ("奥兰大桥于1932年建成通车。", "奥兰大桥在1932年通车。", STATED),
    ("奥兰大桥于1932年建成通车。", "奥兰大桥从未通车。", CONTRADICTED),
]


@pytest.fixture(scope="module")
def entailment():
    return Entailment(ensure(ENTAILMENT, print))


@pytest.fixture(scope="module")
def ranker():
    return Ranker(ensure(RANKING, print))


@pytest.mark.parametrize(("premise", "hypothesis", "label"), CASES)
def test_entailment_judges_english_and_chinese(entailment, premise, hypothesis, label):
    [probabilities] = entailment([(premise, hypothesis)])
    assert probabilities[label] > 0.7
    assert sum(probabilities) == pytest.approx(1)


def test_a_long_premise_loses_its_end_and_the_hypothesis_stays(entailment):
    premise = BRIDGE + " Gulls nest along the shore." * 2000
    assert entailment([(premise, "The Orlan bridge opened in 1932.")])[0][STATED] > 0.5


def test_a_verdict_does_not_depend_on_the_batch_or_on_threads(entailment):
    pairs = [case[:2] for case in CASES]
    with ThreadPoolExecutor(5) as pool:
        alone = list(pool.map(lambda pair: entailment([pair])[0], pairs))
    assert entailment(pairs) == alone


def test_the_ranker_puts_the_answer_first(ranker):
    answer, related, unrelated = ranker(
        "When did the Orlan bridge open?", [BRIDGE, "The Orlan bridge is painted red.", "Gulls eat fish."]
    )
    assert 1 > answer > 0.99 > related > 0.001 > unrelated > 0


def test_any_text_can_be_ranked(ranker):
    assert ranker("why", []) == []
    scores = ranker("why " * 900, ["", "because " * 900, "\ud800\x00"])
    assert [math.isfinite(score) for score in scores] == [True] * 3


def test_a_model_of_the_wrong_kind_is_refused():
    with pytest.raises(ModelUnavailableError, match="not an entailment model"):
        Entailment(ensure(RANKING, print))


def test_a_damaged_model_says_how_to_repair_it(tmp_path):
    with pytest.raises(ModelUnavailableError, match="Delete that folder"):
        Ranker(tmp_path)
