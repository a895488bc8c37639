import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crew.errors import ConfigError
from crew.evidence.origins.grouping import Origins
from crew.settings.load import load_config
from tests.support.evidence import source

CONFIG = load_config()
STORY = """The Tarn Bridge opened on Friday after six years of work and two changes of contractor.
Crowds walked across before the first tram was let through, and the mayor cut a ribbon woven from old nets.
Engineers expect the crossing to halve the journey between the harbour and the upper town."""
OTHER = """Ferry crews fear for their jobs now that the Tarn Bridge opened on Friday.
Their union has asked the council for retraining, and talks resume next month in the old customs house."""
THIRD = "Cyclists have a lane of their own on the new crossing, though it ends at a flight of steps."
CHINESE = """青岚大桥历经六年建设，于周五正式通车。
市民在首班电车驶过之前步行过桥，市长为大桥剪彩。工程师预计通勤时间将缩短一半。"""


def read(*pages, phrases=None):
    origins = Origins(CONFIG.origins, phrases)
    for page in pages:
        origins.add(page)
    return origins


def count(*pages):
    """The origins of a claim that each page supports with its whole text."""
    return len(set(read(*pages).attribute([(page.id, page.text) for page in pages])))


def voice(text, quote=None):
    origins = read(source("a.example", text))
    origin_id = origins.voice("a.example", quote or text)
    return next(origin.name for origin in origins.all() if origin.id == origin_id)


def filler(word, length=1500):
    return " ".join(f"{word}{n}" for n in range(length)) + ". "


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("news.a.example", "m.a.example/amp/x"),
        ("en.wikipedia.org/wiki/Tarn", "zh.m.wikipedia.org/wiki/Tarn"),
        ("en.wikipedia.org/wiki/Tarn", "www.wikiwand.com/en/Tarn"),
        ("www.wsj.com/x", "nypost.com/y"),
        ("www.news.cn/x", "www.xinhuanet.com/y"),
        ("a.example/x", "web.archive.org/web/2020id_/http://www.a.example/y"),
        ("a.example/x", "web.archive.org/web/2020/a.example/y"),
        ("a.example/x", "a-example.cdn.ampproject.org/c/s/a.example/y"),
        ("a.example/x", "www.google.com/amp/s/a.example/y"),
        ("my-site.org/x", "my--site-org.translate.goog/y"),
        ("arxiv.org/pdf/2101.00001v2", "doi.org/10.48550/arXiv.2101.00001"),
        ("doi.org/10.1000/tarn.1", "journal.example/doi/10.1000/tarn.1/full"),
        ("arxiv.org/abs/2101.00001", "arxiv.org/abs/2202.00002"),
        ("github.com/ada/bridge", "ada.github.io/tram"),
        ("medium.com/@ada/x", "ada.medium.com/y"),
        ("medium.com/@ada/x", "medium.com/p/123"),
        ("mp.weixin.qq.com/s/a", "mp.weixin.qq.com/s/b"),
    ],
)
def test_addresses_of_one_voice(a, b):
    assert count(source(a, STORY), source(b, OTHER)) == 1
    assert count(source(a, STORY, publisher=""), source(b, OTHER, publisher="")) == 1


@pytest.mark.parametrize(
    ("a", "b"),
    [
        ("a.example", "a.org"),
        ("ada.blogspot.com", "bo.blogspot.com"),
        ("ada.substack.com/p/x", "bo.substack.com/p/y"),
        ("github.com/ada/x", "github.com/bo/x"),
        ("web.archive.org/web/2020/https://a.example/", "web.archive.org/web/2020/https://b.example/"),
        ("mp.weixin.qq.com/s?__biz=AAA", "mp.weixin.qq.com/s?__biz=BBB"),
        ("mp.weixin.qq.com/s/a", "news.qq.com/x"),
    ],
)
def test_addresses_of_two_voices(a, b):
    assert count(source(a, STORY), source(b, OTHER)) == 2


