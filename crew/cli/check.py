"""`twosource check`: the user's own claims, one a line."""

import argparse
import sys

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.run import watch_and_print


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
    from crew.runs.claims_file import read_claims

    claims = read_claims(arguments.file, lambda note: print(note, file=sys.stderr))
    options = options_from(arguments)
    return watch_and_print(
        lambda service, show: service.check(claims, options, None, show), as_json=arguments.json
    )
