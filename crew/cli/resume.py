"""`twosource resume`: go on with a run or a check that stopped."""

import argparse
import sys
from pathlib import Path

from crew.cli.flags import Commands
from crew.cli.run import print_outcome, watch_and_print
from crew.cli.terminal import printable


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "resume",
        help="continue a run or a check that was interrupted",
        description="Continue a run or a check on the settings that it began with. No finished model call, "
        "search or fetch is repeated. Keys and addresses come from the environment and ./.env, as before.",
    )
    parser.add_argument(
        "folder", metavar="RUN_DIR", type=Path, help="the folder of an unfinished run of any kind"
    )
    parser.add_argument("--model", metavar="M", help="go on with another model")
    parser.add_argument(
        "--config", metavar="DIR", type=Path, help="take timeouts, concurrency and budgets from this YAML"
    )
    parser.add_argument(
        "--json", action="store_true", help="print report.json, and nothing else, on standard output"
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.folder import finished_report
    from crew.runs.verify import named_folder

    folder = named_folder(arguments.folder)
    if report := finished_report(folder):
        from crew.settings.load import load_config

        print(printable(f"{folder} is already finished. Nothing was changed."), file=sys.stderr)
        return print_outcome(report, [], load_config().labels_for(report.language), as_json=arguments.json)
    from crew.cli.display import display_for

    display = display_for(sys.stderr)
    return watch_and_print(
        lambda service, show: service.resume(
            folder, show, model=arguments.model, config=arguments.config, approve=display.approve
        ),
        display=display,
        as_json=arguments.json,
    )
