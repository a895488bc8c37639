from datetime import date

import pytest

from crew.dossier import Query
from crew.sources.contacts import mask_contacts
from crew.sources.errors import UnreadableError
from tests.support.sites import TEXT, URL, html
from tests.support.sources import Notices, library

QUERY = Query(text="Wrenmouth barrage")
RESULTS = [
    {"url": "http://a.example/alphabet", "publishedDate": "2001-05-06"},
    {"url": "http://b.example/sports-bet"},
    {"url": "http://news.c.example/", "title": "网上赌场", "publishedDate": date.today().isoformat()},
]


@pytest.mark.parametrize(
    ("policy", "kept", "notices"),
    [
        ({}, "abc", 0),
        ({"prefer": ["c.example"]}, "cab", 0),
        ({"allow_only": ["https://www.c.example/"]}, "c", 1),
        ({"blocked_keywords": ["Bet", "赌场", " "]}, "a", 2),
        ({"blocked_keywords": ["sports bet"]}, "ac", 1),
        ({"max_age_days": 30}, "bc", 1),
        ({"max_age_days": 10**9}, "abc", 0),
    ],
)
def test_hits_follow_the_policy_with_one_notice_a_rule(web, policy, kept, notices):
    web.replies["/search"] = {"results": RESULTS}
    hits = library(["searxng"], **policy).search(QUERY, web.notices)
    assert "".join(hit.publisher[0] for hit in hits) == kept
    assert len(set(web.notices)) == notices


@pytest.mark.parametrize("policy", [{"blocked_keywords": ["whole town"]}, {"max_age_days": 30}])
def test_what_only_the_page_reveals_counts_too(web, policy):
    web.replies[URL] = html().replace(
        "<title>", '<meta property="article:published_time" content="2019-04-05"><title>'
    )
    with pytest.raises(UnreadableError, match=next(iter(policy))):
        web.read(**policy)


def test_local_files_follow_the_policy(tmp_path):
    (tmp_path / "mine.md").write_text(f"{TEXT} Write to ines.varga@mail.example.")
    (tmp_path / "old.md").write_text(f"---\ndate: 2001-05-06\n---\n{TEXT}")
    (tmp_path / "saved.md").write_text(f"---\nurl: {URL}\n---\n{TEXT}")
    shelf = library(folders=[tmp_path], allow_only=["gov"], max_age_days=30)
    [hit] = shelf.search(QUERY, Notices())
    assert shelf.read(hit, Notices()).text == f"{TEXT} Write to [e-mail removed]."
    assert "varga" not in hit.snippet


def test_masking_can_be_turned_off_also_for_a_cached_page(web):
    web.replies[URL] = html(f"{TEXT} Call 415-555-0132.")
    assert "0132" not in web.read().text
    assert "0132" in web.read(hide_contacts=False).text


@pytest.mark.parametrize(
    "line",
    [
        "Write to <ines.varga+x@mail.example.org>.",
        "Write to <ines [at] mail [dot] example> today.",
        "Her number, <(415) 555-0132>, changed in 2019.",
        "Ines (<415.555.0132>) and Tom (<+1 (415) 555-0199>)",
        "Try <+44 20 7946 0958> or <07700 900123> or <+14155550132>.",
        "Try <415-555-0132> 24 hours a day.",
        "Try <415-555-0132>/<415-555-0199>.",
        "Call Ines on <555-0132>. Tel.: <030 1234567>. Tel.<4155550132>",
        "Her mobile number is <4155550132>.",
        "请联系王先生<13812345678>，或<138-1234-5678>、<+86 138 1234 5678>。",
        "住宅电话：<010-62345678>，邮箱<wang123@mail.example.cn>，手机号<13900000000>。",
        "李女士（<１３８１２３４５６７８>）说，家里是<（0571）87654321>。",
    ],
)
def test_contact_details_are_masked(line):
    masked = mask_contacts(line.replace("<", "").replace(">", ""))
    for mark in ("[e-mail removed]", "[phone removed]", "[邮箱已隐去]", "[电话已隐去]"):
        masked = masked.replace(mark, "*")
    assert masked == "*".join(piece.rpartition(">")[2] for piece in line.split("<"))


@pytest.mark.parametrize(
    "text",
    [
        "It cost $13812345678, or 1,381,234,567 or 1 381 234 567; up +12.3456789% and +1 250 000.",
        "From 2019-2024, on 2024-03-05 10:30, 05.03.2024 and 20240305; call on 2024-03-05. +25 2021-04-09",
        "ISBN 978-0-306-40615-7, ISBN 0-306-40615-2, 0306406152, ISSN 0028-0836, arXiv:2301.12345.",
        "doi:10.1016/0022-2836(81)90087-5, 10.1000/415-555-0132 and ORCID 0000-0002-1825-0097.",
        "Version 10.0.19045.3803 of react@18.2.0, logo@2x.png, git@github.com, 192.168.100.200, CVE-2021-44228.",
        "Sales: 250 300 1200 | 2019 2020 2021 | 13500000000 | 1700000000 | 0.13812345678 | 17205321310105237783 | +12345678",
        "The iPhone 12345678 units; mobile 12345678 users.",
        "Ask press@agency.example, 1-800-555-0199 or the helpline on 020 7946 0958.",
        "营收13812345678元，人口1411778724人，订单号13812345678，手机12345678部，2019-2024年。",
        "客服热线：010-62345678，或400-810-8888、12345。",
    ],
)
def test_figures_identifiers_and_public_lines_stay(text):
    assert mask_contacts(text) == text
