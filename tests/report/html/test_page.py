"""report.html as a document."""

import pytest
from lxml import html

from crew.dossier import Dispute, Notice
from crew.report.html.page import render_html
from crew.report.html.templates import link_to_text, templates
from tests.report.html.pages import HOSTILE, hostile, with_everything
from tests.report.long_report import LongReport
from tests.report.samples import CLAIMS, EN, ZH, report, said


def parsed(sample, labels=EN):
    return html.fromstring(render_html(sample, labels))


def texts(node, path):
    return [" ".join(found.text_content().split()) for found in node.xpath(path)]


def test_the_conclusion_comes_first():
    assert texts(parsed(with_everything()), "//section/h2") == [
        "Conclusion", "Output", "Choice", "Where sources disagree", "What rests on what",
        "What could not be found", "References", "Method", "Appendix: quotes",
    ]  # fmt: skip


@pytest.mark.parametrize("checked", [[], ["power", "cheap"]])
def test_hostile_text_stays_text_everywhere(checked):
    sample, plain = hostile(), with_everything()
    sample.checked = plain.checked = checked
    page = parsed(sample)
    assert {node.tag for node in page.iter()} <= {node.tag for node in parsed(plain).iter()}
    assert len(page.xpath("//script | //style | //template")) == 3
    assert not page.xpath("//@*[starts-with(name(), 'on')] | //@src | //@style")
    assert all(link.startswith(("#", "https://a.example/")) for link in page.xpath("//@href"))
    assert texts(page, "//*[@id='gaps']//li") == [HOSTILE]
    assert "javascript:alert(1)" in texts(page, "//*[@id='references']")[0]


def test_characters_that_reorder_text_or_cannot_be_saved_are_dropped():
    sample = with_everything()
    sample.summary[0].text = sample.claims[0].evidence[0].quote = "4\u202e8\ud800 MW\x00"
    page = render_html(sample, EN)
    assert "48 MW" in page
    assert not set(page) & set("\u202e\ud800\x00")


def test_the_grid_tells_support_copies_relays_and_contradictions_apart():
    page = parsed(with_everything())
    heads = texts(page, "(//table[@class='matrix'])[1]/thead//th")[1:]
    assert heads == ["gov.example", "blog.example", "wire.example = copy.example", "The Tide Office"]

    def row(claim_id):
        cells = page.xpath("//tr[th/span[starts-with(., $text)]]/td", text=CLAIMS[claim_id].text)
        return ["".join(cell.xpath(".//@aria-label | .//text()")) for cell in cells]

    assert row("power") == ["Supports", "", "Supports2", ""]
    assert row("staff") == ["Supports", "", "", "Relayed by another source"]
    assert row("cheap") == ["Supports", "Contradicts", "", ""]
    assert texts(page, "//dl/dt")[0] == "Counted as one source: wire.example (a reprint)"


def test_a_long_grid_opens_with_its_disputes_and_names_the_origins_that_have_no_column():
    sample = LongReport().build(claims=0, paragraphs=1)
    page = parsed(sample)
    groups = page.xpath("//details[@data-kind]")
    assert [(group.get("data-kind"), "open" in group.attrib) for group in groups] == [
        ("disputed", True), ("verified", False), ("unverified", False),
    ]  # fmt: skip
    assert len(groups[1].xpath(".//thead//th")) == 11
    signs = page.xpath("//table[@class='matrix']//*[@role='img']")
    assert len(signs) == sum(len({(e.origin, e.stance) for e in claim.evidence}) for claim in sample.claims)


def test_a_chart_is_drawn_to_scale_above_its_cited_cells():
    (chart,) = parsed(with_everything()).xpath("//figure[contains(@class, 'chart')]")
    assert chart.xpath("svg/g/rect/@width") == ["64.00%", "16.00%"]
    assert texts(chart, "svg//text") == ["North", "48 MW", "South", "12 MW"]
    assert [name.split()[1] for name in chart.xpath("svg/g/@class")] == ["verified", "unverified"]
    assert texts(chart, ".//td/*[@data-kind]")[1].endswith("[3] [unverified]")


def test_a_chart_whose_units_differ_stays_a_table():
    sample = with_everything()
    sample.sections[-1].blocks[0].rows[1].cells[0].text = "It makes 12 GWh."
    page = parsed(sample)
    assert not page.xpath("//figure[contains(@class, 'chart')]")
    assert any("12 GWh" in cell for cell in texts(page, "//td"))


def test_a_timeline_has_each_event_with_its_date_and_mark():
    event, _ = parsed(with_everything()).xpath("//ol[@class='timeline']/li[svg]")
    assert texts(event, "b | .//*[contains(@class, 'mark')]") == ["May 2024", "(single source: gov.example)"]


