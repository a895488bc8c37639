import json

import pytest

from benchmarks import altered, factcheck, labelled, support
from benchmarks.floors import below_floor
from benchmarks.judging import find_support
from benchmarks.labelled import Case
from crew.errors import ConfigError
from tests.support.evidence import Says

CASES = [Case("a", (), True), Case("b", (), True), Case("c", (), True), Case("d", (), False)]


def test_balanced_accuracy_weighs_both_labels_alike():
    assert support.score(CASES, [True] * 4)["balanced accuracy"] == 0.5


def test_precision_is_of_the_verified_and_the_share_is_of_the_true():
    scores = factcheck.score(CASES, [True, False, False, True])
    assert (scores["precision of verified"], scores["share of true claims verified"]) == (0.5, 1 / 3)


def test_one_chunk_is_enough_and_partial_support_is_none(tmp_path):
    rows = [
        {"label": label, "claim": "The ferry carries bicycles.", "evidence": [text], "meta": {"id": name}}
        for name, label, text in [
            ("1", "supported", "Gulls nest."),
            ("1", "supported", "Bicycles are carried by the ferry."),
            ("2", "partially_supported", "Gulls nest."),
        ]
    ]
    (tmp_path / "wice").mkdir()
    (tmp_path / "wice/dev.jsonl").write_text("\n".join(map(json.dumps, rows)))
    cases = labelled.wice(tmp_path)
    assert [case.label for case in cases] == find_support(cases, Says("supports")) == [True, False]
    assert find_support(cases, Says("neither")) == [False, False]


def test_a_missing_data_set_is_named(tmp_path):
    with pytest.raises(ConfigError, match="citecheck"):
        labelled.citecheck(tmp_path)


@pytest.mark.parametrize("language", ["en", "zh"])
def test_the_guards_alone_stop_most_altered_claims_and_few_faithful_ones(language):
    cases = altered.cases_by_language(["faithful", "subject", "number", "negation"])[language]
    scores = support.score(cases, find_support(cases, Says("supports")))
    assert sum(not case.label for case in cases) == 100
    assert scores["unsupported rejected"] >= 0.75
    assert scores["supported accepted"] >= 0.95


def test_a_figure_below_its_floor_or_missing_is_reported():
    assert below_floor({"a": 0.9, "b": 0.4}, {"a": 0.9, "b": 0.5, "c": 0.1}) == ["b", "c"]