@pytest.mark.parametrize(
    ("authors", "origins"),
    [(["Cy Dunn"], 2), (["Abe Lind"], 2), (["Cy Dunn", "Lind, Ada M."], 1), (["Lind AM"], 1), ([], 1)],
)
def test_papers_are_one_origin_when_their_authors_overlap_or_are_unknown(authors, origins):
    first = source("arxiv.org/abs/2101.00001", STORY, authors=["Ada Lind", "Bo Roy"])
    assert count(first, source("arxiv.org/abs/2202.00002", OTHER, authors=authors)) == origins


def test_a_preprint_and_its_journal_version_share_a_title():
    title = "Fatigue in the cables of the Tarn Bridge"
    preprint = source("arxiv.org/abs/2101.00001", STORY, title=f"[2101.00001] {title}")
    assert count(preprint, source("doi.org/10.1000/x", OTHER, title=title)) == 1


def test_one_domain_is_one_origin_whatever_publisher_a_page_declares():
    assert count(source("news.a.example", STORY), source("blog.a.example", OTHER, publisher="Else")) == 1


def test_a_declared_publisher_joins_a_local_file_to_its_site():
    assert count(source("a.example", STORY), source("x", OTHER, url="file:///x", publisher="A.example")) == 1


def test_files_that_declare_nothing_share_an_origin():
    assert count(*(source(n, t, url=n, publisher="") for n, t in [("a.md", STORY), ("http://[", OTHER)])) == 1


def test_a_reprint_joins_the_earlier_original_and_the_reason_is_in_the_language_of_the_report():
    reprint = source("b.example", f"From partners.\n{STORY.replace('Crowds', 'People')}", published="2017-04")
    pages = reprint, source("a.example", STORY, published="2017-03")
    [origin] = read(*pages).all()
    assert (origin.name, origin.reason) == ("a.example", "b.example has the same text as a.example")
    assert (
        read(*pages, phrases=CONFIG.labels["zh"].merges).all()[0].reason == "b.example 与 a.example 文本相同"
    )


def test_a_chinese_reprint_is_a_copy_though_reworded():
    reworded = CHINESE.replace("历经", "经过").replace("一半", "约五成")
    assert count(source("a.example", CHINESE), source("b.example", f"本地消息：{reworded}欢迎留言。")) == 1


def test_a_copied_passage_counts_once_though_the_pages_differ():
    a, b = (source(f"{n}.example", filler(n) + STORY + " " + filler(n * 2)) for n in "ab")
    origins, quote = read(a, b), STORY.splitlines()[0]
    assert len(origins.all()) == 2
    assert len(set(origins.attribute([(a.id, quote), (b.id, quote)]))) == 1
    assert len(set(origins.attribute([(a.id, "a1 a2"), (b.id, "b1 b2")]))) == 2


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (STORY, OTHER),
        ("The Tarn Bridge opened on 24 March 2017.", "On 24 March 2017 the Tarn Bridge opened to trams."),
        ("The Tarn Bridge opened on 24 March 2017.", "The Tarn Bridge opened on 24 March 2017, a year late."),
        (
            "The Tarn Bridge opened on 24 March 2017.",
            f"{filler('w')}The Tarn Bridge opened on 24 March 2017.",
        ),
        ("青岚大桥于2017年3月24日正式通车。", "2017年3月24日，青岚大桥正式通车，全长1400米。"),
        ("", ""),
    ],
)
def test_two_outlets_stating_one_fact_are_independent(a, b):
    assert count(source("a.example", a), source("b.example", b)) == 2


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("The town has 9,000 people, according to the U.S. Census Bureau.", "Census Bureau"),
        ("According to a 2020 study by the Tarn Institute, tolls fell.", "Tarn Institute"),
        ("According to new data from Eurostat, tolls fell.", "Eurostat"),
        ("The bridge is shut, Reuters reported on Friday.", "Reuters"),
        ("The Tarn Gazette reports that the bridge is shut.", "Tarn Gazette"),
        ('"It is safe," said chief engineer Ada Lind.', "Ada Lind"),
        ("Mayor Ada Lind said the bridge was safe.", "Ada Lind"),
        (f"TARN, March 24 (Reuters) - {STORY}", "Reuters"),
        (f"TARN (AP) — {STORY}", "Associated Press"),
        (f"By The Associated Press\n{STORY}", "Associated Press"),
        (f"{STORY}\nThis article was originally published in the Tarn Gazette.", "Tarn Gazette"),
        ("据新华社报道，大桥已通车。", "新华社"),
        ("据国家统计局，人口为九千。", "国家统计局"),
        ("根据青岚研究院的报告，人口为九千。", "青岚研究院"),
        ("据青岚汽车介绍，销量为九千。", "青岚汽车"),
        ("【新华社】大桥已通车。", "新华社"),
        ("It is safe, according to the Food and Drug Administration.", "FDA"),
        ("The bridge is shut (Reuters).", "Reuters"),
        ("It is shut, a spokesman for Tarn Steel said.", "Tarn Steel"),
        ("Tarn Steel announced on Friday that it is shut.", "Tarn Steel"),
        ("据路透社3月24日消息，大桥已通车。", "Reuters"),
        ("青岚市统计局发布的数据显示，人口为九千。", "青岚市统计局"),
        (f"新华社青岚3月24日电 {CHINESE}", "新华社"),
        (f"{CHINESE}（来源：新华网）", "新华社"),
        (f"本文转载自《青岚日报》。{CHINESE}", "青岚日报"),
    ],
)
def test_a_relay_is_the_voice_of_its_source(text, name):
    assert voice(text) == name


