"""What the stand-in model tells twosource: every allowance used, and all prose reworded, so audited.

Its judgement is only shared words, by a measure that is not the product's.
The lengths are what matter, and follow a capable model's replies.
"""

import json
import re
from collections.abc import Iterator
from itertools import islice, product
from typing import Any
from zlib import crc32

from tests.support.model import Call, Message, faithful, shared, stance

ANGLES = (
    *("evidence", "risks", "benefits", "history", "experts", "studies", "costs", "limits", "causes"),
    *("effects", "myths", "trials", "alternatives", "critics", "trends", "data", "safety", "advice"),
)
_PARTS = [f"What is known about the {angle}" for angle in ANGLES[:5]]
_NOTE_WORDS = range(8, 31)
_CONCLUSION_WORDS = 60
_CELL_WORDS = 15
_PARAGRAPH = 5  # sentences
_POINTS = 5
_OPENINGS = ("Notably, ", "In addition, ", "Moreover, ", "Likewise, ", "In short, ", "On this evidence, ")
_SMALL_WORDS = frozenset(
    "a an and are as at be by can did do does each for from has have how in is it its of on or that the "  # noqa: SIM905
    "there these this to was were what when where which who why will with".split()
)
_OBJECTS_TO_ONE_IN = 8
_MENDED = "Reportedly, "


def diligent(call: Call, *, hops: bool = False, subjects: Iterator[str] | None = None) -> Message:
    """The Planner is never content. With `hops` it asks one question first. Later rounds take `subjects`."""
    if "expected criteria" not in call.prompt:  # no task, but the test request of `doctor`
        return Message("OK")
    if call.task == "corroborate":
        return _corroborate(call)
    replies = {
        "plan": lambda call: {"questions": _questions(call, call.topic, hops), "outline": _PARTS},
        "review": lambda call: _review(call, next(subjects) if subjects else call.topic),
        "recall": _recall,
        "pick": _pick,
        "read": _read,
        "judge": _judge,
        "first_hand": _first_hand,
        "outline": _outline,
        "write": _write,
        "compare": _compare,
        "conclude": _conclude,
        "audit": _audit,
        "rewrite": _rewrite,
    }
    return Message(json.dumps(replies.get(call.task, faithful)(call), ensure_ascii=False))


def _allowed(call: Call, pattern: str) -> int:
    found = re.search(pattern, call.prompt)
    assert found, f"The task `{call.task}` no longer says {pattern!r}; bring the stand-in up to date."
    return int(found[1])


def keywords(text: str, most: int = 6) -> str:
    return " ".join(
        [word for word in re.findall(r"[\w'-]+", text) if word.lower() not in _SMALL_WORDS][:most]
    )


def _length(text: str) -> float:
    """In words. Two Chinese characters count as one."""
    han = len(re.findall(r"[\u4e00-\u9fff]", text))
    return han / 2 + len(re.sub(r"[\u3000-\u9fff\uff00-\uffef]", " ", text).split())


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
    questions = [] if "That was the last round" in call.prompt else _questions(call, subject)
    return {"done": False, "outline": _PARTS, "missing": missing, "questions": questions}


def _recall(call: Call) -> dict[str, Any]:
    """A claim that has half of a follow-up's words will do."""
    reply = faithful(call)
    fits = {name: shared(reply["question"], text) for name, text in call.claims.items()}
    best = sorted((name for name in fits if fits[name] >= 0.5), key=lambda name: -fits[name])[:_POINTS]
    return reply | {"claims": best, "missing": [], "queries": []} if best else reply


def _pick(call: Call) -> dict[str, Any]:
    shown = [int(number) for number in re.findall(r"^(\d+)\. ", call.prompt, re.MULTILINE)]
    return {"read": shown[: _allowed(call, r"Choose (\d+)")], "queries": []}


def _read(call: Call) -> dict[str, Any]:
    lines = {n: text for n, text in call.sentences.items() if text.endswith((".", "。"))}
    fits = [n for n, text in lines.items() if round(_length(text)) in _NOTE_WORDS]
    best = sorted(fits, key=lambda n: -shared(call.topic, lines[n]))[: _allowed(call, r"(\d+) notes")]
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


def _first_hand(call: Call) -> dict[str, Any]:
    how = "Each outlet could see it for itself"
    return {"claims": [{"claim": name, "how": how, "only": None} for name in call.claims]}


def _outline(call: Call) -> dict[str, Any]:
    """Every claim is used, and the last section weighs the matter from some of them again."""
    names, most = list(call.claims), _allowed(call, r'"sections": at most (\d+)')
    count = max(1, min(most - 1, len(names) // 3))
    parts = {f"The {ANGLES[n]} in brief": names[n::count] for n in range(count)} | {"On balance": names[:5]}
    sections = [
        {"title": title, "aim": f"Sets out what the sources say under {title.lower()}.", "claims": claims}
        for title, claims in parts.items()
    ]
    return {"sections": sections, "missing": []}


def _reworded(text: str, opening: str) -> str:
    return opening + (text[0].lower() + text[1:] if text.split()[0].lower() in _SMALL_WORDS else text)


def _write(call: Call) -> dict[str, Any]:
    """As many words as are asked for. Once each claim has had a sentence, it is gone over as analysis."""
    room: float = _allowed(call, r"Aim at (\d+) words")
    weighs, sentences = 'section "On balance"' in call.prompt, []
    for turn, (place, (name, claim)) in product(range(len(_OPENINGS)), enumerate(call.claims.items())):
        text = _reworded(claim, _OPENINGS[(turn + place) % len(_OPENINGS)])
        if sentences and _length(text) > 2 * room:
            break
        room -= _length(text)
        sentences.append({"text": text, "claims": [name]} | ({"kind": "analysis"} if turn or weighs else {}))
    if 'write one "list"' in call.prompt:
        return {"blocks": [{"list": sentences[:_POINTS]}]}
    starts = range(0, len(sentences), _PARAGRAPH)
    return {"blocks": [{"paragraph": sentences[start : start + _PARAGRAPH]} for start in starts]}


def _compare(call: Call) -> dict[str, Any]:
    claims = sorted(call.claims.items(), key=lambda item: _length(item[1]) > _CELL_WORDS)
    cells = [{"text": text, "claims": [name]} for name, text in claims]
    count = min(_allowed(call, r"to (\d+) criteria"), len(cells) // 2)
    rows = [{"label": ANGLES[n].title(), "cells": cells[2 * n : 2 * n + 2]} for n in range(count)]
    advice = [
        {"text": _reworded(text, "On balance, "), "kind": "analysis", "claims": [name]}
        for name, text in claims[:3]
    ]
    return {"table": {"columns": ["One", "Other"], "rows": rows} if rows else None, "recommendation": advice}


def _conclude(call: Call) -> dict[str, Any]:
    sentences: list[dict[str, Any]] = []
    room: float = _CONCLUSION_WORDS
    for name, claim in call.claims.items():
        text = _reworded(claim, "Overall, ")
        if len(sentences) < 3 and _length(text) <= room:
            sentences.append({"text": text, "claims": [name]})
            room -= _length(text)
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
