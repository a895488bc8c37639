import pytest

from benchmarks.rgb import Question, documents, is_answered, main
from crew.text.publishers import publisher_of

QUESTION = Question(
    query="大桥何时通车", answer=["2017年", ["3月", "三月"]], positive=["甲"] * 7, negative=["乙"]
)


def test_a_short_conclusion_needs_every_part_of_the_answer_in_any_spelling():
    assert is_answered("大桥于 2017 年三月通车。", QUESTION)
    assert not is_answered("大桥于2017年通车。", QUESTION)
    assert not is_answered("大桥于2017年3月通车。" + "桥" * 100, QUESTION)


def test_each_passage_has_a_publisher_of_its_own():
    assert len({publisher_of(page.url) for page in documents([QUESTION, QUESTION])}) == 12


def test_missing_data_is_named(tmp_path, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["--data", str(tmp_path)])
    assert "zh_refine.json" in capsys.readouterr().err
