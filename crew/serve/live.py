"""A run that this process started, and what someone who watches it is shown."""

import json
import threading
from collections import deque
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from typing import Generic, Literal, TypeVar

from crew.dossier import Plan, Progress
from crew.errors import RunCancelledError
from crew.runs.service import Run

State = Literal["running", "waiting", "finished", "cancelled", "failed", "stopped", "elsewhere", "damaged"]
"""`waiting` is for the user's answer, and `elsewhere` is under way in another process."""

Asked = TypeVar("Asked")
Answer = TypeVar("Answer")
_LOG_LINES = 300


class Question(Generic[Asked, Answer]):
    """A run's thread asks and waits; a request answers."""

    def __init__(self) -> None:
        self._pending: tuple[Asked, Future[Answer]] | None = None
        self._asking, self._answering = threading.Lock(), threading.Lock()

    @property
    def asked(self) -> Asked | None:
        return pending[0] if (pending := self._pending) else None

    def ask(self, asked: Asked) -> Answer:
        with self._asking:
            answer: Future[Answer] = Future()
            self._pending = asked, answer
            return answer.result()

    def answer(self, answer: Answer) -> None:
        """One that comes too late, as from a second tab, changes nothing."""
        with self._answering:
            pending, self._pending = self._pending, None
        if pending:
            pending[1].set_result(answer)


class LiveRun:
    def __init__(self) -> None:
        self.run: Run | None = None
        """Let go when it ends, since it holds the text of every page."""
        self.log: deque[Progress] = deque(maxlen=_LOG_LINES)
        self.plan: Question[Plan, list[str] | bool] = Question()
        self.error: BaseException | None = None
        self.ended = threading.Event()

    @property
    def state(self) -> State:
        if not self.ended.is_set():
            return "waiting" if self.plan.asked else "running"
        if self.error is None:
            return "finished"
        return "cancelled" if isinstance(self.error, RunCancelledError) else "failed"

    def hear(self, progress: Progress) -> None:
        if progress.message:
            self.log.append(progress)

    def cancel(self) -> None:
        if run := self.run:
            run.cancel()
        self.ended.wait()


def spent_in(folder: Path) -> tuple[int, float | None]:
    """Tokens and dollars so far, whichever process spent them. The cost is None if a price is unknown."""
    tokens, costs = 0, []
    with suppress(OSError), (folder / "trace.jsonl").open("rb") as lines:
        for line in lines:
            with suppress(ValueError, KeyError, TypeError):  # the last line may be half written
                if (step := json.loads(line))["kind"] == "model":
                    tokens += step["prompt_tokens"] + step["completion_tokens"]
                    costs.append(step["cost_usd"])
    return tokens, None if None in costs else sum(costs)
