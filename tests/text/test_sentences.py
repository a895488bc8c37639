import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crew.text.sentences import MAX_QUOTE, MAX_SENTENCE, best_sentences, cut_quote, sentences, split_sentences
from crew.text.words import estimate_tokens
from tests.support.evidence import source

FILLER = "\n".join(f"Gulls nested on pier {n} during spring." for n in range(500))


def texts(passages):
    return [passage.text for passage in passages]


@pytest.mark.parametrize(
    "expected",
    [
        ["Dr. J. Vell paid $3.50 in the U.S. on Jan. 5.", "She left."],
        ["Use a lock, e.g. Mutex.", "Is it safe?", "Yes!"],
        ["He said “Stop.”", "They stopped.[3]", "It was 20 °C.", "Rain fell."],
        ["大桥全长3.5公里。", "他说：“通车了！”", "是吗？"],
        ["Use System.Text for it.¹", "Acme Inc. Chairman Vell agreed."],
        ["Am 20. Juni kam z. B. der Zug nicht.", "Er ist zu spät."],
    ],
)
def test_sentences_end_only_where_a_reader_would_stop(expected):
    assert texts(sentences(source("a.example", " ".join(expected)))) == expected


def test_headings_and_bullets_stand_alone_but_wrapped_lines_are_joined():
    wrapped = "The harbour authority said on Monday that the new bridge would\nopen in spring."
    page = source("a.example", f"Opening\r\n- Tolls apply.\n\n{wrapped}")
    assert texts(sentences(page)) == ["Opening", "Tolls apply.", wrapped]


@pytest.mark.parametrize("text", ["word, " * 2000, "x" * 5000, "桥" * 5000])
def test_run_ons_are_cut_and_nothing_is_lost(text):
    pieces = texts(sentences(source("a.example", text)))
    assert max(map(len, pieces)) <= MAX_SENTENCE["en"]
    assert "".join(pieces).replace(" ", "") == text.replace(" ", "")


@settings(deadline=None)
@given(st.text(alphabet="aB1 .。!?\n\r\t-“”桥", max_size=80))
def test_every_sentence_is_an_exact_stretch_of_its_page(text):
    for passage in sentences(source("a.example", text)):
        assert passage.text == text[passage.start : passage.end] == passage.text.strip() != ""


def test_an_answer_at_the_foot_of_a_long_page_is_found_with_its_context():
    page = source("a.example", f"{FILLER}\nThe toll is 4 euros. Cyclists go free.")
    chosen = best_sentences(page, "What is the toll?", 40)
    assert texts(chosen)[-2:] == ["The toll is 4 euros.", "Cyclists go free."]


def test_the_budget_holds_and_the_order_is_the_pages():
    chosen = best_sentences(source("a.example", FILLER), "gulls on pier 300", 60)
    assert 0 < sum(estimate_tokens(passage.text) for passage in chosen) <= 60
    assert chosen == sorted(chosen, key=lambda passage: passage.start)


def test_an_unrelated_page_gives_nothing_but_one_in_another_language_gives_its_opening():
    page = source("a.example", FILLER)
    assert best_sentences(page, "price of saffron", 100) == []
    assert best_sentences(page, "海鸥在哪里筑巢？", 100)[0].start == 0


def test_the_ranker_decides_among_matches():
    page = source("a.example", "The toll booth is red. The toll for any car is 4 euros.")
    chosen = best_sentences(page, "toll", 10, lambda _, texts: [float("euros" in text) for text in texts])
    assert texts(chosen) == ["The toll for any car is 4 euros."]


def test_a_quote_spans_near_sentences_and_leaves_out_far_ones():
    page = source("a.example", FILLER)
    every = sentences(page)
    assert cut_quote(page, [every[400], every[2], every[0]]) == page.text[: every[2].end]
    assert len(cut_quote(page, every)) <= MAX_QUOTE["en"]
    assert cut_quote(page, []) == ""


def test_a_page_of_dots_is_split_without_stalling():
    page = source("a.example", "The toll is 4 euros. Contents" + "." * 300_000 + "x")
    assert sentences(page)[0].text == "The toll is 4 euros."


def test_each_sentence_knows_its_kind_of_block_and_has_no_mark():
    lines = [
        "## The history of the bridge over the river Tarn and its tolls",
        "opening day was wet. Crowds came.",
        "- Cars pay. Cyclists do not.",
        "12. Pay at the gate",
        "```python",
        "# pay. Then go",
        "```",
        "[Caption] The north gate",
        "Gate: North; Keeper: A. Vell. Retired; MW: 4.",
        "North | 4",
        "20. Juni 2025 war es.",
    ]
    found = sentences(source("a.example", "\n".join(lines)))
    assert [(passage.kind, passage.text) for passage in found[:10]] == [
        ("heading", lines[0].removeprefix("## ")),
        ("text", "opening day was wet."),
        ("text", "Crowds came."),
        ("item", "Cars pay."),
        ("item", "Cyclists do not."),
        ("item", "Pay at the gate"),
        ("code", "# pay. Then go"),
        ("caption", "The north gate"),
        ("row", lines[8]),
        ("row", "North | 4"),
    ]
    assert found[10].text.startswith("20.")


def test_a_long_paragraph_is_cut_at_every_sentence():
    expected = [f"第{n}号桥墩😀已经完工。" for n in range(3000)]
    assert texts(sentences(source("a.example", "".join(expected)))) == expected


@pytest.mark.parametrize("second", ["5月3日，大桥通车。", "iPhone可以付费。"])
def test_a_chinese_sentence_ends_before_a_digit_or_a_small_letter(second):
    assert split_sentences(f"大桥已经完工。{second}") == ["大桥已经完工。", second]
