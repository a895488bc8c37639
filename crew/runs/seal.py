"""Short digests of a report as it was written, by which `verify` can name what has changed since.

Every later release must accept today's folders, so the way a digest is made can never change. The seal
names the fields that it covers, and so needs no knowledge of the report's types, labels or layout.
"""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from difflib import SequenceMatcher
from typing import Any

from pydantic import BaseModel

_NOUNS = {"summary": "conclusion sentence", "evidence": "quote", "audit": "audited sentence"}
_HAVE_IDS = ("sources", "origins", "claims")
_EXCERPT = 70


class Seal(BaseModel):
    items: dict[str, str]
    """For the path of each object in report.json, such as `/claims/C1`, its `field:digest` pairs."""
    files: dict[str, str]
    """For each rendering that is text, the digests of its lines."""
    exports: dict[str, str] = {}
    """For each other rendering, its sha256. These are made to be edited or sent away."""


def seal_of(report: Mapping[str, Any], renderings: Mapping[str, str | bytes]) -> Seal:
    items = {
        path: " ".join(f"{field}:{_digest(_outline(value))}" for field, value in item.items())
        for path, item in _objects(report)
    }
    return with_files(Seal(items=items, files={}), renderings)


def with_files(seal: Seal, renderings: Mapping[str, str | bytes]) -> Seal:
    files, exports = dict(seal.files), dict(seal.exports)
    for name, content in renderings.items():
        if isinstance(content, str):
            files[name] = _line_digests(content)
        else:
            exports[name] = hashlib.sha256(content).hexdigest()
    return seal.model_copy(update={"files": files, "exports": exports})


def is_as_sealed(name: str, content: bytes, seal: Seal) -> bool:
    if name in seal.files:
        return seal.files[name] == _line_digests(content.decode("utf-8-sig", "replace"))
    return seal.exports.get(name) == hashlib.sha256(content).hexdigest()


def changed_items(report: Mapping[str, Any], seal: Seal) -> Iterator[str]:
    """Fields that the seal does not name are somebody else's, and are left alone."""
    found = dict(_objects(report))
    for path, pairs in seal.items.items():
        if (item := found.get(path)) is None:
            if path.rsplit("/", 2)[0] in found:  # what was inside it need not be listed too
                yield f"{place_of(path)}: has been removed"
            continue
        for field, _, digest in (pair.rpartition(":") for pair in pairs.split()):
            # Tools that rewrite JSON may drop nulls.
            if _digest(_outline(value := item.get(field))) != digest:
                now = f", and now reads {excerpt(value)}" if isinstance(value, str) else ""
                yield f"{place_of(path)}: `{field}` has been altered{now}"


def changed_lines(name: str, text: str, seal: Seal) -> Iterator[str]:
    if seal.files[name] == _line_digests(text):
        return
    lines = _lines(text)
    numbers = list(lines)
    matcher = SequenceMatcher(None, seal.files[name].split(), list(map(_digest, lines.values())), False)
    for change, _, _, start, end in matcher.get_opcodes():
        if change == "delete":
            where = f"after line {numbers[start - 1]}" if start else "at the start"
            yield f"{name}, {where}: text has been removed"
        elif change != "equal":
            first, last = numbers[start], numbers[end - 1]
            where = f"line {first}" if first == last else f"lines {first} to {last}"
            headings = [lines[n].lstrip("# ") for n in numbers[:start] if re.match("#+ ", lines[n])]
            under = f", under {excerpt(headings[-1])}" if headings else ""
            verb = "added" if change == "insert" else "altered"
            yield f"{name}, {where}{under}: has been {verb}, and now reads {excerpt(lines[first])}"


def place_of(path: str) -> str:
    """`/sections/1/blocks/1/sentences/2` as "report.json, section 1, block 1, sentence 2"."""
    steps = path.split("/")[1:]
    names = [
        f"{_NOUNS.get(field, field.removesuffix('s'))} {key}" if key else field
        for field, key in zip(steps[::2], steps[1::2], strict=False)
    ]
    return ", ".join(["report.json", *names])


def excerpt(text: str) -> str:
    return f"“{text[:_EXCERPT]}{'…' if len(text) > _EXCERPT else ''}”"


def _objects(item: Mapping[str, Any], path: str = "") -> Iterator[tuple[str, Mapping[str, Any]]]:
    yield path, item
    for field, value in item.items():
        if isinstance(value, dict):
            yield from _objects(value, f"{path}/{field}/")
        elif isinstance(value, list):
            for number, member in enumerate(value, 1):
                if isinstance(member, dict):
                    key = member.get("id") if not path and field in _HAVE_IDS else number
                    yield from _objects(member, f"{path}/{field}/{key}")


def _outline(value: Any) -> Any:
    """A value without the objects inside it, which have digests of their own."""
    if isinstance(value, dict):
        return {}
    if isinstance(value, list):
        return list(map(_outline, value))
    return int(value) if isinstance(value, float) and value.is_integer() else value  # jq writes 2.0 as 2


def _lines(text: str) -> dict[int, str]:
    """By number, without what editors and git change unasked: line ends, trailing blanks, empty lines."""
    numbered = enumerate(re.split(r"\r\n|\r|\n", text), 1)
    return {number: line.rstrip() for number, line in numbered if line.strip()}


def _line_digests(text: str) -> str:
    return " ".join(map(_digest, _lines(text).values()))


def _digest(value: Any) -> str:
    return hashlib.sha256(json.dumps(value).encode()).hexdigest()[:8]
