"""`twosource batch`: a file of topics, a report for each, and an index."""

from __future__ import annotations

import argparse
import json
import signal
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import TYPE_CHECKING

from crew.cli.flags import Commands, add_shared_flags, job_count, options_from
from crew.cli.process import FAILURE, INTERRUPTED, collect_garbage_sooner
from crew.cli.terminal import can_ask, one_line, printable
from crew.errors import TwosourceError

if TYPE_CHECKING:
    from crew.cli.batch_display import BatchDisplay
    from crew.runs.batch.index import Index
    from crew.runs.batch.jobs import Job
    from crew.runs.batch.run import Research

JOBS = 4
_QUEUED_JOBS = 32


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "batch",
        help="research every topic in a file, and write an index",
        description="Research every topic in a file. The same command again does only what is unfinished. "
        "Exits 1 if any topic failed.",
    )
    add = parser.add_argument
    add(
        "file",
        metavar="FILE",
        help="text with a topic a line, or CSV, TSV, XLSX, YAML or JSON Lines with `topic` and, if you wish, "
        "domain, depth, style and language; - is standard input",
    )
    add(
        "--jobs",
        metavar="N",
        type=job_count,
        help=f"topics at a time (default: {JOBS}; with --queue, {_QUEUED_JOBS})",
    )
    add("--queue", metavar="URL", help="hand the topics to `twosource worker`s through redis://HOST")
    add("--dry-run", action="store_true", help="print the topics as understood, and run nothing")
    add_shared_flags(
        parser,
        out="the folder of runs (default: one under outputs/ that is named for the file)",
        json="print the index, a JSON object a line, and nothing else, on standard output",
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.batch.jobs import default_folder, read_jobs

    options = options_from(arguments)
    jobs = read_jobs(arguments.file, options, _say)
    if arguments.dry_run:
        _print_json(job.described() for job in jobs)
        return 0
    from crew.runs.batch.run import add_formats, open_index

    with open_index(options.out or default_folder(arguments.file), jobs) as index:
        add_formats(index, _say)
        try:
            _run(index, arguments)
            status = 0 if index.finished == len(jobs) else FAILURE
        except KeyboardInterrupt:
            status = INTERRUPTED
    _print_outcome(index, as_json=arguments.json)
    return status


def _say(text: str) -> None:
    print(one_line(text), file=sys.stderr)


def _run(index: Index, arguments: argparse.Namespace) -> None:
    from crew.cli.batch_display import BatchDisplay
    from crew.runs.batch.run import unfinished, work_through

    if not (jobs := unfinished(index)):
        print("Every topic has its report. For fresh ones, choose another --out.", file=sys.stderr)
        index.write()
        return
    with ExitStack() as stack:
        display = stack.enter_context(BatchDisplay(sys.stderr, index))
        try:
            index.refresh()
            research = stack.enter_context(_research(jobs, index, arguments.queue, display))
        except TwosourceError as error:
            index.stopped = f"The batch could not start. {error}"
            index.write()
            raise
        collect_garbage_sooner()
        stack.enter_context(_interruptible())
        work_through(index, research, arguments.jobs or (_QUEUED_JOBS if arguments.queue else JOBS), display)


def _research(
    jobs: list[Job], index: Index, queue: str | None, display: BatchDisplay
) -> AbstractContextManager[Research]:
    if queue is not None:
        from crew.runs.batch.remote import research_on_workers

        return research_on_workers(queue, index.folder, display.warn, display.progress)
    from crew.runs.batch.local import research_here

    return research_here(jobs, display.confirm if can_ask() else None, display.setting_up, display.progress)


@contextmanager
def _interruptible() -> Iterator[None]:
    """The first signal leaves time to write the index. A second ends the process at once, as elsewhere."""
    usual = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}

    def restore() -> None:
        for number, handler in usual.items():
            signal.signal(number, handler)

    def interrupt(*_: object) -> None:
        restore()
        raise KeyboardInterrupt

    for number in usual:
        signal.signal(number, interrupt)
    try:
        yield
    finally:
        restore()


def _print_outcome(index: Index, *, as_json: bool) -> None:
    if index.finished < len(index.jobs):
        advice = f"{index.stopped} The index says what is missing; the same command does only that."
        _say(f"twosource: {advice}")
    lines = printable(f"{index.summary()}\n{index.folder / 'index.md'}")
    print(lines, file=sys.stderr if as_json else sys.stdout, flush=True)
    if as_json:
        _print_json(index.entries())


def _print_json(objects: Iterable[Mapping[str, object]]) -> None:
    for each in objects:
        # As bytes: JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write(f"{json.dumps(each, ensure_ascii=False)}\n".encode(errors="replace"))
    sys.stdout.flush()
