"""What a rejected prompt or an unusable reply costs."""

import json

import pytest

from crew.llm.failures import ModelError
from crew.llm.prompts import fence
from crew.llm.tools import SearchTool
from crew.text.words import estimate_tokens
from tests.llm.providers import (
    GOOD,
    anthropic_reply,
    ask,
    ask_in_parts,
    error,
    gemini_reply,
    good_reply,
    in_turn,
    notices,
    openai_reply,
    prompt_of,
)

PAGES = ["page1", "page2", "badpage", "page4", "page5"]
RISK = error(400, "Content Exists Risk")
OVERFLOW = error(400, "This model's maximum context length is 2048 tokens.", code="context_length_exceeded")


def troubled_by(word, provider, trouble):
    return lambda request: trouble if word in prompt_of(request) else good_reply(provider)


@pytest.mark.parametrize(
    ("provider", "trouble", "code"),
    [
        ("deepseek", RISK, "refused"),
        ("dashscope", error(400, "Input data may contain inappropriate content."), "refused"),
        ("openrouter", error(403, "This model requires moderation. Your input was flagged."), "refused"),
        ("openai", openai_reply(None, "content_filter"), "refused"),
        ("openai", openai_reply(None, refusal="I can't help with that."), "refused"),
        ("anthropic", anthropic_reply(stop_reason="refusal"), "refused"),
        ("gemini", {"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}}, "refused"),
        ("gemini", gemini_reply(finish_reason="SAFETY"), "refused"),
        ("openai", OVERFLOW, "fallback"),
        ("openai", error(429, "Request too large on tokens per min (TPM): Limit 30000"), "fallback"),
        ("anthropic", error(400, "prompt is too long: 210000 tokens > 200000 maximum"), "fallback"),
        (
            "gemini",
            error(400, "It exceeds the maximum number of tokens allowed (1048575).", code=400),
            "fallback",
        ),
        ("dashscope", error(400, "Range of input length should be [1, 129024]"), "fallback"),
        ("openai", openai_reply('{"answer": "ye', "length"), "fallback"),
        ("anthropic", anthropic_reply({"type": "text", "text": "{"}, stop_reason="max_tokens"), "fallback"),
    ],
)
def test_an_item_that_is_rejected_costs_only_itself(rig, provider, trouble, code):
    with rig.serving(provider, troubled_by("badpage", provider, trouble)):
        team = rig.team()
        parts = ask_in_parts(team, PAGES)

    assert parts == [(["page1", "page2"], "yes"), (["badpage"], None), (["page4", "page5"], "yes")]
    assert notices(team) == [code]


def test_a_refused_page_is_not_asked_about_sentence_by_sentence(rig):
    with rig.serving("deepseek", lambda _: RISK) as server:
        assert ask_in_parts(rig.team(), PAGES, splits_refused=False) == [(PAGES, None)]

    assert len(server.requests) == 1


def test_a_refused_line_is_left_out_of_this_prompt_and_of_later_ones(rig):
    with rig.serving("deepseek", troubled_by("badpage", "deepseek", RISK)) as server:
        team = rig.team()
        assert ask(team, fence(PAGES)) == "yes"
        assert "page1\\npage2\\npage4\\npage5" in prompt_of(server.requests[-1])
        server.requests.clear()
        assert ask(team, fence(PAGES[2:]), "write") == "yes"

    assert (len(server.requests), notices(team)) == (1, ["refused"])


def test_lines_are_not_blamed_when_the_prompt_is_refused_without_them(rig):
    with rig.serving("deepseek", lambda _: RISK) as server:
        assert ask(rig.team(), fence(PAGES)) is None

    assert len(server.requests) == 2


def test_items_beyond_the_room_are_split_without_asking(rig):
    with rig.serving("openai", lambda _: openai_reply()) as server:
        parts = ask_in_parts(rig.team(), ["word " * 50] * 4, room=150)

    assert [len(part) for part, _ in parts] == [2, 2]
    assert len(server.requests) == 2


@pytest.mark.parametrize("trouble", [RISK, OVERFLOW, openai_reply('{"answer": "ye', "length")])
def test_rejected_prompts_never_stop_a_run(rig, trouble):
    with rig.serving("openai", lambda _: trouble):
        team = rig.team()
        assert [ask(team, n) for n in range(6)] == [None] * 6

    assert team.outage() is None


def test_an_overflow_makes_later_prompts_smaller(rig):
    def respond(request):
        return OVERFLOW if estimate_tokens(prompt_of(request)) > 2048 else openai_reply()

    with rig.serving("openai", respond):
        team = rig.team()
        assert ask(team, "abc " * team.room("pick")) is None
        assert ask(team, "abc " * team.room("pick")) == "yes"
        assert team.room("pick") > 800


@pytest.mark.parametrize(
    "reply",
    [
        openai_reply([{"type": "text", "text": GOOD[:5]}, {"type": "text", "text": GOOD[5:]}]),
        openai_reply([{"type": "thinking", "thinking": [{"text": "Hm"}]}, {"type": "text", "text": GOOD}]),
        openai_reply("", reasoning_content=GOOD),
        openai_reply(None, reasoning=f'Perhaps {{"answer": "no"}}. No, rather {GOOD}'),
        openai_reply(GOOD, reasoning_content='{"answer": "no"}'),
    ],
)
def test_an_answer_is_found_wherever_the_server_puts_it(rig, recwarn, reply):
    with rig.serving("openai", lambda _: reply) as server:
        assert ask(rig.team()) == "yes"

    assert len(server.requests) == 1
    assert not [warning for warning in recwarn if "serializ" in str(warning.message)]


def test_empty_replies_are_asked_for_again_and_counted(rig):
    with rig.serving("openai", in_turn(*[openai_reply("")] * 3, openai_reply())):
        team = rig.team()
        assert ask(team) == "yes"

    assert (notices(team), team.outage(), team.record.usage.llm_calls) == ([], None, 4)


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (openai_reply(""), "the reply was empty"),
        (openai_reply("Hello!"), "no JSON object"),
        (openai_reply("", "length", reasoning_content=GOOD), "used up its length limit"),
        (error(400, "Unsupported value: 'temperature'"), "Unsupported value"),
    ],
)
def test_a_model_that_gives_nothing_usable_is_an_outage_and_leaves_no_trace_in_the_journal(rig, reply, cause):
    with rig.serving("openai", lambda _: reply):
        team = rig.team()
        assert (team.outage(), ask(team)) == (None, None)
        assert cause in team.outage()
        with pytest.raises(ModelError, match=f"{cause}.*--model"):
            [ask(team, n) for n in range(5)]

    assert not list((rig.folder / "journal").glob("step-*"))
    with rig.serving("openai", lambda _: openai_reply()):
        assert ask(rig.team()) == "yes"


