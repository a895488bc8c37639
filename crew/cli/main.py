"""The `twosource` command."""

import argparse
import sys
from collections.abc import Sequence
from typing import NoReturn

from crew.cli import (
    ask,
    audit,
    batch,
    check,
    doctor,
    init,
    mcp,
    refresh,
    render,
    resume,
    run,
    serve,
    verify,
    worker,
)
from crew.cli.environment import load_env_file
from crew.cli.process import exit_now, exit_status_of, take_over_process
from crew.runtime.network import adapt_process

# A command is a module with `add_to(commands)`. All are imported for `--help`, so each imports its work late.
COMMANDS = (run, batch, worker, check, audit, ask, refresh, resume, render, verify, serve, mcp, init, doctor)

EXIT_STATUSES = (
    "exit status: 0 a report was written, 1 failure, 2 bad usage or configuration, "
    "3 no evidence, 130 interrupted"
)


def main() -> NoReturn:
    take_over_process()
    exit_now(dispatch(sys.argv[1:], owns_process=True))


def dispatch(argv: Sequence[str], *, owns_process: bool = False) -> int:
    """Run the command that `argv` names, and give its exit status."""
    parser = build_parser()
    arguments, surplus = parser.parse_known_args(argv)
    if surplus:
        is_unquoted = "topic" in arguments and not any(word.startswith("-") for word in surplus)
        advice = ". Put the whole topic in quotes." if is_unquoted else ""
        parser.error(f"unrecognized arguments: {' '.join(surplus)}{advice}")

    def command() -> int:
        load_env_file()
        if owns_process:
            adapt_process()
        return int(arguments.command(arguments))

    return exit_status_of(command)


def build_parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="twosource",
        description="Turn a topic into a cited report. A claim is verified only when two independent "
        "sources state it.",
        epilog=EXIT_STATUSES,
    )
    commands = parser.add_subparsers(title="commands", metavar="COMMAND", required=True)
    for command in COMMANDS:
        command.add_to(commands)
    # An abbreviation in someone's script would break as soon as a similar flag is added.
    for each in (parser, *commands.choices.values()):
        each.allow_abbrev = False
    return parser
