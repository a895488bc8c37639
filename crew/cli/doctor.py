"""`twosource doctor`: would a run with these options work?"""

import argparse
import logging

from crew.cli.flags import Commands, options_from
from crew.cli.terminal import one_line


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "doctor",
        help="check the YAML, keys, model, back ends and cache",
        description="Report what a run would use, and whether it answers. Each model gets one short request, "
        "each back end one search and each reader one page, which a paid service may charge for. "
        "No model is downloaded.",
        epilog="exit status: 0 ready, 1 something that a run would use is failing, 2 bad configuration",
    )
    add = parser.add_argument
    add("--model", metavar="M", help="the model to check (default: as for run)")
    add("--judge", metavar="auto|llm|nli|both", help="the judge to check")
    add("--search", metavar="A,B", help="the back ends to check, or advanced for all that are configured")
    add("--sources", metavar="PATH", action="append", help="a document or a folder; may be repeated")
    add("--domain", metavar="NAME", help="the domain to check")
    add("--config", metavar="DIR", help="YAML files to lay over the packaged ones (default: ./config)")
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.doctor import check_up

    logging.disable()  # CrewAI logs a provider's refusal, which may quote the key
    statuses = []
    try:
        for finding in check_up(options_from(arguments)):
            print(f"{finding.mark:<5} {finding.part:<7} {one_line(finding.text)}", flush=True)
            statuses.append(finding.exit_status)
    finally:
        logging.disable(logging.NOTSET)
    count = sum(map(bool, statuses))
    print(f"{count} problem{'s' if count > 1 else ''} to fix." if count else "Ready.")
    return max(statuses)
