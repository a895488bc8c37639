from crew.extractive.quotes import Page
from tests.support.evidence import source


def quotes(claim, text, **fields):
    quotes = Page(source("a.example", text, **fields)).quotes(claim)
    return [quote.text for quote in quotes if quote.stance == "supports"]


def test_a_quote_runs_as_far_as_the_claim_needs_and_no_further():
    needed = "Ada Vell designed the Tarn Bridge. It rained. Work took years. The bridge opened in 2017."
    claim = "The Tarn Bridge, designed by Ada Vell, opened in 2017."
    assert quotes(claim, f"Gulls nest here. {needed} Trams use the bridge.")[0] == needed


def test_sentences_far_apart_are_not_stitched_together():
    text = "Ada Vell designed the Tarn Bridge. " + "Gulls nest here. " * 80 + "A school opened in 2017."
    assert quotes("The Tarn Bridge, designed by Ada Vell, opened in 2017.", text) == []


def test_a_shorter_quote_cannot_hide_whose_figure_it_is():
    text = "Its battery lasts 19 hours on one charge. The Pico manages 14 hours."
    assert quotes("The Pico battery lasts 19 hours on one charge.", text, title="Aster against Pico") == []
    assert quotes("The Aster battery lasts 19 hours on one charge.", text, title="Aster against Pico")


def test_a_figure_finds_its_sentence_in_another_language():
    text = "大桥位于河口。全年通行车辆达120万辆。收费站有12个。"
    assert quotes("The bridge carried 1.2 million cars.", text) == ["全年通行车辆达120万辆。"]
    assert quotes("The bridge carried 1.3 million cars.", text) == []


def test_another_holder_of_an_office_is_dissent_in_chinese_too():
    found = Page(source("a.example", "青岚市市长是周明。")).quotes("青岚市市长是林远。")
    assert "contradicts" in [quote.stance for quote in found]


def test_a_second_and_shorter_quote_is_held_in_reserve():
    first, second = "Trams cross the Tarn Bridge.", "They run daily."
    assert quotes("Trams cross the Tarn Bridge daily.", f"{first} {second}") == [f"{first} {second}", first]
