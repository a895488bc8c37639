"""`twosource audit`: someone else's report, sentence by sentence."""

import argparse

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.run import watch_and_print


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "audit",
        help="check someone else's report against the pages it cites",
        description="Hold each sentence of a report against the pages that it cites, then seek a second "
        "source and dissent for the weightiest claims. Prints what to fix first, and writes the report with "
        "each sentence marked. The exit status is 0 whatever the verdicts, or 3 if no page could be read.",
    )
    parser.add_argument(
        "report",
        metavar="FILE|URL|-",
        help="Markdown, text, HTML, DOCX or PDF; a web address; or - for standard input",
    )
    parser.add_argument(
        "--cited-only", action="store_true", help="read the cited pages, and search for nothing"
    )
    add_shared_flags(parser)
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.audits import ADVICE, MEGABYTES, Address, Auditable, Upload
    from crew.runs.lists import place_of, read_bytes

    name, options = arguments.report, options_from(arguments)
    given: Auditable
    if name.lower().startswith(("http://", "https://")):
        given = Address(name)
    else:
        given = Upload(place_of(name), read_bytes(name, MEGABYTES, ADVICE))
    return watch_and_print(
        lambda service, show: service.audit(given, options, None, show, cited_only=arguments.cited_only),
        as_json=arguments.json,
    )
