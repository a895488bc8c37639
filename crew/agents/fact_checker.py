"""The Fact-Checker: judges passages against claims."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BeforeValidator

from crew.agents.desk import Desk
from crew.dossier import Stance
from crew.extractive.judge import Judge, Pair
from crew.llm.prompts import clip, fence
from crew.llm.replies import Reply, Word, by_number
from crew.llm.team import Team
from crew.runtime.threads import in_parallel
from crew.text.words import estimate_tokens

_PAIRS_PER_PROMPT = 16  # more would save few tokens and make the reply slow


class _Verdicts(Reply):
    verdicts: Annotated[dict[int, Annotated[str, Word]], BeforeValidator(by_number)]


def llm_judge(team: Team, fallback: Judge) -> Judge:
    def judge_batch(pairs: Sequence[Pair]) -> list[Stance]:
        reply = team.ask("judge", _Verdicts, pairs=fence(_pair_lines(pairs)))
        if reply is None:
            return fallback(pairs)
        stances: dict[str | None, Stance] = {"supports": "supports", "contradicts": "contradicts"}
        return [stances.get(reply.verdicts.get(n), "neither") for n in range(1, len(pairs) + 1)]

    def judge(pairs: Sequence[Pair]) -> list[Stance]:
        # A claim is written once for all its passages, so they are kept together.
        order = sorted(range(len(pairs)), key=lambda index: pairs[index].claim)
        batches = list(_batches([pairs[index] for index in order], team.room("judge")))
        judged = in_parallel(judge_batch, batches, team.config.settings.concurrency)
        stances = dict(zip(order, (stance for batch in judged for stance in batch), strict=True))
        return [stances[index] for index in range(len(pairs))]

    return judge


def _pair_lines(pairs: Sequence[Pair]) -> Iterator[str]:
    for number, pair in enumerate(pairs, 1):
        if number == 1 or pair.claim != pairs[number - 2].claim:
            yield f"Claim: {' '.join(pair.claim.split())}"
        context = ", ".join(filter(None, [clip(pair.title, 16), pair.published]))
        yield f"[{number}] {f'({context}) ' if context else ''}{' '.join(pair.passage.split())}"


def _batches(pairs: Sequence[Pair], tokens: int) -> Iterator[list[Pair]]:
    batch: list[Pair] = []
    for pair in pairs:
        size = estimate_tokens("\n".join(_pair_lines([*batch, pair])))
        if batch and (len(batch) == _PAIRS_PER_PROMPT or size > tokens):
            yield batch
            batch = []
        batch.append(pair)
    if batch:
        yield batch


def check(desk: Desk, *, is_final: bool = False) -> None:
    """Weigh every claim against every page read so far."""
    desk.team.begin("judge")
    # Each call of a hosted judge is paid and waited for, so its second look is taken once, at the end.
    desk.ledger.check(thorough=is_final or not desk.team.is_capable("judge"))
    counts = Counter(claim.status for claim in desk.ledger.claims)
    figures = {status: counts[status] for status in ("verified", "unverified", "disputed")}
    desk.record.say("Claims: " + ", ".join(f"{n} {status}" for status, n in figures.items()), **figures)
