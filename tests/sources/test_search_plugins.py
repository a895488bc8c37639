import json
import sys

import pytest
from pydantic import ValidationError

from crew.dossier import Query
from crew.errors import ConfigError
from crew.sources.search.outputs import hits_in
from tests.support.backends import KEY, SNIPPET, TITLE, URL, WIRES, backends, point_at, served
from tests.support.server import serve
from tests.support.sources import Notices
from tests.support.web import BRIDGE


def prepared(**plugin):
    [backend] = backends(["mine"], plugins={"mine": plugin})
    backend.prepare(Notices())
    return backend


@pytest.mark.parametrize(
    ("plugin", "message"),
    [
        ({"tool": "SerperDevTol"}, "Did you mean `SerperDevTool`"),
        ({"retriever": "PubmedRetriever"}, "Did you mean `PubMedRetriever`"),
        ({"tool": "SerperDevTool"}, "needs SERPER_API_KEY"),
        ({"tool": "SerperDevTool", "options": {"n_result": 3}}, "Did you mean `n_results`"),
        ({"tool": "SerperDevTool", "options": {"n_results": KEY}}, "Check these options: n_results"),
        ({"tool": "BraveSearchTool"}, "BRAVE_API_KEY"),
        ({"tool": "FileReadTool"}, "takes no query"),
        ({"tool": "PDFSearchTool"}, "--sources"),
        ({"tool": "LinkupSearchTool"}, "Install the package.*linkup"),
        ({"retriever": "PubMedRetriever", "options": {"top_k_result": 3}}, "Did you mean `top_k_results`"),
        ({"retriever": "ArxivRetriever"}, "--search arxiv"),
        ({"retriever": "PubMedRetriever", "options": {"api_key": "${NCBI_API_KEY}"}}, "needs NCBI_API_KEY"),
    ],
)
def test_a_wrong_plugin_says_what_to_do_and_asks_nothing(plugin, message, capsys):
    with pytest.raises(ConfigError, match=message) as caught:
        prepared(**plugin)
    assert KEY not in str(caught.value)
    assert capsys.readouterr().out == ""
    assert not {"pymupdf", "fitz"} & set(sys.modules)


def test_setting_up_a_plugin_leaves_the_standard_streams_alone(monkeypatch):
    import crewai_tools

    seen, build = [], crewai_tools.LinkupSearchTool.__init__

    def watched(self):
        seen.append((sys.stdin, sys.stdout))
        build(self)

    monkeypatch.setattr(crewai_tools.LinkupSearchTool, "__init__", watched)
    with pytest.raises(ConfigError, match="asks for `linkup-sdk`"):
        prepared(tool="LinkupSearchTool")
    assert seen == [(sys.stdin, sys.stdout)]


def test_a_langchain_retriever_gives_hits(monkeypatch):
    reply = {"response": [{"page_content": SNIPPET, "metadata": {"source": URL}}]}
    with served(monkeypatch, "remote", lambda _: reply) as (backend, _):
        [hit] = backend.search(Query(text="tides"), Notices())
    assert (hit.url, hit.snippet) == (URL, SNIPPET)


def test_a_plugin_is_one_class_under_a_name_of_its_own():
    with pytest.raises(ValidationError, match="either `tool` or `retriever`"):
        prepared()
    with pytest.raises(ConfigError, match="not built in"):
        backends([], plugins={"arxiv": {"tool": "ArxivPaperTool"}})


def test_an_option_can_come_from_the_environment(monkeypatch):
    monkeypatch.setenv("NCBI_API_KEY", KEY)
    with serve(lambda request: WIRES["pubmed"].reply(request, 0)) as server:
        options = {"base_url_esearch": f"{server.url}/esearch?", "api_key": "${NCBI_API_KEY}"}
        prepared(retriever="PubMedRetriever", options=options).search(Query(text="tides"), Notices())
    assert server.requests[0].params["api_key"] == KEY


def test_a_link_that_holds_the_key_is_dropped(monkeypatch):
    reply = {"organic": [{"title": TITLE, "link": link} for link in (f"{URL}?key={KEY}", URL)]}
    with served(monkeypatch, "serper", lambda _: reply) as (backend, _):
        assert [hit.url for hit in backend.search(Query(text="tides"), Notices())] == [URL]


RECORD = {"url": URL, "title": TITLE, "description": SNIPPET, "raw_content": "An excerpt."}


@pytest.mark.parametrize(
    "output",
    [
        [RECORD],
        json.dumps({"web": {"results": [RECORD]}, "ads": [{"url": "https://shop.example/"}]}),
        f"Results:\nTitle: {TITLE}\nLink: {URL}\nSnippet: {SNIPPET}\n---",
        f"Title: {TITLE}\nAuthors: A. Moon\nPDF: {URL}\nSummary: {SNIPPET}",
    ],
)
def test_outputs_of_any_shape_give_leads_without_text(output):
    assert [(h.url, h.title, h.snippet, h.text) for h in hits_in(output)] == [(URL, TITLE, SNIPPET, None)]


@pytest.mark.parametrize(
    "output", [f"Error: 401 for url: {URL}?api_key={KEY}", {"error": "Bad key"}, [{"text": "No link."}]]
)
def test_an_error_or_text_without_links_is_not_taken_for_no_results(output):
    assert hits_in(output) is None


def test_a_run_with_plugins_from_yaml_reads_the_pages_and_never_cites_a_snippet(lab, monkeypatch):
    def respond(request):
        if request.method == "POST":
            return {"organic": [{"title": "Local notes", "link": url, "snippet": SNIPPET} for url in BRIDGE]}
        return WIRES["pubmed"].reply(request, 1)

    with serve(respond) as server:
        plugins = point_at(monkeypatch, server.url)
        monkeypatch.setenv("HTTPS_PROXY", server.url)  # it refuses tunnels, so PubMed's page cannot be read
        lab.configure("sources.yaml", json.dumps({"plugins": plugins}))
        report = lab.run(options={"search": "serper,pubmed"})
    assert any(claim.status == "verified" and "840" in claim.text for claim in report.claims)
    assert {"/search", "/esearch.fcgi", "/efetch.fcgi"} <= {request.path for request in server.requests}
    assert {source.url for source in report.sources} <= set(BRIDGE)
    assert not any(KEY.encode() in file.read_bytes() for file in lab.out.rglob("*.*"))
