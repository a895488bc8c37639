"""`twosource ask`: a follow-up question on a finished run."""

import argparse
from pathlib import Path

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.run import readable, watch_and_print


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "ask",
        help="ask a follow-up question on a finished run",
        description="Answer a question from all that a run has read, and search only for what is missing. "
        "The answer gets a run folder of its own, which can be asked in turn.",
    )
    parser.add_argument("folder", metavar="RUN_DIR", type=Path, help="the folder of a finished run")
    parser.add_argument("topic", metavar="QUESTION", help="the question, in quotes")
    parser.add_argument("--no-search", action="store_true", help="answer from the run's pages alone")
    add_shared_flags(parser)
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    folder, question, options = arguments.folder, readable(arguments.topic), options_from(arguments)
    return watch_and_print(
        lambda service, show: service.ask(folder, question, options, show, no_search=arguments.no_search),
        as_json=arguments.json,
    )
