"""The web app in Chromium, where that is installed."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.report.html.test_browser import CHROMIUM
from tests.serve.app import REPORT, Gate, serving
from tests.support.model import SIGNS
from tests.support.web import BRIDGE, TOPIC, searched

pytestmark = pytest.mark.skipif(not CHROMIUM, reason="Chromium is not on PATH")
expect.set_options(timeout=60_000)


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(
            executable_path=CHROMIUM, args=["--disable-gpu", "--no-proxy-server"]
        )


@pytest.fixture
def visit(browser, monkeypatch):
    """Opens the app. The test fails if a page has an error or asks for anything from elsewhere."""
    faults, context = [], []
    monkeypatch.setitem(SIGNS, "test request", "")  # so that the check of the set-up gets a reply

    def open_page(app, **options):
        context.append(browser.new_context(reduced_motion="reduce", **options))
        page = context[-1].new_page()
        page.set_default_timeout(60_000)
        page.on("request", lambda asked: asked.url.startswith(str(app.base_url)) or faults.append(asked.url))
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(app.address)
        return page

    yield open_page
    for each in context:
        each.close()
    assert faults == []


def upload(page, name, text):
    page.set_input_files("[type=file]", {"name": name, "mimeType": "text/plain", "buffer": text.encode()})


def press(page, name):
    page.get_by_role("button", name=name, exact=True).press("Enter")


def test_a_report_is_planned_watched_resumed_after_a_restart_read_and_followed_up(lab, visit):
    write, piers = Gate(), "How many stone piers has the Velmar bridge?"
    hostile = '<img src=x onerror="alert()"> The Velmar bridge is a long one, says the ferryman.'
    with lab.serving(write=write):
        with serving(lab.out) as app:
            page = visit(app)
            expect(page.locator("aside")).to_contain_text("openai/stand-in")
            expect(page.locator("aside")).to_contain_text("The set-up works")
            page.keyboard.type(TOPIC)
            page.get_by_text("Add your own links").click()
            page.get_by_label("Links").fill("http://walks.example/river")
            upload(page, "../Ferry notes.txt", hostile)
            page.get_by_label("Let me edit the plan").check()
            page.keyboard.press("Control+Enter")

            expect(page.get_by_label("The plan")).to_have_value(f"1. {TOPIC}\n")
            assert TOPIC not in searched(lab.web)
            page.get_by_label("The plan").fill(f"1. {TOPIC}\n{piers}")
            press(page, "Research these")
            expect(page.locator(".claims li", has_text="840 metres")).to_contain_text("Verified")
            expect(page.locator(".claims li", has_text="14 stone piers")).to_contain_text("Unverified")
            expect(page.locator(".claims")).to_contain_text("<img src=x")
            expect(page.locator(".log")).to_contain_text(f"Searching {TOPIC}")
            expect(page.locator("[aria-current=step]")).to_have_text("Write")
            press(page, "Cancel")
            expect(page.locator(".badge")).to_have_text("Cancelled")
        write.opened.set()
        reads = len(lab.model.asked("read"))

        with serving(lab.out) as app:
            page = visit(app)
            page.get_by_role("link", name=TOPIC).click()
            expect(page.locator(".badge")).to_have_text("Stopped")
            press(page, "Resume")
            page.locator(".passage", has_text="840").first.locator(".cite").first.press("Enter")
            expect(page.locator("#panel")).to_contain_text("gazette.example")
            assert len(lab.model.asked("read")) == reads

            page.get_by_text("Download", exact=True).click()
            with page.expect_download() as download:
                page.get_by_role("link", name="Markdown").click()
            assert download.value.path().read_bytes() == next(lab.out.glob("*/report.md")).read_bytes()

            page.get_by_role("textbox", name="Ask a follow-up").fill(piers)
            press(page, "Ask")
            earlier = page.get_by_role("link", name="Earlier report")
            earlier.wait_for()
            expect(page.locator("#conclusion")).to_contain_text("14 stone piers")
            earlier.click()
            expect(page.locator("#follow-ups article")).to_contain_text("14 stone piers. [unverified]")

            page.get_by_text("Refresh", exact=True).click()
            press(page, "Refresh now")
            earlier.click()
            expect(page.locator(".app-actions .above")).to_contain_text("There is a newer version")


def test_claims_an_audit_and_a_batch_are_run_in_chinese_on_a_phone(lab, visit):
    with lab.serving(BRIDGE), serving(lab.out) as app:
        page = visit(app, locale="zh-CN", color_scheme="dark", viewport={"width": 360, "height": 700})

        def fits():
            return page.evaluate("document.documentElement.scrollWidth <= innerWidth")

        page.get_by_role("link", name="核查论断").click()
        page.locator("#text").fill("The Velmar bridge is 840 metres long.")
        upload(page, "claims.csv", "id,claim\n1,The Velmar bridge is 840 metres long.\n")
        press(page, "开始核查")
        expect(page.get_by_role("alert")).to_have_text("同时有文字和文件，请只保留一种。")
        assert fits()
        page.locator("#text").clear()  # the file is still there
        press(page, "开始核查")
        expect(page.locator(".verdict h3")).to_contain_text("Verified")

        page.goto(f"{app.base_url}/new/audit")
        upload(page, "draft.md", REPORT)
        press(page, "开始审核")
        page.locator(".sentence.contradicted").click()
        expect(page.locator("#panel")).to_contain_text("14 stone piers")

        page.goto(f"{app.base_url}/new/batch")
        page.locator("#text").fill(f"{TOPIC}\nHow many stone piers has the Velmar bridge?")
        press(page, "全部开始")
        expect(page.locator(".status .badge")).to_have_text("已完成")
        expect(page.locator(".runs li").first).to_contain_text("840 metres")
        assert fits()

        press(page, "English")
        page.get_by_role("link", name="History").click()
        expect(page.locator(".runs li")).to_have_count(3)
        page.get_by_role("searchbox").fill("many PIERS")
        page.keyboard.press("Enter")
        expect(page.locator(".runs li")).to_contain_text(
            ["Many topics", "Report"]
        )  # the batch, and its one topic
        assert fits()
