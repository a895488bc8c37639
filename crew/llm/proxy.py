"""The LLM that a CrewAI Agent is handed for one task: it passes each call on, and keeps the account."""

from collections.abc import Callable
from typing import Any

from crewai.llms.base_llm import BaseLLM
from pydantic import Field

from crew.errors import TwosourceError
from crew.llm.chat import Completion
from crew.llm.failures import BadReplyError, PromptRejectedError, ReplyCutOffError
from crew.llm.replies import without_thinking
from crew.runtime.budget import LimitReachedError


class LLMProxy(BaseLLM):
    complete: Callable[[Any, Any], Completion] = Field(exclude=True)
    foregone_replies: list[Callable[[], str]] = Field(default=[], exclude=True)
    text: str = ""
    failure: Exception | None = Field(default=None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, **__: Any) -> Any:
        for foregone in self.foregone_replies:
            if text := foregone():
                self.text = text
                return "{}"
        # Raised through CrewAI, a failure would be retried, printed, or turned into SystemExit.
        # So the task is let finish, and `reply` raises it.
        try:
            completion = self.complete(messages, tools)
        except (TwosourceError, BadReplyError, PromptRejectedError, LimitReachedError, OSError) as error:
            self.failure = error
            return "{}"
        if isinstance(completion.content, list):
            return completion.content
        if completion.cut_off:
            self.failure = ReplyCutOffError("it was cut off at the model's length limit")
        self.text = without_thinking(completion.content)
        return "{}"  # the text stays here, where CrewAI cannot mistake a line of it for an "Action:"

    def reply(self) -> str:
        if self.failure:
            raise self.failure
        return self.text

    def supports_function_calling(self) -> bool:
        return True

    def supports_stop_words(self) -> bool:
        return False

    # Prompts are budgeted before they get here, so CrewAI is not to count, defer or summarise them.
    def get_input_tokens_count(self, *_: Any, **__: Any) -> int:
        return 0
