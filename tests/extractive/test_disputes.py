import pytest

from crew.extractive.disputes import conflict, group_disputes


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("The Tarn Bridge cost $40 million.", "Building the Tarn Bridge cost $55 million."),
        ("The Tarn Bridge has 4 lanes.", "The Tarn Bridge has six lanes."),
        ("The Tarn Bridge opened in 2017.", "The Tarn Bridge opened on 3 May 2018."),
        ("The Tarn Bridge carries trams.", "The Tarn Bridge does not carry trams."),
        ("青岚大桥全长1200米。", "青岚大桥全长1450米。"),
    ],
)
def test_another_value_or_the_opposite_is_a_conflict(claim, passage):
    assert conflict(claim, passage)
    assert conflict(passage, claim)


@pytest.mark.parametrize(
    ("claim", "passage"),
    [
        ("The Tarn Bridge is 1,212 metres long.", "The Tarn Bridge is 1,200 metres long."),
        ("The Tarn Bridge is 1,450 metres long.", "The Tarn Bridge is over 1,000 metres long."),
        ("The Tarn Bridge is 2 km long.", "The Tarn Bridge is 1.2 miles long."),
        ("The Tarn Bridge opened on 24 March 2017.", "The Tarn Bridge opened in 2017."),
        ("The Tarn Bridge cost $40 million.", "The Osk Bridge cost $55 million."),
        ("The Tarn Bridge carried 900 cars in 2017.", "The Tarn Bridge carried 1,400 cars in 2019."),
        ("The Tarn Bridge has 4 lanes.", "The Tarn Bridge has 2 towers."),
        ("The tidal station produces 126 GWh a year.", "The tidal station exports 9 GWh a year."),
        ("The Tarn Bridge opened in 2017.", "The Tarn Bridge was repainted in 2021."),
        ("The Tarn Bridge is 1,200 metres long.", "The Tarn Bridge is 90 metres high."),
    ],
)
def test_a_rounder_figure_or_another_matter_is_no_conflict(claim, passage):
    assert conflict(claim, passage) is None


def test_three_values_for_one_thing_are_one_dispute():
    disputes = group_disputes([("C4", "C5"), ("C3", "C1"), ("C2", "C3")], ["C1", "C2", "C3", "C4", "C5"])
    assert disputes == [["C1", "C2", "C3"], ["C4", "C5"]]


@pytest.mark.parametrize(
    ("a", "b", "is_conflict"),
    [
        ("青岚电站的建设成本为31亿元。", "白沙电站的建设成本为12亿元。", False),
        ("青岚电站的装机容量为48兆瓦。", "白沙电站位于海湾北侧，装机容量为20兆瓦。", False),
        ("青岚潮汐电站每年发电1.26亿千瓦时。", "青岚潮汐电站每年向大陆输送900万千瓦时电力。", False),
        ("明光科技城东仓库有800名员工。", "明光科技城西仓库有300名员工。", False),
        ("青岚潮汐电站的建设成本为31亿元。", "青岚潮汐电站建设成本达39.5亿元。", True),
        ("青岚潮汐电站的建设成本为31亿元。", "青岚潮汐电站的实际建设成本约39.5亿元。", True),
    ],
)
def test_figures_of_two_differently_named_things_are_no_conflict(a, b, is_conflict):
    assert bool(conflict(a, b)) == bool(conflict(b, a)) == is_conflict
