from crew.extractive.notes import extract_notes
from tests.support.evidence import source

PAGE = source(
    "a.example",
    """Tarn Bridge toll
What is the toll on the Tarn Bridge?
The toll on the Tarn Bridge is 4 euros.[2] It is the highest toll of any Tarn bridge.
Click here to pay the Tarn Bridge toll.
and the toll of the Tarn Bridge too.
Gulls nest on the towers every spring.
The toll on the Tarn Bridge is 4 euros.""",
)


def test_only_self_contained_statements_on_the_question_are_noted_and_each_once():
    [note] = extract_notes(PAGE, "What is the toll on the Tarn Bridge?", 5, None)
    assert note.text == "The toll on the Tarn Bridge is 4 euros."
    assert note.quote in PAGE.text


def test_a_page_that_shares_only_a_word_or_two_gives_nothing():
    assert extract_notes(PAGE, "What was the death toll of the Osk earthquake?", 5, None) == []


def test_the_ranker_can_veto_a_match_of_words():
    assert extract_notes(PAGE, "Tarn Bridge toll", 5, lambda _, texts: [0.00001] * len(texts)) == []


def test_chinese_pages_are_noted():
    page = source("a.example", "青岚大桥\n青岚大桥全长1200米。它是青岚最长的大桥。今天天气很好，适合出门。")
    assert [note.text for note in extract_notes(page, "青岚大桥有多长？", 5, None)] == [
        "青岚大桥全长1200米。"
    ]
    assert extract_notes(page, "藏红花的价格是多少？", 5, None) == []


def test_a_personal_view_is_noted_as_an_opinion():
    page = source("a.example", "I think the Tarn Bridge toll is unfair.")
    assert extract_notes(page, "Tarn Bridge toll", 1, None)[0].kind == "opinion"
