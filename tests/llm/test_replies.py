import pytest

from crew.llm.failures import BadReplyError
from crew.llm.replies import ClaimId, Items, Reply, without_thinking


class Picks(Reply):
    read: Items[int]
    claims: Items[ClaimId] = []


@pytest.mark.parametrize(
    "text",
    [
        '{"read": [1, 2]}',
        '<think>Perhaps {"read": [9]}?</think>{"read": [1, 2]}',
        'Perhaps {"read": [9]}?</think>\n{"read": [1, 2]}',
        'Here you are:\n```json\n{"read": [1, 2]}\n```\nI chose [1] for its date.',
        'As [3] is stale, I pick {"read": [1, 2]}. Enjoy!',
        "{'read': [1, 2,], }",
        '{read: ["1", "2", "the third"]',
        "[1, 2]",
    ],
)
def test_replies_are_understood_as_models_write_them(text):
    assert Picks.parse(without_thinking(text)).read == [1, 2]


@pytest.mark.parametrize("text", ["", "No.", '{"other": 1}', '{"read": ["first"]}', '<think>{"read": [1]}'])
def test_a_reply_without_the_answer_is_refused(text):
    with pytest.raises(BadReplyError):
        Picks.parse(without_thinking(text))


def test_claim_ids_are_accepted_in_any_spelling():
    assert Picks.parse('{"read": [], "claims": [3, "c4", "[C5]"]}').claims == ["C3", "C4", "C5"]
