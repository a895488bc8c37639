"""Chat models through CrewAI's providers, with one account of what each failure means."""

from __future__ import annotations

import os
import re
import threading
import time
from dataclasses import dataclass
from typing import Any

import httpx
from crewai import LLM
from crewai.llms.base_llm import BaseLLM
from crewai.types.usage_metrics import UsageMetrics

from crew.errors import ConfigError, KeyRejectedError, causes
from crew.llm.choice import endpoint_of, provider_of
from crew.llm.failures import (
    BadReplyError,
    ContentRefusedError,
    ModelError,
    PromptTooLongError,
    ToolsRefusedError,
)
from crew.settings.schema import ModelOptions
from crew.text.words import estimate_tokens

_FAILURES_IN_A_ROW = 4
_ATTEMPTS = 3  # as in OpenAI's and Anthropic's SDKs
_CONNECT_SECONDS = 5
_EMBEDDED_REPLY_TOKENS = 220
_EMBEDDED_TIMEOUT = 900


@dataclass(frozen=True)
class Completion:
    content: str | list[Any]
    """The reply's text, or the tool calls in it."""
    prompt_tokens: int
    completion_tokens: int
    cut_off: bool
    seconds: float


class Chat:
    """One model, shared by every thread and topic."""

    def __init__(self, name: str, llm: BaseLLM, *, small: bool = False) -> None:
        self.name = name
        self.llm = llm
        self.small = small
        self.calls_tools = not small and bool(getattr(llm, "supports_function_calling", bool)())
        self._has_answered = False
        self._failures = 0
        # The embedded model serves one request at a time, and a queued one would run out its timeout.
        self._turn = threading.Semaphore(1 if small else 10_000)

    @classmethod
    def hosted(cls, name: str, timeout: float, own: ModelOptions | None = None) -> Chat:
        options: dict[str, Any] = {"timeout": timeout, **(own.model_dump(exclude_none=True) if own else {})}
        endpoint = endpoint_of(name)
        if endpoint and name.startswith("openai/"):
            # A server of one's own often needs no key, but the SDK insists on one.
            options |= {"base_url": endpoint, "api_key": os.getenv("OPENAI_API_KEY") or "unset"}
        if provider_of(name) in ("gemini", "google"):
            options |= _gemini_options(timeout, endpoint)
        try:
            llm: Any = LLM(model=name, **options)
            if llm.llm_type in ("openai", "anthropic"):
                llm._client = llm._get_sync_client().with_options(
                    timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS)
                )
        except (ImportError, ValueError) as error:
            raise ConfigError(_cannot_set_up(name, error)) from None
        return cls(name, llm)

    @classmethod
    def embedded(cls, name: str, base_url: str, api_key: str) -> Chat:
        options: dict[str, Any] = {"temperature": 0, "max_tokens": _EMBEDDED_REPLY_TOKENS}
        llm: Any = LLM(model="openai/embedded", base_url=base_url, api_key=api_key, **options)
        direct = httpx.Client(trust_env=False)  # a proxy cannot reach our loopback
        llm._client = llm._client.with_options(http_client=direct, timeout=_EMBEDDED_TIMEOUT, max_retries=0)
        return cls(name, llm, small=True)

    def complete(
        self, messages: Any, tools: Any, grammar: dict[str, Any], cap: int | None = None
    ) -> Completion:
        """One request. `grammar` is a JSON schema, which only the embedded model is held to.

        `cap` is the most tokens that the reply may have.
        """
        llm = self.llm.model_copy()  # shares the connection pool
        if cap:
            _cap_reply(llm, cap)
        if self.small:
            shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": grammar}}
            llm.additional_params = llm.additional_params | {"response_format": shape}
        # CrewAI gives a call's usage and finish reason only to its global event bus. Take them on the way.
        ending: dict[str, Any] = {}
        object.__setattr__(llm, "_emit_call_completed_event", lambda **event: ending.update(event))
        # Left without their pair, these would make the bus print warnings.
        for unpaired in ("_emit_call_started_event", "_emit_call_failed_event"):
            object.__setattr__(llm, unpaired, lambda **event: None)
        with self._turn:
            started = time.monotonic()
            try:
                content = llm.call(messages, tools=tools) or ""
            except Exception as error:  # noqa: BLE001 - each provider's SDK has its own exceptions
                raise self._interpret(error, bool(tools)) from None
        self._has_answered, self._failures = True, 0
        usage = UsageMetrics.from_provider_dict(ending.get("usage")) or UsageMetrics()
        return Completion(
            content=content,
            prompt_tokens=usage.prompt_tokens or estimate_tokens(str(messages)),
            completion_tokens=usage.completion_tokens or estimate_tokens(str(content)),
            cut_off=str(ending.get("finish_reason")).lower().endswith(("length", "max_tokens")),
            seconds=time.monotonic() - started,
        )

    def _interpret(self, error: Exception, with_tools: bool) -> Exception:
        chain = causes(error)
        status = next((code for cause in chain if (code := _status(cause))), None)
        kinds = " ".join(type(cause).__name__ for cause in chain)
        detail = self._without_key(" ".join(str(error).split()))[:300]
        if status == 401 or (status == 403 and not self._has_answered) or "API key not valid" in detail:
            return KeyRejectedError(
                f"The provider of {self.name} rejected the key (HTTP {status}). "
                f"Check {_key_name(self.name)} in your environment or .env, or use --model embedded."
            )
        if status == 404:
            return ModelError(f"The provider has no model {self.name}. Check the name and the endpoint.")
        if status in (402, 429):
            return ModelError(
                f"{self.name} is out of quota or rate-limited (HTTP {status}: {detail}). "
                "Check your plan, lower `concurrency` in settings.yaml, or try later."
            )
        if re.search(r"\bConnect(Error|Timeout)|ProxyError|UnsupportedProtocol", kinds):
            return ModelError(
                f"Cannot reach {self.name}{self._address()}. Check the address and your network or proxy, "
                "start the server if it is your own, or use --model embedded."
            )
        if re.search("context.(length|window)|too long", detail, re.IGNORECASE):
            return PromptTooLongError(detail)
        if re.search("Content Exists Risk|content.?(filter|policy)|inappropriate", detail, re.IGNORECASE):
            return ContentRefusedError(detail)
        if with_tools and status and re.search("tool|function", detail, re.IGNORECASE):
            self.calls_tools = False
            return ToolsRefusedError(detail)
        self._failures += 1
        if not self._has_answered or self._failures >= _FAILURES_IN_A_ROW:
            step = "Raise `model_timeout` in settings.yaml" if "Timeout" in kinds else "Try later"
            return ModelError(f"{self.name} is failing ({detail}). {step}, or choose another --model.")
        return BadReplyError(detail)

    def _address(self) -> str:
        return f" at {httpx.URL(self.llm.base_url).netloc.decode()}" if self.llm.base_url else ""

    def _without_key(self, text: str) -> str:
        key = self.llm.api_key or os.getenv(_key_name(self.name))
        return text.replace(key, "…") if key else text


