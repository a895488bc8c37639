"""What `crewai run` calls, by way of config/flow.yaml.

Importing this module takes over the process. The import is the only moment at which our code runs on
CrewAI's main thread, and it comes before CrewAI picks an interface or reports anything.
"""

import os
import signal
import sys
from typing import Any, NoReturn, Protocol

from crew.cli.inputs import run_inputs
from crew.cli.process import exit_now, exit_status_of, take_over_process
from crew.runtime.network import adapt_process


class Flow(Protocol):
    state: dict[str, Any]


def research(flow: Flow) -> NoReturn:
    """Never returns: CrewAI would print the return value after ours, and exit 0 whatever happened."""
    inputs = {name: value for name, value in flow.state.items() if name != "id"}  # CrewAI adds the id
    adapt_process()
    exit_now(exit_status_of(lambda: run_inputs(inputs)))


def _restore_terminal_signals() -> None:
    # CrewAI's telemetry swallows both: Ctrl-Z would do nothing, and the run would outlive its terminal.
    if sys.platform != "win32" and sys.stderr.isatty():
        for number in (signal.SIGHUP, signal.SIGTSTP):
            signal.signal(number, signal.SIG_DFL)


os.environ["CREWAI_DMN"] = "1"  # or a full-screen interface hides the run, and waits for a key at its end
take_over_process()
_restore_terminal_signals()
