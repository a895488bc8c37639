import sqlite3
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from datetime import date
from random import randbytes

import pytest

from crew.dossier import Hit, Query
from crew.sources import pages, searches
from crew.sources.cache import Cache, cache_folder
from crew.sources.errors import UnreadableError
from tests.support.server import Response, serve
from tests.support.sites import TEXT, URL
from tests.support.sources import library

QUERY = Query(text="barrage")


def run(web, search="searxng", **settings):
    shared = library([search], **settings)
    return [shared.read(hit, web.notices) for hit in shared.search(QUERY, web.notices)]


def later(monkeypatch, hours):
    now = time.time()
    monkeypatch.setattr(time, "time", lambda: now + hours * 3600)


def test_hits_expire_before_pages(web, monkeypatch):
    assert run(web) == run(web)
    assert web.paths == ["/search", "/robots.txt", "/barrage"]
    later(monkeypatch, 7)
    run(web)
    assert web.paths[3:] == ["/search"]
    later(monkeypatch, 18)
    run(web)
    assert web.paths[4:] == ["/search", "/robots.txt", "/barrage"]


def test_without_the_cache_nothing_is_kept_or_used(web):
    run(web, cache=False)
    assert not cache_folder().exists()
    run(web)
    run(web, cache=False)
    assert len(web.paths) == 9


@pytest.mark.parametrize(("status", "requests"), [(404, 1), (403, 1), (429, 2), (500, 2)])
def test_only_a_lasting_failure_is_remembered(web, status, requests):
    web.replies[URL] = Response("", status)
    for _ in range(2):
        with pytest.raises(UnreadableError, match=str(status)):
            web.read()
    assert (web.paths.count("/robots.txt"), web.paths.count("/barrage")) == (1, requests)


@pytest.mark.parametrize("search", ["searxng", "tavily"])
def test_a_cached_page_keeps_its_date_of_access(web, monkeypatch, search):
    class Earlier(date):
        today = staticmethod(lambda: date(2020, 1, 2))

    monkeypatch.setenv("TAVILY_API_KEY", "tvly-not-a-real-key")
    web.replies["/search"] = {"results": [{"url": URL, "raw_content": TEXT}]}
    with monkeypatch.context() as then:
        then.setattr(pages, "date", Earlier)
        then.setattr(searches, "date", Earlier)
        run(web, search)
    assert run(web, search)[0].accessed == "2020-01-02"


@pytest.mark.parametrize(
    "policy",
    [{"tiers": {"blocked": ["gazette.example"]}}, {"allow_only": ["gov"]}, {"blocked_keywords": ["barrage"]}],
)
def test_the_policy_of_the_day_applies_to_what_is_cached(web, policy):
    run(web)
    assert run(web, **policy) == []
    with pytest.raises(UnreadableError, match=r"sources\.yaml"):
        web.read(**policy)
    assert len(run(web)) == 1


def test_a_page_read_against_robots_txt_is_not_served_once_it_is_obeyed(web):
    web.replies["http://gazette.example/robots.txt"] = "User-agent: *\nDisallow: /"
    web.read(manners={"robots": False})
    with pytest.raises(UnreadableError, match="robots"):
        web.read()


def test_one_servers_hits_do_not_stand_for_anothers(web, monkeypatch):
    run(web)
    with serve(lambda _: {"results": []}) as other:
        monkeypatch.setenv("SEARXNG_URL", other.url)
        assert run(web) == []


@pytest.mark.parametrize("damage", ["file", "entry"])
def test_a_damaged_cache_is_a_notice_and_mends(web, damage):
    expected = run(web)
    [file] = cache_folder().iterdir()
    if damage == "file":
        file.write_bytes(b"rubbish" * 999)
    else:
        with sqlite3.connect(file) as db:
            db.execute("UPDATE entries SET body = x'00'")
    assert run(web) == run(web) == expected
    assert (set(web.notices.codes), len(web.paths)) == ({"cache_failed"}, 6)


def test_a_cache_folder_that_cannot_be_made_is_a_notice(web):
    cache_folder().write_text("a file in the way")
    assert run(web)[0].text == TEXT
    assert "TWOSOURCE_CACHE" in web.notices.text


@pytest.mark.parametrize(
    ("pragma", "cause"), [("max_page_count = 1", "full"), ("query_only = 1", "readonly")]
)
def test_a_full_or_read_only_disk_is_a_notice(web, monkeypatch, pragma, cause):
    connect = sqlite3.connect
    monkeypatch.setattr(
        sqlite3, "connect", lambda *a, **k: connect(*a, **k).execute(f"PRAGMA {pragma}").connection
    )
    assert run(web)[0].text == TEXT
    assert cause in web.notices.text


def test_the_oldest_entries_make_room():
    cache = Cache(0.1)
    for number in range(50):
        cache.put(str(number), Hit(url=randbytes(9999).hex()), 1)
    assert cache.get("49", Hit, 1) and not cache.get("0", Hit, 1)
    assert sum(file.stat().st_size for file in cache_folder().iterdir()) < 150_000


def test_processes_share_the_cache(request):
    code = (
        "import sys; from crew.sources.cache import Cache; from crew.dossier import Hit; cache = Cache(9)\n"
        "for n in range(30): cache.put(sys.argv[1] + str(n), Hit(url='x'), 1)"
    )
    writers = [
        subprocess.Popen([sys.executable, "-c", code, name], cwd=request.config.rootpath) for name in "abc"
    ]
    assert [writer.wait() for writer in writers] == [0, 0, 0]
    assert all(Cache(9).get(f"{name}{number}", Hit, 1) for name in "abc" for number in range(30))


def test_topics_that_want_the_same_thing_share_one_request(web):
    shared = library(["searxng"])
    with ThreadPoolExecutor(8) as pool:
        list(pool.map(lambda _: shared.read(shared.search(QUERY, web.notices)[0], web.notices), range(8)))
    assert web.paths == ["/search", "/robots.txt", "/barrage"]
