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
from functools import lru_cache

from crew.text.words import estimate_tokens
from tests.support.server import Response, serve

SMALL_WORDS = {"the", "and", "are", "was", "were", "has", "have", "how", "what", "when", "who", "for", "does"}
# A task is known by the reply that it asks for. One that asks for none of these is the user's `own`.
SIGNS = {
    "review": '{"done"',
    "recall": '{"question": "…", "claims"',
    "update": '{"replace"',
    "queries": '{"searches"',
    "plan": '{"questions"',
    "pick": '{"read"',
    "split": '{"split"',
    "merge": '{"groups"',
    "read": '{"notes"',
    "cross_check": '{"behind"',
    "judge": '{"verdicts"',
    "voices": '{"voices"',
    "primary": '{"bodies"',
    "first_hand": '{"claims": [{"claim"',
    "rivals": '{"rivals"',
    "settle": '{"outcomes"',
    "corroborate": '{"queries"',
    "outline": '{"sections"',
    "write": '{"blocks"',
    "compare": '{"table"',
    "polish": '{"remove"',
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
        return next((task for task, sign in SIGNS.items() if sign in asked), "own")

    @property
    def topic(self):
        return re.search(r"(?:this topic:\n|few more pages:\n|Topic: )(.*)", self.prompt)[1]

    @property
    def tool_results(self):
        native = [message["content"] for message in self.body["messages"] if message["role"] == "tool"]
        return native or re.findall(r"It gave:\n(.*?)\nEnd of the search", self.prompt, re.DOTALL)

    @property
    def sentences(self):
        """The numbered lines of a page, or the passages before the judge."""
        return {int(n): text for n, text in re.findall(r"^\[(\d+)\] (.*)", self.prompt, re.MULTILINE)}

    @property
    def questions(self):
        """The sub-questions before the Reader."""
        listed = self.prompt.partition("Sub-question")[2].partition("</data>")[0]
        return re.findall(r"^\d+\. (.*)", listed, re.MULTILINE)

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
        case "own":
            return "Nothing to add."
        case "plan" if "have been checked" in call.prompt:  # the follow-up
            return {"questions": []}
        case "plan":
            return {"questions": [{"question": call.topic, "queries": [call.topic]}]}
        case "recall":
            return recalled(call)
        case "update":
            return {"replace": [], "add": [{"after": 0, **item} for item in changed(call)]}
        case "queries":
            return {"searches": []}
        case "review":
            return {"done": True, "missing": [], "questions": []}
        case "pick":
            return {"read": [int(n) for n in re.findall(r"^(\d+)\. ", call.prompt, re.MULTILINE)]}
        case "read":
            lines = {n: text for n, text in call.sentences.items() if text[-1] in ".。"}
            fit = {n: max(shared(question, text) for question in call.questions) for n, text in lines.items()}
            best = sorted((n for n in fit if fit[n] >= 0.3), key=lambda n: -fit[n])
            return {
                "notes": [{"claim": call.sentences[n], "sentences": [n], "confidence": "high"} for n in best]
            }
        case "split":
            return {"split": [{"sentence": n, "claims": [text]} for n, text in call.sentences.items()]}
        case "merge":
            return {"groups": groups(call)}
        case "cross_check":
            return {"behind": "", "rulings": rulings(call)}
        case "voices":
            return {"voices": []}
        case "primary":
            return {"bodies": []}
        case "first_hand":
            return {"claims": [{"claim": name, "only": None} for name in call.claims]}
        case "rivals":
            return {"rivals": []}
        case "settle":
            return {"outcomes": []}
        case "judge":
            return {"verdicts": {n: stance(*pair) for n, pair in call.pairs.items()}}
        case "corroborate":
            return {"queries": [{"claim": name, "query": text} for name, text in call.claims.items()]}
        case "outline":
            return {"sections": [{"title": "What the sources say", "claims": list(call.claims)}]}
        case "write":
            return {"blocks": [{"paragraph": cited}]}
        case "polish":
            return {"remove": []}
        case "conclude":
            return {"sentences": cited[:2]}
        case "audit":
            return {"sentences": dict.fromkeys(call.sentences, "ok")}
        case "rewrite":
            return {"sentences": []}


def recalled(call):
    """A claim answers a question if it has most of its words."""
    question = re.search(r"^Question: (.*)", call.prompt, re.MULTILINE)[1]
    claims = [name for name, text in call.claims.items() if shared(question, text) >= 0.8]
    missing = [] if claims else [question]
    return {"question": question, "claims": claims, "missing": missing, "queries": missing}


def changed(call):
    found = re.findall(r"^new: (C\d+) \([^)]*\) (.*)", call.prompt, re.MULTILINE)
    return [{"text": text, "claims": [name]} for name, text in found]


@lru_cache(maxsize=8192)
def content(text):
    """The stand-in's own idea of words, so that it shares no blind spot with the product."""
    spelt = [word[:5] for word in re.findall(r"[a-z]{3,}", text.lower()) if word not in SMALL_WORDS]
    pairs = re.findall(r"(?=([\u4e00-\u9fff]{2}))", text)
    return {*spelt, *pairs}


def numbers(text):
    return set(re.findall(r"\d+", text))


def shared(claim, passage):
    return len(content(claim) & content(passage)) / max(1, len(content(claim)))


def stance(claim, passage):
    if shared(claim, passage) < 0.75:
        return "neither"
    if numbers(claim) <= numbers(passage):
        return "supports"
    return "contradicts" if numbers(passage) else "neither"


def rulings(call):
    found, sentences = [], call.sentences
    for name, claim in call.claims.items():
        stances = {n: stance(claim, text) for n, text in sentences.items()}
        for taken in ("supports", "contradicts"):
            if number := next((n for n in stances if stances[n] == taken), None):
                ruling = {"claim": name, "stance": taken, "sentences": [number], "from": "own"}
                found.append(ruling | ({"instead": call.sentences[number]} if taken == "contradicts" else {}))
                break
    return found


def groups(call):
    """A note joins the first claim or earlier note that it states."""
    texts, members = dict(call.claims), {}
    for number, line in call.sentences.items():
        note = line.partition(") ")[2]
        same = (
            name for name, text in texts.items() if numbers(text) == numbers(note) and shared(text, note) == 1
        )
        name = next(same, note)
        texts.setdefault(name, note)
        members.setdefault(name, []).append(number)
    return [
        {"notes": notes, "claim": name} for name, notes in members.items() if name in call.claims or notes[1:]
    ]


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
