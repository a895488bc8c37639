"""The Fact-Checker's `judge` task: whether a passage, read alone, states a claim."""

from collections.abc import Iterator, Sequence
from typing import Annotated

from pydantic import BeforeValidator

from crew.dossier import Stance
from crew.extractive.judge import Judge, Pair
from crew.llm.prompts import clip, fence
from crew.llm.replies import Reply, StanceWord, by_number
from crew.llm.team import Team
from crew.runtime.threads import in_batches, in_parallel

_PAIRS_PER_PROMPT = 20  # more would save few tokens and make the reply slow


class _Verdicts(Reply):
    verdicts: Annotated[dict[int, StanceWord], BeforeValidator(by_number)]


def ask_judge(team: Team, pairs: Sequence[Pair]) -> list[Stance | None]:
    """A stance for each pair, or None where there was no usable reply."""
    # A claim is written once for all its passages, so they are kept together.
    ordered = sorted(dict.fromkeys(pairs), key=lambda pair: pair.claim)
    batches = in_batches(ordered, _PAIRS_PER_PROMPT)
    stances: dict[Pair, Stance] = {}
    for found in in_parallel(lambda batch: _ask(team, batch), batches, team.config.settings.concurrency):
        stances.update(found)
    return [stances.get(pair) for pair in pairs]


def llm_judge(team: Team, fallback: Judge) -> Judge:
    def judge(pairs: Sequence[Pair]) -> list[Stance]:
        stances = ask_judge(team, pairs)
        unjudged = [pair for pair, stance in zip(pairs, stances, strict=True) if stance is None]
        stand_ins = iter(fallback(unjudged) if unjudged else [])
        return [stance or next(stand_ins) for stance in stances]

    return judge


def _ask(team: Team, pairs: list[Pair]) -> dict[Pair, Stance]:
    stances: dict[Pair, Stance] = {}
    parts = team.ask_in_parts(
        "judge", _Verdicts, pairs, lambda part: {"pairs": fence(_lines(part))}, team.room("judge")
    )
    for part, reply in parts:
        if reply:
            for number, pair in enumerate(part, 1):
                stances[pair] = reply.verdicts.get(number, "neither")
    return stances


def _lines(pairs: Sequence[Pair]) -> Iterator[str]:
    for number, pair in enumerate(pairs, 1):
        if number == 1 or pair.claim != pairs[number - 2].claim:
            yield f"Claim: {' '.join(pair.claim.split())}"
        context = ", ".join(filter(None, [clip(pair.title, 40), pair.published]))
        yield f"[{number}] {f'({context}) ' if context else ''}{' '.join(pair.passage.split())}"
