"""`twosource init`: the YAML, copied out for editing."""

import argparse
import shlex
import tomllib
from itertools import chain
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
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "folder",
        metavar="DIR",
        nargs="?",
        type=Path,
        help="the folder to give to --config (default: ./config, which runs use without being told)",
    )
    where.add_argument(
        "--project",
        metavar="DIR",
        type=Path,
        help="make a whole CrewAI project, in which `crewai run` works, with the YAML in DIR/config",
    )
    parser.add_argument(
        "--domain",
        metavar="NAME",
        help="also copy a domain and make it the default: software, academic, medical, market, "
        "or a new name to start your own",
    )
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.settings.folders import IMPLICIT
    from crew.settings.project import make_project
    from crew.settings.starter import copy_out, domain_named

    project = arguments.project and arguments.project.expanduser()
    folder = project / IMPLICIT if project else (arguments.folder or IMPLICIT).expanduser()
    for path in (project or folder, folder):
        if path.exists() and not path.is_dir():
            raise ConfigError(f"{path} is a file. Name a folder for the YAML.")
    domain = None if arguments.domain is None else domain_named(arguments.domain, folder)
    # The schemas take one line between them.
    outcomes = dict.fromkeys(
        (path if path.suffix != ".json" else path.parent, written)
        for path, written in chain(copy_out(folder, domain), make_project(project) if project else [])
    )
    for path, written in outcomes:
        print(printable(f"Wrote {path}" if written else f"Kept  {path} (already there)"))
    print(printable(f"\n{_next_step(folder, domain, project)}"))
    return 0


def _next_step(folder: Path, domain: str | None, project: Path | None) -> str:
    from crew.settings.folders import IMPLICIT
    from crew.settings.load import load_config

    command = ["twosource", "run", "TOPIC"]
    if not project and folder.resolve() != IMPLICIT.resolve():
        command += ["--config", str(folder)]
    try:
        default = load_config(folder).settings.domain
    except ConfigError as error:
        return f"A file that was kept has a mistake. Mend it, or run init on another folder.\n{error}"
    lines = [f"Edit the files in {folder / 'domains' / domain if domain else folder}, then:"]
    if domain and domain != default:
        command += ["--domain", domain]
        lines.insert(0, f"To make it the default, set `domain: {domain}` in {folder / 'settings.yaml'}.")
    if project:
        return "\n".join([*lines, *_in_project(project, shlex.join(command))])
    hint = [] if Path("pyproject.toml").exists() else ["For `crewai run`, use `twosource init --project .`."]
    return "\n".join([*hint, *lines, f"  {shlex.join(command)}"])


def _in_project(project: Path, command: str) -> list[str]:
    from crew.settings.project import CREWAI_TABLE, project_name

    lines = [
        f"  cd {shlex.quote(str(project))}    # and put your key in .env",
        """  crewai run --inputs '{"topic": "TOPIC"}'""" + f"    # or: {command}",
    ]
    path = project / "pyproject.toml"
    try:
        crewai = tomllib.loads(path.read_text(encoding="utf-8-sig")).get("tool", {}).get("crewai", {})
    except ValueError:
        crewai = {}
    if crewai.get("definition") != "config/flow.yaml":
        lines.append(f"But first add twosource to the dependencies in {path}, which was kept, and this:\n")
        lines.append(CREWAI_TABLE.format(name=project_name(project)).rstrip())
    return lines
