"""One request to one model, through CrewAI's provider for it. Nothing here is tried twice."""

import base64
import json
import os
import re
import threading
import time
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote

import httpx
from socksio import SOCKSError

from crew.errors import ConfigError
from crew.llm import hooks
from crew.llm.choice import Candidate, key_name, provider_of
from crew.llm.diagnosis import Cause, Diagnosis, diagnose, json_of
from crew.runtime.network import certificates
from crew.sources.addresses import proxy_for
from crew.sources.redaction import redacted, user_secrets
from crew.text.words import estimate_tokens

_CONNECT_SECONDS = 5
_DETAIL_LENGTH = 300
_SHORTEST_SECRET_IN_REPLY = 8  # a shorter password may be an ordinary word
_CUT_OFF = ("length", "max_tokens", "model_context_window_exceeded")
_FILTERED = (
    "content_filter",
    "refusal",
    "sensitive",
    "safety",
    "prohibited_content",
    "blocklist",
    "spii",
    "recitation",
)
_KEY_IN_PATH = re.compile(r"(?=[\w-]*\d)[\w-]{16,}")


@dataclass(frozen=True)
class Completion:
    content: str | list[dict[str, Any]]
    """The reply's text, or the tool calls in it, in OpenAI's form."""
    prompt_tokens: int
    completion_tokens: int
    cut_off: bool
    seconds: float


class Client:
    """Shared by threads."""

    def __init__(self, model: Candidate, timeout: float, api_key: str | None = None) -> None:
        self.name, self.options = model.name, model.options
        self.cap_name: str | None = None
        """The provider's name for the limit on a reply, once it has refused the usual one."""
        self._latest = threading.local()
        self._secrets = user_secrets()
        try:
            if not (self.options.base_url or "http://").lower().startswith(("http://", "https://")):
                raise ValueError("its address does not start with http:// or https://")
            self._secrets = _secrets_in(self.options.base_url) + self._secrets
            self.http = self._http_client(model, timeout)
            self._llm = hooks.build_llm(self.name, self.options, self._arguments(timeout, api_key), self.http)
        except (ImportError, ValueError, httpx.InvalidURL) as error:
            raise ConfigError(_cannot_set_up(self.name, str(error), self.safe(str(error)))) from None
        if len(self._llm.api_key or "") >= _SHORTEST_SECRET_IN_REPLY:
            self._secrets.append(self._llm.api_key)

    @property
    def supports_tools(self) -> bool:
        return bool(getattr(self._llm, "supports_function_calling", bool)())

    @property
    def host(self) -> str:
        """Empty where the SDK knows the address."""
        return httpx.URL(self.options.base_url or self._llm.base_url or "").netloc.decode()

    def send(
        self, messages: Any, tools: Any, schema: dict[str, Any], cap: int | None
    ) -> Completion | Diagnosis:
        """The reply is held to `schema`, unless that is empty. `cap` is the most tokens that it may have."""
        llm = self._llm.model_copy()  # shares the connection pool
        if cap:
            name = self.cap_name or _usual_cap_name(llm)
            setattr(llm, name, min(cap, getattr(llm, name, None) or cap))
        if schema:
            shape = {"type": "json_schema", "json_schema": {"name": "reply", "schema": schema}}
            llm.additional_params = llm.additional_params | {"response_format": shape}
        self._latest.response, started = None, time.monotonic()
        try:
            result = hooks.call_llm(llm, messages, tools)
        except Exception as error:  # noqa: BLE001 - each provider's SDK has its own exceptions
            found = diagnose(error, self._latest.response, bool(tools))
            return replace(found, message=self.safe(found.message))
        body = json_of(self._latest.response)
        if trouble := _trouble_in(result, body):
            return replace(trouble, message=self.safe(trouble.message))
        content = self._content(result, body)
        return Completion(
            content=content,
            prompt_tokens=result.prompt_tokens or estimate_tokens(str(messages)),
            completion_tokens=result.completion_tokens or estimate_tokens(str(content)),
            cut_off=result.finish_reason.endswith(_CUT_OFF),
            seconds=time.monotonic() - started,
        )

    def safe(self, text: str) -> str:
        """A provider's words as they may be shown: on one short line, and without secrets."""
        return " ".join(redacted(text, self._secrets).split())[:_DETAIL_LENGTH]

    def _content(self, result: hooks.Result, body: dict[str, Any]) -> str | list[dict[str, Any]]:
        content, message = result.content or "", _openai_message(body)
        if isinstance(message.get("content"), list) and not message.get("tool_calls"):
            content = "".join(map(_text_of_part, message["content"]))
        if isinstance(content, list):
            return [_tool_call(call) for call in content]
        if not content.strip() and not result.finish_reason.endswith(_CUT_OFF):
            # Some servers take the whole reply for thinking.
            content = str(message.get("reasoning_content") or message.get("reasoning") or "")
        return redacted(content, [text for text in self._secrets if len(text) >= _SHORTEST_SECRET_IN_REPLY])

    def _http_client(self, model: Candidate, timeout: float) -> httpx.Client:
        def keep(response: httpx.Response) -> None:
            response.read()
            self._latest.response = response  # CrewAI drops much of what it says

        is_on_own_network = model.is_ollama and str(model.options.base_url).startswith("http://")
        return httpx.Client(
            timeout=httpx.Timeout(timeout, connect=_CONNECT_SECONDS),
            follow_redirects=True,
            event_hooks={"response": [keep]},
            transport=_Transport(direct=is_on_own_network),
        )

    def _arguments(self, timeout: float, api_key: str | None) -> dict[str, Any]:
        provider, base_url = provider_of(self.name), self.options.base_url
        if provider in ("gemini", "google"):  # left alone, the SDK prefers a GOOGLE_API_KEY
            return {"api_key": os.getenv("GEMINI_API_KEY")}
        if provider == "openai" and base_url:  # a server of one's own may need no key, but the SDK wants one
            api_key = api_key or os.getenv("OPENAI_API_KEY") or "unset"
        given = {"timeout": timeout, "base_url": base_url, "api_key": api_key}
        return {name: value for name, value in given.items() if value}


