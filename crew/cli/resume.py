"""`twosource resume`: go on with a run or a check that stopped."""

import argparse
import sys
from pathlib import Path

from crew.cli.flags import Commands
from crew.cli.run import advise_on_interrupt, print_outcome
from crew.cli.terminal import can_ask, printable
from crew.errors import ConfigError


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "resume",
        help="continue a run or a check that was interrupted",
        description="Continue a run or a check on the settings that it began with. No finished model call, "
        "search or fetch is repeated. Keys and addresses come from the environment and ./.env, as before.",
    )
    parser.add_argument("folder", metavar="RUN_DIR", type=Path, help="a folder begun by run or check")
    parser.add_argument(
        "--json", action="store_true", help="print report.json, and nothing else, on standard output"
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.folder import finished_report, locked
    from crew.runs.saved import STATE
    from crew.runs.verify import named_folder

    folder = named_folder(arguments.folder)
    if report := finished_report(folder):
        from crew.settings.load import load_config

        print(printable(f"{folder} is already finished. Nothing was changed."), file=sys.stderr)
        return print_outcome(report, [], load_config().labels_for(report.language), as_json=arguments.json)
    if not (folder / STATE).is_dir():
        raise _no_run(folder)
    with locked(folder):
        return _resume(folder, arguments.json)


def _resume(folder: Path, as_json: bool) -> int:
    from crew.cli.display import display_for
    from crew.report.plain import conclusion_text, verdict_lines
    from crew.runs.check import check_in
    from crew.runs.run import research_in
    from crew.runs.saved import SavedRun
    from crew.runs.session import check_prices
    from crew.runs.workspace import Workspace

    if (run := SavedRun.read(folder)) is None:
        raise _no_run(folder)
    if run.has_documents:
        raise ConfigError(
            f"{folder} is a check of documents that were given in Python. Make the same call to continue it."
        )
    display = display_for(sys.stderr)
    confirm = display.confirm if can_ask() else None
    workspace = Workspace(*run.settings(), confirm=confirm, judge_only=bool(run.claims))
    check_prices(workspace)
    advise_on_interrupt(folder)
    with display, workspace:
        report = (check_in if run.claims else research_in)(folder, run, workspace, display.show)
    labels = workspace.labels(report.language)
    gist = verdict_lines(report, labels) if run.claims else [conclusion_text(report, labels)]
    return print_outcome(report, gist, labels, as_json=as_json)


def _no_run(folder: Path) -> ConfigError:
    return ConfigError(
        f"{folder} holds no run to resume. Name a folder that run or check began; "
        "for a batch, give the batch command again."
    )
