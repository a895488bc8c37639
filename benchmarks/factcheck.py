"""Factcheck-Bench through `check`, each claim with its own five passages: is what gets verified true?"""

import argparse
from collections.abc import Sequence

from benchmarks.judging import Scores, run, sample, share
from benchmarks.labelled import Case, factcheck_claims
from crew.runs.service import Service
from crew.runs.workspace import Workspace


def measure(options: argparse.Namespace, workspace: Workspace) -> Scores:
    cases = sample(factcheck_claims(options.data), options.sample)
    with Service() as service:
        reports = [service.check([case.claim], workspace.options, case.documents).result() for case in cases]
    notices = [notice for report in reports for notice in report.notices]
    for notice in {notice.code: notice for notice in notices}.values():
        print(f"notice ({sum(other.code == notice.code for other in notices)} like it): {notice.text}")
    return score(cases, [report.checked_claims()[0].status == "verified" for report in reports])


def score(cases: Sequence[Case], verified: Sequence[bool]) -> Scores:
    labels = [case.label for case, is_verified in zip(cases, verified, strict=True) if is_verified]
    true = sum(case.label for case in cases)
    return {
        "true claims": true,
        "false claims": len(cases) - true,
        "true claims verified": sum(labels),
        "false claims verified": len(labels) - sum(labels),
        "precision of verified": share(labels),
        "share of true claims verified": sum(labels) / true if true else 0.0,
    }


if __name__ == "__main__":
    run("factcheck", __doc__, measure)
