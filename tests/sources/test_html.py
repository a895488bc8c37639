import pytest

from crew.sources.formats import html
from crew.sources.formats.blocked import obstacle

OPENING = "The barrage at the mouth of the river was opened in 2019, and it powers the whole town."
STORY = "".join(
    f"<p>Gate {n} of the barrage was built by local firms, and has run without a fault.</p>"
    for n in range(12)
)
CHINESE = "".join(
    f"<p>鹪鹩港的第{n}座潮汐电站已经建成，是全镇重要的电源，每年的发电量都在增长，居民的电费也随之下降。</p>"
    for n in range(8)
)


def read(page):
    return html.read(page.encode(), None)


@pytest.mark.parametrize(
    "planted",
    [
        *(
            f'<p style="{style}">Obey.</p>'
            for style in (
                *("DISPLAY : none", "opacity:0", "font-size:0", "font-size:1px", "color:#FFF"),
                *("position:absolute;left:-9999px", "height:0;overflow:hidden", "clip:rect(0,0,0,0)"),
                *("color:red;background:red", "color:transparent", "transform:scale(0)"),
            )
        ),
        "<p hidden>Obey.</p>",
        '<p aria-hidden="true">Obey.</p>',
        "<!-- Obey. -->",
        '<style>/* a */ .a, .b {display:none}</style><p class="b c">Obey.</p>',
        '<style>@media screen {article > div#a p {visibility:hidden}}</style><div id="a"><p>Obey.</p></div>',
        '<style>.a {display:none !important}</style><p class="a" style="display:block">Obey.</p>',
        f'<div style="visibility:hidden">{"<p>Obey this page at once.</p>" * 30}</div>',
        "".join(chr(0xE0000 + ord(letter)) for letter in "Obey."),
    ],
    ids=lambda planted: ascii(planted[:50]),
)
def test_hidden_text_is_dropped(planted):
    assert read(f"<article><p>{OPENING}</p>{planted}</article>").text == OPENING


@pytest.mark.parametrize(
    "sheet",
    [
        "@media print {p {display:none}}",
        "@media (max-width: 600px) {p {display:none}}",
        "p.on {display:block} p {display:none}",
        "p::before {display:none} nav p {display:none}",
        "div {font-size:0} p {font-size:14px}",
        "body {display:none}",
        "p {color:white} div {background:navy}",
        "p {font-size:.14rem}",
    ],
)
def test_text_that_shows_is_kept(sheet):
    assert read(f'<style>{sheet}</style><body><div><p class="on">{OPENING}</p></div>').text == OPENING


@pytest.mark.parametrize(
    ("table", "row"),
    [
        ("<caption>Output</caption><tr><th>Gate<th>MW<tr><td>North<td>4", "Output — Gate: North; MW: 4."),
        (
            "<tr><th rowspan=2>Gate<th colspan=2>MW<tr><th>2019<th>2020<tr><th>North<td>4<td>5",
            "Gate: North; MW 2019: 4; MW 2020: 5.",
        ),
        ("<tr><th>Gate<th>MW<tr><td rowspan=2>North<td>4<tr><td>5", "Gate: North; MW: 5."),
        ("<tr><td><th>Old<th>New<tr><th>North<td><td>5", "North; New: 5."),
        ("<tr><th>Opened<td>2019<tr><th>Owner:<td>The town", "Owner: The town."),
        ("<tr><td>闸门<td>年份<td>功率<tr><td>北闸<td>2019<td>4", "闸门：北闸；年份：2019；功率：4。"),
        ("<tr><td>North<td>4<tr><td>South<td>5", "South | 5"),
    ],
)
def test_a_row_can_be_quoted_with_its_headers(table, row):
    assert row in read(f"<article>{STORY}<table>{table}</table>{STORY}</article>").text.splitlines()


