"""A model call as a step of the run: from the journal if it is there, else within the budget, and saved."""

import json
from contextvars import copy_context
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from crewai.utilities.agent_utils import extract_tool_call_info

from crew.dossier import Notice
from crew.llm.chat import Chat, Completion
from crew.llm.failures import BadReplyError, ToolsRefusedError
from crew.runtime.budget import Grant
from crew.runtime.journal import Step
from crew.runtime.record import BUDGET, Record
from crew.runtime.threads import in_background
from crew.settings.schema import Price
from crew.text.words import estimate_tokens

_MARGIN = 1.25  # a provider's tokenizer may count more than our estimate
_TOOLS_REFUSED = "tools refused"


@dataclass(frozen=True)
class Conversation:
    """The calls of one agent's one task."""

    record: Record
    chat: Chat
    price: Price | None
    agent: str
    task: str
    grammar: dict[str, Any]
    opening: str
    """What was asked. A call is known by this and by its turn: the messages hold ids that may change."""

    def complete(self, messages: Any, tools: Any) -> Completion:
        key = self.record.journal.key("model", self.task, self.opening)
        if step := self.record.recall(key):
            return _recalled(step)
        prompt = estimate_tokens(json.dumps([messages, tools], ensure_ascii=False, default=str))
        with self.record.budget.call(self.task, int(prompt * _MARGIN), self.price) as grant:
            self.record.raise_if_stopped()
            return self._call(key, messages, tools, prompt, grant)

    def _call(self, key: str, messages: Any, tools: Any, prompt: int, grant: Grant) -> Completion:
        record, held = self.record, self.record.journal.held()
        request = partial(self.chat.complete, messages, tools, self.grammar, grant.reply_tokens)
        try:
            # The context tells CrewAI that it is inside a call already, so it adds no retries of its own.
            done = in_background(partial(copy_context().run, request)).result(grant.seconds)
        except BadReplyError as error:
            result = _TOOLS_REFUSED if isinstance(error, ToolsRefusedError) else None
            record.finish(key, Step(result=result, failure=str(error)), final=False)
            raise
        except TimeoutError:
            limit = record.budget.out_of_time(self.task)
            record.reached(limit)
            # It is paid for all the same, at least for its prompt.
            trace = self._trace(Completion("", prompt, 0, cut_off=True, seconds=grant.seconds or 0))
            notices = [Notice(code=BUDGET, text=str(limit))]
            record.finish(key, Step(failure="out of time", notices=notices, trace=trace), builds_on=held)
            raise BadReplyError("out of time") from None
        content = done.content if isinstance(done.content, str) else list(map(_plain, done.content))
        saved = replace(done, content=content)
        record.finish(key, Step(result=vars(saved), trace=self._trace(saved)), builds_on=held)
        return done

    def _trace(self, done: Completion) -> dict[str, Any]:
        return {
            "kind": "model",
            "prompt_tokens": done.prompt_tokens,
            "completion_tokens": done.completion_tokens,
            "cost_usd": self.price.of(done.prompt_tokens, done.completion_tokens) if self.price else None,
            "agent": self.agent,
            "task": self.task,
            "model": self.chat.name,
            "seconds": round(done.seconds, 2),
            "reply": str(done.content),
        }


def _recalled(step: Step) -> Completion:
    if step.failure is not None:
        raise (ToolsRefusedError if step.result == _TOOLS_REFUSED else BadReplyError)(step.failure)
    done = Completion(**step.result)
    return done if isinstance(done.content, str) else replace(done, content=list(map(_native, done.content)))


def _plain(call: Any) -> dict[str, Any]:
    """Any provider's tool call as JSON, in the form that CrewAI takes from all of them."""
    if type(call).__qualname__ == "Part":  # Gemini wants its own back, with the signature in it
        return {"gemini": call.model_dump_json()}
    call_id, name, arguments = extract_tool_call_info(call) or ("", "", "")
    text = arguments if isinstance(arguments, str) else json.dumps(arguments)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": text}}


def _native(call: dict[str, Any]) -> Any:
    if "gemini" not in call:
        return call
    from google.genai.types import Part

    return Part.model_validate_json(call["gemini"])
