"""report.html as a document."""

import pytest
from lxml import html

from crew.dossier import Dispute
from crew.report.html.links import link_to_text
from crew.report.html.page import render_html
from tests.report.html.pages import HOSTILE, hostile, with_everything
from tests.report.samples import CLAIMS, EN, ZH, report, said


def parsed(sample, labels=EN):
    return html.fromstring(render_html(sample, labels))


def texts(node, path):
    return [" ".join(found.text_content().split()) for found in node.xpath(path)]


def test_the_conclusion_comes_first():
    assert texts(parsed(with_everything()), "//section/h2") == [
        "Conclusion", "Output", "Choice", "Where sources disagree", "What rests on what",
        "What could not be found", "References", "Method",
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


def test_the_picture_tells_support_copies_relays_and_contradictions_apart():
    page = parsed(with_everything())
    heads = texts(page, "//table[@class='matrix']/thead//th")[1:]
    assert heads == ["gov.example", "blog.example", "wire.example = copy.example", "The Tide Office"]

    def row(claim_id):
        cells = page.xpath("//tr[th/span[starts-with(., $text)]]/td", text=CLAIMS[claim_id].text)
        return ["".join(cell.xpath(".//@aria-label | .//text()")) for cell in cells]

    assert row("power") == ["Supports", "", "Supports2", ""]
    assert row("staff") == ["Supports", "", "", "Relayed by another source"]
    assert row("cheap") == ["Supports", "Contradicts", "", ""]
    assert texts(page, "//dl/dt")[0] == "Counted as one source: wire.example (a reprint)"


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
