"""An OpenAI-compatible server on loopback that leaves each prompt in a file and waits for a reply beside it.

It lets a model that has no API answer the product's real prompts. The reply to KEY.prompt goes in KEY.reply:
the message's text, or {"search": [{"query": "…"}]} to call the search tool. KEY is a hash of the prompt
without today's date, so a repeated run reuses its replies. Raise `model_timeout` in settings.yaml first.
"""

import argparse
import hashlib
import json
import re
import time
from contextlib import suppress
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from crew.text.words import estimate_tokens

_POLL_SECONDS = 0.1
_TODAY = re.compile(r"Today is \d{4}-\d\d-\d\d")


class Scribe(ThreadingHTTPServer):
    request_queue_size = 256

    def __init__(self, folder: Path, port: int = 0) -> None:
        folder.mkdir(parents=True, exist_ok=True)
        self.folder = folder
        super().__init__(("127.0.0.1", port), _Handler)

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.server_port}/v1"

    def answer(self, request: dict[str, Any]) -> dict[str, Any]:
        prompt = _transcript(request)
        key = hashlib.sha256(_TODAY.sub("", prompt).encode()).hexdigest()[:8]
        (self.folder / f"{key}.prompt").write_text(prompt, encoding="utf-8")
        path = self.folder / f"{key}.reply"
        while not (reply := path.read_text(encoding="utf-8").strip() if path.exists() else ""):
            time.sleep(_POLL_SECONDS)
        read, written = estimate_tokens(prompt), estimate_tokens(reply)
        return {
            "id": key,
            "object": "chat.completion",
            "created": 0,
            "model": request["model"],
            "choices": [{"index": 0, "message": _message(reply), "finish_reason": "stop"}],
            "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
        }


class _Handler(BaseHTTPRequestHandler):
    server: Scribe

    def do_POST(self) -> None:
        request = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        body = json.dumps(self.server.answer(request)).encode()
        with suppress(ConnectionError):  # the run may have ended during the wait
            self.send_response(HTTPStatus.OK)
            self.send_header("Content-Type", "application/json")
            self.send_header("Content-Length", str(len(body)))
            self.end_headers()
            self.wfile.write(body)

    def log_message(self, format: str, *args: Any) -> None:
        """The folder is the log."""


def _transcript(request: dict[str, Any]) -> str:
    parts = [
        f"## {message['role']}\n{message.get('content') or json.dumps(message.get('tool_calls'))}"
        for message in request["messages"]
    ]
    tools = [f"## tools\n{json.dumps(request['tools'])}"] if request.get("tools") else []
    return "\n".join(parts + tools) + "\n"


def _message(reply: str) -> dict[str, Any]:
    with suppress(ValueError, KeyError, TypeError):
        calls = [
            {"id": f"call{n}", "type": "function", "function": {"name": "search", "arguments": json.dumps(a)}}
            for n, a in enumerate(json.loads(reply)["search"])
        ]
        return {"role": "assistant", "content": None, "tool_calls": calls}
    return {"role": "assistant", "content": reply}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.scribe", description=__doc__)
    parser.add_argument("folder", type=Path, help="where prompts and replies are kept")
    parser.add_argument("--port", type=int, default=0, help="default: any free port")
    options = parser.parse_args()
    try:
        scribe = Scribe(options.folder, options.port)
    except OSError as error:
        parser.error(f"cannot serve {options.folder}: {error}")
    print(f"export MODEL=openai/scribe OPENAI_BASE_URL={scribe.url}", flush=True)
    with scribe, suppress(KeyboardInterrupt):
        scribe.serve_forever()


if __name__ == "__main__":
    main()
