import signal
import subprocess
import sys

import pytest

from crew.cli.process import exit_status_of
from crew.errors import ConfigError, KeyRejectedError
from tests.cli.terminals import HIDE_CURSOR, PATIENCE, SHOW_CURSOR, on_terminal

# A worker that never ends, and has the display to itself: the worst moment to stop.
STUCK = """
import sys
from concurrent.futures import ThreadPoolExecutor
from crew.cli.display import display_for
from crew.cli.process import take_over_process

take_over_process()
with display_for(sys.stderr) as display, ThreadPoolExecutor() as pool:
    pool.submit(display.confirm, "Nobody answers this.").result()
"""


def failing(error):
    def command():
        raise error

    return command


@pytest.mark.parametrize(
    ("error", "status", "message"),
    [
        (ConfigError("No such depth."), 2, "No such depth."),
        (KeyRejectedError("The server said \x1b[2Jno."), 1, "The server said [2Jno."),
        (OSError(28, "No space left on device", "outputs"), 1, "No space left on device: 'outputs'"),
    ],
)
def test_a_failure_is_one_message_and_a_status(capsys, error, status, message):
    assert exit_status_of(failing(error)) == status
    out, err = capsys.readouterr()
    assert (out, len(err.splitlines())) == ("", 1)
    assert message in err


def test_a_bug_keeps_its_traceback():
    with pytest.raises(KeyError):
        exit_status_of(failing(KeyError("x")))


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_the_run_whatever_its_threads_are_doing(number):
    with on_terminal([sys.executable, "-c", STUCK]) as terminal:
        terminal.wait_for("Go on?")
        terminal.process.send_signal(number)
        assert terminal.finish() == 130
    assert terminal.text.endswith("twosource: interrupted.\r\n")
    assert terminal.text.rfind(SHOW_CURSOR) > terminal.text.rfind(HIDE_CURSOR)


def test_a_failed_run_does_not_wait_for_its_workers():
    script = """
import threading
from crew.cli.process import exit_now

threading.Thread(target=threading.Event().wait).start()
print("last words")
exit_now(1)
"""
    done = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, timeout=PATIENCE)
    assert (done.returncode, done.stdout) == (1, "last words\n")
