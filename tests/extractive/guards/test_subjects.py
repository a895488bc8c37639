import pytest

from crew.extractive.guards.objections import objection

TWO_REGIONS = "Varn gives farms a grant of 900 euros, while Osk gives 400 euros."
IN_TURN = "The Tarn Tower and the Osk Tower are 95 and 140 metres tall respectively."
TWO_YEARS = "The mill made 500 tonnes of paper in 2020, against 450 tonnes in 2019."
TWO_CITIES = "甘泉对每台农机补助900元，石岭则补助400元。"
HAN_IN_TURN = "东塔和西塔的高度分别为95米和140米。"


@pytest.mark.parametrize(
    ("passage", "right", "wrong"),
    [
        (TWO_REGIONS, "Osk gives farms a grant of 400 euros.", "Osk gives farms a grant of 900 euros."),
        (TWO_REGIONS, "Varn gives farms a grant of 900 euros.", "Varn gives farms a grant of 400 euros."),
        (
            TWO_REGIONS,
            "Varn gives 900 euros and Osk gives 400 euros.",
            "Varn gives 400 euros and Osk gives 900 euros.",
        ),
        (IN_TURN, "The Osk Tower is 140 metres tall.", "The Osk Tower is 95 metres tall."),
        (IN_TURN, "The Tarn Tower is 95 metres tall.", "The Tarn Tower is 140 metres tall."),
        (
            TWO_YEARS,
            "The mill made 450 tonnes of paper in 2019.",
            "The mill made 450 tonnes of paper in 2020.",
        ),
        ("Route 2 is 60 km long. Route 5 is 85 km long.", "Route 5 is 85 km long.", "Route 2 is 85 km long."),
        (TWO_CITIES, "石岭对每台农机补助400元。", "石岭对每台农机补助900元。"),
        (TWO_CITIES, "甘泉对每台农机补助900元。", "甘泉对每台农机补助400元。"),
        (HAN_IN_TURN, "东塔的高度为95米。", "东塔的高度为140米。"),
    ],
)
def test_a_figure_counts_only_for_its_own_subject(passage, right, wrong):
    assert objection(right, passage) is None
    assert "for something else" in objection(wrong, passage)


@pytest.mark.parametrize(
    ("title", "claim", "own", "another"),
    [
        (
            "Farm grants in Varn",
            "Varn pays farms a grant of 400 euros.",
            "It pays farms a grant of 400 euros.",
            "Osk pays farms a grant of 400 euros.",
        ),
        (
            "甘泉农机政策",
            "甘泉对每台农机补助400元。",
            "该市对每台农机补助400元。",
            "石岭对每台农机补助400元。",
        ),
    ],
)
def test_the_title_supplies_a_subject_only_where_the_sentence_has_no_other(title, claim, own, another):
    assert objection(claim, own, title) is None
    assert "for something else" in objection(claim, another, title)


def test_a_chinese_subject_must_be_there():
    assert "赵海生" in objection("赵海生于2015年创办了这所学校。", "2015年，孙玉兰创办了这所学校。")
    assert objection("孙玉兰于2015年创办了这所学校。", "2015年，孙玉兰创办了这所学校。") is None
