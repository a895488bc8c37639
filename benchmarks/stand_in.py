"""A stand-in for a hosted model, on loopback. It takes 0.5 s a reply, plus 10 ms an output token."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from tests.support.model import Call, Message, completion
from tests.support.server import Request, Response, serve

SECONDS_A_REPLY = 0.5
SECONDS_A_TOKEN = 0.01
_TOKENS_A_MESSAGE = 4  # its role and delimiters

Answer = Callable[[Call], Message]
Count = Callable[[str], int]


@dataclass(frozen=True)
class Exchange:
    is_writer: bool
    prompt_tokens: int
    completion_tokens: int


@dataclass(frozen=True)
class StandIn:
    url: str
    exchanges: list[Exchange]

    @property
    def environment(self) -> dict[str, str]:
        return {"MODEL": "openai/stand-in", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "stand-in"}


@contextmanager
def stand_in(answer: Answer, count: Count, pace: float = 1) -> Iterator[StandIn]:
    """`pace` scales the waiting: with 0, replies come at once."""
    exchanges: list[Exchange] = []

    def respond(request: Request) -> Any:
        started, call = time.monotonic(), Call(request.json)
        reply = completion(call, answer(call))
        read = sum(_size(message, count) + _TOKENS_A_MESSAGE for message in call.body["messages"])
        read += count(json.dumps(call.body["tools"])) if call.body.get("tools") else 0
        written = _size(reply["choices"][0]["message"], count)
        reply["usage"] = {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written}
        exchanges.append(Exchange("You are Report Writer" in call.prompt, read, written))
        due = started + pace * (SECONDS_A_REPLY + SECONDS_A_TOKEN * written)
        time.sleep(max(0, due - time.monotonic()))
        return _streamed(reply) if call.body.get("stream") else reply

    with serve(respond) as server:
        yield StandIn(f"{server.url}/v1", exchanges)


def _size(message: dict[str, Any], count: Count) -> int:
    calls = [json.dumps(call["function"]) for call in message.get("tool_calls") or []]
    return count("".join([str(message.get("content") or ""), *calls]))


def _streamed(reply: dict[str, Any]) -> Response:
    [choice] = reply["choices"]
    delta = {"index": 0, "delta": choice["message"], "finish_reason": choice["finish_reason"]}
    chunk = json.dumps(reply | {"object": "chat.completion.chunk", "choices": [delta]})
    return Response(f"data: {chunk}\n\ndata: [DONE]\n\n", headers={"Content-Type": "text/event-stream"})
