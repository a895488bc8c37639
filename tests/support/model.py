"""A stand-in for a hosted model: an OpenAI-compatible server on loopback that reads the real prompts.

    with fake_model() as model:            # or fake_model(read=lambda call: {...}), by task name
        env = model.env                    # MODEL, OPENAI_BASE_URL, OPENAI_API_KEY
        model.calls                        # a Call for each request

A task's handler gives a dict (sent as JSON), a string, a Message, or a Response. `default=` handles
every task that has no handler; without it the stand-in answers faithfully. `before=` runs ahead of each reply.
"""

import json
import re
from contextlib import contextmanager
from dataclasses import dataclass, field

from crew.text.words import estimate_tokens, overlap
from tests.support.server import Response, serve

# A task is known by the reply that it asks for.
SIGNS = {
    "review": '{"done"',
    "plan": '{"questions"',
    "pick": '{"read"',
    "read": '{"notes"',
    "judge": '{"verdicts"',
    "corroborate": '{"queries"',
    "outline": '{"sections"',
    "write": '{"blocks"',
    "compare": '{"table"',
    "rewrite": '{"sentences": [{"number"',
    "audit": '{"sentences": {"1"',
    "conclude": '{"sentences"',
}


@dataclass
class Call:
    body: dict

    @property
    def prompt(self):
        return "\n".join(str(message.get("content") or "") for message in self.body["messages"])

    @property
    def task(self):
        asked = self.prompt.rpartition("expected criteria")[2]
        return next(task for task, sign in SIGNS.items() if sign in asked)

    @property
    def topic(self):
        return re.search(r"(?:this topic:\n|Topic: )(.*)", self.prompt)[1]

    @property
    def tool_results(self):
        native = [message["content"] for message in self.body["messages"] if message["role"] == "tool"]
        return native or re.findall(r"It gave:\n(.*?)\nEnd of the search", self.prompt, re.DOTALL)

    @property
    def sentences(self):
        """The numbered lines of a page, or the passages before the judge."""
        return {int(n): text for n, text in re.findall(r"^\[(\d+)\] (.*)", self.prompt, re.MULTILINE)}

    @property
    def claims(self):
        return dict(re.findall(r"^(C\d+) (?:\([^)]*\) )?(.*)", self.prompt, re.MULTILINE))

    @property
    def pairs(self):
        claim, pairs = "", {}
        for line in self.prompt.splitlines():
            if line.startswith("Claim: "):
                claim = line.removeprefix("Claim: ")
            elif match := re.match(r"\[(\d+)\] (?:\(.*?\) )?(.*)", line):
                pairs[match[1]] = (claim, match[2])
        return pairs


@dataclass
class Message:
    content: str | None = None
    searches: list = field(default_factory=list)  # the arguments of each call to the search tool
    finish_reason: str = "stop"


def faithful(call):
    """What a careful, unimaginative model would say."""
    cited = [{"text": text, "claims": [name]} for name, text in call.claims.items()]
    match call.task:
        case "plan":
            return {"questions": [{"question": call.topic, "queries": [call.topic]}]}
        case "review":
            return {"done": True, "missing": [], "questions": []}
        case "pick":
            return {"read": [int(n) for n in re.findall(r"^(\d+)\. ", call.prompt, re.MULTILINE)]}
        case "read":
            question = re.search(r"Sub-question: (.*)", call.prompt)[1]
            fit = {n: overlap(question, text) for n, text in call.sentences.items() if text[-1] in ".。"}
            best = sorted((n for n in fit if fit[n] >= 0.3), key=lambda n: -fit[n])
            return {
                "notes": [{"claim": call.sentences[n], "sentences": [n], "confidence": "high"} for n in best]
            }
        case "judge":
            return {"verdicts": {n: stance(*pair) for n, pair in call.pairs.items()}}
        case "corroborate":
            return {"queries": [{"claim": name, "query": text} for name, text in call.claims.items()]}
        case "outline":
            return {"sections": [{"title": "What the sources say", "claims": list(call.claims)}]}
        case "write":
            return {"blocks": [{"paragraph": cited}]}
        case "conclude":
            return {"sentences": cited[:2]}
        case "audit":
            return {"sentences": dict.fromkeys(call.sentences, "ok")}
        case "rewrite":
            return {"sentences": []}


def stance(claim, passage):
    if overlap(claim, passage) < 0.6:
        return "neither"
    return "supports" if set(re.findall(r"\d+", claim)) <= set(re.findall(r"\d+", passage)) else "contradicts"


def completion(call, reply):
    if not isinstance(reply, Message):
        reply = Message(reply if isinstance(reply, str) else json.dumps(reply, ensure_ascii=False))
    message = {"role": "assistant", "content": reply.content}
    if reply.searches:
        message["tool_calls"] = [
            {
                "id": f"call{n}",
                "type": "function",
                "function": {"name": "search", "arguments": json.dumps(given)},
            }
            for n, given in enumerate(reply.searches)
        ]
    read = estimate_tokens(call.prompt + json.dumps(call.body.get("tools", "")))
    written = estimate_tokens(reply.content or json.dumps(reply.searches))
    return {
        "id": "reply",
        "object": "chat.completion",
        "created": 0,
        "model": call.body["model"],
        "choices": [{"index": 0, "message": message, "finish_reason": reply.finish_reason}],
        "usage": {"prompt_tokens": read, "completion_tokens": written, "total_tokens": read + written},
    }


@dataclass
class FakeModel:
    url: str
    calls: list

    @property
    def env(self):
        return {"MODEL": "openai/stand-in", "OPENAI_BASE_URL": self.url, "OPENAI_API_KEY": "sk-test-secret"}

    def asked(self, task):
        return [call for call in self.calls if call.task == task]


@contextmanager
def fake_model(default=faithful, before=lambda call: None, **handlers):
    calls = []

    def respond(request):
        call = Call(request.json)
        calls.append(call)
        before(call)
        reply = handlers.get(call.task, default)(call)
        return reply if isinstance(reply, Response) else completion(call, reply)

    with serve(respond) as server:
        yield FakeModel(f"{server.url}/v1", calls)
