"""What the stand-in model tells twosource: every allowance used, and all prose reworded, so audited.

Its judgement is only word overlap. The lengths are what matter, and follow a capable model's replies.
"""

import json
import re
from collections.abc import Iterator
from itertools import cycle, islice
from typing import Any
from zlib import crc32

from crew.text.words import overlap, terms
from tests.support.model import Call, Message, faithful, stance

ANGLES = (
    *("evidence", "risks", "benefits", "history", "experts", "studies", "costs", "limits", "causes"),
    *("effects", "myths", "trials", "alternatives", "critics", "trends", "data", "safety", "advice"),
)
_NOTE_WORDS = range(8, 31)
_CONCLUSION_WORDS = 60
_OBJECTS_TO_ONE_IN = 8
_MENDED = "Reportedly, "


def diligent(call: Call, *, hops: bool = False, subjects: Iterator[str] | None = None) -> Message:
    """The Planner is never content. With `hops` it asks one question first. Later rounds take `subjects`."""
    if call.task == "corroborate":
        return _corroborate(call)
    replies = {
        "plan": lambda call: {"questions": _questions(call, call.topic, hops)},
        "review": lambda call: _review(call, next(subjects) if subjects else call.topic),
        "pick": _pick,
        "read": _read,
        "judge": _judge,
        **dict.fromkeys(("merge", "cross_check", "voices", "primary", "settle", "polish"), faithful),
        "outline": _outline,
        "write": _write,
        "conclude": _conclude,
        "audit": _audit,
        "rewrite": _rewrite,
    }
    return Message(json.dumps(replies[call.task](call), ensure_ascii=False))


def _allowed(call: Call, pattern: str) -> int:
    found = re.search(pattern, call.prompt)
    assert found, f"The task `{call.task}` no longer says {pattern!r}; bring the stand-in up to date."
    return int(found[1])


def keywords(text: str, most: int = 6) -> str:
    return " ".join([word for word in re.findall(r"[\w'-]+", text) if terms(word)][:most])


def _questions(call: Call, topic: str, is_single: bool = False) -> list[dict[str, Any]]:
    subject = keywords(topic)
    fresh = [angle for angle in ANGLES if f"{subject} {angle}" not in call.prompt]
    most = 1 if is_single else _allowed(call, r"(\d+) sub-questions")
    angles = fresh[: _allowed(call, r"(\d+) (?:search|new) queries")]
    return [
        {
            "question": f"What is known about the {angle} of {subject}?",
            "queries": [f"{subject} {other}" for other in angles[number::most]],
        }
        for number, angle in enumerate(angles[:most])
    ]


def _review(call: Call, subject: str) -> dict[str, Any]:
    missing = [f"What else is known about {keywords(call.topic)}?"]
    return {"done": False, "missing": missing, "questions": _questions(call, subject)}


def _pick(call: Call) -> dict[str, Any]:
    shown = [int(number) for number in re.findall(r"^(\d+)\. ", call.prompt, re.MULTILINE)]
    return {"read": shown[: _allowed(call, r"Choose (\d+)")], "queries": []}


def _read(call: Call) -> dict[str, Any]:
    lines = {n: text for n, text in call.sentences.items() if text.endswith(".")}
    fits = [n for n, text in lines.items() if len(text.split()) in _NOTE_WORDS]
    best = sorted(fits, key=lambda n: -overlap(call.topic, lines[n]))[: _allowed(call, r"(\d+) notes")]
    return {"notes": [{"claim": lines[n], "sentences": [n], "confidence": "high"} for n in best]}


def _judge(call: Call) -> dict[str, Any]:
    verdicts = {number: stance(*pair) for number, pair in call.pairs.items()}
    return {"verdicts": {n: verdict for n, verdict in verdicts.items() if verdict != "neither"}}


def _corroborate(call: Call) -> Message:
    claims = islice(call.claims.items(), _allowed(call, r"For the (\d+)"))
    queries = [{"claim": name, "query": keywords(text, 8)} for name, text in claims]
    if call.body.get("tools") and not call.tool_results:
        return Message(searches=queries)
    return Message(json.dumps({"queries": [] if call.tool_results else queries}))


def _outline(call: Call) -> dict[str, Any]:
    """Every claim is used, and the last section weighs the matter from some of them again."""
    names, most = list(call.claims), _allowed(call, r"(\d+) sections")
    count = max(1, min(most - 1, len(names) // 3))
    sections = [{"title": f"The {ANGLES[n]} in brief", "claims": names[n::count]} for n in range(count)]
    return {"sections": [*sections, {"title": "On balance", "claims": names[:5]}]}


def _reworded(text: str, opening: str) -> str:
    return opening + (text if terms(text.split()[0]) else text[0].lower() + text[1:])


def _write(call: Call) -> dict[str, Any]:
    openings = cycle(["Notably, ", "In addition, ", "Moreover, ", "Likewise, "])
    sentences: list[dict[str, Any]] = [
        {"text": _reworded(text, next(openings)), "claims": [name]} for name, text in call.claims.items()
    ]
    if 'section "On balance"' in call.prompt:
        sentences = [sentence | {"kind": "analysis"} for sentence in sentences]
    return {"blocks": [{"paragraph": sentences}]}


def _conclude(call: Call) -> dict[str, Any]:
    sentences: list[dict[str, Any]] = []
    room = _CONCLUSION_WORDS
    for name, claim in call.claims.items():
        text = _reworded(claim, "Overall, ")
        if len(sentences) < 3 and len(text.split()) <= room:
            sentences.append({"text": text, "claims": [name]})
            room -= len(text.split())
    return {"sentences": sentences}


def _audit(call: Call) -> dict[str, Any]:
    def objects(text: str) -> bool:
        is_exempt = text.endswith("(heading)") or text.startswith(_MENDED)
        return not is_exempt and crc32(text.encode()) % _OBJECTS_TO_ONE_IN == 0

    fault = "adds a link between the points that its claim does not make"
    return {"sentences": {n: fault if objects(text) else "ok" for n, text in call.sentences.items()}}


def _rewrite(call: Call) -> dict[str, Any]:
    failed = re.findall(r"^(\d+)\. .*\((?:analysis, )?(C\d+)", call.prompt, re.MULTILINE)
    return {
        "sentences": [
            {"number": int(number), "text": _reworded(call.claims[name], _MENDED), "claims": [name]}
            for number, name in failed
            if name in call.claims
        ]
    }
