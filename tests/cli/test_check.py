import io
import json

import pytest

from crew import ConfigError
from crew.cli.claims_file import read_claims
from crew.cli.main import dispatch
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
    assert read_claims(str(file)) == claims


@pytest.mark.parametrize(
    "marker", ["- ", "* ", "•\t", "1. ", "1.", "12) ", "(3) ", "- [ ] ", "一、", "（1）", "2、", "①"]
)
def test_bullets_and_numbering_are_not_part_of_a_claim(file, marker):
    file.write_text(f"# To check\n---\n{marker}{CLAIMS[0]}\n", encoding="utf-8")
    assert read_claims(str(file)) == CLAIMS[:1]


@pytest.mark.parametrize(
    "claim",
    ["3.5 million cars cross.", "-40 is the record.", "2019. It opened.", "3、4月最冷。", "> 50% agree."],
)
def test_a_leading_figure_is_not_mistaken_for_numbering(file, claim):
    file.write_text(claim, encoding="utf-8")
    assert read_claims(str(file)) == [claim]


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
        read_claims(str(file))


def test_a_check_says_when_its_language_has_no_labels(model, file, capsys):
    file.write_text(CLAIMS[0])
    assert dispatch(["check", "claims.txt", "--language", "fr", *HERE]) == 0
    assert "Headings and marks are in English" in capsys.readouterr().err
