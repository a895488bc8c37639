from crew.evidence.origins import group_origins, provenance
from tests.support.evidence import source

STORY = """The Tarn Bridge opened on Friday after six years of work and two changes of contractor.
Crowds walked across before the first tram was let through, and the mayor cut a ribbon woven from old nets.
Engineers expect the crossing to halve the journey between the harbour and the upper town."""
OTHER = """Ferry crews fear for their jobs now that the Tarn Bridge opened on Friday.
Their union has asked the council for retraining, and talks resume next month in the old customs house."""
CHINESE = """青岚大桥历经六年建设，于周五正式通车。
市民在首班电车驶过之前步行过桥，市长为大桥剪彩。工程师预计通勤时间将缩短一半。"""


def groups(*pages):
    return [origin.sources for origin in group_origins([provenance(page) for page in pages])]


def test_one_domain_is_one_origin_whatever_publisher_a_page_declares():
    pages = source("news.a.example", STORY), source("blog.a.example", OTHER, publisher="Someone Else")
    assert len(groups(*pages)) == 1


def test_a_declared_publisher_joins_a_local_file_to_its_site():
    local = source("x", OTHER, url="file:///library/x.md", publisher="A.example")
    assert len(groups(source("a.example", STORY), local)) == 1


def test_files_that_declare_nothing_share_an_origin():
    a, b = (source(n, text, url=f"file:///{n}", publisher="") for n, text in [("a", STORY), ("b", OTHER)])
    assert len(groups(a, b)) == 1


def test_a_reprint_joins_the_earlier_original_and_the_reason_is_kept():
    reprint = source(
        "b.example", f"From our partners.\n{STORY.replace('Crowds', 'People')}", published="2017-04"
    )
    [origin] = group_origins(
        [provenance(reprint), provenance(source("a.example", STORY, published="2017-03"))]
    )
    assert (origin.name, origin.reason) == ("a.example", "b.example has the same text as a.example")


def test_a_chinese_reprint_is_a_copy():
    assert (
        len(groups(source("a.example", CHINESE), source("b.example", f"本地消息：{CHINESE}欢迎留言。"))) == 1
    )


def test_two_outlets_stating_one_fact_are_independent():
    assert len(groups(source("a.example", STORY), source("b.example", OTHER))) == 2
    short = "The Tarn Bridge opened on 24 March 2017.", "On 24 March 2017 the Tarn Bridge opened to trams."
    assert len(groups(source("a.example", short[0]), source("b.example", short[1]))) == 2


def test_empty_pages_are_not_copies():
    assert len(groups(source("a.example", ""), source("b.example", ""), source("c.example", STORY))) == 3
