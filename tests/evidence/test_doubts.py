import pytest

from crew.evidence.doubts import Doubts
from tests.report.samples import source

PAGE = """The Osk bridge opened on 3 May 2021. Trains cross Osk daily. Repairs to Osk began on 9 June 2024.
It is older than Tarn. Unlike Tarn, it is steel. Ferries still serve Tarn. Italy has a copy."""


@pytest.mark.parametrize(
    ("claim", "quote", "doubt"),
    [
        ("Osk is 900 m long.", "It is 900 m long.", None),
        ("Osk is 900 m long.", "Tarn is 900 m long.", "Osk"),
        ("Osk is 900 m long.", "Its rival Korvax is 900 m long.", "Osk"),
        ("Italy paid for it.", "It was paid for.", "Italy"),
        ("Osk is 900 m long.", "It is 800 m long.", "the number 900"),
        ("Osk opened on 3 May 2021.", "A crowd saw it open.", None),
        ("Osk opened on 9 June 2024.", "It opened on 3 May 2021.", "the date 9 June 2024"),
        ("Osk opened on 4 May 2021.", "A crowd saw it open.", "the date 4 May 2021"),
        ("Osk carries lorries.", "It does not carry lorries.", "a denial"),
    ],
)
def test_a_quote_may_leave_out_only_what_its_page_makes_plain(claim, quote, doubt):
    page = source("bridges").model_copy(update={"text": f"{PAGE} {quote}"})
    assert Doubts(page).of(claim, quote) == doubt
