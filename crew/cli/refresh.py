"""`twosource refresh`: a finished run's topic today."""

import argparse
from pathlib import Path

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.run import watch_and_print


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "refresh",
        help="bring a finished run's report up to date",
        description="Read a run's pages again, look for newer ones, and write a report that opens with what "
        "has changed. It gets a run folder of its own; the earlier one is left as it is.",
    )
    parser.add_argument("folder", metavar="RUN_DIR", type=Path, help="the folder of a finished run")
    add_shared_flags(parser)
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    options = options_from(arguments)
    return watch_and_print(
        lambda service, show: service.refresh(arguments.folder, options, show), as_json=arguments.json
    )
