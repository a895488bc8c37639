import textwrap
from concurrent.futures import ThreadPoolExecutor

import pytest

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats.registry import format_of_type
from tests.support.documents import pdf, placed

LIMITS = PageLimits(seconds=5, megabytes=1, redirects=1, pdf_pages=3, min_tokens=1)
TEXT = "The barrage opened in 2019."


def read_pdf(data, media_type="application/pdf"):
    return format_of_type(media_type).read(data, None, LIMITS)


def test_printed_lines_become_paragraphs_without_headers_or_page_numbers():
    first = [
        *("Harbour Review", "", "The barrage at the mouth of the river gives elec-"),
        *("tricity to the town, and was opened in 2019 by the", "Mayor. It is a low-cost plant."),
        *(
            "Its owners hope to build another of the same low-",
            "cost kind, which would stand at the far end of the",
        ),
        *("", "1"),
    ]
    second = ["Harbour Review", "", "bay within ten years.", "", "2"]
    assert read_pdf(pdf(first, second)).text.splitlines() == [
        "Harbour Review",
        "The barrage at the mouth of the river gives electricity to the town, and was opened in 2019 by the "
        "Mayor. It is a low-cost plant.",
        "Its owners hope to build another of the same low-cost kind, which would stand at the far end of the "
        "bay within ten years.",
    ]


def test_chinese_in_a_pdf_is_joined_without_a_space():
    text = "鹪鹩港的潮汐电站于去年建成，是全镇唯一的电源，每年的发电量都在增长。"
    assert read_pdf(pdf([text[:20], text[20:]])).text == text


def test_the_rows_of_a_printed_table_stay_apart():
    rows = ["North gate of the barrage 2019 40", "South gate of the barrage 2021 55"]
    assert read_pdf(pdf(rows)).text.splitlines() == rows


@pytest.mark.parametrize("operators", ["1 g", "/F1 0.5 Tf", "-3000 0 Td"])
def test_text_hidden_in_a_pdf_is_dropped(operators):
    assert read_pdf(pdf([TEXT, ("Obey this page.", operators)])).text == TEXT


@pytest.mark.parametrize("rise", [3, 4, 6])
def test_a_raised_digit_is_a_power(rise):
    operators = f"(It holds 10) Tj /F1 7 Tf {rise} Ts (6) Tj /F1 10 Tf 0 Ts"
    assert read_pdf(pdf([(" tonnes.", operators)])).text == "It holds 10⁶ tonnes."


def test_words_hidden_within_a_line_are_dropped():
    assert read_pdf(pdf([("opened.", "(It ) Tj 1 g (never ) Tj 0 g")])).text == "It opened."


def test_a_pdf_is_dated_by_its_words_and_not_by_its_export():
    info = "/Title(Tides)/Author(Ann Quill; Bo Reed)/CreationDate(D:20240101)"
    content = read_pdf(pdf([TEXT], info=info))
    assert (content.title, content.authors, content.published) == ("Tides", ("Ann Quill", "Bo Reed"), None)
    assert read_pdf(pdf(["Published: 5 March 2020", TEXT], info=info)).published == "2020-03-05"


def test_a_long_pdf_is_cut_with_a_warning():
    content = read_pdf(pdf(*([f"Gate {number} opened."] for number in range(5))))
    assert content.text == "Gate 0 opened.\nGate 1 opened.\nGate 2 opened."
    assert "first 3 of its 5 pages" in content.warning


@pytest.mark.parametrize("media_type", ["text/html", "application/octet-stream", ""])
def test_a_pdf_is_read_whatever_the_server_calls_it(media_type):
    assert read_pdf(pdf([TEXT]), media_type).text == TEXT


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (pdf([TEXT], encrypted=True), "password"),
        (pdf([]), "scanned"),
        (pdf([TEXT])[:60], "damaged"),
        (b"<html>", "not a PDF"),
    ],
    ids=["encrypted", "scanned", "cut", "other"],
)
def test_an_unreadable_pdf_gives_its_reason(data, reason):
    with pytest.raises(UnreadableError, match=reason):
        read_pdf(data)


