"""Leaving out repeats, with the real embedding and entailment models."""

import pytest

from crew.dossier import Claim, Evidence
from crew.extractive.repeats import Repeats
from crew.extractive.similarity import Similarity
from crew.models.embedding import Embedder
from crew.models.entailment import Entailment
from crew.models.store import embedding_model, ensure, entailment_model
from crew.settings.load import load_config

pytestmark = pytest.mark.downloads
FULL = "Six workers were killed when the Tarn Bridge fell into the river during a storm."
RETOLD = "Six people died in the Tarn Bridge collapse."


@pytest.fixture(scope="module")
def similarity():
    model = embedding_model(load_config().settings.local_models.embedding)
    return Similarity("Tarn Bridge collapse", Embedder(ensure(model, print)))


@pytest.fixture(scope="module")
def repeats(similarity):
    model = entailment_model(load_config().settings.local_models.entailment)
    return Repeats(similarity, Entailment(ensure(model, print)))


def claim(text, status="unverified", stance="supports"):
    evidence = [Evidence(source="S1", origin="S1", quote=text, stance=stance)]
    return Claim(id=text, text=text, status=status, evidence=evidence)


def test_a_claim_that_another_entails_is_left_out_wherever_it_stands(repeats):
    full, retold = claim(FULL), claim(RETOLD)
    assert repeats.removed_from([full, retold]) == repeats.removed_from([retold, full]) == [full]
    assert repeats.removed_from([retold], said=[full]) == []


def test_of_two_that_entail_each_other_the_first_stays(repeats):
    claims = [claim(RETOLD), claim("The Tarn Bridge collapse killed six people.")]
    assert repeats.removed_from(claims) == claims[:1]


@pytest.mark.parametrize(
    "other",
    [claim(RETOLD, "verified"), claim(RETOLD, stance="contradicts")],
    ids=["better supported", "with dissent"],
)
def test_a_retelling_stays_if_its_evidence_is_news(repeats, other):
    assert other in repeats.removed_from([claim(FULL), other])


@pytest.mark.parametrize(
    "text",
    [
        "Two people died in the Tarn Bridge collapse.",
        "The worker Ada Vell died when the Tarn Bridge fell into the river.",
        "No workers were killed when the Tarn Bridge fell.",
    ],
)
def test_another_figure_a_name_or_a_denial_stays_whatever_the_model_says(similarity, text):
    credulous = Repeats(similarity, lambda pairs: [(1.0, 0.0, 0.0) for _ in pairs])
    assert credulous.removed_from([claim(text)], said=[claim(FULL)]) == [claim(text)]


def test_a_long_claim_made_of_the_words_of_others_needs_no_entailment_model(similarity):
    parts = [
        claim("In 2019 inspectors warned the council that salt had rusted the steel cables of the bridge."),
        claim("The council postponed repairs to the rusted cables to save money for a new ferry harbour."),
    ]
    both = claim(
        "Warned by inspectors in 2019 that salt had rusted the steel cables, "
        "the council postponed repairs to save money for a ferry harbour."
    )
    assert Repeats(similarity).removed_from([*parts, both]) == parts


@pytest.mark.parametrize(
    ("first", "second", "is_repeat"),
    [
        (
            "The bridge collapsed on 3 May 2021 in a storm.",
            "On May 3, 2021 a storm brought the bridge down.",
            True,
        ),
        ("青岚大桥于2017年正式通车。", "2017年，青岚大桥建成通车。", True),
        ("The collapse killed six workers.", "The collapse killed two workers.", False),
        ("The Tarn Bridge was inspected.", "The Tarn Bridge was not inspected.", False),
        ("The Tarn Bridge collapse closed the port.", "The Tarn Bridge collapse led to a lawsuit.", False),
    ],
)
def test_a_repeat_gives_way_to_the_better_supported_claim(repeats, first, second, is_repeat):
    lone, backed = claim(first), claim(second, status="verified")
    kept = repeats.removed_from([lone, backed])
    assert kept == ([backed] if is_repeat else [lone, backed])


def test_a_claim_gives_way_to_a_later_one_that_says_it_and_more(repeats):
    short = claim("Rusted cables brought the bridge down.")
    full = claim("Rusted cables brought the bridge down in a gale, engineers believe.")
    assert repeats.removed_from([short, full]) == [full]


def test_the_same_words_about_another_person_are_no_repeat(repeats):
    claims = [claim(f"Chief engineer {name} resigned from the bridge authority.") for name in ("Vell", "Orm")]
    assert repeats.removed_from(claims) == claims


def test_a_sentence_that_is_quoted_for_its_verified_part_is_not_shown_again(repeats):
    whole = claim("The Tarn Bridge reopened in September 2023, after four winters of work.")
    part = claim("The Tarn Bridge reopened in September 2023.", "verified")
    assert repeats.removed_from([whole, part]) == [whole, part]
    part.evidence += whole.evidence
    assert repeats.removed_from([whole, part]) == [part]


@pytest.mark.parametrize(
    "texts",
    [
        ("Traffic on the ferry rose after the collapse.", "Traffic on the ferry fell after the collapse."),
        ("The bridge was inspected on 3 May.", "The bridge was inspected in 2007."),
    ],
)
def test_an_opposite_or_a_year_is_no_repeat(repeats, texts):
    claims = [claim(text) for text in texts]
    assert repeats.removed_from(claims) == claims
