"""Reading someone else's report: each sentence with its citations, however they are written."""

from io import BytesIO

import docx
import pytest
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF

from crew.settings.load import load_config
from crew.sources.given.files import read_file, read_text
from tests.support.documents import zipped

A, B, C = (f"https://{name}.example/page" for name in "abc")
LIST = f"\n\n## References\n1. One {A}\n2. Two {B}\n3. Three {C}\n"
CATS, DOGS = "Cats purr.", "Dogs bark."


def tied(report):
    return [(each.text, [citation.url for citation in each.citations]) for each in report.sentences]


def from_file(data):
    return tied(read_file(data, load_config().sources.page_limits, is_html=False))


@pytest.mark.parametrize(
    "text",
    [
        "Cats purr [1]. Dogs bark [2][3]." + LIST,
        "Cats purr.[1] Dogs bark.[2–3]" + LIST,
        "Cats purr [1]. Dogs bark [2]-[3]." + LIST,
        "Cats purr.¹ Dogs bark [2, 3]." + LIST,
        "Cats purr.1 Dogs bark【2†source】[^3^]." + LIST,
        f"Cats purr [1][4]. Dogs bark [2][3].\n[1] [4] One\n{A}\n[2] Two\n{B}\n[3] Three\n{C}",
        f"Cats [purr]({A}). Dogs bark ([b.example]({B}); [Jo, 2020]({C})).",
        f"Cats purr [[1]]({A}). Dogs bark, see {B}, {C}.",
        f"Cats purr.[^cat] Dogs bark[^2][^3].\n\n[^cat]: Vet, {A}\n[^2]: <{B}>\n[^3]: [Three]({C})",
        f"Cats [purr][vet]. Dogs bark [2][3].\n\n[vet]: {A}\n[2]: {B}\n[3]: {C}",
        f"- Cats purr [1].\r\n- Dogs bark [2][3].\r\n\r\nSources:\r\n- [One]({A})\r\n- {B}\r\n- {C}",
        f"<html><body><nav>Home</nav><p>Cats purr.<sup><a href='#n'>1</a></sup> Dogs <a href='{B}'>bark</a>."
        f"<a href='{C}'>[3]</a><script>x()</script></p><ol><li id='n'><a href='{A}'>Vet</a></li></ol></body></html>",
    ],
)
def test_each_style_of_citation_is_tied_to_its_sentence(text):
    cats, dogs = tied(read_text(text))
    assert (cats[0], set(cats[1])) == (CATS, {A})
    assert dogs == (DOGS, [B, C])


def test_chinese_marks_and_a_reference_without_an_address():
    text = f"猫会打呼噜[1]。狗在夜里叫【2】。鸟会飞（来源：{C}）。\n\n参考文献\n[1] 兽医，{A}。\n[2] 某书，2020年。"
    assert tied(read_text(text)) == [("猫会打呼噜。", [A]), ("狗在夜里叫。", [""]), ("鸟会飞。", [C])]


def test_an_address_ends_where_chinese_runs_on_but_may_have_a_chinese_path():
    text = f"据{A}报道，猫会打呼噜。狗在夜里叫 {B}/狗。"
    assert tied(read_text(text)) == [("据报道，猫会打呼噜。", [A]), ("狗在夜里叫。", [f"{B}/狗"])]


def test_a_doi_is_cited_directly_or_by_author_and_year():
    text = "Cats purr doi:10.1000/a(b)c. Dogs bark (Li, 2019).\n\nReferences\n\nLi, P. (2019). 10.1234/dogs"
    assert [urls for _, urls in tied(read_text(text))] == [
        ["https://doi.org/10.1000/a(b)c"],
        ["https://doi.org/10.1234/dogs"],
    ]


@pytest.mark.parametrize(
    "text", ["Cats purr. Dogs bark [1]." + LIST, f"Cats purr. Dogs bark.\n\nSource: {A}"]
)
def test_one_citation_at_the_end_is_for_the_whole_paragraph(text):
    assert tied(read_text(text)) == [(CATS, [A]), (DOGS, [A])]


def test_a_cell_has_its_own_citation_or_its_rows():
    table = "| Pet | Sound | Legs | Source |\n|---|---|---|---|\n| Cat | Purr | Four [2] | [1] |" + LIST
    cells = [(each.place, each.text, each.citations[0].url) for each in read_text(table).sentences[1:]]
    assert cells == [("Cat, Sound", "Purr", A), ("Cat, Legs", "Four", B)]


def test_what_only_looks_like_a_citation_or_markup_stays_text():
    text = "The 5 m² array a[0] of List<String> ran <script>x()</script> in [2020]."
    assert tied(read_text(text + LIST)) == [(text, [])]


def test_text_after_the_references_is_read():
    assert tied(read_text(f"Cats purr [1].{LIST}\n## Appendix\nDogs bark [2].")) == [(CATS, [A]), (DOGS, [B])]


def test_each_part_may_have_a_list_of_its_own():
    text = f"Cats purr [1].\n\n[1] {A}\n\nDogs bark [1].\n\n[1] {B}"
    assert tied(read_text(text)) == [(CATS, [A]), (DOGS, [B])]


