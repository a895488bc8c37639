import pytest

from crew.dossier import Query
from crew.sources.operators import parse_query
from tests.support.server import Response, serve
from tests.support.web import TOPIC, searched


@pytest.mark.parametrize(
    ("written", "expected"),
    [
        ("tide gauges in:papers days:30", Query(text="tide gauges", kind="papers", days=30)),
        ("Site:https://www.NOAA.gov/tides gauges", Query(text="gauges", site="noaa.gov")),
        ("潮汐site:gov.cn", Query(text="潮汐", site="gov.cn")),
        ("website: design in code, on-site: work", Query(text="website: design in code, on-site: work")),
        ("seven days: 1967 war", Query(text="seven days: 1967 war")),
    ],
)
def test_operators_are_taken_out_of_the_words(written, expected):
    assert parse_query(written) == expected


def planning(*queries):
    return lambda _: {"questions": [{"question": TOPIC, "queries": queries}]}


def test_the_same_words_on_another_site_are_another_query(lab):
    queries = [f"Velmar bridge metres long site:{site}.example" for site in ("roads", "gazette", "roads")]
    report = lab.run(plan=planning(*queries), options={"depth": "quick"})
    assert sorted(text for text in searched(lab.web) if "site:" in text) == sorted(set(queries))
    assert "search_fallback" not in [notice.code for notice in report.notices]


def test_a_narrowed_query_that_finds_nothing_is_tried_without_limits(lab):
    report = lab.run(plan=planning("Velmar bridge long site:nowhere.example"))
    assert searched(lab.web)[:2] == ["Velmar bridge long site:nowhere.example", "Velmar bridge long"]
    assert report.sources and "search_fallback" in [notice.code for notice in report.notices]


def test_the_web_stands_in_when_the_back_end_for_papers_is_down(lab, monkeypatch):
    lab.configure("sources.yaml", "manners: {services: {arxiv: 60000}}")
    with serve(lambda _: Response("", 500)) as arxiv:
        monkeypatch.setenv("ARXIV_BASE_URL", arxiv.url)
        report = lab.run(plan=planning("Velmar bridge long in:papers"), options={"search": "arxiv,searxng"})
    assert report.sources and any("arXiv answered HTTP 500" in notice.text for notice in report.notices)
