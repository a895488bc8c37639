"""Subjects and the conclusion, with the real embedding model."""

import pytest

from crew.dossier import Claim, Evidence
from crew.extractive.conclusion import pick_conclusion
from crew.extractive.sections import by_subject
from crew.extractive.similarity import Similarity
from crew.models.embedding import Embedder
from crew.models.store import embedding_model, ensure
from crew.settings.load import load_config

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
    "stale",
    [
        "The Tarn Bridge collapse happened on Friday.",
        "The Tarn Bridge had a collapse in 1950.",
        "The Tarn Bridge collapse will be studied.",
    ],
)
def test_a_claim_that_counts_from_its_page_or_is_of_another_year_does_not_lead(stale):
    dated = claim("The Tarn Bridge collapse closed the port.")
    assert pick_conclusion(f"2021 {TOPIC}", [claim(stale), dated])[0] == dated


@pytest.mark.parametrize(
    ("texts", "title"),
    [
        (
            [
                "Engineers blame metal fatigue.",
                "Tests showed metal fatigue in it.",
                "Salt speeds metal fatigue.",
            ],
            "Metal fatigue",
        ),
        (["They sacked Vell.", "Later Vell was fined.", "Police questioned Vell."], "Vell"),
    ],
)
def test_a_name_or_two_words_head_a_section_without_an_article(embed, texts, title):
    others = [*SUBJECTS["lawsuit"], *SUBJECTS["ferr"], "The ferry is blue.", "The ferry is often late."]
    assert title in dict(by_subject([claim(text) for text in texts + others], Similarity(TOPIC, embed)))


def test_a_heading_is_no_unit_and_no_name_with_its_verb(embed):
    texts = [
        f"{who}, Mayor Vell agrees that the detour is three miles." for who in ("Sadly", "In May", "Still")
    ]
    claims = [claim(text) for text in [*texts, *SUBJECTS["lawsuit"], *SUBJECTS["ferr"]]]
    titles = " ".join(dict(by_subject(claims, Similarity(TOPIC, embed)))).lower()
    assert "lawsuit" in titles and "agrees" not in titles and "miles" not in titles


def test_chinese_findings_get_whole_words_as_headings(embed):
    texts = """遇难者家属提起了民事诉讼。 法院受理了这起民事诉讼。 律师预计民事诉讼将持续两年。 保险公司也卷入民事诉讼。
    检查人员发现钢索锈蚀严重。 海盐加快了钢索锈蚀。 工程师早已警告钢索锈蚀。 钢索锈蚀削弱了桥身。
    市民改乘临时渡轮过河。 临时渡轮每半小时一班。 学生乘坐临时渡轮免费。 临时渡轮不能运载汽车。 夏季将增开临时渡轮。"""
    sections = by_subject([claim(text) for text in texts.split()], Similarity("青岚大桥垮塌", embed))
    assert [title for title, _ in sections] == ["民事诉讼", "钢索锈蚀", "临时渡轮"]
