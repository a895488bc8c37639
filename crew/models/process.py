"""Child processes that cannot outlive the run, and how many cores the models may use."""

import math
import os
import subprocess
import sys
import threading
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import IO

CPU_QUOTA = Path("/sys/fs/cgroup/cpu.max")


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
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=log,
        encoding="utf-8",
        errors="replace",
        env={**os.environ, "PYTHONIOENCODING": "utf-8", **env},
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
    """The system closes our stdin however the parent ends, even by SIGKILL."""

    def watch() -> None:
        os.read(sys.stdin.fileno(), 1)
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
