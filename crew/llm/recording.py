"""`--record`: each prompt and reply as a line of calls.jsonl, in the chat format of fine-tuning tools."""

import json
import threading
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import Any

import json_repair

from crew.dossier import Dossier, Report
from crew.files import write_atomically
from crew.llm.replies import without_thinking
from crew.sources.redaction import redacted, user_secrets

CALLS = "calls.jsonl"
_WRITING = ("write", "compare", "polish", "conclude", "rewrite")
_QUOTE_OPENING = 20


class CallLog:
    """A call is written as it ends, so a resumed run adds to the calls that it has already made."""

    def __init__(self, folder: Path) -> None:
        self._path, self._secrets = folder / CALLS, user_secrets()
        self._lock = threading.Lock()
        _write(self._path, _read(self._path))  # a process may have died in the middle of a line

    def add(self, messages: list[dict[str, Any]], tools: Any, content: Any, meta: dict[str, Any]) -> None:
        """`content` is the reply's text, or its tool calls."""
        if isinstance(content, list):
            reply = {"role": "assistant", "tool_calls": content}
        else:
            reply = {"role": "assistant", "content": without_thinking(content)}
        call = {"messages": [*messages, reply], **({"tools": tools} if tools else {}), "meta": meta}
        with self._lock, self._path.open("ab") as file:
            file.write(_line(self._cleaned(call)))

    def _cleaned(self, value: Any) -> Any:
        if isinstance(value, dict):
            return {key: self._cleaned(item) for key, item in value.items()}
        if isinstance(value, list):
            return [self._cleaned(item) for item in value]
        return redacted(value, self._secrets) if isinstance(value, str) else value


def add_outcomes(folder: Path, dossier: Dossier, report: Report) -> None:
    """What came of each reply is known only when the run is over."""
    printed = {sentence.text for sentence in report.sentences()}
    events = dossier.checkpoint.events
    rejected = {event["text"] for event in events if event["kind"] == "sentence_rejected"}
    calls = _read(folder / CALLS)
    for call in calls:
        meta, reply = call["meta"], call["messages"][-1].get("content") or ""
        meta["run_status"] = report.status
        if meta["usable"] and meta["task"] == "read":
            page = " ".join(call["messages"][-2]["content"].split())
            # Another page may have given a note in the same words.
            kept = {note.text for note in dossier.notes if _opening(note.quote) in page}
            notes = list(_texts(json_repair.loads(reply), "claim"))
            meta |= {"notes": len(notes), "notes_kept": sum(text in kept for text in notes)}
        elif meta["usable"] and meta["task"] in _WRITING:
            texts = list(_texts(json_repair.loads(reply), "text"))
            meta |= {
                "sentences": len(texts),
                "sentences_passed": sum(text in printed and text not in rejected for text in texts),
                "sentences_rejected": sum(text in rejected for text in texts),
            }
    _write(folder / CALLS, calls)


def _opening(quote: str) -> str:
    return " ".join(quote.partition("\n")[0].split())[:_QUOTE_OPENING]


def _texts(value: Any, key: str) -> Iterator[str]:
    """The strings under `key`, at any depth."""
    if isinstance(value, dict):
        if isinstance(value.get(key), str):
            yield " ".join(value[key].split())
        value = list(value.values())
    if isinstance(value, list):
        for item in value:
            yield from _texts(item, key)


def _read(path: Path) -> list[dict[str, Any]]:
    calls = []
    for line in path.read_bytes().splitlines() if path.exists() else []:
        with suppress(ValueError):
            calls.append(json.loads(line))
    return calls


def _write(path: Path, calls: list[dict[str, Any]]) -> None:
    write_atomically(path, b"".join(map(_line, calls)))


def _line(call: dict[str, Any]) -> bytes:
    return (json.dumps(call, ensure_ascii=False) + "\n").encode(errors="replace")
