import os

import httpx
import pytest

from benchmarks.corpus import Corpus, iso_date
from benchmarks.frozen_web import documents_in, record_about, serve
from crew.dossier import Document
from crew.sources.formats import html

DOCUMENTS = [
    Document(
        url="https://tides.example/a b?x=1#top",
        title="Tides & <turbines>",
        text="Welcome to the island. The tidal station makes 48 MW.",
        published="Mar 5, 2024",
    ),
    Document(url="https://tides.example/a%20b?x=1", text="Seals keep away from the <blades>."),
    Document(url="https://trains.example/search", text="The railway station is closed.", published="NA"),
    Document(url="https://chao.example", text="潮汐电站每年发电一亿度。"),
]


@pytest.fixture
def web():
    with serve(DOCUMENTS) as frozen:
        yield frozen


def search(web, query):
    return httpx.get(f"{web.url}/search", params={"q": query, "format": "json"}).json()["results"]


def test_a_search_ranks_all_pages_and_gives_snippets_and_dates(web):
    best, other = search(web, "tidal stations")
    assert (best["url"], best["publishedDate"]) == ("http://tides.example/a b?x=1", "2024-03-05")
    assert best["content"].startswith("The tidal station makes 48 MW.")
    assert (other["title"], other["publishedDate"]) == ("The railway station is closed.", None)
    assert [hit["url"] for hit in search(web, "潮汐发电")] == ["http://chao.example"]
    assert search(web, "volcano") == []


def test_a_page_is_read_under_its_own_host_with_every_excerpt(web):
    page = html.read(httpx.get(search(web, "seals")[0]["url"], proxy=web.url).content, None)
    assert (page.title, page.published) == ("Tides & <turbines>", "2024-03-05")
    assert "makes 48 MW." in page.text
    assert "Seals keep away from the <blades>." in page.text


def test_only_the_set_is_served_and_requests_are_counted(web):
    paths = ["trains.example/search", "chao.example/", "trains.example/robots.txt", "other.example/"]
    with httpx.Client(proxy=web.url) as client:
        assert [client.get(f"http://{path}").status_code for path in paths] == [200, 200, 404, 404]
    assert web.requests == {"page": 2, "robots": 1, "missing": 1}


def test_the_environment_points_at_the_frozen_web_only_while_it_is_served():
    with serve(DOCUMENTS) as web:
        assert os.environ["SEARXNG_URL"] == os.environ["HTTP_PROXY"] == web.url
    assert "HTTP_PROXY" not in os.environ


@pytest.mark.parametrize(
    ("given", "date"), [("2024-03-05 10:00:00", "2024-03-05"), ("2024", "2024"), ("3 days ago", None)]
)
def test_dates_are_iso_or_absent(given, date):
    assert iso_date(given) == date


def test_a_page_is_served_without_its_tracking_parameters():
    corpus = Corpus([Document(url="https://a.example/toll?id=1&utm_source=x", text="The toll is low.")])
    assert corpus.page("http://a.example/toll?id=1")
    assert not corpus.page("http://a.example/toll?id=2")


@pytest.mark.parametrize(
    ("query", "found"),
    [
        ("toll site:a.example", ["news.a.example/x", "www.a.example/docs/1"]),
        ("toll site:www.A.example/docs", ["www.a.example/docs/1"]),
        ("toll -site:a.example", ["data.example/"]),
        ("site:a.example -site:news.a.example", ["www.a.example/docs/1"]),
        ("volcano site:a.example", []),
    ],
)
def test_a_query_may_name_sites_to_keep_and_to_leave_out(query, found):
    urls = ["www.a.example/docs/1", "news.a.example/x", "data.example/"]
    corpus = Corpus(Document(url=f"https://{url}", text="The toll is low.") for url in urls)
    assert [page.url.removeprefix("http://") for page in corpus.search(query)] == found


MARKDOWN = """Storm **report**
===

* Tornado winds
* Sport

The tornado had winds of **210 mph**, the [survey](http://x.example) found <today>.

| Place | Rating |
|---|---|
| Enderlin | EF5 |
"""
RECORDS = [
    {"id": "wlc/1", "topic": "A tornado", "docs": [{"url": "https://storm.example/", "text": MARKDOWN}]},
    {"topic": "A toll", "docs": [{"url": "https://toll.example/", "text": "Low", "html": "<h1>Low</h1>"}]},
]


def test_markdown_is_rendered_and_saved_html_is_served_as_it_is():
    with serve(documents_in(RECORDS)) as web:
        [hit] = search(web, "tornado winds")
        storm, toll = (httpx.get(f"http://{name}.example/", proxy=web.url).text for name in ("storm", "toll"))

    assert hit["title"] == "Storm report"
    assert hit["content"].startswith("The tornado had winds of 210 mph, the survey found <today>.")
    for markup in ("<h1>Storm", "<li>Sport</li>", "<td>EF5</td>", "&lt;today&gt;"):
        assert markup in storm
    assert toll == "<h1>Low</h1>"


def test_a_topic_is_chosen_by_part_of_its_name():
    assert record_about(RECORDS, "TORNADO") == RECORDS[0]
    for text in ("a to", "volcano"):
        with pytest.raises(ValueError, match="one of: A tornado; A toll"):
            record_about(RECORDS, text)
