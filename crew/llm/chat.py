"""A model as a run uses it: failures that pass are waited out, and the others are named."""

from __future__ import annotations

import json
import threading
from collections import Counter
from collections.abc import Callable
from typing import Any

from crew.errors import KeyRejectedError
from crew.llm import ollama
from crew.llm.choice import Candidate, ModelSpec, key_name, provider_of
from crew.llm.client import Client, Completion
from crew.llm.diagnosis import Cause, Diagnosis
from crew.llm.failures import (
    BadReplyError,
    ContentRefusedError,
    ModelError,
    PromptTooLongError,
    QuotaSpentError,
    ToolsRefusedError,
)
from crew.llm.pacing import RequestsPerMinute, Throttle
from crew.settings.schema import ModelOptions
from crew.text.words import estimate_tokens

PING = ({"role": "user", "content": "ping"},)
_DASHSCOPE_MAINLAND = "https://dashscope.aliyuncs.com/compatible-mode/v1"
_EMBEDDED_REPLY_TOKENS = 220
_EMBEDDED_TIMEOUT = 900
_OLLAMA_TIMEOUT_FACTOR = 5  # it may be running on a laptop's processor
_FAILURES_IN_A_ROW = 4  # of those that are not waited out
_FAULTS_BEFORE_PING = 4
_LEAST_CONTEXT_FOR_TOOLS = 8000
_LEAST_PROMPT, _LEAST_REPLY = 1000, 1000
# Shares of a context for a prompt. The rest is for the reply, and for the error in our estimate of tokens.
_PLANNED_SHARE, _LARGEST_SHARE = 0.65, 0.8


