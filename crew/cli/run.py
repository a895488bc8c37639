"""`twosource run`: one topic, one report."""

from __future__ import annotations

import argparse
import sys
from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.process import set_last_words
from crew.cli.terminal import can_ask, printable
from crew.errors import ConfigError

if TYPE_CHECKING:
    from crew.cli.display import PlainDisplay
    from crew.dossier import Report
    from crew.runs.options import Options
    from crew.runs.service import Run, Service
    from crew.runs.session import Listener
    from crew.settings.labels import Labels

NO_EVIDENCE = 3


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "run",
        help="research a topic and write a cited report",
        description="Research a topic and write a cited report. Progress goes to standard error. "
        "Keys and other variables are also read from ./.env.",
    )
    parser.add_argument("topic", metavar="TOPIC", help="a question or a subject, in quotes")
    add_shared_flags(parser)
    parser.add_argument(
        "--approve-plan",
        action="store_true",
        help="show the sub-questions and a rough cost, and let you edit them before anything is searched",
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    return run_and_print(
        arguments.topic, options_from(arguments), as_json=arguments.json, approve_plan=arguments.approve_plan
    )


def run_and_print(topic: str, options: Options, *, as_json: bool, approve_plan: bool = False) -> int:
    """Research `topic` in view of the user, print the outcome, and give the exit status."""
    from crew.cli.display import display_for

    topic = readable(topic)
    display = display_for(sys.stderr)
    approve = display.approve if approve_plan else None
    return watch_and_print(
        lambda service, show: service.research(topic, options, show, approve),
        as_json=as_json,
        display=display,
    )


def watch_and_print(
    start: Callable[[Service, Listener], Run], *, as_json: bool, display: PlainDisplay | None = None
) -> int:
    """Start a run, show its progress, print its outcome, and give the exit status."""
    from crew.cli.display import display_for
    from crew.report.audit.layout import audit_lines
    from crew.report.plain import change_lines, conclusion_text, verdict_lines
    from crew.runs.service import Service
    from crew.runs.session import how_to_resume

    display = display or display_for(sys.stderr)
    with display, Service(display.confirm if can_ask() else None) as service:
        run = start(service, display.show)
        if run.folder:
            set_last_words(how_to_resume(run.folder))
        report = run.result()
    labels = run.settings.labels(report.language)
    if report.audit:
        return print_outcome(report, audit_lines(report, labels), labels, as_json=as_json)
    gist = verdict_lines(report, labels) if report.checked else [conclusion_text(report, labels)]
    return print_outcome(report, [*change_lines(report, labels), *gist], labels, as_json=as_json)


def print_outcome(report: Report, gist: list[str], labels: Labels, *, as_json: bool) -> int:
    """Print the gist of a saved report, or all of it as JSON, and give the exit status."""
    from crew.report.plain import counts_line

    folder = Path(report.folder or "")
    if as_json:
        print(printable(str(folder / "report.md")), file=sys.stderr)
        # As bytes: JSON is UTF-8 whatever the terminal's encoding.
        sys.stdout.buffer.write((folder / "report.json").read_bytes())
    else:
        counts = [] if report.audit else [counts_line(report, labels)]
        lines = [*gist, "", *counts, str(folder / "report.md")]
        print(printable("\n".join(lines)))
    sys.stdout.flush()
    return NO_EVIDENCE if report.status == "no_evidence" else 0


def readable(topic: str) -> str:
    """Under an ASCII locale, Python hands over the bytes of a Chinese topic undecoded."""
    try:
        topic = topic.encode(errors="surrogateescape").decode().strip()
    except UnicodeError:
        raise ConfigError(
            "The topic is neither in this terminal's encoding nor in UTF-8. Set LANG to match the terminal."
        ) from None
    if not topic:
        raise ConfigError('The topic is empty. Give a question or a subject, such as "Why is the sky blue?"')
    return topic
