"""Everything that relies on CrewAI's private parts. Check this file when the pinned version changes.

CrewAI is imported inside the functions, since importing it takes seconds.
"""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, partial
from typing import TYPE_CHECKING, Any

from crew.settings.schema import ModelOptions

if TYPE_CHECKING:
    import httpx

_LISTENER_MODULE = "crewai.events.event_listener"


@dataclass(frozen=True)
class Result:
    """What CrewAI made of a response."""

    content: Any
    finish_reason: str
    prompt_tokens: int
    completion_tokens: int


def build_llm(name: str, options: ModelOptions, arguments: dict[str, Any], http: "httpx.Client") -> Any:
    """CrewAI's client for a model, on our HTTP client and without retries of its own."""
    from crewai import LLM

    llm: Any = LLM(model=name, temperature=options.temperature, **arguments)
    body, effort = dict(options.extra_body or {}), options.reasoning_effort
    if llm.llm_type == "gemini":
        _set_up_gemini(llm, options, http)
        return llm
    if llm.llm_type in ("openai", "anthropic"):
        # Given to the constructor, these would also reach the asynchronous client, which refuses them.
        llm.client_params = {"http_client": http, "timeout": http.timeout, "max_retries": 0}
        llm._client = llm._build_sync_client()
    if llm.llm_type == "anthropic":
        messages = llm._client.messages
        messages.create = partial(messages.create, extra_body=_anthropic_effort(effort) | body)
        return llm
    if effort and hasattr(llm, "reasoning_effort"):
        llm.reasoning_effort = effort
    if body:
        llm.additional_params = llm.additional_params | {"extra_body": body}
    return llm


def _anthropic_effort(effort: str | None) -> dict[str, Any]:
    if effort == "none":
        return {"thinking": {"type": "disabled"}}
    return {"output_config": {"effort": effort}} if effort else {}


def _set_up_gemini(llm: Any, options: ModelOptions, http: "httpx.Client") -> None:
    import httpx
    from google.genai.types import ThinkingConfig, ThinkingLevel

    if effort := options.reasoning_effort:  # Gemini 3 cannot switch thinking off
        level = ThinkingLevel("MINIMAL" if effort == "none" else effort.upper())
        llm.thinking_config = ThinkingConfig(thinking_level=level)
    http_options = {
        "base_url": options.base_url,
        "timeout": int((http.timeout.read or 0) * 1000),  # left alone, the SDK waits for ever
        "retry_options": {"attempts": 1},
        "extra_body": options.extra_body,
        "httpx_client": http,
        # Never used, but the SDK's own would fail on a proxy's address that httpx does not know.
        "httpx_async_client": httpx.AsyncClient(transport=httpx.AsyncBaseTransport()),
    }
    llm.client_params = {"http_options": http_options}
    llm._client = llm._initialize_client(llm.use_vertexai)


def call_llm(llm: Any, messages: Any, tools: Any) -> Result:
    """One request. `llm` is changed, so it must be a copy."""
    from crewai.types.usage_metrics import UsageMetrics

    # CrewAI gives a call's usage and finish reason only to its global event bus. Take them on the way.
    ending: dict[str, Any] = {}
    object.__setattr__(llm, "_emit_call_completed_event", lambda **event: ending.update(event))
    # Without the event of its completion, the bus would print a warning about each call.
    for unpaired in ("_emit_call_started_event", "_emit_call_failed_event"):
        object.__setattr__(llm, unpaired, lambda **event: None)
    with _without_crewai_retries():
        content = llm.call(messages, tools=tools)
    usage = UsageMetrics.from_provider_dict(ending.get("usage")) or UsageMetrics()
    finish_reason = str(ending.get("finish_reason") or "").lower()
    return Result(content, finish_reason, usage.prompt_tokens, usage.completion_tokens)


@contextmanager
def _without_crewai_retries() -> Iterator[None]:
    """CrewAI retries a rate-limited call, unless this variable says that it is retrying already."""
    from crewai.llms.retry import _active_llm_rate_limit_retry

    token = _active_llm_rate_limit_retry.set(True)
    try:
        yield
    finally:
        _active_llm_rate_limit_retry.reset(token)


@cache
def quick_executor() -> Any:
    """An Agent's `executor_class`. Left alone, CrewAI builds the class of its state anew for each task."""
    from crewai.agents.agent_executor import AgentExecutor, AgentExecutorState
    from crewai.flow.flow import FlowState

    class State(FlowState, AgentExecutorState):
        pass

    return partial(AgentExecutor, initial_state=State)  # a subclass would not inherit the flow's steps


def is_crewai_loaded() -> bool:
    return _LISTENER_MODULE in sys.modules


def set_verbose(verbose: bool, *, flush: bool = False) -> bool:
    """Switch CrewAI's panels on or off, and give the setting as it was.

    Panels are printed on other threads. `flush` first waits for those that are pending.
    """
    from crewai.events import crewai_event_bus
    from crewai.events.event_listener import event_listener

    if flush:
        crewai_event_bus.flush(timeout=2)
    before = event_listener.formatter.verbose
    event_listener.formatter.verbose = verbose
    return before
