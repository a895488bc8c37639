import json

import httpx
import pytest

from benchmarks import peer
from benchmarks.diligent import diligent
from benchmarks.stand_in import stand_in
from tests.support.model import Call, Message


def test_the_stand_in_has_a_usable_reply_to_every_task_and_rewords_its_prose(lab):
    report = lab.run(default=diligent)

    assert "fallback" not in [notice.code for notice in report.notices]
    audited = " ".join(call.prompt for call in lab.model.asked("audit"))
    assert report.sections
    assert all(sentence.text in audited for sentence in report.sentences())


def test_the_stand_in_fills_the_table_of_a_comparison(lab):
    report = lab.run(default=diligent, options={"style": "comparison"})

    assert "fallback" not in [notice.code for notice in report.notices]
    assert report.sections[0].blocks[0].columns == ["One", "Other"]


@pytest.mark.parametrize("words", [40, 120, 400])
def test_the_stand_in_writes_as_many_words_as_it_is_asked_for(words):
    claims = "\n".join(f"C{n} Pier {n} of the Velmar bridge stands on a bed of grey rock." for n in range(12))
    prompt = f'Aim at {words} words.\n{claims}\nexpected criteria {{"blocks"'
    blocks = json.loads(diligent(Call({"messages": [{"content": prompt}]})).content)["blocks"]
    written = sum(len(sentence["text"].split()) for block in blocks for sentence in block["paragraph"])
    assert written == pytest.approx(words, abs=8)


def test_the_stand_in_counts_what_was_sent_and_written():
    with stand_in(lambda _: Message("one two"), lambda text: len(text.split()), pace=0) as model:
        request = {"model": "any", "messages": [{"role": "user", "content": "a b c"}]}
        usage = httpx.post(f"{model.url}/chat/completions", json=request).json()["usage"]
    assert usage == {"prompt_tokens": 7, "completion_tokens": 2, "total_tokens": 9}
    assert [(item.prompt_tokens, item.completion_tokens) for item in model.exchanges] == [(7, 2)]


def test_the_peer_gets_a_report_of_the_length_that_it_asks_for():
    prompt = (
        "Source: http://roads.example/a\nThe Velmar bridge is a long one that has many stone piers. \n"
        "Using the above information, write at least 1200 words."
    )
    report = peer.answer(Call({"messages": [{"content": prompt}]})).content
    assert report.count("stone piers") == 100
    assert "(http://roads.example/a)" in report