@pytest.mark.parametrize(
    "text",
    [
        "According to the report, tolls fell.",
        "Tolls fell, according to police.",
        "Experts say tolls fell. Residents said so too. He said nothing.",
        "Officials in Tarn said that tolls fell.",
        "Ada Lind wrote The Long Span in 1977.",
        "Tarn Steel reported revenue of $4 million.",
        "Ada Lind is said to have drawn it.",
        "Advanced Placement (AP) classes begin in May.",
        "The bridge at dawn. (AP Photo/Bo Roy)",
        "据报道，大桥已通车。据当地媒体报道，专家表示，数据显示车流增加。",
        "据不完全统计，车流增加。据了解，大桥已通车。据警方通报，无人受伤。据外媒报道，据悉，据此，已通车。",
        "大桥已通车。图片来源：新华社",
        "大桥已通车。来源：本站原创",
    ],
)
def test_a_passage_that_names_no_source_is_its_own_page(text):
    assert voice(text) == "a.example"


def test_a_relay_covers_its_whole_sentence_and_no_other():
    text = f"According to Eurostat, tolls fell by half. {THIRD}"
    assert (voice(text, "tolls fell by half"), voice(text, THIRD)) == ("Eurostat", "a.example")


@pytest.mark.parametrize(
    ("text", "host", "other"),
    [
        ("Tarn has 9,000 people, according to the Census Bureau.", "www.census.gov", OTHER),
        ("Tolls fell, according to the Tarn Gazette.", "tarngazette.example", OTHER),
        ("Tolls fell, according to the Tarn Transport Authority.", "tta.example", OTHER),
        ("Tolls fell, according to Tarn University.", "tarn.edu", OTHER),
        ("Tolls fell, according to Xinhua.", "b.example", "据新华社报道，过桥费下降。"),
        ("Tolls fell, Ada Lind said.", "b.example", "Crossing is cheaper now, according to Lind."),
        ("Tolls fell, according to b.example.", "www.b.example", OTHER),
        ("Reprinted with thanks.\nThe bridge is shut.", "b.example", "The bridge is shut."),
        (f"(Reuters) - {STORY}", "www.reuters.com", OTHER),
        ("(Reuters) - The bridge is shut.", "b.example", "The bridge is shut."),
    ],
)
def test_a_relay_and_its_source_are_one_origin(text, host, other):
    assert count(source("a.example", text), source(host, other)) == 1


