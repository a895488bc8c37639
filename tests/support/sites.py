"""Sites, SearXNG and the reading services on one loopback server, which is also the proxy."""

from contextlib import contextmanager

from crew.dossier import Hit
from tests.support.server import Response, serve
from tests.support.sources import Notices, library

TEXT = "The Wrenmouth barrage opened in 2019 and has supplied the whole town with power ever since."
URL = "http://gazette.example/barrage"


def html(text=TEXT):
    return f"<html><head><title>Barrage</title></head><body><article><p>{text}</p></article></body></html>"


def without_robots(respond):
    return lambda request: Response("", 404) if request.path == "/robots.txt" else respond(request)


class Web:
    """`replies` maps a URL, or a service's path, to a reply or to a function that gives one."""

    def __init__(self):
        self.replies = {URL: html(), "/search": {"results": [{"url": URL, "title": "Barrage"}]}}
        self.notices = Notices()

    def respond(self, request):
        reply = self.replies.get(request.path if request.target[0] == "/" else request.target)
        return reply(request) if callable(reply) else Response("", 404) if reply is None else reply

    @property
    def paths(self):
        return [request.path for request in self.server.requests]

    def read(self, url=URL, **settings):
        return library(**settings).read(Hit(url=url), self.notices)


@contextmanager
def loopback_web(monkeypatch):
    web = Web()
    with serve(web.respond) as web.server:
        for name in ("HTTP_PROXY", "SEARXNG_URL", "TAVILY_BASE_URL", "FIRECRAWL_BASE_URL"):
            monkeypatch.setenv(name, web.server.url)
        monkeypatch.setenv("JINA_BASE_URL", f"{web.server.url}/jina")
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield web
