import pytest

from crew.extractive.echoes import Echoes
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


@pytest.mark.parametrize(
    "caption",
    [
        "[Caption] The Tarn Bridge toll booth has six lanes.",
        "Cars queue at the Tarn Bridge toll booth. (Bo Roy/AP)",
        "The Tarn Bridge toll booth at dawn.\nBo Roy | Tarn Gazette",
        "Drivers pay the Tarn Bridge toll on Monday, May 5, 2025, as fog lifts.",
        "Bo Roy\n/\nTarn Gazette\nCars queue at the Tarn Bridge toll booth.",
        "Cars queue at the Tarn Bridge toll booth. Fog hid it. It lifted. Image via Bo Roy.",
        "Cars queue at the Tarn Bridge toll booth. (Bo Roy/AP) Drivers were angry.",
        "From left to right, Bo Roy and Ada Vell open the Tarn Bridge toll booth.",
        "Cars queue at the Tarn Bridge toll booth. (Bo Roy)",
        "A queue at the Tarn Bridge toll booth. WTRN",
        "A plan of the Tarn Bridge toll booth. Courtesy of the Tarn Gazette.",
        "Left: The Tarn Bridge toll booth is new.",
        "## The Tarn Bridge toll is going up.",
    ],
)
def test_a_caption_or_a_heading_is_no_note(caption):
    fact = "The Tarn Bridge toll was raised on Monday, May 5, 2025."
    page = source("a.example", f"{caption}\n{fact}\nTolls and fees")
    assert [note.quote for note in extract_notes(page, "Tarn Bridge toll", 5, None)] == [fact]


def test_a_chinese_caption_is_no_note():
    page = source(
        "a.example", "图为青岚大桥的收费站。\n车辆驶过青岚大桥。新华社记者 林远 摄\n青岚大桥全长1200米。"
    )
    assert [note.text for note in extract_notes(page, "青岚大桥", 5, None)] == ["青岚大桥全长1200米。"]


def test_a_note_drops_its_dateline():
    page = source("a.example", "TARN, Osk (WTRN) — The Tarn Bridge toll is 4 euros.")
    assert extract_notes(page, "Tarn Bridge toll", 1, None)[0].text == "The Tarn Bridge toll is 4 euros."


@pytest.mark.parametrize("dateline", ["新华社青岚5月3日电 ", "本报青岚5月3日电（记者林远）"])
def test_a_chinese_note_drops_its_dateline(dateline):
    page = source("a.example", f"{dateline}青岚大桥全长1200米。")
    assert [note.text for note in extract_notes(page, "青岚大桥", 1, None)] == ["青岚大桥全长1200米。"]


def test_a_lone_sentence_between_labels_is_no_part_of_the_article():
    body = ["The Tarn Bridge toll went up in May.", "Lorries pay a double toll on the Tarn Bridge."]
    page = source("a.example", "\n".join(["Enlarge", "A toll booth on the Tarn Bridge.", "WTRN", *body]))
    assert {note.quote for note in extract_notes(page, "Tarn Bridge toll", 5, None)} == set(body)


@pytest.mark.parametrize(
    "text",
    [
        "Copyright 2025 The Tarn Bridge Company.",
        "Many of those who cross the Tarn Bridge are cyclists.",
        "In this film, a driver pays at the Tarn Bridge.",
        "The Tarn Bridge is a good example of this, as drivers know.",
        "The Tarn Bridge is free for cyclists.14 All others pay.",
        "Councillors voted against the plan that was put forward by the\nTarn Bridge trustees last year.",
    ],
)
def test_what_is_no_sentence_of_its_own_is_no_note(text):
    assert extract_notes(source("a.example", text), "Tarn Bridge", 5, None) == []


@pytest.mark.parametrize(
    "sentence", ["除林远出任青岚大桥总工程师外，周明担任顾问。", "为保障青岚大桥通车，工人连夜施工。"]
)
def test_a_chinese_sentence_is_not_cut_to_its_opening_phrase(sentence):
    assert [note.text for note in extract_notes(source("a.example", sentence), "青岚大桥", 1)] == [sentence]


def test_on_a_bare_topic_what_other_pages_say_too_comes_first():
    point = "Rusted cables caused the Tarn Bridge collapse, inspectors found in May."
    page = source("a.example", f"Our reporter remembers the Tarn Bridge collapse well. {point}")
    others = [source(f"{name}.example", "Inspectors found that rusted cables caused it.") for name in "bcd"]
    topic = "Tarn Bridge collapse"
    assert extract_notes(page, topic, 1)[0].quote != point
    assert extract_notes(page, topic, 1, echoes=Echoes(topic, [page, *others]))[0].quote == point
