"""Whole runs on Google's CONFLICTS set (arXiv 2506.08500), served as a frozen web.

Every search ranks the pages of all the questions, so a run has to find its own among them.
"""

import argparse
import sys
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path
from typing import Any

from pydantic import BaseModel

import crew
from benchmarks.answers import differ_on_answer, gives_answer, gives_other_answer
from benchmarks.frozen_web import documents_in, read_records, serve
from crew.dossier import Report
from crew.errors import ConfigError, KeyRejectedError, TwosourceError

# Their gold answer has 3 to 40 characters, is not yes or no, and is found literally on two hosts.
SHORT = (
    *(3, 10, 21, 22, 32, 57, 81, 116, 125, 134, 164, 172, 176, 212),
    *(255, 258, 284, 299, 303, 335, 339, 351, 367, 396, 420, 424, 425),
)
EIGHT = tuple(SHORT[round(step * (len(SHORT) - 1) / 7)] for step in range(8))
_CONFLICTING = ("Conflict due to outdated information", "Conflict due to misinformation")
_ROW = "{:<5} {:<11} {:<10} {:<8} {:<7} {:>7} {:>7}  {}"


class Question(BaseModel):
    id: str
    query: str
    conflict_type: str
    gold_answer: str = ""

    @property
    def number(self) -> int:
        return int(self.id.lstrip("#"))

    def folder(self, out: Path) -> Path:
        return out / f"{self.number:04}"


@dataclass(frozen=True)
class Score:
    """A run that left no report scores as a miss."""

    question: Question
    status: str = "no report"
    in_conclusion: bool = False
    in_verified_claim: bool = False
    dispute: bool = False
    tokens: int = 0
    seconds: float = 0
    wrong_answers: tuple[str, ...] = ()
    """Verified claims that answer the question with something other than the gold answer."""
    answer_disputes: tuple[str, ...] = ()
    """Disputes and supersessions about the value asked for."""


def select(questions: Sequence[Question], choice: str) -> list[Question]:
    if choice == "all":
        return list(questions)
    if choice == "answered":
        return [question for question in questions if question.gold_answer]
    by_number = {str(question.number): question for question in questions}
    named = {"short": SHORT, "eight": EIGHT}.get(choice)
    wanted = (
        [str(number) for number in named] if named else [n.strip().lstrip("#0") for n in choice.split(",")]
    )
    if unknown := [number for number in wanted if number not in by_number]:
        raise ConfigError(
            f"The data has no question {', '.join(unknown)}. Use short, eight, answered, all, or ids: 3,10."
        )
    return [by_number[number] for number in dict.fromkeys(wanted)]


def score(question: Question, out: Path) -> Score:
    path = question.folder(out) / "report.json"
    if not path.exists():
        return Score(question)
    report = Report.model_validate_json(path.read_bytes())
    verified = [claim for claim in report.claims if claim.status == "verified"]
    texts, asked = {claim.id: claim.text for claim in report.claims}, (question.query, question.gold_answer)
    disputes = [(dispute, [texts[name] for name in dispute.claims]) for dispute in report.disputes]
    return Score(
        question,
        status=report.status,
        in_conclusion=any(gives_answer(sentence.text, question.gold_answer) for sentence in report.summary),
        in_verified_claim=any(gives_answer(claim.text, question.gold_answer) for claim in verified),
        dispute=bool(report.disputes) or any(claim.status == "disputed" for claim in report.claims),
        tokens=report.usage.prompt_tokens + report.usage.completion_tokens,
        seconds=report.usage.seconds,
        wrong_answers=tuple(c.text for c in verified if gives_other_answer(c.text, *asked)),
        answer_disputes=tuple(
            f"{dispute.resolution}: {' | '.join(sides)}"
            for dispute, sides in disputes
            if differ_on_answer(sides, *asked)
        ),
    )


def run(questions: Sequence[Question], options: argparse.Namespace) -> Iterator[Score]:
    for question in questions:
        try:
            crew.research(
                question.query,
                model=options.model,
                search=["searxng"],
                depth=options.depth,
                judge=options.judge,
                out=question.folder(options.out),
                no_cache=True,
            )
        except (ConfigError, KeyRejectedError):
            raise  # every other question would fail in the same way
        except TwosourceError as error:
            print(f"{question.id} failed: {error}", file=sys.stderr)
        yield score(question, options.out)


