"""The account of one run: its notices, usage, trace and progress, its journal and its budget."""

import json
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

from crew.dossier import Checkpoint, Notice, Progress, Usage
from crew.errors import TwosourceError
from crew.files import write_atomically
from crew.runtime.budget import Budget, LimitReachedError
from crew.runtime.journal import Journal, Step
from crew.settings.schema import Depth

BUDGET = "budget"
"""The code of the notice that a limit was reached."""


class Record:
    """Shared by all the threads of a run. It begins with what the journal's steps have used."""

    def __init__(
        self,
        trace: Path | None,
        listener: Callable[[Progress], None] | None = None,
        journal: Journal | None = None,
        limits: Depth | None = None,
        checkpoint: Checkpoint | None = None,
        prompts: str = "",
    ) -> None:
        """`prompts` is a digest of the run's prompts, which tells whether saved replies still answer them."""
        self.notices: list[Notice] = []
        self.usage = Usage(cost_usd=0)
        self.journal = journal or Journal()
        self.budget = Budget(limits, lambda: self.seconds)
        self.folder = trace.parent if trace else None
        self._trace = trace
        self._listener = listener
        self._prompts = prompts
        self._progress = Progress()
        self._started = time.monotonic()
        self._stopped: TwosourceError | None = None
        self._limits_saved: set[str] = set()
        self._events: list[dict[str, Any]] = []
        self.outdated: set[str] = set()
        """Saved replies to other prompts. They count against the budget only if they are used after all."""
        self._lock = threading.RLock()
        self._carry_over(checkpoint or Checkpoint())

    @property
    def seconds(self) -> float:
        return time.monotonic() - self._started

    @property
    def is_cut_short(self) -> bool:
        return any(notice.code == BUDGET for notice in self.notices)

    @property
    def is_stopped(self) -> bool:
        return self._stopped is not None

    def stop(self, cause: TwosourceError | None = None) -> None:
        """Make every thread of the run give up before its next call."""
        self._stopped = self._stopped or cause or TwosourceError("The run was stopped.")

    def raise_if_stopped(self) -> None:
        if self._stopped:
            raise self._stopped

    @contextmanager
    def paused(self) -> Iterator[None]:
        """Time spent waiting for the user is no part of the run's."""
        began = time.monotonic()
        try:
            yield
        finally:
            self._started += time.monotonic() - began

    def say(self, message: str = "", **figures: int | str) -> None:
        with self._lock:
            self._progress = self._progress.model_copy(update=figures)
            self._send(message=message)

    def warn(self, message: str) -> None:
        """Shown as a notice is, but no part of the report."""
        with self._lock:
            self._send(message=message, is_notice=True)

    def notice(self, code: str, text: str) -> None:
        notice = Notice(code=code, text=text)
        with self._lock:
            if notice not in self.notices:
                self.notices.append(notice)
                self._send(message=text, is_notice=True)

    def recall(self, key: str) -> Step | None:
        """The step as an earlier process finished it. Its notices are given again."""
        self.raise_if_stopped()
        step = self.journal.earlier.pop(key, None)
        if step and key in self.outdated:
            self._charge(step)
        for notice in step.notices if step else ():
            self.notice(notice.code, notice.text)
        return step

    def finish(self, key: str, step: Step, *, final: bool = True, builds_on: Sequence[str] = ()) -> Step:
        """Save, count and trace a new step. `builds_on` is what the journal held back when the step began."""
        step.at, step.prompts = self.seconds, self._prompts
        step.trace = _stamped(step.trace) if step.trace else {}
        try:
            self.journal.settle(list(builds_on))
            (self.journal.save if final else self.journal.hold)(key, step)
            self._charge(step)
            self._count(step)
            self._append(step.trace)
        except TwosourceError as error:
            self.stop(error)  # CrewAI swallows what a tool raises
            raise
        for notice in step.notices:
            self.notice(notice.code, notice.text)
        self.say()
        return step

    def reached(self, limit: LimitReachedError) -> None:
        with self._lock:
            if limit.stage not in self._limits_saved:
                self._limits_saved.add(limit.stage)
                step = Step(result={"closed": limit.stage}, failure=str(limit))
                self.finish(self.journal.key("limit", limit.stage), step)
        self.notice(BUDGET, str(limit))

    def trace(self, kind: str, **details: object) -> None:
        event = _stamped({"kind": kind, **details})
        self._events.append(event)
        self._append(event)

    def checkpoint(self, stages: list[str]) -> Checkpoint:
        return Checkpoint(stages=stages, steps=self.journal.used(), events=self._events, seconds=self.seconds)

    def _carry_over(self, checkpoint: Checkpoint) -> None:
        steps, used = self.journal.earlier, set(checkpoint.steps)
        seconds = checkpoint.seconds
        for key, step in steps.items():
            self._count(step)
            if key in used or step.prompts == self._prompts:
                self._charge(step)
                seconds = max(seconds, step.at)
                if step.closed_stage and step.failure:
                    self.budget.close(step.closed_stage, step.failure)
            elif step.is_model_call:
                self.outdated.add(key)
        self._started -= seconds
        self._events = list(checkpoint.events)
        if self._trace:  # written anew, since a process may have died between a step and its line
            entries = [*self._events, *(step.trace for step in steps.values() if step.trace)]
            entries.sort(key=lambda entry: entry["time"])
            write_atomically(self._trace, b"".join(map(_line, entries)))

    def _charge(self, step: Step) -> None:
        if step.is_model_call:
            call = step.trace
            cost = call["cost_usd"] or 0
            self.budget.charge(call["prompt_tokens"], call["completion_tokens"], cost, call["seconds"])

    def _count(self, step: Step) -> None:
        if not step.is_model_call:
            return
        call = step.trace
        prompt, reply, cost = call["prompt_tokens"], call["completion_tokens"], call["cost_usd"]
        with self._lock:
            usage = self.usage
            usage.llm_calls += 1
            usage.prompt_tokens += prompt
            usage.completion_tokens += reply
            usage.largest_prompt_tokens = max(usage.largest_prompt_tokens, prompt)
            usage.cost_usd = None if cost is None or usage.cost_usd is None else usage.cost_usd + cost
            tokens = usage.prompt_tokens + usage.completion_tokens
            self._progress = self._progress.model_copy(update={"tokens": tokens})

    def _append(self, entry: dict[str, Any]) -> None:
        if self._trace is None or not entry:
            return
        try:
            with self._lock, self._trace.open("ab") as file:
                file.write(_line(entry))
        except OSError as error:
            raise TwosourceError(
                f"Cannot write {self._trace}: {error.strerror}. Check the free space and the permissions."
            ) from None

    def _send(self, **event: object) -> None:
        if self._listener and not self._stopped:
            self._listener(self._progress.model_copy(update=event))


def _stamped(entry: dict[str, Any]) -> dict[str, Any]:
    return {"time": datetime.now(UTC).isoformat(timespec="milliseconds"), **entry}


def _line(entry: dict[str, Any]) -> bytes:
    return (json.dumps(entry, ensure_ascii=False) + "\n").encode(errors="replace")
