"""A fixed sample of each benchmark against pinned floors. It fails when a change makes a figure worse."""

import argparse
import sys

from benchmarks import altered, copies, extraction, factcheck, support
from benchmarks.judging import Scores, run
from crew.errors import ConfigError
from crew.runs.workspace import Workspace

SAMPLES = {factcheck: 340, support: 150, altered: 100}
# A little under what the samples score with the local judge, since processors round differently.
FLOORS: Scores = {
    "precision of verified": 0.935,
    "share of true claims verified": 0.23,
    "Factcheck-Bench balanced accuracy": 0.79,  # the whole set scores lower than this sample
    "WiCE balanced accuracy": 0.72,
    "CiteCheck balanced accuracy": 0.85,
    "en altered rejected": 0.95,
    "zh altered rejected": 0.95,
    "en faithful accepted": 0.9,
    "zh faithful accepted": 0.9,
    "en partly supported rejected": 0.85,
    "zh partly supported rejected": 0.85,
    "copies merged": 51,
    "share of originals kept apart": 1.0,
    "real copies merged": 5,
    "article_extraction F1": 0.94,
    "magic_html F1": 0.91,
    "gbk passages read": 1,
}


def measure(options: argparse.Namespace, workspace: Workspace) -> Scores:
    if options.sample:
        raise ConfigError("The floors hold for fixed samples. Leave out --sample.")
    try:
        merged = copies.measure(options.data)
        read = extraction.measure(options.data)
    except FileNotFoundError as error:
        raise ConfigError(f"{error.filename} is missing. Give --data the folder of data sets.") from error
    scores: Scores = {
        "copies merged": merged.copies_merged,
        "share of originals kept apart": 1 - merged.originals_merged / merged.originals,
        "real copies merged": merged.real_copies_merged,
        **read,
    }
    for benchmark, size in SAMPLES.items():
        scores |= benchmark.measure(argparse.Namespace(data=options.data, sample=size), workspace)
    return {label: scores[label] for label in FLOORS}


def below_floor(scores: Scores, floors: Scores) -> list[str]:
    return [label for label, floor in floors.items() if scores.get(label, -1) < floor]


if __name__ == "__main__":
    if fallen := below_floor(run("floors", __doc__, measure), FLOORS):
        sys.exit("\n".join(f"Below its floor of {FLOORS[label]}: {label}" for label in fallen))
