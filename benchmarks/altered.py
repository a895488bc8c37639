"""Supported claims with a swapped subject, number or negation (model-labelled): are they rejected?"""

import argparse
from pathlib import Path

import yaml

from benchmarks.judging import Scores, run, sample, share, supported
from benchmarks.labelled import Case
from crew.notebook import Document
from crew.runs.workspace import Workspace

KINDS = ("faithful", "subject", "number", "negation")


def cases_by_language() -> dict[str, list[Case]]:
    sets = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {language: [case for row in rows for case in _cases(row)] for language, rows in sets.items()}


def measure(options: argparse.Namespace, workspace: Workspace) -> Scores:
    scores: Scores = {}
    for language, whole in cases_by_language().items():
        cases = sample(whole, options.sample)
        outcomes = list(zip(cases, supported(cases, workspace), strict=True))
        scores[f"{language} altered claims"] = sum(not case.label for case in cases)
        scores[f"{language} altered rejected"] = share(
            not found for case, found in outcomes if not case.label
        )
        scores[f"{language} faithful accepted"] = share(found for case, found in outcomes if case.label)
    return scores


def _cases(row: dict[str, str]) -> list[Case]:
    page = Document(url="https://page.example/", title=row.get("title", ""), text=row["text"])
    return [Case(row[kind], (page,), kind == "faithful") for kind in KINDS if kind in row]


if __name__ == "__main__":
    run("altered", __doc__, measure)