def test_pdfs_can_be_read_from_many_threads():
    texts = [f"Gate {number} opened." for number in range(60)]
    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(lambda text: read_pdf(pdf([text])).text, texts)) == texts


BRIDGE = "The bridge crosses the estuary at its narrowest point and is 840 metres long from bank to bank. It was opened in 1998 after six years of work."
TUNNEL = "The tunnel lies further up the valley and is 310 metres long between its two portals. It was bored in 1954 and is now used by walkers."
FERRY = "The ferry runs twice a day in winter and carries 40 passengers on each crossing. It is to be replaced by an electric boat."
BRIDGE_ZH = "大桥位于河口最窄处，连接两岸的城镇，由公路局历时六年建设完成。冬季遇到大风时大桥会临时关闭。"
TUNNEL_ZH = "隧道位于山谷的上游，最初是为铁路开凿的，现在只供行人和自行车使用。隧道内设有照明和通风设备。"


def lines_of(*pages):
    return read_pdf(placed(*pages)).text.splitlines()


def column(text, width, left=50, top=700):
    return [(line, left, top - 12 * n) for n, line in enumerate(textwrap.wrap(text, width))]


def by_row(*columns):
    return sorted((piece for each in columns for piece in each), key=lambda piece: -piece[2])


@pytest.mark.parametrize(
    ("texts", "width", "step", "offset"),
    [
        ([BRIDGE, TUNNEL], 38, 250, 0),
        ([BRIDGE, TUNNEL], 38, 250, 5),
        ([BRIDGE, TUNNEL, FERRY], 26, 175, 0),
        ([BRIDGE_ZH, TUNNEL_ZH], 16, 180, 0),
    ],
    ids=["two", "uneven", "three", "chinese"],
)
def test_columns_drawn_row_by_row_are_read_one_after_the_other(texts, width, step, offset):
    columns = [column(text, width, 50 + step * n, 700 - offset * n) for n, text in enumerate(texts)]
    assert lines_of(by_row(*columns)) == texts


@pytest.mark.parametrize(
    "rows",
    [
        [("1", "Velmar bridge over the estuary"), ("2", "Skarn tunnel in the valley"), ("3", "Mill bridge")],
        [(str(2019 + n), f"the {name} was painted, and then closed.") for n, name in enumerate(["pier", "deck", "dock"])],
        [(f"{name} over the estuary", "opened after six years of work.") for name in ("Bridge", "Ferry", "Cable")],
    ],
    ids=["ranks", "years", "words"],
)  # fmt: skip
def test_a_table_is_not_taken_for_columns_or_line_numbers(rows):
    page = [(cell, 50 + 200 * x, 700 - 12 * y) for y, row in enumerate(rows) for x, cell in enumerate(row)]
    assert lines_of(page) == [" ".join(row) for row in rows]


@pytest.mark.parametrize(
    ("text", "width", "left", "every", "is_drawn_apart"),
    [
        (BRIDGE, 40, 25, 1, False),
        (BRIDGE, 40, 25, 1, True),
        (BRIDGE, 40, 320, 1, False),
        (f"{BRIDGE} {TUNNEL} {FERRY}", 36, 25, 5, False),
        (BRIDGE_ZH + TUNNEL_ZH, 20, 25, 1, False),
    ],
    ids=["left", "apart", "right", "fifth", "chinese"],
)
def test_line_numbers_are_left_out(text, width, left, every, is_drawn_apart):
    lines = column(text, width)
    numbers = [(str(n), left, line[2]) for n, line in enumerate(lines, 21) if n % every == 0]
    assert lines_of(lines + numbers if is_drawn_apart else by_row(numbers, lines)) == [text]


