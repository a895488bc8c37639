from typing import Annotated

import pytest
from pydantic import BeforeValidator

from crew.llm.failures import BadReplyError
from crew.llm.replies import ClaimId, Items, Reply, StanceWord, by_number, without_thinking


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


class Verdicts(Reply):
    verdicts: Annotated[dict[int, StanceWord], BeforeValidator(by_number)]


@pytest.mark.parametrize(
    "verdicts",
    [
        '["supports", "neither"]',
        '[{"id": 2, "verdict": "neither"}, {"id": 1, "verdict": "supports"}]',
        '[{"passage": "[1]", "stance": "Supported", "why": "It says so."}, {"stance": "not_supported"}]',
        '[{"2": "neither"}, {"1": "supports"}]',
        '{"[1]": {"verdict": "SUPPORTS."}, "2": "unrelated"}',
    ],
)
def test_verdicts_are_understood_in_any_usual_shape(verdicts):
    assert Verdicts.parse(f'{{"verdicts": {verdicts}}}').verdicts == {1: "supports", 2: "neither"}


def test_an_unknown_verdict_is_not_taken_for_neither():
    with pytest.raises(BadReplyError, match="supports"):
        Verdicts.parse('{"verdicts": {"1": "perhaps"}}')
