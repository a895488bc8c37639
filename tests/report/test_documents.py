"""DOCX and PDF."""

from io import BytesIO

import docx
import pdfplumber
import pypdfium2
import pytest

from crew.dossier import Block, Section
from crew.errors import ConfigError, TwosourceError
from crew.report import pdf_fonts
from crew.report.docx import render_docx
from crew.report.paged import MARGIN, PAGE_HEIGHT, PAGE_WIDTH
from crew.report.pdf import render_pdf
from tests.report.samples import EN, ZH, full_report, report, said

CHINESE = "这座桥（全长八百四十米）使用 PostgreSQL 记账，“很好”。"


def word(item, labels=EN):
    return docx.Document(BytesIO(render_docx(item, labels)))


def pages(item, labels=EN):
    return pdfplumber.open(BytesIO(render_pdf(item, labels))).pages


def pdf_text(item, labels=EN):
    document = pypdfium2.PdfDocument(render_pdf(item, labels))
    return "\n".join(page.get_textpage().get_text_range() for page in document)


def docx_text(item):
    return "\n".join("".join(p.xpath(".//w:t/text()")) for p in word(item).element.xpath("//w:p"))


def pdf_links(item):
    return {link["uri"] for page in pages(item) for link in page.hyperlinks}


def docx_links(item):
    return {link.target_ref for link in word(item).part.rels.values() if link.is_external}


def with_table(cells, columns=("Output",)):
    rows = [{"label": f"Row {n}", "cells": [cell] * len(columns)} for n, cell in enumerate(cells)]
    table = Block(kind="table", columns=list(columns), rows=rows)
    return report(said("power"), sections=[Section(title="Options", blocks=[table])])


@pytest.fixture(autouse=True)
def no_named_font(monkeypatch):
    monkeypatch.delenv("TWOSOURCE_FONT", raising=False)


@pytest.fixture
def cjk_font():
    try:
        return pdf_fonts.faces_for("桥", "zh")["桥"].path
    except TwosourceError:
        pytest.skip("no CJK font is installed")


@pytest.fixture
def bare_system(monkeypatch, tmp_path):
    (tmp_path / "damaged.ttf").write_bytes(b"not a font")
    monkeypatch.setattr(pdf_fonts, "font_folders", lambda: [tmp_path])


@pytest.mark.parametrize("text_of", [docx_text, pdf_text])
class TestBoth:
    def test_every_part_is_there_in_order(self, text_of):
        text = text_of(full_report())
        parts = ["What does the station produce?", "It makes 48 MW. [1][2]", "Seals avoid it. [3] [unverified]", "Where sources disagree", "noise", "Counted as one source", "Method", "“wire supports power.”"]  # fmt: skip
        places = [text.index(part) for part in parts]
        assert places == sorted(places)

    def test_a_local_file_goes_by_its_name(self, text_of):
        item = report(said("depth"))
        item.sources[1].url = "file:///home/ann/tide%20notes.pdf"
        text = text_of(item)
        assert "tide notes.pdf" in text
        assert "home/ann" not in text

    def test_a_check_shows_its_verdicts(self, text_of):
        text = text_of(report(checked=["cheap"]))
        assert "1. Disputed: “It cost 310 million.”" in text
        assert "Contradicts: “blog contradicts cheap.” [2]" in text

    def test_markup_stays_text_and_control_characters_go(self, text_of):
        markup = "<b>a</b> **b** | [c](javascript:d) &amp; {nb}"
        item = report(said("power", text=markup + "\x00\x1b\uffff\u202e!"), topic="a\x07b")
        assert markup + "!" in text_of(item)

    def test_western_letters_and_symbols_need_no_system_font(self, text_of, bare_system):
        text = "Café Łódź Việt Ελλάδα Москва “so” ≥ ÷ → € ±"
        assert text in text_of(report(said("power", text=text)))

    def test_a_wide_table_loses_no_column(self, text_of):
        text = text_of(with_table([said("power")], [f"Test{n}x" for n in range(12)]))
        assert all(f"Test{n}x" in text for n in range(12))


@pytest.mark.parametrize("links_of", [docx_links, pdf_links])
def test_only_web_addresses_are_links(links_of):
    item = report(said("power"))
    item.sources[1].url, item.sources[3].url = "javascript:alert(1)", "file:///papers/a b.pdf"
    assert links_of(item) == {"https://copy.example/page"}


