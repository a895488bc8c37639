"""The ways in which a model call fails, by what each costs a run."""

import threading
from collections import Counter

from crew.errors import KeyRejectedError, TwosourceError

_UNUSABLE_IN_A_ROW = 5  # tasks, each asked for more than once


class ModelError(TwosourceError):
    """The model cannot be reached or keeps failing, so the run stops."""


class QuotaSpentError(KeyRejectedError):
    """The key's credit or daily allowance is used up. Like a rejected key, it stops a whole batch."""


class BadReplyError(Exception):
    """One reply is of no use. Asking again may help."""


class ToolsRefusedError(BadReplyError):
    """The server does not accept tools."""


class PromptRejectedError(Exception):
    """The model works, but not on this prompt. A part of the prompt may pass."""


class PromptTooLongError(PromptRejectedError):
    """The prompt does not fit the model's context."""


class ContentRefusedError(PromptRejectedError):
    """The provider's content filter refused the prompt or the reply."""


class ReplyCutOffError(PromptRejectedError):
    """The reply reached the model's length limit."""


class ReplyTally:
    """Tells a model that slips now and then from one that gives nothing usable, within one run."""

    def __init__(self) -> None:
        self._useful_models: set[str] = set()
        self._in_a_row: Counter[str] = Counter()
        self._last_problem: dict[str, str] = {}
        self._lock = threading.Lock()

    def count_usable(self, model: str) -> None:
        with self._lock:
            self._useful_models.add(model)
            self._in_a_row[model] = 0

    def count_unusable(self, model: str, problem: str) -> None:
        """Raises ModelError when there have been too many in a row."""
        with self._lock:
            self._last_problem[model] = problem
            self._in_a_row[model] += 1
            if self._in_a_row[model] >= _UNUSABLE_IN_A_ROW:
                raise ModelError(_gave_nothing(model, problem))

    def outage(self) -> str | None:
        with self._lock:
            for model, problem in self._last_problem.items():
                if model not in self._useful_models:
                    return _gave_nothing(model, problem)
        return None


def _gave_nothing(model: str, problem: str) -> str:
    return f"{model} gives no usable reply ({problem}). Try later, or choose another --model."
