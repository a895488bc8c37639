"""What a provider's failure means. Providers agree on few statuses, so their own words are read too."""

import re
from dataclasses import dataclass
from enum import Enum, auto
from typing import Any

import httpx

from crew.errors import causes
from crew.sources.rate_limits import retry_after


class Cause(Enum):
    BUSY = auto()
    SERVER_FAULT = auto()
    UNREACHABLE = auto()
    TIMEOUT = auto()
    KEY = auto()
    QUOTA = auto()
    GONE = auto()
    TOO_LONG = auto()
    REFUSED = auto()
    NO_TOOLS = auto()
    CAP_NAME = auto()
    """A reasoning model wants `max_completion_tokens` for `max_tokens`."""
    LOW_BALANCE = auto()
    """The balance does not cover the longest reply that the model could give."""
    OTHER = auto()


def _any_of(*phrases: str) -> re.Pattern[str]:
    return re.compile("|".join(phrases), re.IGNORECASE)


_REFUSED = _any_of(
    "Content Exists Risk",  # DeepSeek
    "data_?inspection_?failed|inappropriate content",  # DashScope
    "content.(filter|policy|management)|violating our usage polic",  # OpenAI, Azure, Anthropic, Moonshot
    "requires moderation|input was flagged",  # OpenRouter
    "敏感内容",  # Zhipu
)
_TOO_LONG = _any_of(
    "context.(length|window|size|limit)|maximum context",  # OpenAI, DeepSeek, vLLM, llama.cpp, LM Studio
    "(prompt|input) is too long",  # Anthropic
    "exceeds the maximum number of tokens",  # Gemini
    "Range of input length",  # DashScope
    "Request too large",  # OpenAI and Groq: more than the tokens of a whole minute
)
_SPENT = _any_of(
    "insufficient.(quota|balance)",  # OpenAI, DeepSeek, Moonshot
    "credit balance is too low|API usage limits",  # Anthropic
    "Arrearage|FreeTierOnly|free allocated quota",  # DashScope
)
_DAILY_LIMIT = _any_of("per.?day")  # in Gemini's quotaId, and in OpenAI's and OpenRouter's messages
_DASHSCOPE_RATE_LIMIT = _any_of("model-studio/error-code#token-limit", "(?<!free )Allocated quota exceeded")
_GONE = _any_of(
    "model_not_found|model_decommissioned",  # OpenAI, DashScope, Groq
    "supported API model names|Model Not Exist",  # DeepSeek
    "not a valid model",  # OpenRouter
    r"\bmodel\b.{0,80}(does not exist|no longer (available|supported)|been (retired|deprecated|shut down))",
)
_BAD_KEY = _any_of("API key (not valid|expired)")  # Gemini, with HTTP 400
_CONTEXT_SIZE = _any_of(
    r"context (?:length|size|window) (?:is|of|of only) (\d+)",
    r"> (\d+) maximum",
    r"(?:tokens allowed|context size) \((\d+)",
    r"input length should be \[1, (\d+)",
)
_AFFORDABLE = re.compile(r"can only afford (\d+)")
_RETRY_DELAY = re.compile(r"retryDelay\W+([\d.]+)s")
_NO_CONNECTION = re.compile(r"\bConnect(Error|Timeout)|ProxyError|UnsupportedProtocol")


@dataclass(frozen=True)
class Diagnosis:
    cause: Cause
    status: int | None
    message: str
    """The provider's words, which may hold a secret."""
    retry_after: float | None = None

    @property
    def context_tokens(self) -> int | None:
        found = _CONTEXT_SIZE.search(self.message)
        return int(next(filter(None, found.groups()))) if found else None

    @property
    def affordable_tokens(self) -> int:
        found = _AFFORDABLE.search(self.message)
        return int(found[1]) if found else 0


def diagnose(error: Exception, response: httpx.Response | None, with_tools: bool) -> Diagnosis:
    """`response` is None if none came, or if CrewAI reaches the provider without our HTTP client."""
    chain = causes(error)
    status = next(filter(None, map(_status_of, chain)), None)
    reported = _error_in(json_of(response))
    if status == 200 and isinstance(reported.get("code"), int):  # OpenRouter, for the provider behind it
        status = reported["code"]
    message = str(reported.get("message") or error) or type(error).__name__
    words = f"{error} {response.text if response else ''}"
    if status is None or status < 400:
        names = " ".join(type(link).__name__ for link in chain)
        cause = _cause_without_status(names, words, response)
        if cause is Cause.UNREACHABLE:  # the SDKs say no more than "Connection error"
            message = str(chain[-1]) or message
        return Diagnosis(cause, None, message)
    return Diagnosis(_cause(status, words, with_tools), status, message, _delay(response, words))


def _cause_without_status(names: str, words: str, response: httpx.Response | None) -> Cause:
    if _NO_CONNECTION.search(names):
        return Cause.UNREACHABLE
    if "Timeout" in names:
        return Cause.TIMEOUT
    if _TOO_LONG.search(words):
        return Cause.TOO_LONG
    if response is None and re.search("Connection|ProtocolError|ReadError|WriteError", names):
        return Cause.SERVER_FAULT
    return Cause.OTHER


def _cause(status: int, words: str, with_tools: bool) -> Cause:
    if status == 401 or _BAD_KEY.search(words):
        return Cause.KEY
    if status == 451 or _REFUSED.search(words):
        return Cause.REFUSED
    if status == 429 and _DAILY_LIMIT.search(words):
        return Cause.QUOTA
    if status == 402:
        return Cause.LOW_BALANCE if _AFFORDABLE.search(words) else Cause.QUOTA
    # DashScope calls its limit of tokens a minute `insufficient_quota`.
    if _SPENT.search(words) and not _DASHSCOPE_RATE_LIMIT.search(words):
        return Cause.QUOTA
    if status == 413 or _TOO_LONG.search(words):
        return Cause.TOO_LONG
    if status in (429, 503, 529):
        return Cause.BUSY
    if _GONE.search(words):
        return Cause.GONE
    if "max_tokens" in words and "max_completion_tokens" in words:
        return Cause.CAP_NAME
    # llama.cpp refuses tools with 500. A higher status is a gateway's, whose page may hold any word.
    if with_tools and status <= 500 and re.search("tool|function", words, re.IGNORECASE):
        return Cause.NO_TOOLS
    if status >= 500 or status in (408, 409):
        return Cause.SERVER_FAULT
    return {403: Cause.KEY, 404: Cause.GONE, 410: Cause.GONE}.get(status, Cause.OTHER)


def _status_of(error: BaseException) -> int | None:
    code = getattr(error, "status_code", None) or getattr(error, "code", None)
    return code if isinstance(code, int) else None


def _delay(response: httpx.Response | None, words: str) -> float | None:
    headers = response.headers if response else httpx.Headers()
    if milliseconds := retry_after(headers.get("retry-after-ms")):
        return milliseconds / 1000
    in_body = _RETRY_DELAY.search(words)
    return retry_after(headers.get("retry-after") or (in_body[1] if in_body else None))


def _error_in(body: dict[str, Any]) -> dict[str, Any]:
    error = body.get("error", body)
    return error if isinstance(error, dict) else {"message": error}


def json_of(response: httpx.Response | None) -> dict[str, Any]:
    try:
        body = response.json() if response else None
    except ValueError:
        return {}
    return body if isinstance(body, dict) else {}
