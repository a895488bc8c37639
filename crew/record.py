"""The account of one run: its notices, usage, trace and progress."""

import json
import threading
import time
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

from crew.errors import TwosourceError
from crew.notebook import Notice, Progress, Usage


class Record:
    """Shared by all the threads of a run."""

    def __init__(self, trace: Path | None, listener: Callable[[Progress], None] | None = None) -> None:
        self.notices: list[Notice] = []
        self.usage = Usage()
        self._trace = trace
        self._listener = listener
        self._progress = Progress()
        self._started = time.monotonic()
        self._stopped = False
        self._lock = threading.RLock()

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    def stop(self) -> None:
        """Make every thread of the run give up before its next call."""
        self._stopped = True

    def raise_if_stopped(self) -> None:
        if self._stopped:
            raise TwosourceError("The run was stopped.")

    def say(self, message: str = "", **figures: int | str) -> None:
        with self._lock:
            self._progress = self._progress.model_copy(update=figures)
            self._send(message=message)

    def notice(self, code: str, text: str) -> None:
        notice = Notice(code=code, text=text)
        with self._lock:
            if notice not in self.notices:
                self.notices.append(notice)
                self._send(message=text, is_notice=True)

    def model_call(self, prompt_tokens: int, completion_tokens: int, **details: object) -> None:
        with self._lock:
            usage = self.usage
            usage.llm_calls += 1
            usage.prompt_tokens += prompt_tokens
            usage.completion_tokens += completion_tokens
            usage.largest_prompt_tokens = max(usage.largest_prompt_tokens, prompt_tokens)
            self.trace("model", prompt_tokens=prompt_tokens, completion_tokens=completion_tokens, **details)
            self.say(tokens=usage.prompt_tokens + usage.completion_tokens)

    def trace(self, kind: str, **details: object) -> None:
        if self._trace is None:
            return
        entry = {"time": datetime.now(UTC).isoformat(timespec="milliseconds"), "kind": kind, **details}
        with self._lock, self._trace.open("a", encoding="utf-8", errors="replace") as file:
            file.write(json.dumps(entry, ensure_ascii=False) + "\n")

    def _send(self, **event: object) -> None:
        if self._listener and not self._stopped:
            self._listener(self._progress.model_copy(update=event))
