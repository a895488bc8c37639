"""Whole runs on RGB's Chinese questions (arXiv 2309.01431), served as a frozen web.

The set has no addresses, so each passage gets a made-up host, and the runs say nothing about independence.
"""

import argparse
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from pydantic import BaseModel

import crew
from benchmarks.frozen_web import read_records, serve
from crew.dossier import Document
from crew.errors import ConfigError, KeyRejectedError, TwosourceError

QUESTIONS = 40
PASSAGES = 5  # that hold the answer, and as many distractors
LONGEST = 100  # characters of a conclusion


class Question(BaseModel):
    query: str
    answer: list[str | list[str]]
    """Every part is needed. A list gives the spellings of one part."""
    positive: list[str]
    negative: list[str]


def is_answered(conclusion: str, question: Question) -> bool:
    parts = ([part] if isinstance(part, str) else part for part in question.answer)
    return len(conclusion) <= LONGEST and all(
        any(_unspaced(spelling) in _unspaced(conclusion) for spelling in part) for part in parts
    )


def documents(questions: Sequence[Question]) -> Iterator[Document]:
    for n, question in enumerate(questions):
        for m, text in enumerate(question.positive[:PASSAGES] + question.negative[:PASSAGES]):
            yield Document(url=f"http://q{n}p{m}.example/a", text=text)


def conclude(question: Question, model: str, out: Path) -> str:
    """A run that fails concludes nothing."""
    try:
        report = crew.research(question.query, model=model, search=["searxng"], out=out, no_cache=True)
    except (ConfigError, KeyRejectedError):
        raise  # every other question would fail in the same way
    except TwosourceError as error:
        print(f"{question.query} failed: {error}", file=sys.stderr)
        return ""
    return "".join(sentence.text for sentence in report.summary)


def benchmark(data: Path, model: str) -> None:
    path = data / "rgb" / "zh_refine.json"
    if not path.is_file():
        raise ConfigError(f"{path} does not exist. Give --data the folder that holds rgb/.")
    questions = [Question.model_validate(record) for record in read_records(path)[:QUESTIONS]]
    if not questions:
        raise ConfigError(f"{path} is empty. Download it again.")
    hits = 0
    with serve(documents(questions)), TemporaryDirectory() as runs:
        for n, question in enumerate(questions):
            conclusion = conclude(question, model, Path(runs, str(n)))
            hits += (is_hit := is_answered(conclusion, question))
            print(f"{'yes' if is_hit else 'no':<4}{question.query} → {conclusion}", flush=True)
    print(
        f"\nGold answer in a conclusion of at most {LONGEST} characters: "
        f"{hits} of {len(questions)} ({hits / len(questions):.0%})"
    )


def _unspaced(text: str) -> str:
    return "".join(text.split())


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.rgb", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds rgb/")
    parser.add_argument("--model", default="none", help="as for `twosource run`; the default is none")
    options = parser.parse_args(arguments)
    try:
        benchmark(options.data, options.model)
    except TwosourceError as error:
        parser.exit(error.exit_status, f"{error}\n")


if __name__ == "__main__":
    main()
