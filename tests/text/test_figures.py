import pytest

from crew.text.figures import figures


@pytest.mark.parametrize("text", ["5 MİLLİON", "5 mıllıon", "FİVE MİLLİON"])
def test_a_number_typed_on_a_turkish_keyboard_is_read(text):
    assert [amount.value for amount in figures(text).amounts] == [5_000_000]
