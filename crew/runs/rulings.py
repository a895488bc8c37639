"""The local judge's rulings as steps of a run. They cost no money, but minutes on a slow machine."""

from collections.abc import Sequence
from dataclasses import astuple

from crew.dossier import Stance
from crew.extractive.judge import Judge, Pair
from crew.runtime.journal import Step
from crew.runtime.record import Record

_PAIRS_PER_STEP = 64


def journalled(judge: Judge, record: Record) -> Judge:
    def rule(pairs: Sequence[Pair]) -> list[Stance]:
        key, held = record.journal.key("rulings", list(map(astuple, pairs))), record.journal.held()
        step = record.recall(key) or record.finish(key, Step(result=judge(pairs)), builds_on=held)
        return list(step.result)

    def judge_in_steps(pairs: Sequence[Pair]) -> list[Stance]:
        starts = range(0, len(pairs), _PAIRS_PER_STEP)
        return [stance for start in starts for stance in rule(pairs[start : start + _PAIRS_PER_STEP])]

    return judge_in_steps
