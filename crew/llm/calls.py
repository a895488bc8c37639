"""A model call as a step of the run: from the journal if it is there, else within the budget, and saved."""

import json
import math
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from crewai.llms.base_llm import BaseLLM
from pydantic import Field

from crew.dossier import Notice
from crew.errors import TwosourceError
from crew.llm.chat import Chat
from crew.llm.choice import EMBEDDED
from crew.llm.client import Completion
from crew.llm.failures import BadReplyError, PromptRejectedError, ReplyCutOffError, ToolsRefusedError
from crew.llm.prices import price_of
from crew.llm.recording import CallLog
from crew.llm.replies import FreeText, Reply, without_thinking
from crew.llm.tools import SearchTool
from crew.runtime.budget import Grant, LimitReachedError
from crew.runtime.journal import Step
from crew.runtime.record import Record
from crew.runtime.threads import in_background
from crew.settings.schema import Price
from crew.settings.tools import SEARCH
from crew.text.words import estimate_tokens

Message = dict[str, Any]
_MARGIN = 1.25  # a provider's tokenizer may count more than our estimate
_TRIES = 2
_TRIES_IF_EMPTY = 4  # an empty reply is the server's slip, and costs little
_EMPTY = "the reply was empty"
_NO_TOOLS = "it called a tool, but there is none to call now"
_CUT_OFF = "it was cut off at the model's length limit"
_ALL_THINKING = "it used up its length limit before it began to answer"
_SECONDS_BETWEEN_REMINDERS = 30


class WaitingMessages:
    """Tells the user that a run is waiting: once for all its threads, and again now and then."""

    def __init__(self) -> None:
        self._shown_at = -math.inf
        self._lock = threading.Lock()

    def show(self, record: Record, message: str) -> None:
        with self._lock:
            if time.monotonic() - self._shown_at > _SECONDS_BETWEEN_REMINDERS:
                self._shown_at = time.monotonic()
                record.warn(message)


