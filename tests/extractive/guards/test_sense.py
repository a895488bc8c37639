"""Passages that have a claim's words and not its sense, and notes that have its sense and not its words."""

import pytest

from crew.evidence.timeliness import is_newer
from crew.extractive.answers import guess
from crew.extractive.disputes import conflict
from crew.extractive.guards.objections import objection
from crew.extractive.judge import Pair, entailment_judge
from tests.support.evidence import Says, checked, note, source


@pytest.mark.parametrize(
    ("claim", "passage", "why"),
    [
        ("The Velmar bridge is made of long cheese.", "The long Velmar bridge is 840 metres.", "not say"),
        ("The long Velmar bridge is cheese.", "The long Velmar bridge is a landmark.", "not say"),
        ("Telmar sued Veldt Bank.", "Veldt Bank sued Telmar over loans.", "other way round"),
        ("Telmar sued Veldt Bank.", "Telmar is being sued by Veldt Bank.", "other way round"),
        ("明光微电收购了华岳科技。", "明光微电被华岳科技收购。", "other way round"),
        ("Telmar cut 3,000 jobs.", "Telmar is considering cutting 3,000 jobs.", "stops short"),
        ("Telmar bought Lumen.", "Telmar is rumoured to have bought Lumen.", "stops short"),
        ("远驰汽车在松岭建了工厂。", "远驰汽车计划在松岭建工厂。", "stops short"),
        ("泰讯公司已裁员3000人。", "泰讯公司或将裁员3000人。", "stops short"),
        ("白沙市房价同比上涨5%。", "白沙市房价环比上涨5%。", "measure"),
        ("Velastin causes liver damage.", "Velastin is associated with liver damage.", "stops short"),
        ("The levy will fund buses.", "If voters agree, the levy will fund buses.", "stops short"),
        ("Varn is the largest port.", "Varn is one of the largest ports.", "stops short"),
        ("白沙港是全国最大的港口。", "白沙港是全国最大的港口之一。", "stops short"),
        ("Tom Reyl is the mayor of Varn.", "Tom Reyl was the mayor of Varn until 2019.", "stops short"),
        ("Telmar's revenue rose 8%.", "Telmar's revenue fell 8%.", "opposite"),
        ("泰讯公司营收增长8%。", "泰讯公司营收下降8%。", "opposite"),
        ("Telmar's profit was 40 million euros.", "Telmar's revenue was 40 million euros.", "measure"),
        ("The bank raised its rate by 5%.", "The bank raised its rate to 5%.", "measure"),
        ("Osk pays a subsidy of 900 euros.", "Homes in Varn get a 900 euro subsidy, unlike Osk.", "else"),
        ("杭州对新能源车补贴1万元。", "在宁波，新能源车可获补贴1万元，杭州尚未公布方案。", "else"),
    ],
)
def test_the_same_words_in_another_sense_are_refused(claim, passage, why):
    assert why in objection(claim, passage)


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("The drug Velastin is safe.", "The drug Velastin was well tolerated."),
        ("Veldt Bank sued Telmar.", "Telmar is being sued by Veldt Bank."),
        ("Unemployment fell to 4.1%.", "Unemployment slid to 4.1% as hiring rose."),
        ("Mount Serra is 3,100 metres high.", "Mount Serra, a long ridge, reaches 3,100 metres."),
        ("Ada Vell married Tom Reyl.", "Tom Reyl married Ada Vell."),
        ("华岳科技收购了明光微电。", "明光微电被华岳科技收购。"),
        ("Telmar will cut 3,000 jobs.", "Telmar plans to cut 3,000 jobs."),
        ("Telmar opened a plant.", "Telmar opened a plant and plans to hire staff."),
        ("Varn is among the largest ports.", "Varn is one of the largest ports."),
        ("Telmar's revenue rose 8%.", "Telmar's revenue grew 8%, while profit fell."),
    ],
)
def test_the_same_sense_in_other_words_is_left_to_the_judge(claim, passage):
    assert objection(claim, passage) is None


