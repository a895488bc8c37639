import pytest

from crew.text.words import estimate_tokens, language_of, length_in_words, overlap, terms, words


@pytest.mark.parametrize(
    ("text", "language"),
    [
        ("How does WAL work?", "en"),
        ("SQLite 如何处理并发写入？", "zh"),
        ("The sign 中 is on every old gate", "en"),
        ("", "en"),
    ],
)
def test_language_follows_most_of_the_text(text, language):
    assert language_of(text) == language


def test_terms_match_across_inflection_case_and_thousands_separators():
    assert terms("The Writers locked 1,200 tables") == terms("writer locks 1200 table")


def test_chinese_is_matched_on_pairs_of_characters():
    assert terms("并发写入") == ["并发", "发写", "写入"]


def test_words_ignore_case_width_and_punctuation():
    assert words("Ｑuill, 2.0：大桥!") == ["quill", "2", "0", "大", "桥"]


def test_a_hundred_chinese_characters_are_as_long_as_sixty_words():
    assert length_in_words("桥" * 100) == pytest.approx(length_in_words("bridge " * 60))


def test_overlap_is_the_share_of_the_first_text_and_ignores_numbers():
    assert overlap("The bridge cost 12", "A bridge opened") == 0.5
    assert overlap("of the", "of the") == 0


def test_a_chinese_character_costs_more_tokens_than_a_letter():
    assert estimate_tokens("桥" * 100) > 3 * estimate_tokens("b" * 100)


def test_traditional_and_simplified_chinese_have_the_same_words():
    assert terms("青嵐大橋建成通車") == terms("青岚大桥建成通车")
    assert words("青嵐大橋") == words("青岚大桥")


def test_japanese_is_matched_without_its_particles_and_endings():
    assert (
        overlap("ベルマー橋の長さは840メートルです。", "ベルマー橋の長さは840メートルで、町の名所です。") == 1
    )


def test_a_raised_digit_or_a_fraction_does_not_join_the_number_before_it():
    assert terms("10⁶ litres") == ["10", "6", "litr"]
    assert words("41² staff, 1½ days") == ["41", "2", "staff", "1", "1", "2", "days"]
    assert terms("CO₂") == terms("CO2")