class _Transport(httpx.BaseTransport):
    """Chooses the proxy and trusts certificates as page requests do. Only the SDK may know the address."""

    def __init__(self, *, direct: bool) -> None:
        self._direct = direct
        self._by_proxy: dict[str | None, httpx.HTTPTransport] = {}

    def handle_request(self, request: httpx.Request) -> httpx.Response:
        proxy = None if self._direct else proxy_for(str(request.url))
        try:
            return self._through(proxy).handle_request(request)
        except SOCKSError:
            raise httpx.ProxyError("the proxy does not speak SOCKS 5") from None

    def _through(self, proxy: str | None) -> httpx.HTTPTransport:
        if proxy not in self._by_proxy:
            unlimited = httpx.Limits(max_connections=None)
            try:
                transport = httpx.HTTPTransport(proxy=proxy, verify=certificates(), limits=unlimited)
            except (ValueError, httpx.InvalidURL):
                raise httpx.ProxyError("the proxy's address is not valid") from None
            self._by_proxy.setdefault(proxy, transport)
        return self._by_proxy[proxy]


def _secrets_in(base_url: str | None) -> list[str]:
    """The credentials in an address, in each form in which a server may echo them, longest first."""
    url = httpx.URL(base_url or "")
    found = {url.password or url.username, *_KEY_IN_PATH.findall(url.path)}
    found |= {value for name, value in url.params.items() if "version" not in name}
    if url.userinfo:
        found |= {url.userinfo.decode(), base64.b64encode(f"{url.username}:{url.password}".encode()).decode()}
    found |= {quote(secret, safe="") for secret in found}
    return sorted(found - {""}, key=len, reverse=True)


def _usual_cap_name(llm: Any) -> str:
    if llm.llm_type == "gemini":
        return "max_output_tokens"
    # OpenAI's reasoning models refuse the name that all other servers know.
    return "max_completion_tokens" if llm.llm_type == "openai" and not llm.base_url else "max_tokens"


def _trouble_in(result: hooks.Result, body: dict[str, Any]) -> Diagnosis | None:
    """A failure that came with HTTP 200."""
    if reason := _openai_message(body).get("refusal") or body.get("promptFeedback", {}).get("blockReason"):
        return Diagnosis(Cause.REFUSED, None, str(reason))
    if result.finish_reason.endswith(_FILTERED):
        return Diagnosis(Cause.REFUSED, None, result.finish_reason)
    if result.finish_reason in ("insufficient_system_resource", "error"):  # DeepSeek's and OpenRouter's
        return Diagnosis(Cause.SERVER_FAULT, None, f"the reply ended with `{result.finish_reason}`")
    return None


def _openai_message(body: dict[str, Any]) -> dict[str, Any]:
    choices = body.get("choices") or [{}]
    return choices[0].get("message") or {}


def _text_of_part(part: Any) -> str:
    if not isinstance(part, dict):
        return str(part)
    is_text = part.get("type", "text") in ("text", "output_text")
    return str(part.get("text") or "") if is_text else ""


def _tool_call(call: Any) -> dict[str, Any]:
    from crewai.utilities.agent_utils import extract_tool_call_info

    call_id, name, arguments = extract_tool_call_info(call) or ("", "", "")
    text = arguments if isinstance(arguments, str) else json.dumps(arguments, ensure_ascii=False)
    return {"id": call_id, "type": "function", "function": {"name": name, "arguments": text}}


def _cannot_set_up(name: str, problem: str, detail: str) -> str:
    if re.search("api.?key", problem, re.IGNORECASE):
        return (
            f"The model {name} needs a key. Set {key_name(name)} in your environment or .env, "
            "or use --model embedded."
        )
    if "LiteLLM" in problem:
        return (
            f"CrewAI has no built-in provider for the model {name}. Check its spelling (provider/model), "
            "use openai/NAME with OPENAI_BASE_URL, or install twosource's `litellm` extra."
        )
    return f"The model {name} cannot be set up ({detail}). Check its address and options."
