"""Readers for the public sets of labelled claims. Each is a folder under `--data`."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from crew.dossier import Document
from crew.errors import ConfigError

_FACTCHECK = "factcheck_bench/factcheck-GPT-benchmark.jsonl"
_ANYWHERE = "https://page.example/"


@dataclass(frozen=True)
class Case:
    claim: str
    documents: tuple[Document, ...]
    label: bool
    """Whether the claim is true or supported, according to the set."""


def factcheck_claims(data: Path) -> list[Case]:
    """Factcheck-Bench's true and false claims, each with its five passages."""
    return [
        Case(claim, documents, label)
        for claim, label, documents, _ in _factcheck(data)
        if isinstance(label, bool)
    ]


def factcheck_pairs(data: Path) -> list[Case]:
    """Each claim with each of its passages. Only complete support counts as support."""
    return [
        Case(claim, (document,), stance == "completely-support")
        for claim, _, documents, stances in _factcheck(data)
        for document, stance in zip(documents, stances, strict=False)  # some have no stances
    ]


def wice(data: Path) -> list[Case]:
    """Each claim with its chunks of evidence, of which one must do. Partial support is no support."""
    by_claim: dict[str, list[Any]] = {}
    for row in _rows(data / "wice/dev.jsonl"):
        by_claim.setdefault(row["meta"]["id"], []).append(row)
    return [
        Case(
            rows[0]["claim"],
            tuple(Document(url=_ANYWHERE, text="\n".join(row["evidence"])) for row in rows),
            rows[0]["label"] == "supported",
        )
        for rows in by_claim.values()
    ]


def citecheck(data: Path) -> list[Case]:
    return [
        Case(row["statement"], (Document(url=_ANYWHERE, text=row["quote"]),), row["label"] == 1)
        for row in _rows(data / "citecheck/dev.jsonl")
    ]


def _factcheck(data: Path) -> Iterator[tuple[str, bool | str, tuple[Document, ...], list[str]]]:
    for row in _rows(data / _FACTCHECK):
        for sentence in row["sentences"].values():
            for n, claim in enumerate(sentence["claims"]):
                passages = zip(sentence["auto_evidence_url"][n], sentence["auto_evidence"][n], strict=True)
                documents = tuple(Document(url=url, text=text) for url, text in passages)
                label, stances = sentence["claims_factuality_label"][n], sentence["stance_claim_autoEvid"][n]
                yield claim, label, documents, stances


def _rows(file: Path) -> list[Any]:
    if not file.is_file():
        raise ConfigError(
            f"{file} is missing. docs/benchmarks.md says where to get it; --data names its parent."
        )
    with file.open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines if line.strip()]
