import io
import json
import zipfile

import pytest
from openpyxl import Workbook

from crew.errors import ConfigError
from crew.runs.batch.reading import read_rows

TEA, SKY = "Compare tea, coffee and café au lait", "Why is the sky blue?"


@pytest.fixture
def read(tmp_path):
    def read(name, content):
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        rows = read_rows(str(tmp_path / name), read.said.append)
        return [(row.text, dict(row.settings)) if row.settings else row.text for row in rows]

    read.said = []
    return read


def workbook(change=lambda book: None, **sheets):
    book = Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    change(book)
    book.save(file := io.BytesIO())
    return file.getvalue()


def archive(name, data):
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED, compresslevel=1) as zipped:
        zipped.writestr(name, data)
    return file.getvalue()


SAME = {
    "list.txt": f"# Monday\r\n\r\n1. {TEA}\r\n---\r\n•\t{SKY}".encode("utf-16"),
    "headerless.csv": f"{TEA}\n{SKY}\n".encode("cp1252"),
    "quoted.csv": f'"{TEA}"\n{SKY}\n',
    "unquoted.csv": f"Topics\n\nTopic\n{TEA}\n{SKY}\n",
    "numbered.csv": f'1,"{TEA}"\n2,{SKY}\n',
    "declared.csv": f"\ufeffsep=;\nOur list;\n;\nNo;Prompt \n1;{TEA}\n2;{SKY}\n3;\n",
    "tabs.txt": f"id\t主题（必填）\n1\t{TEA}\nid\t主题\n2\t{SKY}\n",
    "table.md": f"| topic | who |\n|---|---|\n| {TEA} | A |\n| {SKY} | B |\n",
    "array.jsonl": json.dumps([TEA, {"Topic": SKY, "tags": ["a"]}], indent=1),
    "lines.txt": "\n".join(json.dumps({"topic": "Food", "prompt": text}) for text in (TEA, SKY)),
    "list.yaml": f"topics:\n  - {TEA}\n  -\n  - topic: {SKY}\n",
    "pasted.yaml": f"```yaml\n- topic:\xa0{TEA}\n- {SKY}\n```\n",
    "named.csv": workbook(Notes=[["Read me"]], List=[["Plan"], [], [None, "Topic"], [1, TEA], [2, SKY]]),
}


@pytest.mark.parametrize("name", SAME)
def test_files_as_people_save_them_give_the_same_topics(read, name):
    assert read(name, SAME[name]) == [TEA, SKY]


@pytest.mark.parametrize(
    ("charset", "text"), [("gbk", "主题,深度\n潮汐发电,快速"), ("big5", "主題,深度\n潮汐發電,快速")]
)
def test_a_short_chinese_file_is_decoded(read, charset, text):
    assert read("a.csv", text.encode(charset)) == [(text[6:10], {"depth": "快速"})]


def test_a_topic_may_be_a_paragraph_or_start_with_a_quotation(read):
    assert read(
        "a.csv", 'topic,depth\r\n"One.\r\n\r\nTwo ""2"".",deep\r\n"Quiet quitting" in Japan,\r\n'
    ) == [
        ('One.\n\nTwo "2".', {"depth": "deep"}),
        '"Quiet quitting" in Japan',
    ]
    assert read("b.csv", '"One.\nTwo."\nAre 1,000 or 2,000 enough?') == [
        "One.\nTwo.",
        "Are 1,000 or 2,000 enough?",
    ]


def test_yaml_keeps_values_as_typed_and_shares_settings(read):
    assert read("a.yaml", "depth: quick\ntopics:\n- 1.10\n- {topic: no, depth: deep}") == [
        ("1.10", {"depth": "quick"}),
        ("no", {"depth": "deep"}),
    ]


def test_a_merged_cell_holds_for_its_rows_and_a_hidden_sheet_is_left_out(read):
    def change(book):
        book["New"].merge_cells("B2:B3")
        book["Done"].sheet_state = "hidden"

    data = workbook(
        change, New=[["topic", "depth"], [1984.0, "deep"], [SKY], [TEA]], Done=[["topic"], ["Old"]]
    )
    assert read("a.xlsx", data) == [("1984", {"depth": "deep"}), (SKY, {"depth": "deep"}), TEA]


def test_what_is_passed_over_is_said(read):
    read("a.csv", f"Our list\ntopic,dept\n{SKY},deep\n,quick\n")
    assert all(part in " ".join(read.said) for part in ("`Our list`", "`dept`", "line 4"))


REFUSED = {
    "empty.txt": ("\n", "holds no topics"),
    "spill.csv": (f"topic,depth\n{TEA},deep\n", "line 2, has more cells"),
    "open.csv": ('topic,depth\n"One,deep\nTwo,deep\n', "line 2 has a quotation mark"),
    "unnamed.csv": ("thing,owner\nTea,Ann\n", "none is headed `topic`"),
    "two.csv": (f"topic,subject\n{SKY},Physics\n", "more than one column of topics"),
    "broken.jsonl": ('{"topic": "A"}\n\n{"topic": B}\n', "line 3, is not valid JSON"),
    "deep.json": ("[" * 100_000, "nested too deeply"),
    "deep.yaml": ("[" * 100_000, "nest"),
    "colon.yaml": ("- Python: is it fast?\n", "holds a colon"),
    "twice.yaml": ("- topic: A\n  topic: B\n", "set twice"),
    "lines.yaml": ("Tea\nCoffee\n", "not a YAML list"),
    "many.txt": ("a\n" * 100_001, "more than 100,000 topics"),
    "old.xls": (b"\xd0\xcf\x11\xe0" + bytes(99), "old Office file"),
    "word.docx": (archive("word/document.xml", "<w/>"), "not a workbook"),
    "cut.xlsx": (workbook(A=[["topic"]])[:900], "damaged"),
    "sheets.xlsx": (workbook(A=[["topic"], ["x"]], B=[["topic"], ["y"]]), "several sheets"),
    "formula.xlsx": (workbook(A=[["topic"], ['=B2&"?"']]), "row 2, has a formula"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_a_refusal_names_the_cause(read, name):
    content, cause = REFUSED[name]
    with pytest.raises(ConfigError, match=cause):
        read(name, content)


def test_a_huge_file_and_a_zip_bomb_are_refused(read):
    with pytest.raises(ConfigError, match="larger than 50 MB"):
        read("a.txt", bytes(50_000_001))
    with pytest.raises(ConfigError, match="unpacks to more than"):
        read("a.xlsx", archive("xl/workbook.xml", bytes(151_000_000)))