def test_a_reply_that_took_two_tries_is_not_paid_for_again(rig):
    with rig.serving("openai", in_turn(openai_reply("Hello!"), openai_reply())) as server:
        assert [ask(rig.team()), ask(rig.team())] == ["yes", "yes"]

    assert len(server.requests) == 2
    assert "could not be used" in prompt_of(server.requests[1])


def deepseek_thinking(request):
    messages = request.json["messages"]
    if any("tool_calls" in message and "reasoning_content" not in message for message in messages):
        return error(400, "The `reasoning_content` in the thinking mode must be passed back to the API.")
    call = {"id": "c1", "type": "function", "function": {"name": "search", "arguments": '{"query": "piers"}'}}
    return openai_reply("", "tool_calls", reasoning_content="I should search.", tool_calls=[call])


def anthropic_thinking(request):
    for message in request.json["messages"]:
        if message["role"] == "assistant" and message["content"][0]["type"] != "thinking":
            return error(400, "Expected `thinking` or `redacted_thinking`, but found `tool_use`.")
    thought = {"type": "thinking", "thinking": "I should search.", "signature": "c2lnbmVk"}
    call = {"type": "tool_use", "id": "toolu_1", "name": "search", "input": {"query": "piers"}}
    return anthropic_reply(thought, {"type": "text", "text": "One moment."}, call, stop_reason="tool_use")


def gemini_thinking(request):
    parts = [part for content in request.json["contents"] for part in content["parts"]]
    if any("id" not in part.get("functionResponse", ["id"]) for part in parts):
        return error(400, "Function response is missing the id of its call.", code=400)
    call = {"id": "c1", "name": "search", "args": {"query": "piers"}}
    return gemini_reply(
        {"text": "Hm.", "thought": True}, {"functionCall": call, "thoughtSignature": "c2lnbmVk"}
    )


def search_tool():
    return SearchTool(description="Search.", search=lambda query, claim: f"Fourteen {query}.")


@pytest.mark.parametrize(
    ("provider", "think"),
    [("deepseek", deepseek_thinking), ("anthropic", anthropic_thinking), ("gemini", gemini_thinking)],
)
def test_a_thinking_model_calls_a_tool_and_a_resumed_run_goes_on_from_the_call(rig, provider, think):
    def respond(request):
        reply = think(request)
        if isinstance(reply, dict) and "Fourteen piers." in prompt_of(request):
            return endings.pop(0)
        return reply

    endings = [error(402, "Insufficient Balance"), good_reply(provider)]
    with rig.serving(provider, respond) as server:
        with pytest.raises(Exception, match="out of quota"):
            ask(rig.team(), tools=[search_tool()])
        team = rig.team()
        assert ask(team, tools=[search_tool()]) == "yes"

    assert len(server.requests) == 3
    assert '{\\"query\\": \\"piers\\"}' in prompt_of(server.requests[-1])
    assert (notices(team), team.record.usage.prompt_tokens, team.record.usage.completion_tokens) == (
        [],
        200,
        60,
    )


@pytest.mark.parametrize(
    "refusal",
    [
        error(400, "this model does not support tools"),
        error(404, "No endpoints found that support tool use."),
    ],
)
def test_a_server_without_tools_works(rig, refusal):
    with rig.serving(
        "openai", lambda request: refusal if "tools" in request.json else openai_reply()
    ) as server:
        team = rig.team()
        assert [ask(team, n, tools=[search_tool()]) for n in range(2)] == ["yes", "yes"]

    assert notices(team) == ["no_tools"]
    assert ["tools" in json.loads(request.body) for request in server.requests] == [True, False, False]
