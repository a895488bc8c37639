import io
import json

import pytest
from openpyxl import Workbook

from crew import ConfigError
from crew.cli.main import dispatch
from crew.runs.claims_file import read_claims
from tests.cli.bridge import write_library

CLAIMS = ["The Velmora Bridge opened in 2019.", "Otters nest under the old mill."]
HERE = ["--sources", "library", "--out", "run"]


@pytest.fixture
def file(tmp_path, monkeypatch):
    write_library(tmp_path)
    monkeypatch.chdir(tmp_path)
    return tmp_path / "claims.txt"


def test_check_prints_a_line_a_claim_and_its_folder_verifies(model, file, capsys):
    file.write_text("\n".join([*CLAIMS, CLAIMS[0]]))
    assert dispatch(["check", "claims.txt", *HERE]) == 0
    lines = capsys.readouterr().out.splitlines()
    assert [line.partition(":")[0] for line in lines[:3]] == [
        "1. Verified",
        "2. No source found",
        "3. Verified",
    ]
    assert dispatch(["verify", "run"]) == 0


def test_claims_come_from_standard_input_and_no_evidence_is_status_3(model, file, capsys, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(CLAIMS[1].encode())))
    assert dispatch(["check", "-", "--json", *HERE]) == 3
    assert [claim["text"] for claim in json.loads(capsys.readouterr().out)["claims"]] == CLAIMS[1:]
    assert dispatch(["verify", "run"]) == 0


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("claims", [["维尔莫拉大桥于2019年通车。", CLAIMS[0]], ["水獭会游泳", "大桥长840米"]])
def test_usual_encodings_and_line_ends_are_read(file, encoding, claims):
    file.write_bytes("\r\n\r\n".join(claims).encode(encoding))
    assert read_claims(str(file), print) == claims


@pytest.mark.parametrize(
    "marker", ["- ", "* ", "•\t", "1. ", "1.", "12) ", "(3) ", "- [ ] ", "一、", "（1）", "2、", "①"]
)
def test_bullets_and_numbering_are_not_part_of_a_claim(file, marker):
    file.write_text(f"# To check\n---\n{marker}{CLAIMS[0]}\n", encoding="utf-8")
    assert read_claims(str(file), print) == CLAIMS[:1]


@pytest.mark.parametrize(
    "claim",
    ["3.5 million cars cross.", "-40 is the record.", "2019. It opened.", "3、4月最冷。", "> 50% agree."],
)
def test_a_leading_figure_is_not_mistaken_for_numbering(file, claim):
    file.write_text(claim, encoding="utf-8")
    assert read_claims(str(file), print) == [claim]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (None, "Cannot read"),
        (b" \n- \n", "holds no claims"),
        (b"%PDF-1.7", "not plain text"),
        (b"Fine.\n\n" + b"long " * 300, "line 3, has 1,499 characters"),
        (b"x\n" * 600_000, "larger than 1 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_unusable_file_is_refused_with_the_cause(file, content, message):
    if content:
        file.write_bytes(content)
    with pytest.raises(ConfigError, match=message):
        read_claims(str(file), print)


@pytest.mark.parametrize(
    ("name", "table"),
    [
        ("a.csv", 'id,Claim,text\n1,"{}",A quote\n2,{},Another'),
        ("a.csv", "Claims to check\n{}\n{}"),
        ("a.tsv", "核查清单\n序号\t待核查声明\t来源\n1\t{}\t日报\n2\t{}\t晚报"),
        ("a.txt", "source;statement\nGazette;{}\nPost;{}"),
        ("a.xlsx", "source\tclaim\nGazette\t{}\nPost\t{}"),
    ],
)
def test_a_table_gives_its_column_of_claims(tmp_path, name, table):
    path, text = tmp_path / name, table.format(*CLAIMS)
    if name.endswith(".xlsx"):
        book = Workbook()
        for line in text.splitlines():
            book.active.append(line.split("\t"))
        book.save(path)
    else:
        path.write_text(text, encoding="utf-8")
    assert read_claims(str(path), print) == CLAIMS


@pytest.mark.parametrize(
    ("text", "claims"),
    [
        ("Facts, like these, are rare.\nIt is long.", ["Facts, like these, are rare.", "It is long."]),
        ("# 清单\n大桥已通车。\n声明，是市长发布的。", ["大桥已通车。", "声明，是市长发布的。"]),
        ("The bridge\tis old.\nThe mill\tis new.", ["The bridge is old.", "The mill is new."]),
        ("It is old.\nStatements:\nIt is long.", ["It is old.", "It is long."]),
        ("1\tIt is old.\n2\tIt is long.", ["It is old.", "It is long."]),
    ],
)
def test_sentences_in_a_text_file_are_never_split_or_taken_for_a_header(file, text, claims):
    file.write_text(text, encoding="utf-8")
    assert read_claims(str(file), print) == claims


def test_a_table_without_a_column_of_claims_is_refused(tmp_path):
    (tmp_path / "a.csv").write_text(f"thing,source\n{CLAIMS[0]},Gazette\n")
    with pytest.raises(ConfigError, match="none is headed `claim`"):
        read_claims(str(tmp_path / "a.csv"), print)


def test_a_check_says_when_its_language_has_no_labels(model, file, capsys):
    file.write_text(CLAIMS[0])
    assert dispatch(["check", "claims.txt", "--language", "fr", *HERE]) == 0
    assert "Headings and marks are in English" in capsys.readouterr().err
