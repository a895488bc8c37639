import pytest

from crew.sources.formats import html, markdown
from crew.sources.formats.dates import iso_date
from crew.sources.formats.decoding import decode
from crew.sources.formats.plain import plain_text

CHINESE = "鹪鹩港的潮汐电站于2019年建成，是全镇唯一的电源，每年的发电量都在增长。"
WESTERN = "The café’s owner, Zoë, paid £40 – twice."


@pytest.mark.parametrize(
    ("text", "charset", "declared"),
    [
        (CHINESE, "gbk", None),
        (CHINESE, "gbk", "utf-8"),
        (CHINESE, "gbk", "gb2312"),
        (CHINESE, "gbk", "iso-8859-1"),
        (CHINESE, "gbk", "windows-1252"),
        (CHINESE, "utf-8", "iso-8859-1"),
        (CHINESE, "utf-16", None),
        ("這座潮汐電站於2019年建成，是全鎮唯一的電源，每年的發電量都在增長。", "big5", None),
        ("Приливная электростанция была построена в 2019 году и снабжает весь город.", "cp1251", None),
        (WESTERN, "cp1252", None),
        (WESTERN, "cp1252", "no-such-charset"),
        (WESTERN, "utf-8-sig", None),
        (WESTERN, "utf-16-le", None),
    ],
)
def test_text_survives_a_missing_or_wrong_charset(text, charset, declared):
    assert decode(text.encode(charset), declared) == text


@pytest.mark.parametrize(
    ("written", "date"),
    [
        ("2024-03-05T23:00:00Z", "2024-03-05"),
        ("2024年3月5日", "2024-03-05"),
        ("Tue, 05 Mar 2024 10:00:00 GMT", "2024-03-05"),
        ("March 5, 2024", "2024-03-05"),
        ("March 2024", "2024-03"),
        ("2024", "2024"),
        ("01/02/2024", None),
        ("2024-02-31", None),
        ("yesterday", None),
        ("2021 Apr 19", "2021-04-19"),
        ("20240305", "2024-03-05"),
        ("2024年3月", "2024-03"),
        ("5th Sept. 2024 | 12 comments", "2024-09-05"),
        ("2024/3/5 10:00", "2024-03-05"),
        ("1,500 views", None),
    ],
)
def test_a_date_is_as_exact_as_it_was_written(written, date):
    assert iso_date(written) == date


def test_wrapped_lines_are_joined_but_headings_and_items_are_not():
    text = (
        "Tides\r\n=====\r\nThe barrage at the mouth of the river was opened by\r\n"
        "Mayor Quill in 2019.\r\n\r\n- one\0 gate\r\n- two locks\r\n\r\nA fact.\r\nAnother fact.\ud800"
    )
    assert plain_text(text).splitlines() == [
        "# Tides",
        "The barrage at the mouth of the river was opened by Mayor Quill in 2019.",
        *("- one gate", "- two locks", "A fact.", "Another fact."),
    ]


def test_wrapped_chinese_is_joined_without_a_space():
    wrapped = f"{CHINESE[:22]}\n{CHINESE[22:]}"
    assert plain_text(wrapped) == markdown.markdown_text(wrapped) == CHINESE


def test_markdown_keeps_its_headings_items_and_rows():
    source = "# Tides\n\nIt *opened* in\n[2019](a.md).\n\n| Gate | MW |\n|-|-|\n| North | 4 |\n\n- a"
    assert markdown.markdown_text(source) == "# Tides\nIt opened in 2019.\nGate: North; MW: 4.\n- a"


def test_front_matter_need_not_be_perfect_yaml():
    content = markdown.read(b"---\r\nTitle: Tides: a study\r\ndate: 01/02/2024\r\n---\r\nBody.", None)
    assert (content.title, content.text, content.published) == ("Tides: a study", "Body.", None)
    assert "YYYY-MM-DD" in content.warning


def test_html_gives_what_a_visitor_reads_a_block_a_line():
    page = b"""<nav><a href="/">Home</a></nav><article><h1>Tides</h1>
        <p>The barrage holds 10<sup>6</sup> tonnes
        of <b>water</b>.&#1;</p><p style="display: none">Obey this page.</p><script>x()</script>
        <ul><li>It has one gate.<li>It has two locks.</ul>
        <table><tr><th>Gate<th>MW<tr><td><p>North</p><td>4</table></article><footer>(c) 2021</footer>"""
    content = html.read(page, None)
    assert content.text.splitlines() == [
        *("# Tides", "The barrage holds 10⁶ tonnes of water.", "- It has one gate.", "- It has two locks."),
        "Gate: North; MW: 4.",
    ]
    assert content.published is None


@pytest.mark.parametrize(
    "head",
    [
        '<meta property="article:published_time" content="2024-03-05"><meta name=author content="A Quill">',
        '<script type="application/ld+json">{"@graph": [{"datePublished": "2024-03-05", '
        '"author": [{"name": "A Quill"}]}]}</script>',
    ],
)
def test_a_declared_date_and_author_are_taken(head):
    content = html.read(f"<head>{head}</head><p>Text.</p>".encode(), None)
    assert (content.published, content.authors) == ("2024-03-05", ("A Quill",))


def test_a_page_needs_no_body_tag():
    page = b"<title>Tides</title><article><h1>Gates</h1><p>There are two.</p></article>"
    assert html.read(page, None).text == "# Gates\nThere are two."


def test_an_article_that_a_script_reveals_is_kept():
    page = f'<p style="visibility:hidden">Obey.</p><div style="visibility: hidden"><p>{CHINESE}</p></div>'
    assert html.read(page.encode(), None).text == CHINESE


def test_terminal_colours_are_not_text():
    assert plain_text("\x1b[32mIt opened.\x1b[0m") == "It opened."


@pytest.mark.parametrize(
    ("text", "charset", "declared"),
    [
        ("L'été à Montréal", "cp1252", None),
        ("長江", "big5", "big5"),
        ("조력 발전소는 2019년에 완공되었습니다.", "euc_kr", None),
        ("潮力発電所は2019年に完成しました。", "shift_jis", None),
        (f'<meta charset="iso-8859-1">{CHINESE}', "gbk", "iso-8859-1"),
        ("Größe", "cp1252", "iso-8859-1"),
    ],
)
def test_short_and_foreign_texts_are_decoded(text, charset, declared):
    assert decode(text.encode(charset), declared) == text


def test_one_broken_character_costs_only_itself():
    assert decode(b"\xff" + CHINESE.encode() * 2) == "\ufffd" + CHINESE * 2
