"""A small web on loopback, and a run against it with a stand-in model."""

from contextlib import contextmanager

from crew import research
from crew.text.words import overlap
from tests.support.model import fake_model
from tests.support.server import Response, serve

TOPIC = "How long is the Velmar bridge?"
BRIDGE = {
    "http://roads.example/velmar": "The Velmar bridge is 840 metres long. Lorries pay a toll at the north end.",
    "http://gazette.example/bridge": "Commuters cheered on Monday. At 840 metres long, the Velmar bridge is a landmark.",
    "http://walks.example/river": "Bring a coat if you walk here. The Velmar bridge has 14 stone piers.",
}
AWAY = "Nothing else on this page is of note, but a page needs some length to be taken for one."


def page(url, text):
    filler = " ".join(f"{word}{url.split('/')[2][:3]}" for word in AWAY.split() * 2)
    return f"<html><head><title>Local notes</title></head><body><article><p>{text}</p><p>{filler}</p></article></body></html>"


@contextmanager
def small_web(monkeypatch, pages):
    """SearXNG and a proxy in one. A page whose text is a number answers with that status."""

    def respond(request):
        if request.target.startswith("/search"):
            query = request.params["q"]
            found = [
                url for url, text in pages.items() if isinstance(text, int) or overlap(query, text) > 0.5
            ]
            return {
                "results": [{"url": url, "title": "Local notes", "content": "A snippet."} for url in found]
            }
        text = pages.get(request.target, 404)
        return Response("No.", text) if isinstance(text, int) else page(request.target, text)

    with serve(respond) as server:
        monkeypatch.setenv("SEARXNG_URL", server.url)
        monkeypatch.setenv("SEARCH_API", "searxng")
        monkeypatch.setenv("HTTP_PROXY", server.url)
        monkeypatch.setenv("NO_PROXY", "127.0.0.1")
        yield server


def searched(web):
    return [request.params["q"] for request in web.requests if request.target.startswith("/search")]


class Lab:
    """`lab.run(...)` researches a topic; afterwards `lab.model` and `lab.web` hold what was asked of them."""

    def __init__(self, monkeypatch, tmp_path):
        self.monkeypatch, self.home = monkeypatch, tmp_path
        self.out = tmp_path / "run"
        monkeypatch.chdir(tmp_path)

    def configure(self, name, text):
        (self.home / "config").mkdir(exist_ok=True)
        (self.home / "config" / name).write_text(text, encoding="utf-8")

    @contextmanager
    def serving(self, pages=BRIDGE, **handlers):
        with small_web(self.monkeypatch, pages) as self.web, fake_model(**handlers) as self.model:
            for name, value in self.model.env.items():
                self.monkeypatch.setenv(name, value)
            yield

    def run(self, topic=TOPIC, pages=BRIDGE, options=None, **handlers):
        with self.serving(pages, **handlers):
            return research(topic, **{"out": self.out, **(options or {})})

    def read(self, name):
        return (self.out / name).read_text(encoding="utf-8")
