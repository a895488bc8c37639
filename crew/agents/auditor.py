"""The Fact-Checker's last job: whether sentences say more than their claims, in ways code can't see."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Annotated

from pydantic import BeforeValidator

from crew.agents.desk import Desk
from crew.agents.writer import cited_line
from crew.dossier import Claim
from crew.evidence.audit.drafts import Draft
from crew.extractive.judge import Pair
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import Reply, Word, by_number
from crew.runtime.threads import in_parallel
from crew.text.words import estimate_tokens

_PER_PROMPT = 16
_PASS = re.compile(r"(?:ok|okay|通过)(?:\W+(?:analysis|heading))?\W*")  # but never "ok, except that …"


@dataclass(frozen=True)
class Heading:
    """A section's title, or the label of a table's row or column."""

    text: str
    claims: tuple[str, ...]


class _Verdicts(Reply):
    sentences: Annotated[dict[int, Annotated[str, Word]], BeforeValidator(by_number)]


def objections(desk: Desk, items: Sequence[Draft | Heading]) -> dict[Draft | Heading, str]:
    """What is wrong with each item that should not stand."""
    auditor = _Auditor(desk)
    found = in_parallel(auditor.hear, list(auditor.batches(_by_claim(items))), desk.concurrency)
    return {item: reason for batch in found for item, reason in batch.items()}


def _by_claim(items: Sequence[Draft | Heading]) -> list[Draft | Heading]:
    """Each heading beside the first sentence on its claims, so that they are not sent in two prompts."""
    drafts = [item for item in items if isinstance(item, Draft)]

    def position(item: Draft | Heading) -> int:
        if isinstance(item, Draft):
            return drafts.index(item)
        return next((n for n, draft in enumerate(drafts) if set(draft.claims) & set(item.claims)), 0)

    return sorted(items, key=position)


class _Auditor:
    def __init__(self, desk: Desk) -> None:
        self.desk = desk
        self.claims = {claim.id: claim for claim in desk.ledger.claims}
        self.lines = {claim.id: desk.claim_line(claim) for claim in self.claims.values()}
        self.room = desk.team.room("audit")

    def batches(self, items: Sequence[Draft | Heading]) -> Iterator[list[Draft | Heading]]:
        batch: list[Draft | Heading] = []
        for item in items:
            size = estimate_tokens("\n".join(self._claim_lines([*batch, item]) + _lines([*batch, item])))
            if batch and (len(batch) == _PER_PROMPT or size > self.room):
                yield batch
                batch = []
            batch.append(item)
        if batch:
            yield batch

    def hear(self, batch: Sequence[Draft | Heading]) -> dict[Draft | Heading, str]:
        team, reply = self.desk.team, None
        if team.is_capable("audit"):
            lines = _lines(batch)
            claims = fit(
                self._claim_lines(batch), self.room - estimate_tokens("\n".join(lines)) + len(self.lines)
            )
            reply = team.ask("audit", _Verdicts, claims=fence(claims), sentences=fence(lines))
        if reply is None:
            return self._by_entailment(batch)
        verdicts = (reply.sentences.get(number, "it was not checked") for number in range(1, len(batch) + 1))
        return {
            item: clip(verdict, 40)
            for item, verdict in zip(batch, verdicts, strict=True)
            if not _PASS.fullmatch(verdict)
        }

    def _by_entailment(self, batch: Sequence[Draft | Heading]) -> dict[Draft | Heading, str]:
        """A judge of support can weigh findings. An analysis or a heading has only code's guards."""
        findings = [item for item in batch if isinstance(item, Draft) and item.kind == "finding"]
        pairs = [Pair(item.text, " ".join(_stated(self.claims[c]) for c in item.claims)) for item in findings]
        stances = self.desk.judge(pairs) if pairs else []
        return {
            item: "its claims do not state all of it"
            for item, stance in zip(findings, stances, strict=True)
            if stance != "supports"
        }

    def _claim_lines(self, batch: Sequence[Draft | Heading]) -> list[str]:
        return [self.lines[name] for name in dict.fromkeys(name for item in batch for name in item.claims)]


def _lines(batch: Sequence[Draft | Heading]) -> list[str]:
    return [
        f"[{number}] {cited_line(item) if isinstance(item, Draft) else f'{item.text} (heading)'}"
        for number, item in enumerate(batch, 1)
    ]


def _stated(claim: Claim) -> str:
    return f"{claim.attributed_to}: {claim.text}" if claim.attributed_to else claim.text
