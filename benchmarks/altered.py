"""Supported claims with a swapped subject, number or negation (model-labelled): are they rejected?"""

import argparse
from collections.abc import Sequence
from pathlib import Path

import yaml

from benchmarks.judging import Scores, run, sample, share, supported
from benchmarks.labelled import Case
from crew.dossier import Document
from crew.runs.workspace import Workspace

GROUPS = {
    "altered rejected": ("subject", "number", "negation"),
    "faithful accepted": ("faithful",),
    "partly supported rejected": ("addition",),
}


def cases_by_language(kinds: Sequence[str]) -> dict[str, list[Case]]:
    sets = yaml.safe_load(Path(__file__).with_suffix(".yaml").read_bytes())
    return {
        language: [_case(row, kind) for row in rows for kind in kinds if kind in row]
        for language, rows in sets.items()
    }


def measure(options: argparse.Namespace, workspace: Workspace) -> Scores:
    scores: Scores = {}
    for label, kinds in GROUPS.items():
        for language, whole in cases_by_language(kinds).items():
            if cases := sample(whole, options.sample):
                outcomes = zip(cases, supported(cases, workspace), strict=True)
                scores[f"{language} {label}"] = share(found == case.label for case, found in outcomes)
                scores[f"{language} {label}, out of"] = len(cases)
    return scores


def _case(row: dict[str, str], kind: str) -> Case:
    page = Document(url="https://page.example/", title=row.get("title", ""), text=row["text"])
    return Case(row[kind], (page,), kind == "faithful")


if __name__ == "__main__":
    run("altered", __doc__, measure)
