"""`twosource verify`: is a run folder still as it was written?"""

import argparse
from pathlib import Path

from crew.cli.flags import Commands
from crew.cli.process import FAILURE
from crew.cli.terminal import one_line


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "verify",
        help="check that a run folder is consistent and unedited",
        description="Check, without a model or a network, that every page is stored, every quote is in its "
        "page, every status follows from the evidence, and the report is as it was written. This detects "
        "edits. It is no signature: someone who also rewrites the digests in report.json can pass it.",
        epilog="exit status: 0 consistent, 1 not consistent, 2 not a run folder that this version can read",
    )
    parser.add_argument("folder", metavar="RUN_DIR", type=Path, help="the folder of a finished run")
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.verify import verify_folder

    outcome = verify_folder(arguments.folder)
    for line in [*outcome.problems, *outcome.caveats]:
        print(one_line(line))
    if count := len(outcome.problems):
        print(one_line(f"{arguments.folder} is not consistent: {count} problem{'s' if count > 1 else ''}."))
        return FAILURE
    print(one_line(f"{arguments.folder} is consistent. {outcome.extent}"))
    return 0
