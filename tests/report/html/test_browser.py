"""report.html in Chromium, where that is installed."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from crew.report.html.page import render_html
from crew.report.html.panel import Cards, render_panel
from crew.report.html.templates import assets, link_to_text
from tests.report.html.pages import HOSTILE, hostile, with_everything
from tests.report.long_report import LongReport
from tests.report.samples import EN, refuting_check

CHROMIUM = next(filter(None, map(shutil.which, ["chromium", "chromium-browser", "google-chrome"])), None)
pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=["--disable-gpu", "--disable-quic"])


@pytest.fixture
def visit(browser, tmp_path):
    """Opens a report. The test fails if the page logs an error or asks for anything but itself."""
    path, events, pages = tmp_path / "report.html", [], []

    def open_page(sample=None, **options):
        path.write_text(render_html(sample or with_everything(), EN), encoding="utf-8")
        pages.append(page := browser.new_page(offline=True, **options))
        page.on("request", lambda request: request.url == path.as_uri() or events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        page.on("pageerror", lambda error: events.append(error))
        page.goto(path.as_uri())
        return page

    yield open_page
    for page in pages:
        page.close()
    assert events == []


def long_report():
    """All of its parts, in a size that a browser opens quickly."""
    return LongReport(headings=["Background", "What it cost", "Wildlife"]).build(claims=0, paragraphs=1)


def visible(page, selector):
    return page.locator(f"{selector} >> visible=true").all_inner_texts()


def test_a_citation_opens_the_quotes_behind_its_own_sentences_and_works_by_keyboard(visit):
    page = visit()
    citation = page.locator(".passage", has_text="three blades").locator(".cite")
    citation.press("Enter")
    assert visible(page, "#panel q") == ["“gov supports depth.”", "“gov supports blades.”"]
    assert (visible(page, "#panel b")[0], visible(page, "#panel .date")[0]) == ("gov.example", "(2024-03-05)")
    assert (
        page.locator("#panel .open a").first.get_attribute("href")
        == "https://gov.example/page#:~:text=gov%20supports%20depth."
    )
    for keys in (["Escape"], ["Space", "Shift+Tab"], ["Enter", *["Tab"] * 6]):
        for key in keys:
            page.keyboard.press(key)
        assert not page.locator("#panel").is_visible()
        assert citation.evaluate("node => node === document.activeElement")
    page.locator("#conclusion .cite").last.click()
    assert visible(page, "#panel q")[0] == "“gov supports power.”"
    page.locator(".matrix tr", has_text="310 million").locator("td").first.click()
    assert visible(page, "#panel q") == ["“gov supports cheap.”", "“blog contradicts cheap.”"]


def test_without_scripts_the_filter_works_citations_lead_to_quotes_and_paper_shows_everything(visit):
    page = visit(java_script_enabled=False)
    everything = visible(page, ".passage")
    page.get_by_role("radio", name="Verified", exact=True).check()
    assert [text[:13] for text in visible(page, ".filtered .passage")] == [
        "It employs 40",
        "It makes 48 M",
        "It makes 48 M",
    ]
    assert len(visible(page, ".matrix .claim")) == 2
    page.keyboard.press("ArrowRight")
    page.keyboard.press("ArrowRight")
    assert [text[:11] for text in visible(page, ".filtered .passage")] == [
        "It cost 310",
        "It cost 310",
        "It cost 395",
    ]
    page.locator("#conclusion .cite").first.click()
    assert "wire supports power." in page.locator(":target").inner_text()
    page.emulate_media(media="print")
    assert visible(page, ".passage") == everything
    assert "https://gov.example/page" in visible(page, ".address")


def test_hostile_text_is_shown_and_never_run(visit):
    page = visit(hostile())
    page.locator(".cite").first.click()
    assert visible(page, "#panel q")[0] == f"“{HOSTILE}”"
    assert page.title().startswith("</title>")


def test_a_long_report_fits_a_phone_in_the_dark_and_a_sheet_of_paper(visit):
    page = visit(long_report(), viewport={"width": 340, "height": 640}, color_scheme="dark")
    paper = "getComputedStyle(document.body).backgroundColor"
    assert page.evaluate("document.documentElement.scrollWidth") == 340
    assert page.evaluate(paper) == "rgb(23, 25, 28)"
    mark = page.locator(".narrow .mark.disputed, .narrow .mark.superseded").bounding_box()
    assert mark["x"] + mark["width"] <= 340
    assert visible(page, ".narrow .nothing") == ["Nothing was found."]

    page.click(".toolbar button")
    page.click("#contents a:text('Wildlife')")
    assert not page.is_visible("#contents")
    assert 48 <= page.locator("h2:text('Wildlife')").bounding_box()["y"] < 140
    assert page.locator(".toolbar").bounding_box()["y"] == 0
    citation = page.locator(".cite").last
    citation.click()
    assert citation.bounding_box()["y"] < page.locator("#panel").bounding_box()["y"]

    page.emulate_media(media="print")
    page.set_viewport_size({"width": 672, "height": 900})  # A4 within its margins
    assert page.evaluate("document.documentElement.scrollWidth") == 672
    assert page.evaluate(paper) == "rgb(255, 255, 255)"
    lines = "th => { const range = new Range(); range.selectNodeContents(th); return range.getClientRects().length }"
    assert page.locator("th:text('Concurrency')").evaluate(lines) == 1


def test_the_filter_keeps_the_readers_place_and_the_contents_show_it(visit):
    page = visit(long_report(), viewport={"width": 1280, "height": 720})
    page.click("#contents a:text('What it cost')")
    page.wait_for_selector("#contents a[aria-current]:text('What it cost')")
    assert page.locator("#contents").bounding_box()["y"] > 0
    heading, start = page.locator("h2:text('What it cost')"), page.evaluate("scrollY")
    top = heading.bounding_box()["y"]
    page.click("#show-verified")
    assert page.evaluate("scrollY") < start
    assert heading.bounding_box()["y"] == pytest.approx(top, abs=2)
    page.click("#show-disputed")
    page.click("#show-all")
    assert page.evaluate("scrollY") == pytest.approx(start, abs=2)


def test_a_check_filters_contradicted_claims_apart_from_unverified_ones(visit):
    page = visit(refuting_check())
    page.get_by_role("radio", name="Contradicted").check()
    assert visible(page, ".verdict h3") == ["3. Contradicted: “It burns coal.”"]
    assert visible(page, ".claim") == ["It burns coal."]
    page.get_by_role("radio", name="Unverified").check()
    assert [heading[:5] for heading in visible(page, ".verdict h3")] == ["2. Un", "4. No"]


def test_the_panel_works_on_a_page_of_its_own_and_gives_the_reason_for_a_status(browser):
    sample = with_everything()
    sample.claims[1].reason = "Stated only by gov.example."
    cards = Cards(sample, EN, {})
    with browser.new_page(offline=True) as page:
        page.set_content(
            f"<style>{assets('base.css', 'panel.css')}</style><p data-cards='{cards.keys(['depth'])}'>Mine</p>"
            f"{render_panel(cards, EN)}<script>{assets('panel.js')}</script>"
        )
        page.click("[data-cards]")
        assert visible(page, "#panel hgroup p") == [
            "Unverified, medium confidence, from a trusted source",
            "Stated only by gov.example.",
        ]


@pytest.mark.parametrize(
    "quote",
    [
        "The well-kept station, run by R&D staff, produced 5% more in its second year than its builders had dared to promise.\nIt still does.",
        "该电站位于两个岬角之间的海底，装机容量为48兆瓦，每年发电126吉瓦时，可以满足全岛六成的用电需求。",
    ],
)
def test_the_browser_finds_the_quote_that_a_link_names(browser, tmp_path, quote):
    path = tmp_path / "source.html"
    body = (
        quote.replace("&", "&amp;").replace("\n", "<p>").replace("second year", "second year<sup>[1]</sup>")
    )
    path.write_text(f"<meta charset=utf-8><p style='height: 5000px'>Top<p>{body}", encoding="utf-8")
    with browser.new_page(offline=True) as page:
        page.goto(link_to_text(path.as_uri(), quote))
        page.wait_for_function("scrollY > 4000", timeout=10_000)
