"""`twosource render`: another format of a finished run."""

import argparse
import sys
from functools import cache
from pathlib import Path

from crew.cli.flags import Commands, format_names, options_from
from crew.cli.process import exit_status_of
from crew.cli.terminal import one_line


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "render",
        help="write a finished run in another format",
        description="Write a finished run in another format, from its report.json alone: no model, no "
        "network. A file that you have edited is never overwritten, and an edited report.json is refused.",
        epilog="exit status: 0 all were written, 1 one was not, 2 bad usage or not a finished run",
    )
    add = parser.add_argument
    add("folder", metavar="RUN_DIR", type=Path, help="the folder of a finished run")
    add(
        "--format",
        metavar="md,html,docx,pdf,bib,ris",
        action="extend",
        type=format_names,
        help="the files to write in RUN_DIR (default: html)",
    )
    add("--config", metavar="DIR", help="YAML files with your own labels (default: ./config)")
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.report.formats import Format
    from crew.runs.render import finished_folder, render_file
    from crew.runs.verify import intact_report
    from crew.settings.folders import user_folder
    from crew.settings.load import load_config

    options = options_from(arguments)
    config = load_config(user_folder(options.config))
    folder = finished_folder(arguments.folder)
    intact_report(folder)  # so that a bad one is reported once, not for each format

    @cache
    def warn_once(text: str) -> None:
        print(f"twosource: {one_line(text)}", file=sys.stderr)

    def attempt(kind: Format) -> int:
        def write() -> int:
            print(one_line(str(render_file(folder, kind, config, warn_once))))
            return 0

        return exit_status_of(write)

    kinds: list[Format] = options.format or ["html"]
    return max(map(attempt, dict.fromkeys(kinds)))
