"""Commands in real processes, which can be killed after a given request."""

import json
import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path

import pytest

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="forks a process that has imported CrewAI")


class Forks:
    def __init__(self, lab, parent):
        self.lab, self.parent = lab, parent

    def requests(self):
        pages = [request.target for request in self.lab.web.requests if "robots" not in request.target]
        return [call.prompt for call in self.lab.model.calls] + pages

    def run(self, *arguments, after=None, delay=0, number=signal.SIGKILL):
        """The exit status. The signal is sent `delay` seconds after the request numbered `after`."""
        self.lab.model.calls.clear()
        self.lab.web.requests.clear()
        print(json.dumps(arguments), file=self.parent.stdin, flush=True)
        child, over = int(self.parent.stdout.readline()), threading.Event()

        def kill():
            while len(self.requests()) < after:
                if over.wait(0.002):
                    return
            time.sleep(delay)
            if not over.is_set():
                os.kill(child, number)

        if after:
            threading.Thread(target=kill, daemon=True).start()
        status = int(self.parent.stdout.readline())
        over.set()
        return status


@contextmanager
def forked(lab):
    """Enter it while `lab` is serving."""
    script = [sys.executable, str(Path(__file__).parents[1] / "runs" / "victims.py")]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(script, env=os.environ | {"PYTHONHASHSEED": "1"}, **pipes) as parent:
        yield Forks(lab, parent)
