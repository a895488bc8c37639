import pytest

from crew.text.figures import missing_figure


@pytest.mark.parametrize(
    ("short", "long", "other"),
    [
        ("on June 20-21, 2025", "from June 20, 2025 to June 21, 2025", "on June 20-22, 2025"),
        ("on 20–21 June", "from 20 June to 21 June", "on 19–21 June"),
        ("2022年2月4日至20日", "2022年2月4日至2月20日", "2022年2月4日至21日"),
    ],
)
def test_a_range_of_days_states_both_its_ends(short, long, other):
    assert missing_figure(short, long) is None
    assert missing_figure(long, short) is None
    assert missing_figure(other, long) is not None
