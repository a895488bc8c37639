import pytest

from crew.extractive.reader import keeps_to_the_page
from tests.support.evidence import note, source

PAGE = source("wire.example", "It exports 9 gigawatt-hours a year to the mainland.", title="Tarn station")


@pytest.mark.parametrize(
    ("text", "is_kept"),
    [
        ("The Tarn station exports 9 gigawatt-hours a year.", True),
        ("The Tarn station produces 9 gigawatt-hours a year.", False),
        ("Tarn Station Exports To The Mainland", False),
    ],
)
def test_a_small_models_note_must_be_a_statement_in_the_pages_words(text, is_kept):
    assert keeps_to_the_page(note(PAGE, text), PAGE) is is_kept
