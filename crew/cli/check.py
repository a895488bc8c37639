"""`twosource check`: the user's own claims, one a line."""

import argparse
import sys

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.run import advise_on_interrupt, print_outcome
from crew.cli.terminal import can_ask


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "check",
        help="fact-check your own claims",
        description="Search for each claim in a file, and say whether independent sources state it or "
        "contradict it. Prints a line for each claim and writes a run folder with the quotes. The exit "
        "status is 0 whatever the verdicts, or 3 if nothing was found on any claim.",
    )
    parser.add_argument(
        "file",
        metavar="FILE",
        help="one claim a line, or a CSV or XLSX with a column `claim`; - for standard input",
    )
    add_shared_flags(parser)
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.cli.claims_file import read_claims
    from crew.cli.display import display_for
    from crew.report.plain import verdict_lines
    from crew.runs.check import check_claims
    from crew.runs.workspace import Workspace

    claims = read_claims(arguments.file, lambda note: print(note, file=sys.stderr))
    display = display_for(sys.stderr)
    workspace = Workspace(
        options_from(arguments), confirm=display.confirm if can_ask() else None, judge_only=True
    )
    with display, workspace:
        report = check_claims(claims, workspace, progress=display.show, begun=advise_on_interrupt)
    labels = workspace.labels(report.language)
    return print_outcome(report, verdict_lines(report, labels), labels, as_json=arguments.json)