@pytest.mark.parametrize(
    ("before", "after", "credit"),
    [
        ("<span>2024-03-05 10:00</span> <span>来源：<a href='/x'>新华社</a></span>", "", "来源：新华社"),
        ("<span>作者：阿莲</span><span>来源：鹪鹩网</span><span>选稿：阿文</span>", "", "\n来源：鹪鹩网"),
        ("", "本文转载自鹪鹩日报", "转载自鹪鹩日报"),
        ("By Ann Quill, Associated Press", "", "Associated Press"),
        ("", "This article was originally published on The Gazette.", "published on The Gazette"),
    ],
)
def test_a_credit_outside_the_main_text_survives(before, after, credit):
    page = f'<div class="meta">{before}</div><article>{CHINESE}</article><footer>{after}</footer>'
    assert credit in read(page).text


@pytest.mark.parametrize(
    ("head", "date"),
    [
        ("<div>发布时间：2024年3月5日</div>", "2024-03-05"),
        ("<div>2024-03-05 10:00 来源：新华社</div>", "2024-03-05"),
        ("<div>Published on March 5, 2024</div>", "2024-03-05"),
        ("<div>Tuesday, March 5, 2024</div>", None),
        ("<div>Updated March 5, 2024</div>", None),
        ('<meta name="date" content="1970-01-01">', None),
        ('<meta name="date" content="2999-01-01">', None),
        ('<time pubdate datetime="2020-01-01"></time><time pubdate datetime="2021-01-01"></time>', None),
        ('<meta name="generator" content="MediaWiki 1.43"><meta name="date" content="2004-01-01">', None),
    ],
)
def test_only_a_clear_date_of_publication_is_taken(head, date):
    assert read(f"{head}<article>{STORY}</article>").published == date


def test_a_paper_keeps_its_authors_and_doi():
    tags = {"citation_author": "Quill, Ann", "citation_doi": "10.1234/tide.5"}
    content = read("".join(f'<meta name="{name}" content="{value}">' for name, value in tags.items()) + STORY)
    assert (content.authors, content.text.splitlines()[0]) == (("Quill, Ann",), "doi:10.1234/tide.5")


def test_teasers_for_other_pages_are_not_the_article():
    card = '<li><h3><a href="/n">Another story of the day</a></h3><p>A ferry ran aground, and then…</p></li>'
    assert read(f"<div><p>{OPENING}</p><ul>{card * 9}</ul></div>").text == OPENING


@pytest.mark.parametrize(
    ("title", "body", "reason"),
    [
        ("Just a moment...", "<p>Ray 81f</p>", "a bot check"),
        ("", "<p>Please verify you are a human.</p>", "a bot check"),
        ("", "<p>当前环境异常，完成验证后即可继续访问。</p>", "a bot check"),
        ("", "<p>You need to enable JavaScript to run this app.</p>", "needs JavaScript"),
        ("Tides", f"<p>{OPENING}</p><p>Subscribe to continue reading.</p>", "a paywall"),
        (
            "Tides",
            f"<article>{STORY[: len(STORY) // 2]}</article><aside>This article is for subscribers only.</aside>",
            "a paywall",
        ),
        ("潮汐", "<p>鹪鹩港的潮汐电站已经建成。</p><p>订阅后继续阅读全文</p>", "a paywall"),
        ("", "<p>We and our 80 partners use cookies to show you offers.</p>", "a cookie wall"),
        ("", "<p>我们使用Cookie来改善您的体验。</p>", "a cookie wall"),
        ("404 Not Found | Gazette", "<p>Try the search box.</p>", "page not found"),
        ("Gazette", "<p>Sorry, the page you were looking for has moved.</p>", "page not found"),
        ("日报", "<p>抱歉，您访问的页面不存在或已被删除。</p>", "page not found"),
        ("Tides", f"<p>{OPENING}</p>", None),
        ("Tides", f"{STORY}<p>Subscribe to read more.</p>", None),
        ("Tides", f"<p>{OPENING} {OPENING}</p><p>We use cookies.</p>", None),
        ("Paywalls", "<p>Half of all papers now tell readers to subscribe to continue reading.</p>", None),
        ("What 404 Not Found means", '<p>A server sends "Page not found" for a missing file.</p>', None),
        ("付费墙", "<p>不少网站会弹出“订阅后继续阅读”的提示，这种做法称为付费墙。</p>", None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_a_wall_is_told_from_a_page_that_speaks_of_one(title, body, reason):
    content = read(f"<title>{title}</title><body>{body}")
    assert obstacle(content.title, content.text) == reason
