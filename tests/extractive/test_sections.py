"""Repeats, subjects and the conclusion, with the real embedding model."""

import pytest

from crew.dossier import Claim, Evidence
from crew.extractive.conclusion import pick_conclusion
from crew.extractive.sections import by_subject
from crew.extractive.similarity import Similarity
from crew.models.embedding import Embedder
from crew.models.store import embedding_model, ensure
from crew.settings.load import load_config
from tests.support.evidence import source

pytestmark = pytest.mark.downloads
TOPIC = "Tarn Bridge collapse"
SUBJECTS = {
    "lawsuit": [
        "Two families filed a lawsuit against the builder.",
        "The lawsuit accuses the council of negligence.",
        "A judge allowed the lawsuit to go to trial.",
        "Lawyers expect the lawsuit to be settled out of court.",
        "The insurer joined the lawsuit as a defendant.",
    ],
    "steel": [
        "Inspectors found rust in the steel cables.",
        "The steel had been weakened by salt.",
        "A crack ran through one steel girder.",
        "The steel bolts were thinner than the drawings required.",
        "Corroded steel was taken away for testing.",
    ],
    "ferr": [
        "A ferry now carries commuters over the river.",
        "The ferry sails every half hour.",
        "Ferry tickets are free for schoolchildren.",
        "Queues for the ferry reach the harbour gate.",
        "A second ferry was hired for the summer.",
        "The ferry takes bicycles but no cars.",
    ],
}


@pytest.fixture(scope="module")
def embed():
    return Embedder(ensure(embedding_model(load_config().settings.local_models.embedding), print))


def claim(text, page="S1", status="unverified"):
    evidence = [Evidence(source=page, origin=page, quote=text, stance="supports")]
    return Claim(id=text, text=text, status=status, evidence=evidence)


def test_many_findings_are_sorted_under_their_subjects(embed):
    claims = [claim(text) for texts in SUBJECTS.values() for text in texts]
    sections = by_subject(claims, Similarity(TOPIC, embed))
    for (title, members), (subject, texts) in zip(sections, SUBJECTS.items(), strict=True):
        assert subject in title.lower()
        assert [member.text for member in members] == texts
    assert by_subject(claims[:9], Similarity(TOPIC, embed)) == [("", claims[:9])]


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
def test_a_repeat_gives_way_to_the_better_supported_claim(embed, first, second, is_repeat):
    lone, backed = claim(first), claim(second, status="verified")
    kept = Similarity(TOPIC, embed).without_repeats([lone, backed])
    assert kept == ([backed] if is_repeat else [lone, backed])


def test_a_claim_gives_way_to_a_later_one_that_says_it_and_more(embed):
    short = claim("Rusted cables brought the bridge down.")
    full = claim("Rusted cables brought the bridge down in a gale, engineers believe.")
    assert Similarity(TOPIC, embed).without_repeats([short, full]) == [full]


def test_the_same_words_about_another_person_are_no_repeat(embed):
    claims = [claim(f"Chief engineer {name} resigned from the bridge authority.") for name in ("Vell", "Orm")]
    assert Similarity(TOPIC, embed).without_repeats(claims) == claims


@pytest.mark.parametrize(
    "stale", ["The Tarn Bridge collapse happened on Friday.", "The Tarn Bridge had a collapse in 1950."]
)
def test_a_claim_that_counts_from_its_page_or_is_of_another_year_does_not_lead(stale):
    dated = claim("The Tarn Bridge collapse closed the port.")
    assert pick_conclusion(f"2021 {TOPIC}", [claim(stale), dated])[0] == dated


def test_an_early_toll_does_not_make_the_conclusion(embed):
    early = claim("The Tarn Bridge collapse killed two workers.", "S1")
    later = claim("Six workers were killed when the bridge fell.", "S2")
    pages = [
        source("a.example", "", "S1", published="2021-05-03"),
        source("b.example", "", "S2", published="2021-05-05"),
    ]
    assert pick_conclusion(TOPIC, [early, later], None, pages, (), Similarity(TOPIC, embed)) == [later]


@pytest.mark.parametrize(
    ("texts", "title"),
    [
        (
            ["Engineers blame metal fatigue.", "Tests showed metal fatigue in it.", "It cracked."],
            "Metal fatigue",
        ),
        (["They sacked Vell.", "Later Vell was fined.", "A fine was paid."], "Vell"),
    ],
)
def test_a_name_or_two_words_head_a_section_without_an_article(embed, texts, title):
    others = [*SUBJECTS["lawsuit"], *SUBJECTS["ferr"], "The ferry is blue.", "The ferry is often late."]
    assert title in dict(by_subject([claim(text) for text in texts + others], Similarity(TOPIC, embed)))