@pytest.mark.parametrize(
    ("claim", "passage", "is_conflict"),
    [
        ("Telmar's revenue rose 8% in 2023.", "Telmar's revenue fell 8% in 2023.", True),
        ("Telmar's revenue rose 8% in 2023.", "Telmar's revenue fell 8% in 2022.", False),
        ("Telmar's revenue rose.", "Telmar's revenue did not fall.", False),
        ("Coffee raises the risk of stroke.", "Coffee lowers the risk of stroke.", True),
        ("大桥全长840米。", "大桥全长900米。", True),
        ("青岚大桥全长840米。", "青岚大桥于2017年通车，全长900米，是全省最长的斜拉桥。", True),
        ("The Tarn Bridge is 840 metres long.", "The Tarn Bridge has a length of 900 metres.", True),
        ("The Tarn Bridge is 840 metres long.", "The Tarn Bridge has a height of 90 metres.", False),
        ("'1984' is a novel by Vell.", "'2001' is a novel by Vell.", False),
        ("The 2021 Varn fair drew crowds.", "The 2023 Varn fair drew crowds.", False),
    ],
)
def test_opposites_and_other_values_conflict_only_when_they_are_of_one_thing(claim, passage, is_conflict):
    assert bool(conflict(claim, passage)) == is_conflict


def test_words_scattered_over_a_long_passage_need_a_very_sure_model():
    claim = "A pending lock stops new readers."
    scattered = "Cursors are new. A pending job waits. Readers may skip this. A lock times out."
    judge = entailment_judge(lambda pairs: [(0.8, 0.2, 0.0)] * len(pairs))
    pairs = [Pair(claim, scattered), Pair(claim, "Jobs wait. While a lock is pending, new readers wait.")]
    assert judge(pairs) == ["neither", "supports"]


def test_the_model_is_not_shown_who_said_it():
    seen = []
    judge = entailment_judge(lambda pairs: seen.extend(pairs) or [(1, 0, 0)])
    judge([Pair("The quake killed 52 people.", "The quake killed 52 people, officials said.")])
    assert seen[0][0] == "The quake killed 52 people."


@pytest.mark.parametrize(
    ("host", "before"), [("larkdb.org", ""), ("manual.example", "This is the manual of LarkDB.\n")]
)
@pytest.mark.parametrize(("stance", "count"), [("supports", 1), ("neither", 0)])
def test_a_note_may_name_the_subject_that_its_page_takes_as_read(host, before, stance, count):
    quote = "In journal mode readers do not block writers."
    page, judge = source(host, before + quote, title="Journals"), Says(stance)
    taken = note(
        page, "In LarkDB's journal mode, readers do not block writers.", quote=quote, confidence="high"
    )
    assert len(checked(judge, [page], notes=[taken]).claims) == count
    assert judge.pairs[0].title == "LarkDB: Journals"


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("Osk has a new scheme. The subsidy is 900 euros.", True),
        ("Osk has new rules.\nRules\nThe subsidy is 900 euros.", True),
        ("Osk has no scheme. Varn has one. The subsidy is 900 euros.", False),
        ("Osk\nNothing is paid.\nVarn\nThe subsidy is 900 euros.", False),
        ("The subsidy is 900 euros. Osk has no scheme.", False),
    ],
)
def test_a_figure_goes_only_to_the_subject_named_last(text, is_kept):
    page = source("news.example", text)
    taken = note(page, "Osk's subsidy is 900 euros.", quote="The subsidy is 900 euros.")
    assert checked(Says("supports"), [page]).add_note(taken) == is_kept


def test_the_latest_of_something_can_change_within_a_fortnight():
    assert is_newer("2024-10-28", "2024-10-20", "Ada Vell won the latest prize.")
    assert not is_newer("2024-10-28", "2024-10-20", "Ada Vell is the mayor.")
    assert not is_newer("2024-10-28", "2024-10-28", "Ada Vell won the latest prize.")


def test_an_aside_can_give_the_answer():
    page = source("news.example", "Crowds cheer as Ada Vell, the mayor of Tarn, opens the fair.")
    assert [answer.value for answer in guess("Who is the mayor of Tarn?", [page], None).answers] == [
        "Ada Vell"
    ]