def test_docx_uses_real_styles_bookmarks_and_a_repeated_header():
    document = word(with_table([said("seals")]))
    styles = {paragraph.text: paragraph.style.name for paragraph in document.paragraphs}
    assert (styles["What does the station produce?"], styles["Options"]) == ("Title", "Heading 1")
    used = document.element.xpath("//w:pStyle/@w:val | //w:rStyle/@w:val")
    assert set(used) <= {style.style_id for style in document.styles}
    cited = set(document.element.xpath("//w:hyperlink/@w:anchor"))
    assert len(cited) == 4
    assert cited == set(document.element.xpath("//w:bookmarkStart/@w:name"))
    assert document.tables[0].rows[0]._tr.xpath("w:trPr/w:tblHeader")
    assert "PAGE" in document.sections[0].footer._element.xpath("//w:fldSimple/@w:instr")


def test_a_subsection_is_a_heading_of_the_second_level():
    item = full_report()
    item.sections = [Section(title="Parent", blocks=[]), item.sections[0].model_copy(update={"level": 2})]
    styles = {paragraph.text: paragraph.style.name for paragraph in word(item).paragraphs}
    assert (styles["Parent"], styles["Output"]) == ("Heading 1", "Heading 2")


def test_a_pdf_citation_leads_to_the_page_of_its_reference():
    sheets = pages(with_table([said("power")] * 60))
    name = sheets[0].annots[0]["data"]["Dest"]
    target = sheets[0].pdf.doc.get_dest(name)
    target = target.resolve() if hasattr(target, "resolve") else target
    (page,) = [page for page in sheets if page.page_obj.pageid == target[0].objid]
    assert page.page_number > 1
    assert "[1] The wire page" in page.extract_text()


def test_a_long_pdf_table_repeats_its_header_on_numbered_pages():
    first, second, *rest = (page.extract_text() for page in pages(with_table([said("power")] * 60)))
    assert second.startswith("Output")
    assert first.endswith(f"1 / {2 + len(rest)}")


def test_long_words_addresses_and_cells_stay_within_the_margins():
    item = with_table([said("power", text="Z" * 3000)], ["W" * 900, "B"])
    item.sources[1].url = "https://gov.example/" + "q" * 500
    letters = [letter for page in pages(item) for letter in page.chars]
    assert sum(letter["text"] == "Z" for letter in letters) == 6000
    assert max(letter["x1"] for letter in letters) <= PAGE_WIDTH - MARGIN + 0.5
    assert max(letter["bottom"] for letter in letters if letter["text"] in "ZW") <= PAGE_HEIGHT - MARGIN


def test_chinese_breaks_between_characters_but_not_before_a_stop_or_inside_a_word(cjk_font):
    text = "".join(CHINESE + "桥" * n for n in range(25))
    shown = pdf_text(report(said("power", text=text), language="zh"), ZH)
    assert shown.count("PostgreSQL") == 25
    assert not [line for line in shown.splitlines() if line[0] in "，。）”" or line[-1] in "（“"]


def test_one_chinese_quote_without_a_font_is_an_error_that_names_the_next_step(bare_system):
    item = report(said("power"))
    item.claims[0].evidence[0].quote = CHINESE
    with pytest.raises(TwosourceError, match=r"fonts-noto-cjk.*TWOSOURCE_FONT"):
        render_pdf(item, EN)
    assert CHINESE in docx_text(item)


def test_a_font_can_be_named(cjk_font, bare_system, monkeypatch):
    monkeypatch.setenv("TWOSOURCE_FONT", str(cjk_font))
    assert "八百四十米" in pdf_text(report(said("power", text=CHINESE)))


@pytest.mark.parametrize("name", ["absent.ttf", "damaged.ttf"])
def test_a_named_font_that_cannot_be_used_is_an_error(bare_system, monkeypatch, tmp_path, name):
    monkeypatch.setenv("TWOSOURCE_FONT", str(tmp_path / name))
    with pytest.raises(ConfigError, match=name):
        render_pdf(full_report(), EN)


def test_a_character_that_no_font_has_is_shown_by_number_with_a_notice(bare_system):
    text = pdf_text(report(said("power", text="A rocket 🚀 rose.")))
    assert "A rocket [U+1F680] rose." in text
    assert "shown by their Unicode numbers" in text
