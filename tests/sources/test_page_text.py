"""The stored text says what a person sees on the page."""

import json

import pytest

from crew.sources.formats import html, markdown
from crew.sources.formats.blocked import obstacle
from crew.sources.formats.plain import plain_text

ENGLISH = [
    f"<p>Gate {n} of the barrage was built by local firms, and has run without a fault.</p>"
    for n in range(12)
]
CHINESE = [
    f"<p>鹪鹩港的第{n}座潮汐电站已经建成，是全镇重要的电源，每年的发电量都在增长，居民的电费也随之下降。</p>"
    for n in range(12)
]
FIRST, SECOND = "".join(ENGLISH[:6]), "".join(ENGLISH[6:])
SIDEBAR = "".join(
    f"<p>Letter {n} brings more stories from the coast and the islands to your inbox.</p>" for n in range(8)
)
QUESTION = "I am writing an essay about the estuary and cannot find the length of the bridge anywhere. My teacher says that it is the longest in the county but gives no figure at all. I have tried the library, the town hall and the harbour office already, with no luck"
ANSWER = "The bridge is 840 metres long, as the plaque on its tower says."
LINKS = (
    "<ul>"
    + "".join(f'<li><a href="/{n}">Ferry {n} runs aground in a storm</a></li>' for n in range(4))
    + "</ul>"
)


def read(page):
    return html.read(page.encode(), None)


@pytest.fixture(params=["", f'<div class="sidebar">{SIDEBAR}</div>'], ids=["alone", "with a sidebar"])
def stored(request):
    """What is stored for markup in the middle of an article. With a sidebar, it passes through trafilatura."""

    def lines(markup):
        text = read(f"<body><article>{FIRST}{markup}{SECOND}</article>{request.param}").text
        return [line for line in text.splitlines() if "of the barrage was built" not in line]

    return lines


