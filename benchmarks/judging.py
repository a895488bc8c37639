"""What the benchmarks of the judge share: their options, and the product's own path to a stance."""

import argparse
import random
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path

from benchmarks.labelled import Case
from crew.dossier import Dossier, Source
from crew.errors import TwosourceError
from crew.extractive.judge import Judge
from crew.extractive.quotes import Page
from crew.runs.options import Options
from crew.runs.service import Service
from crew.runs.wiring import new_judge, new_team
from crew.runs.workspace import Workspace
from crew.runtime.record import Record

Scores = dict[str, float]
Measure = Callable[[argparse.Namespace, Workspace], Scores]


def run(name: str, about: str | None, measure: Measure, arguments: Sequence[str] | None = None) -> Scores:
    """Reads the command line, measures, and prints one figure a line."""
    parser = argparse.ArgumentParser(prog=f"python -m benchmarks.{name}", description=about)
    parser.add_argument("--data", type=Path, required=name != "altered", help="the folder of data sets")
    parser.add_argument("--model", default="none", help="as for `twosource run`; the default is none")
    parser.add_argument("--judge", choices=["nli", "llm", "both"])
    parser.add_argument("--depth", help="as for `twosource check`; it limits the passages judged for a claim")
    parser.add_argument("--sample", type=int, help="score only this many cases of each set, always the same")
    options = parser.parse_args(arguments)
    if options.sample is not None and options.sample < 1:
        parser.error("--sample must be 1 or more")
    try:
        chosen = Options.of(model=options.model, judge=options.judge, depth=options.depth)
        with Service() as service:
            workspace = service.workspace(chosen, judge_only=True)
            scores = measure(options, workspace)
            print(f"model: {workspace.choice.model}, judge: {workspace.choice.judge}")
    except TwosourceError as error:
        parser.exit(error.exit_status, f"{error}\n")
    for label, score in scores.items():
        print(f"{label}: {score if isinstance(score, int) else f'{score:.3f}'}")
    return scores


def supported(cases: Sequence[Case], workspace: Workspace) -> list[bool]:
    record = Record(None, None)
    workspace.open(record, searching=False)
    team = (
        None if workspace.choice.judge == "nli" else new_team(Dossier(topic="Benchmark"), workspace, record)
    )
    found = find_support(cases, new_judge(workspace, record, team))
    for notice in record.notices:
        print(f"notice: {notice.text}")
    return found


def find_support(cases: Sequence[Case], judge: Judge) -> list[bool]:
    """For each case, whether a passage of any of its documents passes the guards and the judge."""
    queues = [
        [
            quote
            for document in case.documents
            for quote in Page(Source.of("S1", document)).quotes(case.claim)
            if quote.stance == "supports"
        ]
        for case in cases
    ]
    found = [any(quote.is_settled for quote in queue) for queue in queues]
    # As in a run, a further passage is judged only while the claim lacks support.
    while turn := [n for n, queue in enumerate(queues) if queue and not found[n]]:
        pairs = [queues[n].pop(0).pair(cases[n].claim) for n in turn]
        for n, stance in zip(turn, judge(pairs), strict=True):
            found[n] = stance == "supports"
    return found


def sample(cases: list[Case], size: int | None) -> list[Case]:
    return random.Random(0).sample(cases, size) if size and size < len(cases) else cases


def share(outcomes: Iterable[bool]) -> float:
    listed = list(outcomes)
    return sum(listed) / len(listed) if listed else 0.0