def test_a_word_file_keeps_its_hyperlinks_and_its_list():
    document, file = docx.Document(), BytesIO()
    paragraph = document.add_paragraph("Cats ")
    target = document.part.relate_to(A, RELATIONSHIP_TYPE.HYPERLINK, is_external=True)
    link = f'<w:hyperlink {nsdecls("w", "r")} r:id="{target}"><w:r><w:t>purr</w:t></w:r></w:hyperlink>'
    paragraph._p.append(parse_xml(link))
    paragraph.add_run(". Dogs bark.")
    paragraph.add_run("1").font.superscript = True
    document.add_heading("Works cited")
    document.add_paragraph(f"Two, {B}", style="List Number")
    document.save(file)
    assert from_file(file.getvalue()) == [(CATS, [A]), (DOGS, [B])]


def test_a_word_files_footnote_is_followed():
    body = '<w:p><w:r><w:t>Cats purr.</w:t></w:r><w:r><w:footnoteReference w:id="7"/></w:r></w:p>'
    note = f'<w:footnote w:id="7"><w:p><w:r><w:t>The vet, {A}</w:t></w:r></w:p></w:footnote>'
    parts = {
        "word/document.xml": f"<w:document {nsdecls('w')}><w:body>{body}</w:body></w:document>",
        "word/footnotes.xml": f"<w:footnotes {nsdecls('w')}>{note}</w:footnotes>",
    }
    assert from_file(zipped(parts)) == [(CATS, [A])]


def test_a_pdf_keeps_its_links_and_an_address_that_is_wrapped():
    long = f"{C}/" + "-".join(["a-long-address"] * 9)
    pdf = FPDF()
    pdf.add_page()
    pdf.set_font("helvetica", size=11)
    pdf.write(6, "Cats ")
    pdf.write(6, "purr", link=A)
    pdf.write(6, f". Dogs bark [1]. Fish swim [2].\n\n\nReferences\n\n[1] Two. {B}\n[2] Three. {long}\n")
    assert from_file(bytes(pdf.output())) == [(CATS, [A]), (DOGS, [B]), ("Fish swim.", [long])]


@pytest.mark.parametrize(
    "text",
    [
        f'Cats purr. ([Vet][1]) Dogs bark. ([Bee News][2], [Sea][3])\n\n[1]: {A} "T"\n[2]: {B}\n[3]: {C}',
        f"Cats purr. [Vet News+2]({A}) Dogs bark [2\u20113]." + LIST,
        "[cite_start]Cats purr[cite: 1]. Dogs bark[citation:2][来源3]." + LIST,
        "\x1b[1m#\xa0Pets\x1b[0m\n\n-\xa0Cats purr [1].\n-\xa0Dogs bark [2][3]." + LIST,
        "Cats purr.¹ Dogs bark²⁻³." + LIST,
        "Cats purr [1]. Dogs bark [2][3].\n\n## Sources\n\n"
        f"| # | Page |\n|-|-|\n| 1 | {A} |\n| 2 | {B} |\n| 3 | {C} |",
        f"```markdown\nCats purr [1]. Dogs bark [2][3].{LIST}```\n",
        f"<meta charset='utf-8'><style>p {{}}</style><p>Cats purr {A}. Dogs bark {B} {C}.</p>",
    ],
)
def test_reports_as_chat_tools_copy_them(text):
    assert tied(read_text(text)) == [(CATS, [A]), (DOGS, [B, C])]


@pytest.mark.parametrize(
    "text",
    [
        "Cats purr (1). Dogs bark (2). Fish swim (3).",
        "Cats purr 1. Dogs bark 2. Fish swim 3.",
        "猫会打呼噜 1。狗在夜里叫 2。鸟会飞 3。",
        "猫会打呼噜。1 狗在夜里叫。2 鸟会飞。3",
        "猫会打呼噜①。狗在夜里叫②。鸟会飞③。",
    ],
)
def test_bare_numbers_cite_where_the_report_cites_in_no_other_way(text):
    sentences = tied(read_text(text + LIST))
    assert [urls for _, urls in sentences] == [[A], [B], [C]]
    assert not any(character.isdigit() for words, _ in sentences for character in words)


def test_bare_numbers_are_figures_in_a_report_with_marks():
    text = "It [1] began phase 1. Then [1] came phase 2. Last [1] was phase 3." + LIST
    assert tied(read_text(text))[2] == ("Last was phase 3.", [A])


def test_a_bare_address_keeps_its_underscores():
    address = f"{A}/_src_/__init__.py"
    assert tied(read_text(f"_Cats purr_ {address}.")) == [(CATS, [address])]


def test_pasted_text_keeps_titles_and_cells_apart_and_joins_wrapped_lines():
    wrapped = "Cats purr when they are at ease, as the vets of\nLondon found [1]."
    text = f"Pets at home\n{wrapped}\nPet\tSound\nDog\tBark [2]" + LIST
    assert tied(read_text(text)) == [
        ("Pets at home", []),
        ("Cats purr when they are at ease, as the vets of London found.", [A]),
        ("Dog", []),
        ("Bark", [B]),
    ]


def test_a_list_is_held_against_the_citation_that_leads_into_it():
    report = read_text("The vet found [1]:\n\n- Cats purr.\n\nAlso:\n\n- Dogs bark." + LIST)
    assert [[each.url for each in sentence.nearby] for sentence in report.sentences] == [[], [A], [], []]


def test_a_line_wrapped_before_its_mark_is_no_reference():
    text = f"Cats purr\n[1]. Dogs bark, see {B}." + LIST
    assert tied(read_text(text)) == [(CATS, [A]), (DOGS, [B])]