@dataclass
class Conversation:
    """The calls of one agent's one task. A resumed run asks again where a reply was of no use."""

    record: Record
    chat: Chat
    prices: dict[str, Price]
    waiting: WaitingMessages
    agent: str
    task: str
    opening: str
    """What was asked. A call is known by this and by its turn: the messages hold ids that may change."""
    reply_type: type[Reply]
    phrase: Callable[[str, dict[str, object]], str]
    """Fills in an entry of tasks.yaml."""
    can_split: bool
    """Whether the caller would rather ask for less than hear a reply that was cut off again."""
    budgeted_as: str
    """The task that the budget takes this one for."""
    max_rpm: int | None
    log: CallLog | None
    _tries: int = 0
    _notices: list[Notice] = field(default_factory=list)

    def complete(self, messages: list[Message], tools: Any) -> Completion:
        """Tool calls, a reply that parses, or one that was cut off."""
        key = self.record.journal.key("model", self.task, self.opening)
        if done := self._recall(key):
            return done
        hint, self._tries = "", 0
        while True:
            self._tries += 1
            turn = self._as_one_turn(messages, hint)
            try:
                offered = tools if self.chat.calls_tools else None
                return self._attempt(
                    key, turn, offered, keeps_cut_off=self.can_split or self._tries >= _TRIES
                )
            except ToolsRefusedError:
                text = f"{self.chat.name} refuses tools; code runs its queries."
                self._notices.append(Notice(code="no_tools", text=text))
                tools, self._tries = None, self._tries - 1
            except BadReplyError as error:
                problem = str(error)
                # While this is held, the stage is not saved: the failure may be the start of an outage.
                self.record.journal.hold(
                    self.record.journal.key("failed", self.opening), Step(failure=problem)
                )
                if problem == _ALL_THINKING and self.can_split:
                    raise ReplyCutOffError(problem) from None
                if self._tries >= (_TRIES_IF_EMPTY if problem == _EMPTY else _TRIES):
                    raise
                hint = self.phrase(
                    "retry_text" if self.reply_type is FreeText else "retry", {"problem": problem}
                )

    def _attempt(self, key: str, messages: list[Message], tools: Any, *, keeps_cut_off: bool) -> Completion:
        record, held = self.record, self.record.journal.held()
        prompt = estimate_tokens(json.dumps([messages, tools], ensure_ascii=False, default=str))
        with record.budget.call(self.budgeted_as, int(prompt * _MARGIN), self._price()) as grant:
            done = self._request(messages, tools, prompt, grant)
            problem = _NO_TOOLS if isinstance(done.content, list) and not tools else self._problem_with(done)
            if self.log:
                self.log.add(messages, tools, done.content, self._about(problem))
            if problem and not (problem == _CUT_OFF and keeps_cut_off):
                # Only its cost is kept, and only once a later step has shown that this was no outage.
                cost = Step(trace=self._trace(done))
                record.finish(record.journal.key("unusable", self.opening), cost, final=False)
                raise BadReplyError(problem)
            if gone := " or ".join(self.chat.replaced):
                text = f"The provider does not serve {gone}, so {self.chat.name} was used."
                self._notices.append(Notice(code="model_replaced", text=text))
            step = Step(result=vars(done), trace=self._trace(done), notices=self._notices)
            record.finish(key, step, builds_on=held)
        return done

    def _about(self, problem: str) -> dict[str, Any]:
        who = {"agent": self.agent, "task": self.task, "model": self.chat.name}
        return who | {"usable": not problem, "problem": problem, "retries": self._tries - 1}

    def _recall(self, key: str) -> Completion | None:
        """Release 0.1 also saved failures, unusable replies and Gemini's own tool calls. Those are redone."""
        step = self.record.recall(key)
        if step is None or step.failure is not None:
            return None
        done = Completion(**step.result)
        if isinstance(done.content, list) and not all("function" in call for call in done.content):
            return None
        return done if self._problem_with(done) in ("", _CUT_OFF) else None

    def _problem_with(self, done: Completion) -> str:
        if isinstance(done.content, list):
            return ""
        text = without_thinking(done.content)
        if done.cut_off:
            return _CUT_OFF if text else _ALL_THINKING
        if not text:
            return _EMPTY
        try:
            self.reply_type.parse(text)
        except BadReplyError as error:
            return str(error)
        return ""

    def _as_one_turn(self, messages: list[Message], hint: str) -> list[Message]:
        """The conversation as one user's message, in which tool results are plain text.

        Thinking models refuse a tool call that is sent back without its thinking, and CrewAI drops that.
        """
        system, parts = [], []
        called: dict[str, dict[str, str]] = {}
        for message in messages:
            if message["role"] == "system":
                system.append({"role": "system", "content": message["content"]})
            elif message["role"] == "tool":
                call = called.get(message.get("tool_call_id", ""), {})
                tool, given = call.get("name", SEARCH), " ".join(call.get("arguments", "").split())
                values = {"tool": tool, "arguments": given, "result": message["content"]}
                parts.append(self.phrase("search_result" if tool == SEARCH else "tool_result", values))
            elif calls := message.get("tool_calls"):
                called = {call["id"]: call["function"] for call in calls}
            else:
                parts.append(message["content"])
        return [*system, {"role": "user", "content": "\n\n".join(filter(None, [*parts, hint]))}]

    def _request(self, messages: list[Message], tools: Any, prompt: int, grant: Grant) -> Completion:
        record, chat = self.record, self.chat
        grammar = (self.reply_type.grammar or self.reply_type.model_json_schema()) if chat.small else {}
        abandoned = threading.Event()

        def while_waiting(message: str) -> None:
            record.raise_if_stopped()
            if abandoned.is_set():
                raise TimeoutError
            if message:
                self.waiting.show(record, message)

        def request() -> Completion:
            if self.max_rpm:
                chat.rate_of(self.agent, self.max_rpm).wait(while_waiting)
            return chat.complete(messages, tools, grammar, grant.reply_tokens, while_waiting)

        try:
            return in_background(request).result(grant.seconds)
        except TimeoutError:
            abandoned.set()
            # It is paid for all the same, at least for its prompt.
            trace = self._trace(Completion("", prompt, 0, cut_off=True, seconds=grant.seconds or 0))
            record.finish(record.journal.key("abandoned", self.opening), Step(trace=trace))
            raise record.budget.out_of_time(self.budgeted_as) from None

    def _price(self) -> Price | None:
        if self.chat.small:
            return price_of(EMBEDDED, self.prices)
        return price_of(self.chat.name, self.prices, self.chat.model.options.base_url)

    def _trace(self, done: Completion) -> dict[str, Any]:
        price = self._price()
        return {
            "kind": "model",
            "prompt_tokens": done.prompt_tokens,
            "completion_tokens": done.completion_tokens,
            "cost_usd": price.of(done.prompt_tokens, done.completion_tokens) if price else None,
            "agent": self.agent,
            "task": self.task,
            "model": self.chat.name,
            "seconds": round(done.seconds, 2),
            "reply": str(done.content),
        }


class LLMProxy(BaseLLM):
    """The LLM that a CrewAI Agent is given for one task. It passes each call on, and keeps the reply."""

    complete: Callable[[Any, Any], Completion] = Field(exclude=True)
    searches: list[SearchTool] = Field(default=[], exclude=True)
    """These are told of the model's calls first, and may give the task's reply in its place."""
    text: str = ""
    failure: Exception | None = Field(default=None, exclude=True)

    def call(self, messages: Any, tools: Any = None, *_: Any, **__: Any) -> Any:
        for search in self.searches:
            if text := search.foregone_reply():
                self.text = text
                return "{}"
        # CrewAI would retry a failure, print it, or turn it into SystemExit.
        # So the task is allowed to finish, and `reply` raises the failure afterwards.
        try:
            completion = self.complete(messages, tools)
            if isinstance(completion.content, list):
                for search in self.searches:
                    search.expect(completion.content)
                return completion.content
        except (TwosourceError, BadReplyError, PromptRejectedError, LimitReachedError, OSError) as error:
            self.failure = error
            return "{}"
        if completion.cut_off:
            self.failure = ReplyCutOffError(_CUT_OFF)
        self.text = without_thinking(completion.content)
        return "{}"  # CrewAI never sees the text, in which it might take a line for an "Action:"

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
