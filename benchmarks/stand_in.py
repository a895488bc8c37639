"""A stand-in for a hosted model, on loopback.

It takes 0.5 s a reply, plus 20 ms for 1,000 prompt tokens, plus 10 ms an output token.
As a command it also serves a frozen web, so that twosource can be tried with no key and no network.
"""

import argparse
import json
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from benchmarks import frozen_web
from benchmarks.diligent import diligent
from crew.dossier import Document
from crew.settings.load import load_config
from crew.sources.local.files import find_files
from crew.text.words import estimate_tokens
from tests.support.model import Call, Message, completion
from tests.support.server import Request, Response, serve

SECONDS_A_REPLY = 0.5
SECONDS_A_TOKEN = 0.01
SECONDS_A_PROMPT_TOKEN = 0.02 / 1000
_LIBRARY = Path(__file__).resolve().parents[1] / "examples" / "library"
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
        due = started + pace * (SECONDS_A_REPLY + SECONDS_A_PROMPT_TOKEN * read + SECONDS_A_TOKEN * written)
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


def example_pages() -> list[Document]:
    """The documents of examples/library, at the addresses that they declare."""
    limits = load_config().sources.page_limits
    contents = [file.content(limits) for file in find_files([_LIBRARY], (), lambda *_: None)]
    return [content.document(content.url) for content in contents]


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.stand_in", description=__doc__)
    add = parser.add_argument
    add("file", nargs="?", type=Path, help="pages, as for benchmarks.frozen_web (default: examples/library)")
    add("--pace", type=float, default=1, help="scales the model's waiting; with 0, replies come at once")
    add("--delay", type=float, default=0, help="seconds that the web waits before each reply")
    options = parser.parse_args()
    try:
        records = frozen_web.read_records(options.file) if options.file else None
        pages = example_pages() if records is None else frozen_web.documents_in(records)
    except KeyError as error:
        parser.error(f"a page in {options.file} has no {error}")
    except (OSError, ValueError) as error:
        parser.error(f"cannot serve {options.file}: {error}")
    with (
        frozen_web.serve(pages, options.delay) as web,
        stand_in(diligent, estimate_tokens, options.pace) as model,
        suppress(KeyboardInterrupt),
    ):
        variables = {**model.environment, **web.environment, "SEARCH_API": "searxng"}
        subject = "" if options.file else " on the Orvanna tidal power station"
        print(f"# Serving a model and {len(web.corpus)} pages{subject} until Ctrl-C. In another shell:")
        print("export", *(f"{name}={value}" for name, value in variables.items()), flush=True)
        threading.Event().wait()


if __name__ == "__main__":
    main()
