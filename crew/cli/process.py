"""How the process starts and ends: signals, error messages and exit statuses."""

import ctypes
import gc
import io
import os
import signal
import sys
from collections.abc import Callable
from contextlib import suppress
from types import FrameType
from typing import NoReturn

from crew.cli.terminal import printable
from crew.errors import TwosourceError
from crew.llm.switches import silence_crewai

FAILURE = 1
INTERRUPTED = 130

_STDERR = 2
# At Python's own thresholds, a quarter of the time that importing CrewAI takes goes on looking for garbage.
_OBJECTS_OF_IMPORTS = 450_000
_COLLECT_AFTER = 50_000, 1, 1
_COLLECT_SOON_AFTER = 5000, 1, 1
_M_ARENA_MAX = -8
_CLEAR_LINE_AND_SHOW_CURSOR = b"\r\x1b[2K\x1b[?25h"


def take_over_process() -> None:
    """Call once, early, on the main thread. A library must not do any of this; a command must."""
    stop = _Stop()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, stop)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    silence_crewai()
    _tune_memory()


def _tune_memory() -> None:
    gc.set_threshold(_OBJECTS_OF_IMPORTS)
    gc.callbacks.append(_pass_over_imports)
    if sys.platform == "linux":
        # glibc gives threads heaps of their own, and over a batch each swells to the most that it ever held.
        with suppress(OSError, AttributeError):  # another C library
            ctypes.CDLL(None).mallopt(_M_ARENA_MAX, 1)


def _pass_over_imports(phase: str, details: object) -> None:
    """Called as the first collection begins. Nearly all that exists by then is modules, and stays."""
    gc.callbacks.remove(_pass_over_imports)
    gc.freeze()
    gc.set_threshold(*_COLLECT_AFTER)


def collect_garbage_sooner() -> None:
    """For long work, once CrewAI is loaded. Its modules are passed over, which makes a collection cheap."""
    gc.freeze()
    gc.collect()  # counts what is left to watch
    gc.set_threshold(*_COLLECT_SOON_AFTER)


def set_last_words(advice: str) -> None:
    """What an interrupted process adds to its message. Any thread may call this."""
    if isinstance(stop := signal.getsignal(signal.SIGINT), _Stop):
        stop.advice = f" {printable(advice)}"


def exit_status_of(command: Callable[[], int]) -> int:
    """Run `command`. A failure that the user can act on becomes one message; a bug keeps its traceback."""
    try:
        return command()
    except TwosourceError as error:
        _complain(str(error))
        return error.exit_status
    except BrokenPipeError:  # as after `| head`: nobody is left to tell
        return FAILURE
    except OSError as error:
        _complain(f"{error}. Check the path, its permissions and the free disk space, then run again.")
        return FAILURE


def exit_now(status: int) -> NoReturn:
    """A normal exit would wait for every worker thread, and so for requests whose answers nobody needs."""
    for stream in (sys.stdout, sys.stderr):
        with suppress(OSError):
            stream.flush()
    os._exit(status)


def _complain(message: str) -> None:
    print(f"twosource: {printable(message)}", file=sys.stderr)


class _Stop:
    advice = ""

    def __call__(self, number: int, frame: FrameType | None) -> NoReturn:
        # KeyboardInterrupt would reach the main thread only, while the workers went on calling the model.
        # Any thread may hold the lock of the display or of sys.stderr, so this writes past both.
        with suppress(OSError):
            restore = _CLEAR_LINE_AND_SHOW_CURSOR if os.isatty(_STDERR) else b""
            os.write(_STDERR, restore + f"twosource: interrupted.{self.advice}\n".encode(errors="replace"))
        os._exit(INTERRUPTED)
