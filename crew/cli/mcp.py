"""`twosource mcp`: research as tools for an assistant."""

import argparse
import logging

from crew.cli.flags import Commands, add_shared_flags, options_from


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "mcp",
        help="serve research, check, audit and ask to an assistant, over MCP",
        description="Speak the Model Context Protocol on standard input and output. An assistant starts "
        "this command itself. The options hold for every run that it asks for.",
    )
    add_shared_flags(parser, out="the folder of runs (default: outputs/)", json=argparse.SUPPRESS)
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    from crew.runs.options import ResolvedSettings

    options = options_from(arguments)
    ResolvedSettings(options)  # a mistake in the YAML is the user's to see now, not the assistant's later
    logging.getLogger().addHandler(logging.NullHandler())  # a provider's logged refusal may quote the key

    from crew.serve.mcp_server import serve_on_standard_streams

    serve_on_standard_streams(options)
    return 0
