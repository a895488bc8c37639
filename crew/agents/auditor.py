"""The Fact-Checker's last job: whether sentences say more than their claims, in ways code can't see."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from pydantic import BeforeValidator

from crew.agents.claims import claim_line, draft_line
from crew.agents.roles import Auditor
from crew.dossier import Dossier, Draft
from crew.evidence.audit.drafts import Heading
from crew.llm.prompts import clip, fence, fit
from crew.llm.replies import Reply, Word, by_number
from crew.llm.team import Team
from crew.runtime.threads import in_parallel
from crew.text.words import estimate_tokens

Item = Draft | Heading
_PER_PROMPT = 10, 20  # the fewest that are worth a call, and the most
_CALLS = 6  # that a report is spread over, since short replies come sooner
_PASS = re.compile(r"(?:ok|okay|通过)(?:\W+(?:analysis|heading))?\W*")  # but never "ok, except that …"


class _Verdicts(Reply):
    sentences: Annotated[dict[int, Annotated[str, Word]], BeforeValidator(by_number)]


class ModelAuditor:
    def __init__(self, team: Team, fallback: Auditor) -> None:
        self._team, self._fallback = team, fallback

    def objections(
        self, dossier: Dossier, items: Sequence[Item], doubts: Mapping[Draft, str]
    ) -> dict[Item, str]:
        lines = {claim.id: claim_line(dossier, claim) for claim in dossier.claims}
        batches = list(self._batches(_by_claim(items), lines))
        workers = self._team.config.settings.concurrency
        found = in_parallel(lambda batch: self._ask(dossier, batch, lines, doubts), batches, workers)
        return {item: reason for batch in found for item, reason in batch.items()}

    def _batches(self, items: Sequence[Item], claim_lines: dict[str, str]) -> Iterator[list[Item]]:
        batch: list[Item] = []
        room, (fewest, most) = self._team.room("audit"), _PER_PROMPT
        count = min(most, max(fewest, math.ceil(len(items) / _CALLS)))
        for item in items:
            larger = [*batch, item]
            size = estimate_tokens("\n".join(_cited(larger, claim_lines) + _numbered(larger)))
            if batch and (len(batch) == count or size > room):
                yield batch
                batch = []
            batch.append(item)
        if batch:
            yield batch

    def _ask(
        self,
        dossier: Dossier,
        batch: Sequence[Item],
        claim_lines: dict[str, str],
        doubts: Mapping[Draft, str],
    ) -> dict[Item, str]:
        sentences = _numbered(batch)
        for position, item in enumerate(batch):
            if isinstance(item, Draft) and item in doubts:
                sentences[position] += f" (doubt: {doubts[item]})"
        room = self._team.room("audit") - estimate_tokens("\n".join(sentences)) + len(claim_lines)
        claims = fit(_cited(batch, claim_lines), room)
        reply = self._team.ask("audit", _Verdicts, claims=fence(claims), sentences=fence(sentences))
        if reply is None:
            return self._fallback.objections(dossier, batch, doubts)
        faults = {}
        for number, item in enumerate(batch, 1):
            verdict = reply.sentences.get(number, "it was not checked")
            if not _PASS.fullmatch(verdict):
                faults[item] = clip(verdict, 40)
        return faults


def _by_claim(items: Sequence[Item]) -> list[Item]:
    """Each heading beside the first sentence on its claims, so that they are not sent in two prompts."""
    drafts = [item for item in items if isinstance(item, Draft)]

    def position(item: Item) -> int:
        if isinstance(item, Draft):
            return drafts.index(item)
        return next((n for n, draft in enumerate(drafts) if set(draft.claims) & set(item.claims)), 0)

    return sorted(items, key=position)


def _cited(batch: Sequence[Item], claim_lines: dict[str, str]) -> list[str]:
    return [claim_lines[name] for name in dict.fromkeys(name for item in batch for name in item.claims)]


def _numbered(batch: Sequence[Item]) -> list[str]:
    texts = [draft_line(item) if isinstance(item, Draft) else f"{item.text} (heading)" for item in batch]
    return [f"[{number}] {text}" for number, text in enumerate(texts, 1)]
