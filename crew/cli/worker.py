"""`twosource worker`: research the topics that batches put on a queue."""

import argparse
import sys
from contextlib import redirect_stdout
from pathlib import Path

from crew.cli.batch import JOBS
from crew.cli.flags import Commands, job_count
from crew.cli.process import FAILURE
from crew.cli.terminal import one_line


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "worker",
        help="research topics for `batch --queue`, with this machine's keys",
        description="Research the topics that `twosource batch --queue` hands out, until stopped. Keys come "
        "from this machine's environment or ./.env, and settings from the batch. Needs the `queue` extra.",
    )
    add = parser.add_argument
    add("--queue", metavar="URL", required=True, help="the batch's Redis, such as redis://HOST:6379/0")
    add("--jobs", metavar="N", type=job_count, default=JOBS, help=f"topics at a time (default: {JOBS})")
    add(
        "--config",
        metavar="DIR",
        type=Path,
        help="YAML with this machine's search plugins (default: ./config)",
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.batch.worker import Worker

    with redirect_stdout(sys.stderr):
        Worker(arguments.queue, arguments.config, _say).serve(arguments.jobs)
    return FAILURE  # Celery returns only when it cannot go on, and has said why


def _say(text: str) -> None:
    sys.stderr.write(f"{one_line(text)}\n")
    sys.stderr.flush()