def _gemini_options(timeout: float, endpoint: str | None) -> dict[str, Any]:
    """Left alone, Google's SDK waits for ever, never retries, and prefers a GOOGLE_API_KEY."""
    http = {"timeout": int(timeout * 1000), "retry_options": {"attempts": _ATTEMPTS}, "base_url": endpoint}
    return {"client_params": {"http_options": http}, "api_key": os.getenv("GEMINI_API_KEY")}


def _cap_reply(llm: Any, tokens: int) -> None:
    if llm.llm_type == "gemini":
        name = "max_output_tokens"
    elif llm.llm_type == "openai" and not llm.base_url:
        name = "max_completion_tokens"  # OpenAI's reasoning models refuse the usual name
    else:
        name = "max_tokens"
    setattr(llm, name, min(tokens, getattr(llm, name, None) or tokens))


def _status(error: BaseException) -> int | None:
    code = getattr(error, "status_code", None) or getattr(error, "code", None)
    return code if isinstance(code, int) else None


def _key_name(model: str) -> str:
    return f"{provider_of(model).removeprefix('hosted_').upper()}_API_KEY"


def _cannot_set_up(name: str, error: Exception) -> str:
    if re.search("api.?key", str(error), re.IGNORECASE):
        return (
            f"The model {name} needs a key. Set {_key_name(name)} in your environment or .env, "
            "or use --model embedded."
        )
    if "LiteLLM" in str(error):
        return (
            f"CrewAI has no built-in provider for the model {name}. Check its spelling (provider/model), "
            "use openai/NAME with OPENAI_BASE_URL, or install twosource's `litellm` extra."
        )
    return f"The model {name} cannot be set up: {' '.join(str(error).split())}"