def test_a_portal_that_carries_two_agencies_does_not_make_them_one():
    carried = source("p.example/1", f"(Reuters) - {STORY}"), source("p.example/2", f"(AP) - {OTHER}")
    assert [origin.name for origin in read(*carried).all()] == ["Reuters", "Associated Press"]


@pytest.mark.parametrize(
    ("url", "expected"),
    [
        ("old.reddit.com/r/x", True),
        ("forum.a.example/t/1", True),
        ("a.example/forums/1", True),
        ("github.com/ada/x/issues/1", True),
        ("web.archive.org/web/2020/https://www.zhihu.com/question/1", True),
        ("github.com/ada/x", False),
        ("www.weforum.org/stories", False),
        ("answers.example", False),
    ],
)
def test_user_written_pages_are_known_by_their_address(url, expected):
    assert read(source(url, STORY)).is_user_written(url) is expected


def test_a_users_owners_are_added_to_the_shipped_ones(tmp_path):
    (tmp_path / "origins.yaml").write_text("owners:\n  Tarn Media: [a.example, b.example]\n")
    origins = Origins(load_config(tmp_path).origins)
    for page in source("a.example", STORY), source("b.example", OTHER):
        origins.add(page)
    assert [origin.reason for origin in origins.all()] == ["same owner, or a mirror: Tarn Media"]


def test_a_full_address_in_the_list_is_refused_with_its_line(tmp_path):
    (tmp_path / "origins.yaml").write_text("user_written: [https://a.example]\n")
    with pytest.raises(ConfigError, match=r"origins.yaml:1.*without https://"):
        load_config(tmp_path)


HOSTS = st.sampled_from(
    ["a.example", "b.example", "reuters.com", "census.gov", "wsj.com", "nypost.com", "ada.substack.com"]
)
CREDITS = st.sampled_from(["", "(Reuters) - ", "TARN (AP) — ", "来源：新华社\n"])
RELAYS = st.sampled_from(["", " So it is, according to the Census Bureau.", " Ada Lind said so."])
TEXTS = st.sampled_from([STORY, OTHER, THIRD, CHINESE, "The bridge is shut.", "Nobody can cross today."])
DRAFTS = st.lists(st.tuples(HOSTS, CREDITS, TEXTS, RELAYS), min_size=1, max_size=5)


def published(drafts):
    return [source(f"{host}/{n}", "".join(parts)) for n, (host, *parts) in enumerate(drafts)]


@settings(deadline=None)
@given(DRAFTS, HOSTS, CREDITS)
def test_a_copy_never_adds_an_origin_whatever_its_credit(drafts, host, credit):
    copy = (host, credit, *drafts[0][2:])
    assert count(*published([*drafts, copy])) <= count(*published(drafts))


@settings(deadline=None)
@given(DRAFTS, CREDITS, TEXTS, RELAYS)
def test_another_page_of_a_publisher_never_adds_an_origin_whomever_it_relays(drafts, credit, text, relay):
    assert count(*published([*drafts, (drafts[0][0], credit, text, relay)])) <= count(*published(drafts))


@settings(deadline=None)
@given(DRAFTS, st.data())
def test_the_order_of_pages_and_of_questions_changes_nothing(drafts, data):
    def outcome(pages, asks_early):
        origins = read()
        for page in pages:
            origins.add(page)
            if asks_early:
                origins.voice(page.id, page.text)
        ids = origins.attribute([(page.id, page.text) for page in pages])
        known = {origin.id: (origin.name, origin.reason, sorted(origin.sources)) for origin in origins.all()}
        return {page.id: known[origin_id] for page, origin_id in zip(pages, ids, strict=True)}

    pages = published(drafts)
    assert outcome(data.draw(st.permutations(pages)), asks_early=True) == outcome(pages, asks_early=False)


