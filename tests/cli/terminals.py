"""Running a command on a pseudo-terminal, as a user at a keyboard would."""

import fcntl
import os
import pty
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import contextmanager, suppress
from pathlib import Path

BIN = Path(sys.executable).parent
PATIENCE = 120  # seconds after which a test gives up; not a measure of speed
HIDE_CURSOR, SHOW_CURSOR, FULL_SCREEN = "\x1b[?25l", "\x1b[?25h", "\x1b[?1049h"

# Makes the terminal the controlling one, so that Ctrl-C is a signal. `preexec_fn` is unsafe with threads.
_LOGIN = "import os, sys; os.login_tty(0); os.execv(sys.argv[1], sys.argv[1:])"


class Terminal:
    def __init__(self, process, keyboard):
        self.process, self._keyboard, self._output = process, keyboard, b""
        self._deadline = time.monotonic() + PATIENCE

    @property
    def text(self):
        return self._output.decode(errors="replace")

    def type(self, keys):
        os.write(self._keyboard, keys.encode())

    def wait_for(self, text):
        while text not in self.text:
            assert self._read(), f"ended without {text!r}:\n{self.text}"

    def wait_until(self, condition):
        while not condition():
            assert self._read(), f"ended too early:\n{self.text}"

    def finish(self):
        """The exit status, once every process that had the terminal open has ended."""
        while self._read():
            pass
        return self.process.wait(PATIENCE)

    def _read(self):
        assert time.monotonic() < self._deadline, f"stuck after:\n{self.text[-3000:]}"
        if not select.select([self._keyboard], [], [], 0.1)[0]:
            return True
        try:
            chunk = os.read(self._keyboard, 65536)
        except OSError:  # Linux's way to say that the other side is closed
            return False
        self._output += chunk
        return bool(chunk)


@contextmanager
def on_terminal(command, cwd=None, **variables):
    keyboard, screen = pty.openpty()
    fcntl.ioctl(screen, termios.TIOCSWINSZ, struct.pack("HHHH", 40, 120, 0, 0))
    process = subprocess.Popen(
        [sys.executable, "-c", _LOGIN, *map(str, command)],
        stdin=screen,
        cwd=cwd,
        env=os.environ | {"TERM": "xterm", "COLUMNS": "120"} | variables,
    )
    os.close(screen)
    try:
        yield Terminal(process, keyboard)
    finally:
        if process.poll() is None:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
            process.wait()
        os.close(keyboard)