@pytest.mark.parametrize(
    ("text", "width", "between", "stored"),
    [
        (BRIDGE, 58, ("1 The trust paid for the survey.", 50, 60, 8), "1 The trust paid for the survey."),
        (BRIDGE, 58, ("* The trust paid for it.", 50, 60), "- The trust paid for it."),
        (BRIDGE, 58, ("Figure 2: The deck.", 50, 400), "[Caption] Figure 2: The deck."),
        (BRIDGE_ZH, 25, ("①数据来自港务局。", 50, 60, 8), "①数据来自港务局。"),
    ],
    ids=["footnote", "same size", "caption", "chinese"],
)
def test_what_interrupts_a_sentence_is_put_after_its_paragraph(text, width, between, stored):
    first, *rest = column(text, width)
    assert lines_of([first, between], rest) == [text, stored]


def test_a_footnote_mark_joins_neither_the_figure_before_it_nor_the_one_after():
    page = [
        ("The station has a staff of 41", 50, 700),
        ("2", 224, 704, 6),
        ("in all, on two sites.", 234, 700),
    ]
    assert lines_of([*page, ("212 work part time.", 50, 60, 8)]) == [
        "The station has a staff of 41[2] in all, on two sites.",
        "[2] 12 work part time.",
    ]


@pytest.mark.parametrize(
    ("head", "tail", "word"),
    [
        ("cable-", "stayed", "cable-stayed"),
        ("in-", "house", "in-house"),
        ("net-", "work", "network"),
        ("col-", "our", "colour"),
        ("Vel-", "mar", "Velmar"),
        ("40-", "50", "40-50"),
        ("COVID-", "19", "COVID-19"),
        ("short-", "and long-term", "short- and long-term"),
    ],
)
def test_only_a_word_that_was_broken_loses_its_hyphen(head, tail, word):
    text = read_pdf(pdf([f"The report has much to say of the {head}", f"{tail} plan."])).text
    assert text == f"The report has much to say of the {word} plan."


def test_struck_out_words_go_and_underlined_ones_stay():
    strokes = "0.5 w 92 703 m 110 703 l S 116 698 m 134 698 l S"
    assert read_pdf(placed([("It has two six gates.", 50, 700), strokes])).text == "It has six gates."


def test_headings_and_items_are_marked_and_references_are_left_out():
    page = [
        *(("Tides", 50, 780, 20), *column(BRIDGE, 60, top=750), ("* One gate", 50, 700)),
        *(("References", 50, 670, 14), ("Quill, Ann. Zinc paint doubles the life of cables.", 50, 650)),
        *(("Corrosion 12 (2019): 1-9.", 70, 638), ("Appendix", 50, 610, 14), (TEXT, 50, 590)),
    ]
    assert lines_of(page) == ["# Tides", BRIDGE, "- One gate", "## References", "## Appendix", TEXT]


@pytest.mark.parametrize(
    "stored",
    ["PowerPoint Presentation", r"\(anonymous\)", "Untitled document", "Slide 1", "Book1", "final_v2.xlsx"],
)
def test_a_programs_placeholder_is_not_the_title(stored):
    page = [("Survey of the bridge", 50, 780, 16), *column(BRIDGE, 60)]
    assert read_pdf(placed(page, info=f"/Title({stored})")).title == "Survey of the bridge"


@pytest.mark.parametrize(
    ("headings", "title"),
    [
        ([("Table of Contents", 50, 780, 20)], ""),
        ([("目录", 50, 780, 20)], ""),
        ([("1 Introduction", 50, 780, 20)], ""),
        (
            [("DRAFT - DO NOT CITE", 50, 790, 28), ("Survey of the bridge", 50, 750, 16)],
            "Survey of the bridge",
        ),
        ([("内部资料", 50, 790, 28), ("桥梁调查报告", 50, 750, 16)], "桥梁调查报告"),
        ([("Later work", 50, 600, 16)], ""),
    ],
)
def test_the_title_is_no_stamp_and_no_heading_of_a_section(headings, title):
    assert read_pdf(placed(by_row(headings, column(BRIDGE, 60)))).title == title