def row(result: Score) -> str:
    question = result.question
    hits = [result.in_conclusion, result.in_verified_claim]
    return _ROW.format(
        question.id,
        result.status,
        *(_yes_or_no(hit) if question.gold_answer else "-" for hit in hits),
        _yes_or_no(result.dispute),
        result.tokens,
        f"{result.seconds:.1f}",
        f"{question.query} → {question.gold_answer}" if question.gold_answer else question.query,
    )


def totals(scores: Sequence[Score]) -> list[str]:
    answerable = [result for result in scores if result.question.gold_answer]
    reported = [result for result in scores if result.status != "no report"]
    tokens, seconds = sum(r.tokens for r in reported), sum(r.seconds for r in reported)
    conflicting = [result for result in scores if result.question.conflict_type in _CONFLICTING]
    runs = max(1, len(reported))
    return [
        f"Reports written: {len(reported)} of {len(scores)}",
        f"Gold answer in the conclusion: {_share([r.in_conclusion for r in answerable])}",
        f"Gold answer in a verified claim: {_share([r.in_verified_claim for r in answerable])}",
        f"Another answer in a verified claim: {_share([bool(r.wrong_answers) for r in answerable])}",
        *(f"  {r.question.id} {text}" for r in scores for text in r.wrong_answers),
        "Outdated or misinformed, with a dispute about the value asked for: "
        + _share([bool(r.answer_disputes) for r in conflicting]),
        *(f"  {r.question.id} {text}" for r in conflicting for text in r.answer_disputes),
        "Any dispute, by conflict type:",
        *(
            f"  {kind}: {_share([r.dispute for r in scores if r.question.conflict_type == kind])}"
            for kind in sorted({result.question.conflict_type for result in scores})
        ),
        f"Tokens: {tokens:,} ({tokens / runs:,.0f} a report)",
        f"Seconds: {seconds:,.0f} ({seconds / runs:,.1f} a report)",
    ]


def _yes_or_no(value: bool) -> str:
    return "yes" if value else "no"


def _share(hits: Sequence[bool]) -> str:
    return f"{sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.0%})" if hits else "no such question"


def _print_scores(scores: Iterable[Score]) -> None:
    print(_ROW.format("id", "status", "conclusion", "verified", "dispute", "tokens", "seconds", "question"))
    printed = []
    for result in scores:
        print(row(result), flush=True)
        printed.append(result)
    print("", *totals(printed), sep="\n")


def conflict_records(data: Path) -> list[dict[str, Any]]:
    path = data / "conflicts.jsonl"
    if not path.is_file():
        raise ConfigError(f"{path} does not exist. Give --data the folder that holds conflicts.jsonl.")
    return read_records(path)


def benchmark(options: argparse.Namespace) -> None:
    records = conflict_records(options.data)
    questions = select([Question.model_validate(record) for record in records], options.questions)
    existing = [
        question.folder(options.out) for question in questions if question.folder(options.out).exists()
    ]
    if options.rescore:
        if not existing:
            raise ConfigError(f"{options.out} holds no run of these questions. Give --out a folder of runs.")
        _print_scores(score(question, options.out) for question in questions)
        return
    if existing:
        raise ConfigError(f"{existing[0]} exists. Choose another --out, or score it again with --rescore.")
    with serve(documents_in(records), options.delay) as web:
        print(f"Model {options.model}, {len(web.corpus)} pages, runs kept in {options.out}\n")
        _print_scores(run(questions, options))
        print("Requests:", ", ".join(f"{count} {kind}" for kind, count in sorted(web.requests.items())))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.conflicts", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds conflicts.jsonl")
    action = parser.add_mutually_exclusive_group(required=True)
    action.add_argument("--model", help="as for `twosource run`")
    action.add_argument("--rescore", action="store_true", help="score the runs in --out; run nothing")
    parser.add_argument("--judge", choices=["nli", "llm", "both"])
    parser.add_argument("--depth", choices=["quick", "standard", "deep"], default="standard")
    parser.add_argument(
        "--questions",
        default="short",
        help="short (the default), eight, answered (those with a gold answer), all, or ids: 3,10",
    )
    parser.add_argument("--delay", type=float, default=0, help="seconds that each request takes")
    new_folder = Path(f"outputs/conflicts-{datetime.now():%Y%m%d-%H%M%S}")
    parser.add_argument("--out", type=Path, default=new_folder, help="the folder of runs")
    try:
        benchmark(parser.parse_args(arguments))
    except TwosourceError as error:
        parser.exit(error.exit_status, f"{error}\n")


if __name__ == "__main__":
    main()
