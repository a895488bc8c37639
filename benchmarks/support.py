"""The support judge against people's labels, through passage selection, the guards and the judge."""

import argparse
from collections.abc import Sequence

from benchmarks import labelled
from benchmarks.judging import Scores, run, sample, share, supported
from benchmarks.labelled import Case
from crew.runs.workspace import Workspace


def measure(options: argparse.Namespace, workspace: Workspace) -> Scores:
    sets = {
        "Factcheck-Bench": labelled.factcheck_pairs(options.data),
        "WiCE": labelled.wice(options.data),
        "CiteCheck": labelled.citecheck(options.data),
    }
    scores: Scores = {}
    for name, whole in sets.items():
        cases = sample(whole, options.sample)
        scores |= {f"{name} {label}": n for label, n in score(cases, supported(cases, workspace)).items()}
    return scores


def score(cases: Sequence[Case], found: Sequence[bool]) -> Scores:
    accepted = share(is_found for case, is_found in zip(cases, found, strict=True) if case.label)
    rejected = share(not is_found for case, is_found in zip(cases, found, strict=True) if not case.label)
    return {
        "cases": len(cases),
        "supported accepted": accepted,
        "unsupported rejected": rejected,
        "balanced accuracy": (accepted + rejected) / 2,
    }


if __name__ == "__main__":
    run("support", __doc__, measure)
