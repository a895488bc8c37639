"""A run's limits on model calls, tokens, seconds and money, and what is held back for the report."""

import math
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from typing import Self

from crew.settings.schema import Depth, Price

LATE_ADVICE = "late advice"
"""What a user's own task counts as once research is over."""
# The stage of each task; any other is research. Searching is apart, since it takes only time.
_STAGES = {
    "search": "search",
    **dict.fromkeys(("merge", "cross_check", "judge", "voices", "primary"), "checking"),
    **dict.fromkeys(("first_hand", "rivals", "settle", "split"), "checking"),
    LATE_ADVICE: "advice",
    "outline": "writing",
    "write": "writing",
    "compare": "writing",
    "update": "writing",
    "polish": "polish",
    "conclude": "conclusion",
    "audit": "audit",
    "rewrite": "audit",
}
# How much of the reserve a stage must leave for those after it.
_LEAVES = {
    "research": 1,
    "search": 1,
    "checking": 0.5,
    "advice": 0.45,
    "polish": 0.4,
    "writing": 0.25,
    "conclusion": 0.1,
    "audit": 0,
}
_OUTCOMES = {
    "research": "Research ended early",
    "search": "Searching ended early",
    "checking": "Some claims were not judged",
    "advice": "Some of your own tasks were left out",
    "polish": "The report got no last pass for repetition",
    "writing": "Some sections list their claims in place of prose",
    "conclusion": "The conclusion was chosen by code",
    "audit": "Sentences that could not be audited gave way to their claims",
}
_LARGEST_RESERVE = 0.5  # of a limit
_CLOSING_CALLS = 22  # besides one for each page and section: settling, the outline, the conclusion, audits
_CLOSING_TURNS = 12  # those of them that cannot run side by side
_CALL_TOKENS = (5000, 1000)  # an ample prompt and reply
_CALL_SECONDS = 10
_SHORTEST_REPLY, _USUAL_REPLY = 200, 3000
_NO_WORRY = 32_000  # with room for a reply this long, none is capped


class LimitReachedError(Exception):
    """A step may not be taken, so code stands in. The message is the notice."""

    def __init__(self, stage: str, text: str) -> None:
        super().__init__(text)
        self.stage = stage


@dataclass(frozen=True)
class Spend:
    calls: float = 0
    tokens: float = 0
    usd: float = 0

    @classmethod
    def of(cls, prompt: int, reply: int, price: Price | None) -> Self:
        return cls(1, prompt + reply, price.of(prompt, reply) if price else 0)

    def __add__(self, other: "Spend") -> "Spend":
        return Spend(*(a + b for a, b in zip(astuple(self), astuple(other), strict=True)))


@dataclass(frozen=True)
class Grant:
    """Leave for one call. None is no limit."""

    reply_tokens: int | None
    seconds: float | None


class Budget:
    """A call in flight counts at the most that it may cost. Without a depth, there is no limit."""

    def __init__(self, depth: Depth | None, clock: Callable[[], float]) -> None:
        self._depth, self._clock = depth, clock
        self._spent = Spend()
        self._in_flight: list[Spend] = []
        self._longest_reply, self._longest_call = 0, 0.0
        self._closed: dict[str, str] = {}
        self._change = threading.Condition()

    def charge(self, prompt: int, reply: int, usd: float, seconds: float) -> None:
        with self._change:
            self._spent += Spend(1, prompt + reply, usd)
            self._longest_reply = max(self._longest_reply, reply)
            self._longest_call = max(self._longest_call, seconds)

    def close(self, stage: str, text: str) -> None:
        """A stage that was refused once stays shut, so that a resumed run takes the same path."""
        self._closed.setdefault(stage, text)

    def check_time(self, task: str) -> None:
        stage = _STAGES.get(task, "research")
        if stage in self._closed:
            raise LimitReachedError(stage, self._closed[stage])
        if self._seconds_left(_LEAVES[stage]) <= 0:
            raise self.out_of_time(task)

    def patience(self, task: str) -> float | None:
        """How long to wait for a step. Once begun it may run into the reserve, but not use it up."""
        seconds = self._seconds_left(0.75 * _LEAVES[_STAGES.get(task, "research")])
        return min(seconds, threading.TIMEOUT_MAX) if seconds < math.inf else None

    def out_of_time(self, task: str) -> LimitReachedError:
        return self._reached(_STAGES.get(task, "research"), "seconds")

    @contextmanager
    def call(self, task: str, prompt: int, price: Price | None) -> Iterator[Grant]:
        """Leave for a model call, or LimitReachedError. Charge the call before the block ends."""
        stage = _STAGES.get(task, "research")
        with self._change:
            while True:
                self.check_time(task)
                usual = max(_USUAL_REPLY, 2 * self._longest_reply)
                room, key = self._room(stage, prompt, price)
                if room >= usual or not self._in_flight:
                    break
                self._change.wait()  # the calls in flight will cost less than is set aside for them
            if room < _SHORTEST_REPLY:
                raise self._reached(stage, key)
            reply = int(min(room, usual))
            self._in_flight.append(most := Spend.of(prompt, reply, price))
        try:
            yield Grant(reply if room < _NO_WORRY else None, self.patience(task))
        finally:
            with self._change:
                self._in_flight.remove(most)
                self._change.notify_all()

    def _room(self, stage: str, prompt: int, price: Price | None) -> tuple[float, str]:
        """The longest reply that the limits allow, and the key of the tightest."""
        if (depth := self._depth) is None:
            return math.inf, ""
        used = sum(self._in_flight, self._spent) + Spend.of(prompt, 0, price)
        count, each, share = (
            depth.pages + depth.sections + _CLOSING_CALLS,
            Spend.of(*_CALL_TOKENS, price),
            _LEAVES[stage],
        )
        calls = _usable(depth.model_calls, count, share) - used.calls
        usd = _usable(depth.cost_usd, count * each.usd, share) - used.usd
        per_token = price.of(0, 1) if price else 0
        return min(
            (math.inf if calls > -1 else 0, "model_calls"),
            (_usable(depth.tokens, count * each.tokens, share) - used.tokens, "tokens"),
            (usd / per_token if per_token else math.copysign(math.inf, usd), "cost_usd"),
        )

    def _seconds_left(self, share: float) -> float:
        needed = _CLOSING_TURNS * max(_CALL_SECONDS, self._longest_call)
        return _usable(self._depth.seconds if self._depth else None, needed, share) - self._clock()

    def _reached(self, stage: str, key: str) -> LimitReachedError:
        limit = f"`{key}: {getattr(self._depth, key):.10g}`"
        self.close(stage, f"{_OUTCOMES[stage]}, to keep within this depth's limit of {limit}.")
        return LimitReachedError(stage, self._closed[stage])


def _usable(limit: float | None, needed: float, share: float) -> float:
    """What is left of a limit when `share` of the reserve for the report is held back."""
    return math.inf if limit is None else limit - share * min(needed, _LARGEST_RESERVE * limit)
