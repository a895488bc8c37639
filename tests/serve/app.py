"""The web app on a real port, against the small web and the stand-in model."""

import socket
import threading
import time
from contextlib import closing, contextmanager

import httpx
import uvicorn

from crew.runs.options import Options
from crew.serve.web.app import WebApp
from tests.support.model import faithful

REPORT = "The Velmar bridge is 840 metres long [1]. The Velmar bridge has 15 stone piers [2].\n\n[1] http://roads.example/velmar\n[2] http://walks.example/river\n"


class Client(httpx.Client):
    """Has been to `address`, and so has the cookie."""

    def __init__(self, address):
        self.address, origin = address, address.partition("/?")[0]
        super().__init__(base_url=origin, headers={"Origin": origin}, trust_env=False, timeout=60)
        self.get(address)

    def go(self, path, files=None, **fields):
        """Sends a form, and gives the address that it leads to."""
        reply = self.post(path, data=fields, files=files).json()
        assert "go" in reply, reply
        return reply["go"]

    def wait_for(self, path, text):
        deadline = time.monotonic() + 60
        while text not in (page := self.get(path).text):
            assert time.monotonic() < deadline, page
            time.sleep(0.03)
        return page

    def report(self, path):
        return self.wait_for(path, "app-actions")


@contextmanager
def serving(out, **options):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        app = WebApp(Options.of(out=out, **options), listener.getsockname()[1])
        server = uvicorn.Server(uvicorn.Config(app.asgi, log_config=None, lifespan="off", ws="none"))
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            with closing(Client(app.address)) as client:
                yield client
        finally:
            server.should_exit = server.force_exit = True
            thread.join()


class Gate:
    """A handler that holds a task back until it is opened."""

    def __init__(self):
        self.reached, self.opened = threading.Event(), threading.Event()

    def __call__(self, call):
        self.reached.set()
        self.opened.wait(60)
        return faithful(call)