def test_a_subsection_lies_inside_its_section():
    assert texts(parsed(with_everything()), "//main/section[h2='Choice']/section/h3") == ["Figures"]


def test_a_local_source_has_its_name_and_neither_a_path_nor_a_link():
    sample = report(said("depth"))
    sample.sources[1].url, sample.sources[1].title = "file:///home/ann/tide%20notes.pdf", ""
    page = render_html(sample, EN)
    assert "tide notes.pdf" in page
    assert "home/ann" not in page


def test_templates_are_compiled_once(monkeypatch):
    first = render_html(with_everything(), EN)
    render_html(with_everything(), ZH)
    monkeypatch.setattr(templates(), "compile", None)
    assert render_html(with_everything(), EN) == first


def test_copies_are_named_even_when_no_claim_rests_on_them():
    page = parsed(report(said("depth"), claims=[CLAIMS["depth"]]))
    assert texts(page, "//dl//li") == ["wire.example, The wire page", "copy.example, The copy page"]


def test_every_citation_opens_something_and_every_inner_link_has_a_target():
    sample = with_everything()
    sample.disputes = [Dispute(claims=["cheap"])]  # its other side is a bare quote
    page = parsed(sample)
    assert all(page.xpath("//a[@class='cite']/@data-cards"))
    assert {link[1:] for link in page.xpath("//@href") if link[0] == "#"} <= set(page.xpath("//@id"))


def test_a_check_shows_each_verdict_with_its_quotes():
    page = parsed(report(checked=["power", "cheap", "power"]))
    assert texts(page, "//*[@class='verdict']/h3")[:2] == [
        "1. Verified: “It makes 48 MW.”",
        "2. Disputed: “It cost 310 million.”",
    ]
    assert texts(page, "//*[@class='verdict'][2]//q") == [
        "“gov supports cheap.”",
        "“blog contradicts cheap.”",
    ]
    assert len(page.xpath("//th[@scope='row']")) == 2


def test_a_report_without_evidence_says_what_was_tried_and_draws_nothing():
    page = parsed(report(status="no_evidence", claims=[], sources=[], origins=[], queries=["tides"]))
    assert texts(page, "//*[@id='tried']//li") == ["Searched for “tides”", "No page was read."]
    assert not page.xpath("//table | //input")


def test_a_chinese_page_words_its_notices_and_loose_files_in_chinese():
    sample = report(said("depth"), language="zh")
    sample.sources[1].publisher = sample.origins[1].name = "local files"
    sample.claims[1].reason = "仅有 local files 支持。"
    sample.notices = [
        Notice(code="page_skipped", text="Skipped https://a.example/b: it needs a login."),
        Notice(code="page_skipped", text="Skipped file:///home/ann/c.pdf: no text."),
        Notice(
            code="budget", text="Research ended early, to keep within this depth's limit of `tokens: 900`."
        ),
        Notice(code="unheard_of", text="Never lost."),
    ]
    assert texts(parsed(sample, ZH), "//*[@id='notices']//li") == [
        "已跳过部分页面（https://a.example/b、c.pdf）。",
        "已达到预算上限，部分工作未完成（tokens: 900）。",
        "Never lost.",
        ZH.notices_in_full,
    ]
    page = render_html(sample, ZH)
    assert "（单一来源：本地文件）" in page
    assert "local files" not in page


def test_a_chinese_page_has_no_english_of_ours():
    page = parsed(report(topic="潮汐", language="zh", claims=[], sources=[], origins=[]), ZH)
    assert page.get("lang") == "zh"
    assert not any(c.isascii() and c.isalpha() for c in "".join(texts(page, "//main | //dialog")))


@pytest.mark.parametrize(
    ("url", "quote", "link"),
    [
        ("https://a.example/p", "Well-kept, R&D 5%", "https://a.example/p#:~:text=Well%2Dkept%2C%20R%26D%205%25"),
        ("https://a.example/p#part", "Tides", "https://a.example/p#part:~:text=Tides"),
        ("https://a.example/p#:~:text=old", "Tides", "https://a.example/p#:~:text=Tides"),
        ("file:///docs/a b.html", "Title\n\nBody", "file:///docs/a%20b.html#:~:text=Title,Body"),
        ("http://a.example", "潮", "http://a.example#:~:text=%E6%BD%AE"),
        ("http://a.example", " ".join("abcdefghijklmnopqr"), "http://a.example#:~:text=" + "%20".join("abcdefgh") + "," + "%20".join("klmnopqr")),
        ("javascript:alert(1)", "Tides", None),
        ("data:text/html,x", "Tides", None),
    ],
)  # fmt: skip
def test_a_link_names_the_quote_as_a_text_fragment(url, quote, link):
    assert link_to_text(url, quote) == link
