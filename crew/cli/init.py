"""`twosource init`: the YAML, copied out for editing."""

import argparse
import shlex
from pathlib import Path

from crew.cli.flags import Commands
from crew.cli.terminal import printable
from crew.errors import ConfigError


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "init",
        help="copy the YAML out for editing",
        description="Write the commented YAML files, and their schemas for editors, into a folder. "
        "A file that is already there is never overwritten.",
    )
    parser.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        default=Path("config"),
        help="the folder to give to --config (default: ./config, which runs use without being told)",
    )
    parser.add_argument(
        "--domain",
        metavar="NAME",
        help="also copy a domain and make it the default: software, academic, medical, market, "
        "or a new name to start your own",
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.settings.starter import copy_out, domain_named

    folder = arguments.folder.expanduser()
    if folder.exists() and not folder.is_dir():
        raise ConfigError(f"{folder} is a file. Name a folder for the YAML.")
    domain = None if arguments.domain is None else domain_named(arguments.domain, folder)
    # The schemas take one line between them.
    outcomes = dict.fromkeys(
        (path if path.suffix != ".json" else path.parent, written)
        for path, written in copy_out(folder, domain)
    )
    for path, written in outcomes:
        print(printable(f"Wrote {path}" if written else f"Kept  {path} (already there)"))
    print(printable(f"\n{_next_step(folder, domain)}"))
    return 0


def _next_step(folder: Path, domain: str | None) -> str:
    from crew.settings.folders import IMPLICIT
    from crew.settings.load import load_config

    command = ["twosource", "run", "TOPIC"]
    if folder.resolve() != IMPLICIT.resolve():
        command += ["--config", str(folder)]
    try:
        default = load_config(folder).settings.domain
    except ConfigError as error:
        return f"A file that was kept has a mistake. Mend it, or run init on another folder.\n{error}"
    lines = [f"Edit the files in {folder / 'domains' / domain if domain else folder}, then:"]
    if domain and domain != default:
        command += ["--domain", domain]
        lines.insert(0, f"To make it the default, set `domain: {domain}` in {folder / 'settings.yaml'}.")
    return "\n".join([*lines, f"  {shlex.join(command)}"])
