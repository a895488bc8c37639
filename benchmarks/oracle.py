"""A stand-in that rules from a case's labels, but only on what a prompt really shows it.

It measures what the product's code lets a perfect model do. Without a document's `key` sentence in the
prompt it gives no ruling. Without the `cue` it takes the stance `without_cue`, and names no voice.
"""

import re
from dataclasses import dataclass, field
from typing import Any

from tests.support.model import Call


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


@dataclass
class Oracle:
    """For one case. `shown` holds the key sentences and cues that were put before it with their page."""

    case: dict[str, Any]
    shown: set[tuple[str, str]] = field(default_factory=set)

    def __call__(self, call: Call) -> dict[str, Any]:
        if call.task == "cross_check":
            return self._cross_check(call)
        if call.task == "judge":
            return {"verdicts": {number: self._second_look(*pair) for number, pair in call.pairs.items()}}
        if call.task == "voices":
            return {"voices": self._voices(call)}
        if call.task == "first_hand":
            return {"claims": [{"claim": name, "only": None} for name in call.claims]}
        # The labels say nothing of these: so no notes are merged, no body is primary, and rivals conflict.
        keys = {"merge": "groups", "primary": "bodies", "settle": "outcomes"}
        return {keys[call.task]: []}

    def _cross_check(self, call: Call) -> dict[str, Any]:
        page = _letters("".join(call.sentences.values()))
        heading = call.prompt.partition("<data>\n")[2].partition("\n")[0]
        document = max(self.case["documents"], key=lambda item: _likeness(item, call))
        has_cue = not document.get("cue") or _letters(document["cue"]) in page + _letters(heading)
        numbers = _numbers_of(document.get("key") or "", call.sentences)
        if document.get("cue") and has_cue:
            self.shown.add((document["url"], "cue"))
        if not numbers:
            return {"rulings": []}
        self.shown.add((document["url"], "key"))
        stance = document["stance"] if has_cue else document.get("without_cue")
        voice = document.get("voice") if has_cue else None
        claims = [name for name, text in call.claims.items() if text == self.case["claim"]]
        ruling = {"stance": stance or "neither", "sentences": numbers, "from": voice or "own"}
        return {"behind": "", "rulings": [{"claim": name, **ruling} for name in claims]}

    def _second_look(self, claim: str, passage: str) -> str:
        if claim != self.case["claim"]:  # a rival, in its page's own words
            return "supports" if _letters(claim) in _letters(passage) else "neither"
        for document in self.case["documents"]:
            if document.get("key") and _letters(document["key"]) in _letters(passage):
                has_cue = not document.get("cue") or _letters(document["cue"]) in _letters(passage)
                return (document["stance"] if has_cue else document.get("without_cue")) or "neither"
        return "neither"

    def _voices(self, call: Call) -> list[dict[str, Any]]:
        """Each credited name is a voice. The labels spell one voice in one way."""
        names = {number: re.match(r"name \| (.*) \| ", line) for number, line in call.sentences.items()}
        return [{"name": match[1], "members": [number]} for number, match in names.items() if match]


def _likeness(document: dict[str, Any], call: Call) -> tuple[int, bool]:
    text = _letters(document["text"])
    host = document["url"].split("/")[2].removeprefix("www.")
    return sum(len(line) for line in call.sentences.values() if _letters(line) in text), host in call.prompt


def _numbers_of(key: str, sentences: dict[int, str]) -> list[int]:
    """The sentences that the key runs through. Empty unless all of it is there."""
    start = _letters("".join(sentences.values())).find(_letters(key))
    if not _letters(key) or start < 0:
        return []
    numbers, position, end = [], 0, start + len(_letters(key))
    for number, text in sentences.items():
        length = len(_letters(text))
        if position < end and position + length > start:
            numbers.append(number)
        position += length
    return numbers
