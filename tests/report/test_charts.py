import pytest

from crew.dossier import Block, Row
from crew.report.charts import chart_figures
from tests.report.samples import said


def read(*texts, labels="ABC"):
    rows = [Row(label=label, cells=[text and said("power", text=text)]) for label, text in zip(labels, texts, strict=False)]  # fmt: skip
    found = chart_figures(Block(kind="table", show_as="chart", columns=["Figure"], rows=rows))
    return found and [(float(figure.value), figure.text) for (figure,) in found]


@pytest.mark.parametrize(
    ("texts", "figures"),
    [
        (["In 2024 it made 126 GWh.", "On 5 March 2025: 84.5 GWh"], [(126, "126 GWh"), (84.5, "84.5 GWh")]),
        (["It raised $11.5 million in May.", "$1.2 billion was raised."], [(11.5e6, "$11.5 million"), (1.2e9, "$1.2 billion")]),
        (["Winds were more than 210 mph.", "About 160 mph"], [(210, "> 210 mph"), (160, "≈ 160 mph")]),
        (["The EF5 tornado had winds of 210 mph.", "160 mph"], [(210, "210 mph"), (160, "160 mph")]),
        (["It counted 1,300 seals.", "It counted 25 seals."], [(1300, "1,300 seals"), (25, "25 seals")]),
        (["12%", "0%"], [(12, "12%"), (0, "0%")]),
        (["$20 a month", "$35 per month"], [(20, "$20"), (35, "$35")]),
        (["2024年造价为3.1亿元。", "造价为9500万元。"], [(3.1e8, "3.1亿元"), (9.5e7, "9500万元")]),
    ],
)  # fmt: skip
def test_a_figure_is_read_from_its_cell_with_its_unit(texts, figures):
    assert read(*texts) == figures


def test_a_number_in_a_rows_name_is_not_its_figure():
    assert read("Phase 1 cost $5.", "Phase 2 cost $7.", labels=["Phase 1", "Phase 2"]) == [
        (5, "$5"),
        (7, "$7"),
    ]


@pytest.mark.parametrize(
    "texts",
    [
        ["48 MW", "2 GW"],
        ["$5 million", "€5 million"],
        ["US$5", "A$7"],
        ["210 mph", "12 miles"],
        ["500 yen", "500 yuan"],
        ["500日元", "500元"],
        ["$20 a month", "$200 a year"],
        ["每月20元", "每年200元"],
        ["13 tornadoes", "3 deaths"],
        ["3 to 5 MW", "9 MW"],
        ["-5%", "9%"],
        ["−$5", "$9"],
        ["It is free.", "$9"],
        ["version 3.7.0", "version 3.8.1"],
        ["0 MW", "0 MW"],
        ["48 MW", None],
        ["48 MW"],
    ],
)
def test_figures_that_cannot_share_a_scale_make_no_chart(texts):
    assert read(*texts) is None
