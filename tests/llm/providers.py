"""Servers on loopback that speak each provider's protocol, and a team whose model is one of them.

The errors have the statuses and the wording that the providers document or that their users report.
"""

import json
from contextlib import contextmanager
from dataclasses import dataclass, field

from crew.llm.choice import choose
from crew.llm.replies import Reply
from crew.llm.roster import Roster
from crew.llm.switches import mute_console
from crew.llm.team import Team
from crew.runtime.journal import Journal
from crew.runtime.record import Record
from crew.settings.load import load_config
from crew.settings.schema import TaskSpec
from tests.support.server import Response, serve

KEY = "sk-test-secret"
GOOD = '{"answer": "yes"}'
ADDRESSES = {
    "openai": "OPENAI_BASE_URL",
    "deepseek": "DEEPSEEK_BASE_URL",
    "dashscope": "DASHSCOPE_BASE_URL",
    "openrouter": "OPENROUTER_BASE_URL",
    "anthropic": "ANTHROPIC_BASE_URL",
    "gemini": "GOOGLE_GEMINI_BASE_URL",
}


class Answer(Reply):
    answer: str


def openai_reply(content=GOOD, finish_reason="stop", prompt_tokens=100, **message):
    message = {"role": "assistant", "content": content, **message}
    return {
        "id": "reply",
        "object": "chat.completion",
        "created": 0,
        "model": "any",
        "choices": [{"index": 0, "message": message, "finish_reason": finish_reason}],
        "usage": {"prompt_tokens": prompt_tokens, "completion_tokens": 30, "total_tokens": 130},
    }


def anthropic_reply(*blocks, stop_reason="end_turn"):
    return {
        "id": "reply",
        "type": "message",
        "role": "assistant",
        "model": "any",
        "content": list(blocks),
        "stop_reason": stop_reason,
        "usage": {"input_tokens": 100, "output_tokens": 30},
    }


def gemini_reply(*parts, finish_reason="STOP"):
    return {
        "candidates": [{"content": {"role": "model", "parts": list(parts)}, "finishReason": finish_reason}],
        "usageMetadata": {"promptTokenCount": 100, "candidatesTokenCount": 10, "thoughtsTokenCount": 20},
    }


def good_reply(provider):
    if provider == "anthropic":
        return anthropic_reply({"type": "text", "text": GOOD})
    return gemini_reply({"text": GOOD}) if provider == "gemini" else openai_reply()


def error(status, message, headers=None, **more):
    return Response({"error": {"message": message, **more}}, status, headers or {})


def gemini_quota(quota_id, delay="0.01s"):
    details = [
        {"@type": "type.googleapis.com/google.rpc.QuotaFailure", "violations": [{"quotaId": quota_id}]},
        {"@type": "type.googleapis.com/google.rpc.RetryInfo", "retryDelay": delay},
    ]
    message = "You exceeded your current quota, please check your plan and billing details."
    return error(429, message, code=429, details=details)


def in_turn(*replies):
    """Gives the replies one by one, and the last from then on."""
    waiting = list(replies)
    return lambda request: waiting.pop(0) if len(waiting) > 1 else waiting[0]


def prompt_of(request):
    return json.dumps(request.json.get("messages") or request.json.get("contents"), ensure_ascii=False)


@dataclass
class Rig:
    """`rig.serving(provider, respond)` sets the provider's key and address, and `rig.team()` then uses it."""

    monkeypatch: object
    folder: object
    shown: list = field(default_factory=list)

    def configure(self, name, text):
        (self.folder / "config").mkdir(exist_ok=True)
        (self.folder / "config" / name).write_text(text, encoding="utf-8")

    @contextmanager
    def serving(self, provider, respond):
        with serve(respond) as server:
            self.monkeypatch.setenv(f"{provider.upper()}_API_KEY", KEY)
            self.monkeypatch.setenv(ADDRESSES[provider], server.url)
            yield server

    def team(self, model=None, like=None, config=None):
        """With `like`, it is another topic of that team's batch."""
        own = self.folder / "config"
        config = config or (like.config if like else load_config(own if own.exists() else None))
        tasks = {
            name: TaskSpec(description="Look at {material}", expected_output="JSON", agent=agent)
            for name, agent in (("pick", "searcher"), ("write", "report_writer"))
        }
        config = config.model_copy(update={"tasks": config.tasks | tasks})
        roster = Roster(choose(config, model, None), config.settings, None)
        if not like:
            roster.load(self.shown.append)
        (self.folder / "journal").mkdir(exist_ok=True)
        record = Record(
            self.folder / "trace.jsonl",
            lambda progress: self.shown.append(progress.message),
            None if like else Journal(self.folder / "journal"),
        )
        mute_console()
        return Team(
            config, like.chats if like else roster.chats, record, "bridges", "2026-01-01", "en", "report"
        )


def ask(team, material="this", task="pick", tools=()):
    reply = team.ask(task, Answer, tools, material=material)
    return reply and reply.answer


def ask_in_parts(team, items, **options):
    parts = team.ask_in_parts("pick", Answer, items, lambda part: {"material": " ".join(part)}, **options)
    return [(part, reply and reply.answer) for part, reply in parts]


def notices(team):
    return [notice.code for notice in team.record.notices]