@pytest.mark.parametrize(
    ("markup", "line"),
    [
        ("It costs <del>40</del> <ins>45</ins> pence.", "It costs 45 pence."),
        ("<s>It runs on Sundays.</s> It runs on Mondays.", "It runs on Mondays."),
        ("票价为<strike>40元</strike>45元。", "票价为45元。"),
        ('It is <span style="text-decoration: red line-through">not</span> open.', "It is open."),
        (
            "<style>[data-old]{text-decoration-line:line-through}</style>渡轮<b data-old>不</b>开。",
            "渡轮开。",
        ),
        ("It is n\u0336o\u0336t\u0336 open.", "It is open."),
        ('It is <span class="grey line-through">shut</span> open.', "It is open."),
        ("It holds 10<sup>6</sup> litres.", "It holds 10⁶ litres."),
        ("It holds 3×10<sup><i>−4</i></sup> m<sup>3</sup>.", "It holds 3×10⁻⁴ m³."),
        ("It has 2<sup>k+1</sup> states.", "It has 2^(k+1) states."),
        ('库容为10<span style="vertical-align:super">8</span>立方米。', "库容为10⁸立方米。"),
        ("On the 4<sup>th</sup> it gave off CO<sub>2</sub>.", "On the 4th it gave off CO2."),
        ("It is 2<sup>3</sup>/<sub>4</sub> miles long.", "It is 2 3/4 miles long."),
        ('It has 41<sup><a href="#n2">2</a></sup> staff.', "It has 41[2] staff."),
        ('It has 41<a href="#n2"><sup>2</sup></a> staff.', "It has 41[2] staff."),
        ('It has 41<a href="#fn2">2</a> staff.', "It has 41[2] staff."),
        ('It has 41<span class="footnote">2</span> staff.', "It has 41[2] staff."),
        ('It has 41<sup><a href="#a">2</a>,<a href="#b">3</a></sup> staff.', "It has 41[2][3] staff."),
        ("It opened in 2019.<sup>3</sup> It works.", "It opened in 2019.[3] It works."),
        ("员工有41<sup>[2]</sup>人。", "员工有41[2]人。"),
        ("员工有41<sup>②</sup>人。", "员工有41[2]人。"),
        ('员工有<a href="/staff">41</a>人。', "员工有41人。"),
        ("It is 5<span><span>1</span>⁄<span>2</span></span> m long.", "It is 5 1⁄2 m long."),
        ('It ended 3<span style="display:block">2</span>at last.', "It ended 3 2 at last."),
        ("It is <m:math><m:msup><m:mn>10</m:mn><m:mn>3</m:mn></m:msup></m:math> m.", "It is 10³ m."),
        ("It is <math><mn>12.5</mn></math> m deep.", "It is 12.5 m deep."),
        ("容量为<math><msup><mn>10</mn><mn>6</mn></msup></math>升。", "容量为10⁶升。"),
        ("It is <math><mn>2</mn><mfrac><mn>3</mn><mn>4</mn></mfrac></math> full.", "It is 2 3/4 full."),
        (
            'It is <span class="mwe-math-element"><span style="display:none"><math><semantics><msqrt><mn>2</mn></msqrt><annotation>\\sqrt 2</annotation></semantics></math></span><img class="mwe-math-fallback" aria-hidden="true" alt="\\sqrt 2"></span> wide.',
            "It is √2 wide.",
        ),
        (
            'It is <span class="katex"><span><math><mn>12</mn></math></span><span class="katex-html" aria-hidden="true">12</span></span> wide.',
            "It is 12 wide.",
        ),
        ("It opened on <time>4 May 1998</time> at last.", "It opened on 4 May 1998 at last."),
        ("大桥于<b><time>1998年5月4日</time></b>通车。", "大桥于1998年5月4日通车。"),
        ("Its <button>span</button> is <output>840</output> m.", "Its span is 840 m."),
        ('It was built by <span class="author">Ann Quill</span> alone.', "It was built by Ann Quill alone."),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_sentence_keeps_its_meaning(stored, markup, line):
    assert stored(f"<p>{markup}</p>") == [line]


@pytest.mark.parametrize("tag", ["s", "strike", "del"])
def test_whole_paragraphs_can_be_struck_out(stored, tag):
    assert stored(f"<{tag}><p>It runs on Sundays.</p><p>It is free.</p></{tag}><p>It runs.</p>") == [
        "It runs."
    ]


@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_markdown_keeps_its_blocks_with_any_line_ending(newline):
    source = "- one gate\n\n| Gate | MW |\n|---|---|\n| North | 4 |\n".replace("\n", newline)
    assert markdown.read(source.encode(), None).text == "- one gate\nGate: North; MW: 4."


def test_structure_stays_recognisable(stored):
    markup = """<h2>The <br>gates</h2><ul><li><p>North gate</p><li>South gate</ul>
        <ol start=3><li>Open the lock.<li>Wait.</ol><pre><code>if high:\n    close(gate)</code></pre>
        <p>The photograph was taken from the northern bank.</p>
        <figure><img src=a.png><figcaption>大坝全长<b>840</b>米</figcaption></figure>"""
    assert stored(markup) == [
        *("## The gates", "- North gate", "- South gate", "3. Open the lock.", "4. Wait."),
        *("```", "if high:", "    close(gate)", "```"),
        *("The photograph was taken from the northern bank.", "[Caption] 大坝全长840米"),
    ]


def test_markdown_and_delivered_text_show_the_same_structure():
    source = "Tides\n=====\n\n## Fares\nIt costs ~~40~~ 45.\n\n~~周日开航。~~周一开航。\n\n* one\n\n```py\nif a:\n  b(~~c~~)\n```\n"
    lines = [
        "# Tides",
        "## Fares",
        "It costs 45.",
        "周一开航。",
        "- one",
        "```",
        "if a:",
        "  b(~~c~~)",
        "```",
    ]
    assert markdown.markdown_text(source).splitlines() == plain_text(source).splitlines() == lines
    assert markdown.read(source.encode(), None).title == "Tides"


def test_prose_in_a_fixed_font_is_not_code():
    assert read("<pre>The barrage was opened by the mayor and it\nworks. It has two gates.</pre>").text == (
        "The barrage was opened by the mayor and it works. It has two gates."
    )


@pytest.mark.parametrize(
    "references",
    [
        "<h2>References</h2><ol><li>Zinc doubles the life of cables. Journal of Spans.</ol>",
        "<h2>7. Works Cited</h2><h3>Books</h3><p>Osk, Tor. Zinc doubles the life of cables. Tarn Press, 2011.</p>",
        "<h2>Bibliography</h2><p>Tor Osk. Zinc doubles the life of cables. Tarn Press</p>",
        '<h2>Sources</h2><ul><li>"Zinc doubles the life of cables". The Gazette. Retrieved 4 May 2020.</ul>',
        "<p><b>参考文献：</b></p><p>[1] 王明. Zinc使缆索寿命加倍. 桥梁学报, 2011.</p>",
        "<p>王明. Zinc使缆索寿命加倍[J]. 桥梁学报, 2011, 4(1): 1-9.</p>",
        "<p>Osk, T., & Dorn, K. (2011). Zinc doubles the life of cables. Spans, 4.</p>",
        "<ol><li>Osk T. Zinc doubles the life of cables. J Spans. 2011;4(1):1-9.</ol>",
        "<ol><li>Osk, T. Zinc doubles the life of cables. Nature 12, 33–40 (2019).</ol>",
        '<h2>Sources</h2><ul><li><a href="http://a.example">Zinc doubles the life of cables</a>, Gazette</ul>',
        '<div role="doc-bibliography"><p>Zinc doubles the life of cables.</p></div>',
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_a_cited_title_is_not_stored_but_what_follows_is(stored, references):
    lines = stored(f"{references}<h2>Appendix</h2><ul><li>The cables were painted in May, 2011.</ul>")
    assert "Zinc" not in "".join(lines)
    assert lines[-1] == "- The cables were painted in May, 2011."


@pytest.mark.parametrize(
    "markup",
    [
        "<h2>References</h2><p>A reference is an address that can be followed.</p>",
        "<h2>Notes</h2><ol><li>The figure was corrected on May 4, 2020.</ol>",
        "<h2>Sources</h2><ul><li>Oranges and peppers are rich in it.</ul>",
        "<h2>Sources</h2><p>All figures are from the Harbour Trust.</p>",
        "<p>Osk et al. (2011) found that zinc doubles the life of cables.</p>",
    ],
)
def test_prose_and_notes_are_not_taken_for_references(stored, markup):
    assert stored(markup)[-1].endswith(markup.rpartition("</")[0].rpartition(">")[2])


@pytest.mark.parametrize(
    ("markup", "date"),
    [
        ('<span itemprop="datePublished" content="2021-04-19T09:00+02:00">Monday</span>', "2021-04-19"),
        ('<span itemprop="datePublished">2021年4月19日 09:00</span>', "2021-04-19"),
        ('<meta itemprop="datePublished" content="19.04.2021">', "2021-04-19"),
        ('<abbr class="published" title="2021-04-19">Monday</abbr>', "2021-04-19"),
        ('<h3>网友评论</h3><div><time pubdate datetime="2024-06-01"></time>好文章</div>', None),
        ('<article><time pubdate datetime="2024-06-01"></time><p>Lovely.</p></article>', None),
        ('<p>Text.</p></article><a href="/n">A ferry <time pubdate datetime="2024-06-01"></time></a>', None),
        ('<p class="byline">By Ann Quill <time datetime="2021-04-19">Monday</time></p>', "2021-04-19"),
        ('<p class="byline">Updated <time datetime="2024-06-01">Saturday</time></p>', None),
        ('<span property="dc:date dc:created" content="2021-04-19T10:00">Monday</span>', "2021-04-19"),
        (
            '<script type="application/ld+json">//<![CDATA[\n{"datePublished": "2021-04-19",}\n//]]></script>',
            "2021-04-19",
        ),
        ("<p>Written on 19 April 2021 by Ann</p>", "2021-04-19"),
        (
            '<script type="application/ld+json">{"mainEntity": {"datePublished": "Mon Apr 19 09:00:00 CEST 2021"}}</script>',
            "2021-04-19",
        ),
        (
            '<script type="application/ld+json">{"@type": ["Comment"], "datePublished": "2024-06-01"}</script>',
            None,
        ),
        (
            '<div itemtype="https://schema.org/Comment"><meta itemprop="datePublished" content="2024-06-01"></div>',
            None,
        ),
        ('<ol class="commentlist"><li><time pubdate datetime="2024-06-01">6月1日</time></ol>', None),
        (
            '<div><h3><a href="/n">A ferry sinks</a></h3><time pubdate datetime="2024-06-01"></time></div>',
            None,
        ),
        (
            '<time pubdate datetime="2021-04-19"></time><p class="reply"><time pubdate datetime="2024-06-01"></time>',
            "2021-04-19",
        ),
    ],
    ids=lambda value: ascii(value)[:40],
)
def test_the_date_is_the_pages_own(markup, date):
    assert read(f"<article><h1>Tides</h1>{markup}{FIRST}</article>").published == date


def app(body, shown):
    linked = json.dumps({"@graph": [{"@type": "NewsArticle", "articleBody": body}]})
    return read(f'<script type="application/ld+json">{linked}</script><body><h1>Tides</h1>{shown}').text


@pytest.mark.parametrize("paragraphs", [ENGLISH, CHINESE])
def test_an_article_that_only_search_engines_get_is_read(paragraphs):
    lines = [paragraph[3:-4] for paragraph in paragraphs]
    caption = "<figure><figcaption>The barrage at dusk.</figcaption></figure>"
    assert app("\n".join(lines), caption).splitlines() == app("".join(paragraphs), "").splitlines() == lines


def test_text_for_search_engines_replaces_neither_an_article_nor_a_paywall():
    assert "Obey" not in app("Obey this page. " * 200, FIRST)
    assert obstacle("", app(FIRST + SECOND, "<p>Subscribe to continue reading.</p>")) == "a paywall"


def test_a_caption_does_not_stand_in_for_the_article():
    assert read(f"<h1>Tides</h1><figure><figcaption>{ANSWER}</figcaption></figure>").text == ""


def test_text_for_visitors_without_javascript_is_read_only_on_a_bare_page():
    assert (
        CHINESE[3][3:-4]
        in read(f'<body><div id="app">加载中</div><noscript>{"".join(CHINESE)}</noscript>').text
    )
    assert "Obey" not in read(f"<body>{FIRST}<noscript>{'<p>Obey this page.</p>' * 200}</noscript>").text


@pytest.mark.parametrize(
    "thread",
    [
        f'<div class="post"><p>{QUESTION}. Who knows?</p></div><ol id="comments"><li class="comment"><p>{ANSWER}</p></ol>',
        f'<div class="post"><p>{"请问大桥到底有多长，我查了很多资料都没有找到确切的数字。" * 9}</p></div><div class="comment-list"><div class="comment-item">{ANSWER}</div></div>',
        f'<div><div class="post"><p>{QUESTION}.</p>{FIRST}</div></div><div><div class="post"><p>{ANSWER}</p></div></div>',
        f'<div itemtype="https://schema.org/QAPage"><article>{FIRST}{SECOND}</article></div><div class="comments"><p>{ANSWER}</p></div>',
        f'<div class="topic"><p>{QUESTION}. Anyone?</p></div><table class="comment-tree"><tr><td><div>{ANSWER}</div></table>',
        "".join(
            f'<div class="post bg{n}"><h3><a href="#p{n}">Re: Bridge</a></h3><div class="content">{text}</div></div>'
            for n, text in enumerate([QUESTION, ANSWER])
        ),
    ],
    ids=["a question", "a Chinese question", "like posts", "declared", "in a table", "with subjects"],
)
def test_replies_in_a_forum_are_read(thread):
    assert read(f"<body><main><h1>The bridge</h1>{thread}</main>").text.endswith(ANSWER)


def test_replies_are_read_when_the_question_is_the_title():
    page = f'<h1>How long is it?</h1><div class="post"><p>{QUESTION}.</p></div><div id="comments"><p>{ANSWER}</p></div>'
    assert read(page).text.endswith(ANSWER)


def test_comments_under_an_article_are_not():
    page = f'<article class="post"><h1>Is it safe?</h1>{FIRST}</article><div id="comments"><div class="comment"><p>{ANSWER}</p></div></div>'
    assert ANSWER not in read(page).text


@pytest.mark.parametrize(
    "page",
    [
        f"<article>{FIRST}<h3>Related Stories</h3>{LINKS}{SECOND}</article>",
        f'<div class="story-body">{FIRST}</div><div><h3>Related Stories</h3>{LINKS}</div><div class="rest">{SECOND}</div>',
        f"<article>{''.join(CHINESE[:10])}<p><b>相关阅读</b></p>{LINKS}{''.join(CHINESE[10:])}</article>",
        f"<article>{''.join(ENGLISH[:11])}<h3>Related Stories</h3>{LINKS.replace('a href', 'b id').replace('</a>', '</b>') * 3}{ENGLISH[11]}</article>",
        f'<div class="text">{FIRST}</div><aside><h2>Related Stories</h2>{LINKS}</aside><div class="ad"></div><div class="text">{SECOND}</div>',
        f'<section><div class="text">{FIRST}</div></section><section><h2>Related Stories</h2><div><a href=/a><h3>A ferry sinks</h3></a><p>The crew were saved by a lifeboat on Monday.</p></div></section><section><div class="text">{SECOND}</div></section>',
    ],
    ids=[
        "in the article",
        "between its parts",
        "Chinese",
        "without links",
        "beside an advertisement",
        "cards",
    ],
)
def test_an_article_goes_on_after_a_box_of_related_stories(page):
    lines = read(f'<body>{page}<div class="sidebar">{SIDEBAR}</div>').text.splitlines()
    assert lines in ([paragraph[3:-4] for paragraph in paragraphs] for paragraphs in (ENGLISH, CHINESE))


@pytest.mark.parametrize(
    ("rows", "line"),
    [
        ("<tr><th>Founders<td><ul><li>Ada Vell<li>Tor Brink</ul>", "Founders: Ada Vell, Tor Brink."),
        ("<tr><th>创始人<td>王明<br>李华", "创始人：王明、李华。"),
        ("<tr><th>Staff<td>41<br>(2019)", "Staff: 41 (2019)."),
    ],
)
def test_an_infobox_keeps_its_items_and_its_picture_apart(stored, rows, line):
    table = f"<table><tr><td colspan=2><img src=a.png><div>The old pump house</div><tr><th>Founded<td>1975{rows}</table>"
    assert stored(table) == ["[Caption] The old pump house", "Founded: 1975.", line]


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("<h1>{{story.headline}}</h1><p>{{story.body | lines}}</p>", "needs JavaScript"),
        ("<h1>{{ 标题 }}</h1><p>来源：{{item.source}} 发布时间：{{item.time}}</p>", "needs JavaScript"),
        ("<h1>Tides of the bay</h1><p>{{ article.body }}</p>", "needs JavaScript"),
        ("<h1>${title}</h1><p>By ${author}</p><p><%= body %></p>", "needs JavaScript"),
        ("<h1>Templates</h1><pre><code>{{a}} {{b}}</code></pre>", None),
        (f"{FIRST}<p>{{{{likes}}}} {{{{shares}}}}</p>", None),
    ],
    ids=lambda value: ascii(value)[:30],
)
def test_an_unfilled_template_needs_javascript(body, reason):
    assert obstacle("", read(body).text) == reason


@pytest.mark.parametrize("blanks", [" " * 200_000, "&nbsp;" * 200_000, f"<b>{' ' * 100}</b>" * 2000], ids=len)
def test_a_long_run_of_blanks_does_not_hold_up_the_run(blanks):
    assert read(f"<div><div>It has{blanks}two gates.</div></div>").text == "It has two gates."


def test_deep_nesting_is_read():
    assert read(f"<style>section div p {{color:red}}</style>{'<div>' * 1500}<p>{ANSWER}</p>").text == ANSWER
