from datetime import datetime
from io import BytesIO

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats import spreadsheets

LIMITS = PageLimits(seconds=5, megabytes=1, redirects=1, pdf_pages=3, min_tokens=1)

ROWS = ["Gate: Café; MW: 4,5.", "Gate: South; MW: 5,5."]


def read(data):
    return spreadsheets.read(data.encode() if isinstance(data, str) else data, None, LIMITS)


def workbook(rows, edit=lambda sheet: None):
    book = Workbook()
    for row in rows:
        book.active.append(row)
    edit(book.active)
    book.save(file := BytesIO())
    return file.getvalue()


SAME = {
    "quoted": 'Gate,MW\r\nCafé,"4,5"\r\n\r\nSouth,"5,5"',
    "semicolons": "Gate;MW\nCafé;4,5\nSouth;5,5\n".encode("cp1252"),
    "tabs": "Gate\tMW\nCafé\t4,5\nGate\tMW\nSouth\t5,5\n".encode("utf-16"),
    "declared": "\ufeffsep=|\nGate|MW|\nCafé|4,5|\n||\nSouth|5,5|",
    "workbook": workbook([[], [None, "Gate", "MW"], [None, "Café", "4,5"], [None, "South", "5,5"]]),
}


@pytest.mark.parametrize("name", SAME)
def test_each_row_is_stored_with_its_column_names(name):
    assert read(SAME[name]).text.splitlines() == ROWS


def test_a_title_labels_the_rows_and_a_second_table_has_its_own_names():
    text = read("发电量\n闸门,2019,2020\n北闸,2000,5\n\n人员\n部门,人数,兼职\n运行部,41,3\n").text
    assert text.splitlines() == [
        *("发电量", "发电量 — 闸门：北闸；2019：2000；2020：5。"),
        *("人员", "人员 — 部门：运行部；人数：41；兼职：3。"),
    ]


def test_a_unit_in_both_the_header_and_the_row_below_is_named_once():
    assert read("Gate,Width (m)\n,m\nNorth,12\n").text == "Gate: North; Width (m): 12."


def test_a_header_may_have_a_row_of_groups_above_it_and_units_below():
    text = read("Gate,2023,,2024,\n,Day,Night,Day,Night\n,MW,MW,MW,MW\nNorth,1,2,3,4\n").text
    assert text.splitlines()[-1] == (
        "Gate: North; 2023 Day (MW): 1; 2023 Night (MW): 2; 2024 Day (MW): 3; 2024 Night (MW): 4."
    )


def test_values_are_never_given_the_wrong_name():
    assert read("North,2019,4\nSouth,2020,5\n").text == "North | 2019 | 4\nSouth | 2020 | 5"
    content = read("Gate,Cost,MW\nNorth,1,200,4\nSouth,900,5\n")
    assert content.text == "North,1,200,4\nGate: South; Cost: 900; MW: 5."
    assert "line 2" in content.warning


@pytest.mark.parametrize(
    ("value", "number_format", "shown"),
    [
        (0.125, "0.0%", "12.5%"),
        (0.1 + 0.2, "General", "0.3"),
        (-1234.5, '"$"#,##0.00_);[Red]("$"#,##0.00)', "-$1,234.50"),
        (1234.5, "#,##0\\ [$€-407]", "1,235 €"),
        (2_500_000, '0.0,," million"', "2.5 million"),
        (25_000, '0\\.0,"万"', "25000"),
        (datetime(2024, 3, 1), "mmm-yy", "2024-03"),
        (datetime(2024, 3, 1), "d/m/yyyy", "2024-03-01"),
    ],
)
def test_a_value_is_stored_as_excel_shows_it(value, number_format, shown):
    def edit(sheet):
        sheet["B2"].number_format = number_format

    assert read(workbook([["Gate", "Value"], ["North", value]], edit)).text == f"Gate: North; Value: {shown}."


def test_merged_cells_hold_for_their_rows_and_columns():
    def edit(sheet):
        for area in ("A1:A2", "B1:C1", "A3:A4", "B4:C4"):
            sheet.merge_cells(area)

    rows = [["Gate", "Output"], [None, "Day", "Night"], ["North", 4, 5], [None, 9]]
    assert read(workbook(rows, edit)).text.splitlines() == [
        "Gate: North; Output Day: 4; Output Night: 5.",
        "Gate: North; Output Day / Output Night: 9.",
    ]


def test_struck_cells_hidden_sheets_and_unsaved_formulas_are_left_out():
    def edit(sheet):
        sheet["B2"].font = Font(strike=True)
        hidden = sheet.parent.create_sheet("Old")
        hidden.append(["Withdrawn"])
        hidden.sheet_state = "hidden"

    content = read(workbook([["Gate", "Plan", "MW", "Sum"], ["North", 3, 4, "=B2+C2"]], edit))
    assert content.text == "Gate: North; MW: 4."
    assert "(Old)" in content.warning
    assert "formulas" in content.warning


def test_a_long_table_is_cut_with_a_warning():
    content = read("Gate,MW\n" + "North,4\n" * 20_000)
    assert "first 20,000 rows" in content.warning


def test_a_quotation_mark_that_would_swallow_rows_is_refused():
    with pytest.raises(UnreadableError, match="line 2 has a quotation mark"):
        read('Gate,MW\n"North,4\nSouth,5\n')
