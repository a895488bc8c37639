import io
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from crew.cli.display import display_for
from crew.dossier import Progress
from tests.cli.terminals import HIDE_CURSOR, SHOW_CURSOR, on_terminal

BUSY = Progress(round=2, agent="Reader", pages=7, verified=3, unverified=4, disputed=1, tokens=12345)
FIGURES = "round 2 | Reader | 7 pages | 3 verified, 4 unverified, 1 disputed | 12,345 tokens | 0:0"


class Screen(io.TextIOWrapper):
    def __init__(self, is_terminal, encoding="utf-8"):
        super().__init__(io.BytesIO(), encoding=encoding, errors="backslashreplace", write_through=True)
        self.is_terminal = is_terminal

    def isatty(self):
        return self.is_terminal

    @property
    def text(self):
        return self.buffer.getvalue().decode(self.encoding)


@pytest.fixture(autouse=True)
def ordinary_terminal(monkeypatch):
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.setenv("COLUMNS", "120")


@pytest.fixture(params=[True, False], ids=["terminal", "pipe"])
def screen(request):
    return Screen(request.param)


def show(screen, *events):
    with display_for(screen) as display:
        for event in events:
            display.show(event)
    return screen.text


def test_round_agent_pages_claims_tokens_and_time_are_shown(screen):
    assert FIGURES in show(screen, BUSY)


def test_a_log_gets_plain_lines_and_figures_once_a_step(monkeypatch):
    monkeypatch.setenv("FORCE_COLOR", "1")
    events = [BUSY, BUSY.model_copy(update={"tokens": 13000}), BUSY.model_copy(update={"message": "Read"})]
    lines = show(Screen(False), *events).splitlines()
    assert [line[:10] for line in lines] == ["-- round 2", "Read"]


def test_only_notices_are_marked(screen):
    text = show(screen, Progress(message="Searching"), Progress(message="Skipped a page", is_notice=True))
    assert "Notice: Skipped a page" in text
    assert text.count("Notice:") == 1


def test_no_message_is_lost_when_threads_report_at_once(screen):
    with display_for(screen) as display, ThreadPoolExecutor(8) as pool:
        list(pool.map(display.show, [Progress(message=f"<page {n}>") for n in range(100)]))
    assert [screen.text.count(f"<page {n}>") for n in range(100)] == [1] * 100


def test_page_text_cannot_act_on_the_terminal(screen):
    hostile = "[bold]a[/nothing] :smile: \x1b]0;title\x07\x1b[2J\x9b2J\u202e\r\nNotice: forged"
    text = show(screen, Progress(message=hostile, agent="[/x]\x1b[2J"))
    assert "[bold]a[/nothing] :smile: ]0;title[2J2J Notice: forged" in text
    assert "\x1b[2J" not in text


def test_a_long_address_is_not_broken_across_lines(screen):
    url = "https://example.org/" + "a" * 300
    assert url in show(screen, Progress(message=f"Skipped {url}"))


@pytest.mark.parametrize(("encoding", "expected"), [("gbk", "长江"), ("ascii", r"\u957f\u6c5f")])
def test_chinese_is_shown_as_well_as_the_terminal_can(encoding, expected):
    text = show(Screen(True, encoding), Progress(message="长江"))
    assert expected in text
    assert r"\u28" not in text  # the usual spinner is Braille


def test_what_libraries_print_stays_off_standard_output(screen, capsys):
    with display_for(screen):
        print("a library's remark")
    assert "a library's remark" in screen.text
    assert capsys.readouterr().out == ""


def test_the_cursor_comes_back_after_a_failure():
    screen = Screen(True)
    with pytest.raises(ZeroDivisionError), display_for(screen):
        raise ZeroDivisionError
    assert screen.text.rfind(SHOW_CURSOR) > screen.text.rfind(HIDE_CURSOR) >= 0


@pytest.mark.parametrize(
    ("typed", "agreed"), [("\n", True), ("YES\n", True), ("n\n", False), ("eh?\nno\n", False), ("", False)]
)
def test_a_download_goes_on_only_with_consent(screen, monkeypatch, typed, agreed):
    monkeypatch.setattr(sys, "stdin", io.StringIO(typed))
    with display_for(screen) as display:
        assert display.confirm("This downloads 1 GB.\nA key is better.") is agreed
    assert "This downloads 1 GB.\nA key is better.\nGo on?" in screen.text


def test_the_live_display_pauses_for_a_question_and_then_goes_on():
    script = """
import sys
from crew.cli.display import display_for
from crew.dossier import Progress

with display_for(sys.stderr) as display:
    display.show(Progress(agent="Reader", message=f"agreed: {display.confirm('This downloads 1 GB.')}"))
"""
    with on_terminal([sys.executable, "-c", script]) as terminal:
        terminal.wait_for("Go on? [Y/n] ")
        assert terminal.text.rfind(SHOW_CURSOR) > terminal.text.rfind(HIDE_CURSOR) >= 0
        terminal.type("y\n")
        assert terminal.finish() == 0
    afterwards = terminal.text.split("Go on? [Y/n] ")[1]
    assert "agreed: True" in afterwards
    assert "Reader | 0 pages" in afterwards
