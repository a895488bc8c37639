"""Fictional cases through `check`: traps, easy paraphrases, contradictions and near misses.

The default model is an oracle that rules from the labels, on what the prompts show it.
"""

import argparse
import json
import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from unittest.mock import patch

from benchmarks.frozen_web import read_records
from benchmarks.oracle import Oracle
from crew.dossier import Claim, Document
from crew.errors import TwosourceError
from crew.runs.options import Options
from crew.runs.service import Service
from tests.support.model import fake_model

CASES = Path(__file__).parent / "data" / "verification.jsonl"
ORACLE = "oracle"
Case = dict[str, Any]


def checked(case: Case, service: Service, options: Options) -> Claim:
    documents = [
        Document(
            url=page["url"], text=page["text"], title=page.get("title") or "", published=page.get("date")
        )
        for page in case["documents"]
    ]
    return service.check([case["claim"]], options, documents).result().checked_claims()[0]


def by_oracle(cases: Sequence[Case], options: Options) -> tuple[list[Claim], dict[str, list[int]]]:
    """Each case's claim, and how many of the key sentences and of the cues were shown."""
    oracles, claims = [], []
    with (
        fake_model(default=lambda call: oracles[-1](call)) as model,
        patch.dict(os.environ, model.env),
        Service() as service,
    ):
        for case in cases:
            oracles.append(Oracle(case))
            claims.append(checked(case, service, options))
    shown = {}
    for part in ("key", "cue"):
        was_shown = [
            (page["url"], part) in oracle.shown
            for oracle in oracles
            for page in oracle.case["documents"]
            if page.get(part)
        ]
        shown[part] = [sum(was_shown), len(was_shown)]
    return claims, shown


def is_right(case: Case, claim: Claim, only_verified: bool = False) -> bool:
    if only_verified or case["expect"] == "not_verified":
        return (claim.status == "verified") == (case["expect"] == "verified")
    return bool(claim.status == case["expect"])


def score(
    cases: Sequence[Case], claims: Sequence[Claim], only_verified: bool = False
) -> dict[str, list[int]]:
    groups: dict[str, list[int]] = {}
    for case, claim in zip(cases, claims, strict=True):
        tally = groups.setdefault(case["group"], [0, 0])
        tally[0] += is_right(case, claim, only_verified)
        tally[1] += 1
    return groups


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.verification", description=__doc__)
    parser.add_argument(
        "--cases", type=Path, default=CASES, help="JSON lines; default: those that come with it"
    )
    parser.add_argument("--model", default=ORACLE, help="as for `twosource check`")
    parser.add_argument("--judge", choices=["nli", "llm", "both"])
    parser.add_argument("--config", type=Path, help="as for `twosource check`")
    parser.add_argument("--jobs", type=int, default=1, help="cases at a time, with a model of your own")
    parser.add_argument("--json", action="store_true", help="print only {group: [right, total]}")
    given = parser.parse_args(arguments)
    try:
        cases, shown = read_records(given.cases), {}
        options = Options.of(judge=given.judge, config=given.config)
        if given.model == ORACLE:
            claims, shown = by_oracle(cases, options)
        else:
            options = options.model_copy(update={"model": given.model})
            with Service() as service, ThreadPoolExecutor(given.jobs) as pool:
                claims = list(pool.map(lambda case: checked(case, service, options), cases))
    except (OSError, ValueError, KeyError) as error:
        parser.error(f"cannot read the cases in {given.cases}: {error!r}")
    except TwosourceError as error:
        parser.exit(error.exit_status, f"{error}\n")
    if given.json:
        print(json.dumps(score(cases, claims)))
        return
    for case, claim in zip(cases, claims, strict=True):
        if not is_right(case, claim):
            print(f"{case['id']} ({case['kind']}): {claim.status}, not {case['expect']}. {claim.reason}")
    print("right:", score(cases, claims))
    print("right, counting only verified or not:", score(cases, claims, only_verified=True))
    if shown:
        print("put before the model:", shown)


if __name__ == "__main__":
    main()
