"""`twosource serve`: the web app."""

import argparse
import logging
import socket
import webbrowser

from crew.cli.flags import Commands, add_shared_flags, options_from
from crew.cli.process import set_last_words
from crew.errors import ConfigError

_PORT = 8722
_LAST_PORT = 65535


def add_to(commands: Commands) -> None:
    parser = commands.add_parser(
        "serve",
        help="open the web app",
        description="Serve the web app to this computer alone, print its address and open it in a browser. "
        "The options hold for every run that is started there. Ctrl-C stops it.",
    )
    add = parser.add_argument
    add("--port", metavar="N", type=_port, help=f"default: {_PORT}, or any free one if that is taken")
    add("--no-browser", action="store_true", help="only print the address")
    add_shared_flags(parser, out="the folder of runs (default: outputs/)", json=argparse.SUPPRESS)
    parser.set_defaults(command=_command)


def _command(arguments: argparse.Namespace) -> int:
    import uvicorn

    from crew.runtime.threads import in_background
    from crew.serve.web.app import WebApp

    logging.getLogger().addHandler(logging.NullHandler())  # a provider's logged refusal may quote the key
    with _listening(arguments.port) as listener:
        app = WebApp(options_from(arguments), listener.getsockname()[1])
        print(app.address, flush=True)
        if not arguments.no_browser:
            in_background(lambda: webbrowser.open(app.address))
        set_last_words("Runs that were under way can be resumed from the history.")
        server = uvicorn.Server(uvicorn.Config(app.asgi, log_level="warning", lifespan="off", ws="none"))
        # Off the main thread, it leaves Ctrl-C to us, and so does not wait for the pages that are watching.
        in_background(lambda: server.run([listener])).result()
    return 0


def _listening(port: int | None) -> socket.socket:
    try:
        return socket.create_server(("127.0.0.1", _PORT if port is None else port))
    except OSError as error:
        if port is None:
            return _listening(0)
        cause = (error.strerror or "").partition(" (")[0]
        raise ConfigError(f"Cannot listen on port {port}: {cause}. Choose another --port.") from None


def _port(text: str) -> int:
    if not text.isdecimal() or int(text) > _LAST_PORT:
        raise argparse.ArgumentTypeError(f"give a number from 1 to {_LAST_PORT}, or 0 for any free port")
    return int(text)
