"""A loopback HTTP server whose behaviour a test gives as one function."""

import json
import ssl
import threading
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit


@dataclass
class Request:
    method: str
    target: str  # an absolute URL when the server is used as a proxy
    headers: dict
    body: bytes

    @property
    def path(self):
        return urlsplit(self.target).path

    @property
    def params(self):
        return dict(parse_qsl(urlsplit(self.target).query))

    @property
    def json(self):
        return json.loads(self.body)


@dataclass
class Response:
    body: object = ""  # str (HTML), bytes, dict or list (JSON), or an iterator of bytes (streamed)
    status: int = 200
    headers: dict = field(default_factory=dict)


@dataclass
class Server:
    url: str
    requests: list


class _Handler(BaseHTTPRequestHandler):
    def _answer(self):
        body = self.rfile.read(int(self.headers.get("Content-Length") or 0))
        request = Request(self.command, self.path, {k.lower(): v for k, v in self.headers.items()}, body)
        self.server.requests.append(request)
        response = self.server.respond(request)
        if not isinstance(response, Response):
            response = Response(response)
        content, headers = response.body, {"Content-Type": "text/html; charset=utf-8"}
        if isinstance(content, dict | list):
            content, headers = json.dumps(content), {"Content-Type": "application/json"}
        if isinstance(content, str):
            content = content.encode()
        if isinstance(content, bytes):
            headers["Content-Length"] = str(len(content))
            content = [content]
        with suppress(ConnectionError):  # the client may have given up, which some tests intend
            self.send_response(response.status)
            for name, value in (headers | response.headers).items():
                self.send_header(name, value)
            self.end_headers()
            for chunk in content:
                self.wfile.write(chunk)

    do_GET = do_POST = do_HEAD = _answer

    def log_message(self, *args):
        pass


class _Server(ThreadingHTTPServer):
    request_queue_size = 256


@contextmanager
def serve(respond, certificate=None):
    """Serve `respond(Request) -> Response or body` for the length of the block; with a certificate, over TLS."""
    server = _Server(("127.0.0.1", 0), _Handler)
    if certificate:
        context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        context.load_cert_chain(certificate)
        server.socket = context.wrap_socket(server.socket, server_side=True)
    server.respond, server.requests = respond, []
    threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
    try:
        yield Server(
            f"{'https' if certificate else 'http'}://127.0.0.1:{server.server_port}", server.requests
        )
    finally:
        server.shutdown()
        server.server_close()