@settings(deadline=None)
@given(
    st.sampled_from(["", "https://", "https://web.archive.org/", "https://arxiv.org/", "https://x.com/"]),
    st.lists(st.text(max_size=30), min_size=4, max_size=4),
)
def test_any_page_has_an_origin(prefix, fields):
    path, text, publisher, author = fields
    assert count(source("a", text, url=prefix + path, publisher=publisher, authors=[author], title=text)) == 1


def test_pages_declared_to_be_one_voice_count_once_and_say_why():
    pages = source("a.example", STORY), source("b.example", OTHER), source("c.example", THIRD)
    origins = read(*pages, phrases=CONFIG.labels["zh"].merges)
    origins.join(["b.example", "a.example"], "Tarn Council")
    a, b, c = origins.attribute([(page.id, page.text) for page in pages])
    assert a == b != c
    joined = origins.all()[0]
    assert (joined.name, joined.reason) == ("Tarn Council", "同出一方：Tarn Council")


def test_a_caller_can_keep_attribution_within_a_passage_to_itself():
    quotes = [
        "The bridge cost 40 million, according to Reuters.",
        "Reuters said the bill came to 40 million.",
    ]
    pages = source("a.example", quotes[0]), source("b.example", quotes[1])
    origins = Origins(CONFIG.origins, follow_relays=False)
    for page in pages:
        origins.add(page)
    assert count(*pages) == 1
    assert len(set(origins.attribute([(page.id, page.text) for page in pages]))) == 2


@pytest.mark.parametrize(
    ("a", "b", "origins"),
    [
        ("quilldb.com/blog", "quilldb-docs.example/speed", 1),
        ("quilldb.com", "quilldb.readthedocs.io", 1),
        ("www.quilldb.io", "github.com/QuillDBInc/quilldb", 1),
        ("docs.quilldb.com", "github.com/quilldb-ai/engine", 1),
        ("quilldb.com", "github.com/adalind/quilldb", 2),
        ("tarn-daily.example", "tarn-energy.example", 2),
        ("weather.gov", "weather.com", 2),
        ("people.com", "people.com.cn", 2),
    ],
)
def test_a_firms_domains_and_accounts_are_one_origin(a, b, origins):
    assert len(read(source(a, STORY), source(b, OTHER)).all()) == origins


def test_a_copyright_line_ties_a_site_to_its_firm():
    manual = source("fastwrites.example", f"{OTHER}\n© 2024 QuillDB, Inc. All rights reserved.")
    assert count(source("quilldb.example", STORY), manual) == 1


@pytest.mark.parametrize(
    ("citation", "origins"),
    [
        ("See https://doi.org/10.5555/JTM.2024.118.", 1),
        ("论文见doi:10.5555/jtm.2024.118，已发表。", 1),
        ("See doi:10.5555/jtm.2024.119.", 2),
        (" ".join(f"doi:10.5555/jtm.2024.{n}" for n in range(110, 130)), 2),
    ],
)
def test_pages_that_report_on_one_paper_count_once(citation, origins):
    first = source("a.example", f"{STORY} (doi:10.5555/jtm.2024.118)")
    assert count(first, source("b.example", f"{OTHER} {citation}")) == origins


def test_a_report_on_a_paper_counts_with_the_paper():
    assert (
        count(source("doi.org/10.5555/jtm.1", STORY), source("b.example", f"{OTHER} doi:10.5555/jtm.1")) == 1
    )


@pytest.mark.parametrize(
    ("host", "text", "origins"),
    [
        ("b.example", "Shipments reached 900, a spokesman said.", 1),
        ("b.example", "公司方面称，交付量为900台。", 1),
        ("norvane.example", "We shipped 900 pumps.", 1),
        ("b.example", "We counted 900 pumps at the docks.", 2),
    ],
)
def test_an_unnamed_speaker_is_not_the_pages_own_voice(host, text, origins):
    report = source("a.example", "It was a good year for Norvane. The company said it sold 900 pumps.")
    assert count(report, source(host, text)) == origins
