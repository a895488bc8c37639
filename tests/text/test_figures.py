import pytest

from crew.text.figures import figures, missing_figure


@pytest.mark.parametrize("text", ["5 MİLLİON", "5 mıllıon", "FİVE MİLLİON"])
def test_a_number_typed_on_a_turkish_keyboard_is_read(text):
    assert [amount.value for amount in figures(text).amounts] == [5_000_000]


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("6.17 million users", "6.17 M users"),
        ("a ratio of 2.13", "a ratio of 2·13"),
        ("116,477 people", "116 477 people"),
        ("116,477 people", "116\u202f477 people"),
        ("300 people", "On May 5 300 people came"),
        ("1,200.5 kg", "1.200,5 kg"),
        ("120,000 people", "1,20,000 people"),
        ("350 million", "3.5億"),
        ("120 million", "１億２０００万"),
        ("840 metres", "８４０メートル"),
        ("in 2024", "令和6年"),
        ("on 20 June 2025", "le 20 juin 2025"),
        ("a million cells", "10⁶ cells"),
        ("300 million", "3 × 10⁸"),
        ("41 people", "41² people"),
        ("10 square kilometres", "10 km²"),
        ("1.75 inches", "1¾ inches"),
        ("500 yen", "¥500"),
        ("¥500", "500元"),
    ],
)
def test_a_figure_is_found_in_another_spelling(claim, evidence):
    assert missing_figure(claim, evidence) is None


@pytest.mark.parametrize(
    ("claim", "evidence"),
    [
        ("106 cells", "10⁶ cells"),
        ("412 people", "41² people"),
        ("12 people", "people¹² came"),
        ("3 inches", "¾ inches"),
        ("500 yen", "500 yuan"),
        ("500日元", "500元"),
        ("on 20 July 2025", "le 20 juin 2025"),
    ],
)
def test_a_figure_is_not_found_in_one_that_only_looks_like_it(claim, evidence):
    assert missing_figure(claim, evidence)