class Chat:
    """The model of one or more agents, shared by every thread and topic."""

    def __init__(
        self,
        spec: ModelSpec,
        timeout: float,
        patience: float = 0,
        throttle: Throttle | None = None,
        api_key: str | None = None,
    ) -> None:
        self.small = False
        self.replaced: list[str] = []
        """The models of `spec` that turned out to be gone."""
        self._spec, self._timeout, self._patience, self._api_key = spec, timeout, patience, api_key
        self._throttle = throttle or Throttle(spec.at_once)
        self._has_answered = False
        self._failures = 0
        self._rates: dict[tuple[str, int], RequestsPerMinute] = {}
        self._lock = threading.Lock()
        self._use(spec.candidates[0])

    @classmethod
    def embedded(cls, name: str, base_url: str, api_key: str) -> Chat:
        options = ModelOptions(
            base_url=base_url, temperature=0, max_tokens=_EMBEDDED_REPLY_TOKENS, concurrency=1
        )
        spec = ModelSpec((Candidate("openai/embedded", options),), "--model")
        chat = cls(spec, _EMBEDDED_TIMEOUT, api_key=api_key)
        chat.name, chat.small, chat.calls_tools = name, True, False
        return chat

    def _use(self, model: Candidate) -> None:
        timeout = self._timeout * (_OLLAMA_TIMEOUT_FACTOR if model.is_ollama else 1)
        client, context = Client(model, timeout, self._api_key), model.options.context_tokens
        if model.is_ollama and not context:
            context = ollama.context_tokens(client.http, model.options.base_url or "", model.name)
        self.name, self.model, self.context_tokens = model.name, model, context
        self.prompt_limit = int(context * _PLANNED_SHARE) if context else None
        """The size that prompts should keep to, if the model's context is known to limit it."""
        has_room_for_tools = context is None or context >= _LEAST_CONTEXT_FOR_TOOLS
        self.calls_tools = client.supports_tools and has_room_for_tools
        self._cap = model.options.max_tokens
        self._largest_prompt = 0
        self._client = client

    @property
    def advice(self) -> str | None:
        """What the user could do about a small context."""
        if self.model.is_ollama and (self.context_tokens or 0) < _LEAST_CONTEXT_FOR_TOOLS:
            return (
                f"Ollama gives {self.name} a context of {self.context_tokens:,} tokens, so it reads in small "
                "parts. For a better report, start Ollama with OLLAMA_CONTEXT_LENGTH=16384 or more."
            )
        return None

    def rate_of(self, agent: str, max_rpm: int) -> RequestsPerMinute:
        """Kept here, since the topics of a batch share it."""
        with self._lock:
            return self._rates.setdefault((agent, max_rpm), RequestsPerMinute(max_rpm))

    def complete(
        self,
        messages: Any,
        tools: Any = None,
        grammar: dict[str, Any] | None = None,
        cap: int | None = None,
        while_waiting: Callable[[str], None] = lambda message: None,
    ) -> Completion:
        """One reply. `grammar` is a JSON schema that it is held to, and `cap` the most tokens it may have.

        `while_waiting` is called often, with a message for the user if there is one. It may raise.
        """
        size = estimate_tokens(json.dumps([messages, tools], ensure_ascii=False, default=str))
        if self.context_tokens and size > self.context_tokens * _LARGEST_SHARE:
            raise PromptTooLongError(f"the context has {self.context_tokens:,} tokens")
        failures: Counter[Cause] = Counter()
        is_prompt_at_fault = False
        while True:
            with self._throttle.turn(while_waiting) as started:
                client, limit = self._client, min(filter(None, (cap, self._cap)), default=None)
                outcome = client.send(list(messages), tools, grammar or {}, limit)
                if isinstance(outcome, Completion):
                    return self._accept(outcome, size)
                failures[outcome.cause] += 1
                if outcome.cause is Cause.SERVER_FAULT and self._patience:
                    if is_prompt_at_fault:
                        raise BadReplyError(_described(outcome))
                    if failures[outcome.cause] == _FAULTS_BEFORE_PING:
                        # Is the server down, or does it fail on this prompt alone?
                        is_prompt_at_fault = self._answers_ping(client)
                if self._will_pass(outcome):
                    while_waiting(self._pause(outcome, started))
                elif not self._adapt(client, outcome, failures[outcome.cause], limit):
                    raise self._error(outcome, size)

    def _accept(self, completion: Completion, size: int) -> Completion:
        self._throttle.succeeded()
        self._has_answered, self._failures = True, 0
        if self.model.is_ollama and completion.prompt_tokens >= (self.context_tokens or 0) - 1:
            self._learn_limit(size, None)
            raise PromptTooLongError("Ollama cut it to fit its context")
        self._largest_prompt = max(self._largest_prompt, size)
        return completion

    def _answers_ping(self, client: Client) -> bool:
        answers = isinstance(client.send(list(PING), None, {}, _LEAST_REPLY), Completion)
        if answers:
            self._throttle.succeeded()
        return answers

    def _will_pass(self, failure: Diagnosis) -> bool:
        if self.small:
            return False
        if failure.cause is Cause.UNREACHABLE:  # before any reply, it is more likely a wrong address
            return self._has_answered
        return failure.cause in (Cause.BUSY, Cause.SERVER_FAULT)

    def _pause(self, failure: Diagnosis, started: float) -> str:
        """Gives the message for the user."""
        state = "cannot be reached" if failure.cause is Cause.UNREACHABLE else "is failing"
        if failure.cause is Cause.BUSY:
            state = "is rate-limited" if failure.status == 429 else "is overloaded"
        status = f" (HTTP {failure.status})" if failure.status else ""
        reason = f"{self.name} {state}{status}. Waiting, and sending fewer requests at once."
        if not self._throttle.pause(reason, started, failure.retry_after, self._patience):
            asked = (
                f" It asks to wait {failure.retry_after:,.0f} s." if (failure.retry_after or 0) >= 1 else ""
            )
            raise ModelError(
                f"{self.name} {state} ({_described(failure)}), for longer than `model_patience` allows."
                f"{asked} Try later, or choose another --model."
            )
        return reason

    def _adapt(self, client: Client, failure: Diagnosis, times: int, cap: int | None) -> bool:
        """Change what the provider objects to. True if the request is worth sending again."""
        match failure.cause:
            case Cause.GONE:
                return self._replace(client)
            case Cause.CAP_NAME if cap and times == 1:
                client.cap_name = "max_completion_tokens"
                return True
            case Cause.LOW_BALANCE if failure.affordable_tokens >= 2 * _LEAST_REPLY and times <= 2:
                self._cap = failure.affordable_tokens // 2
                return True
            case Cause.TIMEOUT | Cause.UNREACHABLE:
                return times == 1 and not self.small
        return False

    def _replace(self, gone: Client) -> bool:
        with self._lock:
            if self._client is gone:  # else another thread has replaced it
                rest = self._spec.candidates[len(self.replaced) + 1 :]
                if not rest:
                    return False
                self._use(rest[0])
                self.replaced.append(gone.name)
        return True

    def _learn_limit(self, rejected: int, context: int | None) -> None:
        """From a prompt that was too long, and the size of the context if the provider named it."""
        limit = int(rejected * _PLANNED_SHARE)
        if context and context * _PLANNED_SHARE < rejected:
            limit = int(context * _PLANNED_SHARE)
        self.prompt_limit = max(min(limit, self.prompt_limit or limit), self._largest_prompt, _LEAST_PROMPT)

    def _error(self, failure: Diagnosis, size: int) -> Exception:
        detail = _described(failure)
        match failure.cause:
            case Cause.TOO_LONG:
                self._learn_limit(size, failure.context_tokens)
                return PromptTooLongError(detail)
            case Cause.REFUSED:
                return ContentRefusedError(failure.message)
            case Cause.NO_TOOLS:
                self.calls_tools = False
                return ToolsRefusedError(detail)
            case Cause.KEY if failure.status != 403 or not self._has_answered:
                return KeyRejectedError(self._key_rejected(failure))
            case Cause.QUOTA | Cause.LOW_BALANCE:
                return QuotaSpentError(
                    f"{self.name} is out of quota ({detail}). Add credit or wait for the quota to renew, "
                    "or choose another --model."
                )
            case Cause.GONE:
                return ModelError(self._gone(detail))
            case Cause.UNREACHABLE:
                return ModelError(self._unreachable(failure))
            case Cause.TIMEOUT | Cause.SERVER_FAULT | Cause.BUSY:
                return self._count_failure(failure)
        return BadReplyError(detail)

    def _count_failure(self, failure: Diagnosis) -> Exception:
        self._failures += 1
        if self._has_answered and self._failures < _FAILURES_IN_A_ROW:
            return BadReplyError(_described(failure))
        if failure.cause is not Cause.TIMEOUT or self.small:
            return ModelError(f"{self.name} is failing ({_described(failure)}). Choose another --model.")
        return ModelError(
            f"{self.name} gave no reply in time. Raise `model_timeout` (now {self._timeout:g} s) in "
            "DIR/settings.yaml and run `twosource resume RUN --config DIR`, or go on with another model: "
            "`twosource resume RUN --model NAME`."
        )

    def _key_rejected(self, failure: Diagnosis) -> str:
        # With 401 the provider's words add nothing, and they often quote a part of the key.
        detail = _described(failure) if failure.status == 403 else f"HTTP {failure.status}"
        text = (
            f"The provider of {self.name} rejected the key ({detail}). "
            f"Check {key_name(self.name)} in your environment or .env, or use --model embedded."
        )
        if provider_of(self.name) == "dashscope" and self._client.host != "dashscope.aliyuncs.com":
            text += (
                " A DashScope key works in one region only. For a key from mainland China, "
                f"set DASHSCOPE_BASE_URL={_DASHSCOPE_MAINLAND} as well."
            )
        return text

    def _gone(self, detail: str) -> str:
        if self.model.is_ollama:
            return f"Ollama has no model {self.name}. Run `ollama pull {self.name.partition('/')[2]}`."
        return (
            f"The provider has no model {' or '.join([*self.replaced, self.name])} ({detail}). "
            f"It is retired, or its name or address is wrong. Name another in {self._spec.setting}; "
            "a run that has begun takes it by `twosource resume RUN --model NAME`."
        )

    def _unreachable(self, failure: Diagnosis) -> str:
        where = f" at {self._client.host}" if self._client.host else ""
        if "certificate" in failure.message.lower():
            return (
                f"The certificate of {self.name}{where} is not trusted ({failure.message}). If your network "
                "inspects traffic, add its certificate to the system's store, or name it in SSL_CERT_FILE."
            )
        return (
            f"Cannot reach {self.name}{where}. Check the address and your network or proxy, "
            "start the server if it is your own, or use --model embedded."
        )


def _described(failure: Diagnosis) -> str:
    return f"HTTP {failure.status}: {failure.message}" if failure.status else failure.message
