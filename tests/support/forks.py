"""Commands in real processes, which can be killed after a given request."""

import json
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest

needs_fork = pytest.mark.skipif(sys.platform != "linux", reason="forks a process that has imported CrewAI")


class Forks:
    def __init__(self, lab, parent):
        self.lab, self.parent = lab, parent

    def pages(self):
        return [request.target for request in self.lab.web.requests if "robots" not in request.target]

    def requests(self):
        return [call.prompt for call in self.lab.model.calls] + self.pages()

    def run(self, *arguments, after=None, delay=0, number=signal.SIGKILL):
        """The exit status. The signal is sent `delay` seconds after the request numbered `after`."""
        self.lab.model.calls.clear()
        self.lab.web.requests.clear()
        print(json.dumps(arguments), file=self.parent.stdin, flush=True)
        child, over = int(self.parent.stdout.readline()), threading.Event()

        def kill():
            while len(self.lab.model.calls) + len(self.pages()) < after:
                if over.wait(0.002):
                    return
            time.sleep(delay)
            if not over.is_set():
                os.kill(child, number)

        if after:
            threading.Thread(target=kill, daemon=True).start()
        status = int(self.parent.stdout.readline())
        over.set()
        self._await_last_requests()
        return status

    def _await_last_requests(self):
        """What a killed process had sent must not be counted among the next one's requests."""
        for server in (self.lab.web, self.lab.model):
            with socket.create_connection(("127.0.0.1", urlsplit(server.url).port)) as last:
                last.shutdown(socket.SHUT_WR)
                last.recv(1)  # once it is closed, every earlier connection has its thread
        for thread in threading.enumerate():
            if "process_request_thread" in thread.name and thread.is_alive():
                thread.join(5)


@contextmanager
def forked(lab):
    """Enter it while `lab` is serving."""
    script = [sys.executable, "-m", "tests.runs.victims"]
    variables = {"PYTHONHASHSEED": "1", "PYTHONPATH": str(Path(__file__).parents[2])}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(script, env=os.environ | variables, **pipes) as parent:
        yield Forks(lab, parent)
