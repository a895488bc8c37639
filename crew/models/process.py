"""Child processes that cannot outlive the run, and how many cores the models may use."""

import math
import os
import subprocess
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")
_PARENT = "TWOSOURCE_PARENT"  # on Windows, `os.getppid` would give the launcher of a virtual environment
_WATCH_SECONDS = 0.2


def usable_cores() -> int:
    """Cores that this process may use. Threads beyond them would slow a model down, many times over."""
    import psutil

    cores: int = psutil.cpu_count(logical=False) or os.cpu_count() or 1
    if hasattr(os, "sched_getaffinity"):
        cores = min(cores, len(os.sched_getaffinity(0)))
    with suppress(OSError, ValueError):  # not in a container, or one without a limit
        quota, period = map(int, CPU_QUOTA.read_text().split())
        cores = min(cores, math.ceil(quota / period))
    return cores


def start(module: str, *arguments: str, env: Mapping[str, str], log: IO[bytes]) -> subprocess.Popen[str]:
    """Runs a module that calls `exit_with_parent`. It reports on stdout; its stderr goes to `log`."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],  # -P: the user's folder may hold a crew.py
        stdin=subprocess.DEVNULL,
        stdout=subprocess.PIPE,
        stderr=log,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", _PARENT: str(os.getpid()), **env},
        start_new_session=True,  # Ctrl-C is for the parent to handle
    )


def stop(child: subprocess.Popen[str]) -> None:
    with child:  # closes the pipes and waits
        child.kill()


def last_words(child: subprocess.Popen[str], log: IO[bytes]) -> str:
    """Why a child that has closed its stdout failed."""
    if child.wait() == -9:
        return "the system killed it, most likely for lack of memory"
    log.seek(0)
    lines = log.read().decode(errors="replace").strip().splitlines()
    return lines[-1] if lines else f"it ended with status {child.returncode}"


def exit_with_parent() -> None:
    """End this process once the one that called `start` is gone, however that ends.

    It polls. Waiting on a pipe would be simpler, but on Windows, importing numpy deadlocks while another
    thread waits on stdin (numpy issue 24290).
    """
    import psutil

    def watch(parent_id: int) -> None:
        with suppress(psutil.NoSuchProcess):
            parent = psutil.Process(parent_id)
            while parent.is_running() and parent.status() != psutil.STATUS_ZOMBIE:
                time.sleep(_WATCH_SECONDS)
        os._exit(1)

    if parent_id := os.environ.get(_PARENT):
        threading.Thread(target=watch, args=(int(parent_id),), daemon=True).start()
