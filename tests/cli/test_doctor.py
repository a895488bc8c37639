import pytest

from crew.cli.main import dispatch
from tests.support.backends import KEY, point_at
from tests.support.server import Response, serve
from tests.support.web import BRIDGE, page

PAGE = next(iter(BRIDGE))


def answer(request):
    """A model, Tavily, and as a proxy the page that Tavily finds."""
    if request.path.endswith("/chat/completions"):
        return {"choices": [{"message": {"role": "assistant", "content": "pong"}, "finish_reason": "stop"}]}
    if request.path == "/search":
        return {"results": [{"url": PAGE}]}
    return (
        page(PAGE, BRIDGE[PAGE])
        if request.target == PAGE
        else Response({"error": KEY}, 401 if request.body else 404)
    )


@pytest.fixture
def doctor(monkeypatch, tmp_path, capfd):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("TWOSOURCE_MODELS", str(tmp_path / "models"))

    def run(flags, respond=answer):
        with serve(respond) as run.server:
            point_at(monkeypatch, run.server.url)
            monkeypatch.setenv("OPENAI_BASE_URL", run.server.url)
            monkeypatch.setenv("OPENAI_API_KEY", KEY)
            monkeypatch.setenv("JINA_BASE_URL", run.server.url)
            monkeypatch.setenv("HTTP_PROXY", run.server.url)
            monkeypatch.setenv("NO_PROXY", "127.0.0.1")
            status = dispatch(["doctor", *flags.split()])
        run.said = "".join(capfd.readouterr())
        assert KEY not in run.said
        return status

    return run


def test_a_working_setup_is_ready_and_only_what_was_chosen_is_contacted(doctor):
    assert doctor("--model openai/mine") == 0
    assert [request.path for request in doctor.server.requests] == [
        "/chat/completions",
        "/search",
        "/robots.txt",
        "/velmar",
    ]
    for text in (
        "openai/mine answered",
        "tavily answered",
        "direct read",
        "not contacted: serpapi",
        "GITHUB_TOKEN",
        "Ready.",
    ):
        assert text in doctor.said


def test_every_rejected_key_is_named_and_none_is_shown(doctor):
    assert doctor("--model openai/mine --search tavily,serpapi", lambda _: Response({"error": KEY}, 401)) == 1
    for text in ("Check OPENAI_API_KEY", "key in TAVILY_API_KEY", "key in SERPAPI_API_KEY", "3 problems"):
        assert text in doctor.said


def test_missing_local_models_are_announced_and_not_downloaded(doctor, tmp_path):
    assert doctor("--model embedded --sources .") == 0
    assert doctor.said.count("will be downloaded") == 4
    assert (list(tmp_path.iterdir()), doctor.server.requests) == ([], [])


def test_a_misspelt_back_end_does_not_hide_the_others(doctor):
    assert doctor("--model none --search arxv,tavily") == 2
    assert "Did you mean 'arxiv'" in doctor.said and "tavily answered" in doctor.said


def test_a_chosen_back_end_that_cannot_be_built_is_not_also_called_unchosen(doctor, tmp_path):
    (tmp_path / "config").mkdir()
    (tmp_path / "config" / "sources.yaml").write_text("plugins:\n  mine: {tool: NoSuchTool}\n")
    assert doctor("--model none --search mine") != 0
    [spare] = [line for line in doctor.said.splitlines() if "not chosen" in line]
    assert "mine" not in spare


def test_broken_yaml_is_bad_configuration(doctor, tmp_path):
    (tmp_path / "sources.yaml").write_text("serch: [tavily]")
    assert doctor("--config .") == 2
    assert "`search`" in doctor.said


def test_a_cache_that_cannot_be_written_is_a_problem(doctor, tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("TWOSOURCE_CACHE", str(tmp_path / "file" / "cache"))
    assert doctor("--model none") == 1
    assert "Set TWOSOURCE_CACHE" in doctor.said


def test_a_readers_rejected_key_is_a_problem(doctor, monkeypatch):
    monkeypatch.setenv("JINA_API_KEY", KEY)
    assert doctor("--model none") == 1
    assert "key in JINA_API_KEY" in doctor.said and "firecrawl is left out" in doctor.said
