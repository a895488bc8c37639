"""Claims that others tell between them, with the real embedding and entailment models."""

import pytest

from crew.dossier import Claim, Evidence
from crew.extractive.retellings import Retellings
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
def retellings(similarity):
    model = entailment_model(load_config().settings.local_models.entailment)
    return Retellings(similarity, Entailment(ensure(model, print)))


def claim(text, status="unverified", stance="supports"):
    evidence = [Evidence(source="S1", origin="S1", quote=text, stance=stance)]
    return Claim(id=text, text=text, status=status, evidence=evidence)


def test_a_claim_that_another_entails_is_left_out_wherever_it_stands(retellings):
    full, retold = claim(FULL), claim(RETOLD)
    assert retellings.removed_from([full, retold]) == retellings.removed_from([retold, full]) == [full]
    assert retellings.removed_from([retold], said=[full]) == []


def test_of_two_that_entail_each_other_the_first_stays(retellings):
    claims = [claim(RETOLD), claim("The Tarn Bridge collapse killed six people.")]
    assert retellings.removed_from(claims) == claims[:1]


@pytest.mark.parametrize(
    "other",
    [claim(RETOLD, "verified"), claim(RETOLD, stance="contradicts")],
    ids=["better supported", "with dissent"],
)
def test_a_retelling_stays_if_its_evidence_is_news(retellings, other):
    assert other in retellings.removed_from([claim(FULL), other])


@pytest.mark.parametrize(
    "text",
    [
        "Two people died in the Tarn Bridge collapse.",
        "The worker Ada Vell died when the Tarn Bridge fell into the river.",
        "No workers were killed when the Tarn Bridge fell.",
    ],
)
def test_another_figure_a_name_or_a_denial_stays_whatever_the_model_says(similarity, text):
    credulous = Retellings(similarity, lambda pairs: [(1.0, 0.0, 0.0) for _ in pairs])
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
    assert Retellings(similarity).removed_from([*parts, both]) == parts
