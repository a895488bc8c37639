import os
import re
import signal
import subprocess
import sys
import time
from contextlib import suppress
from functools import partial

import psutil
import pytest

from crew.runtime.threads import in_background
from crew.sources.errors import UnreadableError
from crew.sources.parsing import parsed

ENDLESS = partial(re.fullmatch, "(a+)+b", "a" * 80)  # lets no other thread run
QUICK = partial(str.upper, "tides")


@pytest.mark.parametrize(
    ("job", "reason"),
    [(ENDLESS, "took too long"), (partial(os._exit, 9), "crashed"), (partial(int, "x"), "ValueError")],
)
def test_a_page_that_hangs_or_breaks_the_parser_costs_only_itself(job, reason):
    with pytest.raises(UnreadableError, match=reason):
        parsed(job, 0.2 if job is ENDLESS else 60)
    assert parsed(QUICK, 60) == "TIDES"


@pytest.mark.skipif(sys.platform == "win32", reason="has no named pipes")
def test_a_slow_page_does_not_hold_up_the_next(tmp_path):
    os.mkfifo(pipe := tmp_path / "page")
    slow = in_background(partial(parsed, pipe.read_text, 60))
    with pipe.open("w") as page:  # opens once the parser is reading
        assert parsed(QUICK, 60) == "TIDES"
        page.write("at last")
    assert slow.result() == "at last"


def test_what_a_parser_prints_is_no_part_of_its_result():
    assert parsed(partial(print, "noise", flush=True), 60) is None


def test_a_pages_time_limit_covers_its_parsing(web):
    web.read()
    web.replies["http://gazette.example/long"] = "<html><body>" + "<div><p>Tides turn.</p></div>" * 300_000
    with pytest.raises(UnreadableError, match="took"):
        web.read("http://gazette.example/long", page_limits={"seconds": 1})


@pytest.mark.skipif(sys.platform == "win32", reason="has no process groups")
def test_ctrl_c_ends_the_command_and_a_stuck_parser():
    code = (
        "import re, functools; from crew.cli.process import take_over_process as t; t()\n"
        "from crew.sources.parsing import parsed; import os; print(parsed(os.getpid, 60), flush=True)\n"
        "parsed(functools.partial(re.fullmatch, '(a+)+b', 'a' * 80), 60)"
    )
    command = [sys.executable, "-c", code]
    with subprocess.Popen(command, stdout=subprocess.PIPE, start_new_session=True) as run:
        child = psutil.Process(int(run.stdout.readline()))
        while child.status() != psutil.STATUS_RUNNING:
            time.sleep(0.01)
        os.killpg(run.pid, signal.SIGINT)
        assert run.wait(30) == 130
    with suppress(psutil.NoSuchProcess):
        while child.status() != psutil.STATUS_ZOMBIE:
            assert sum(child.cpu_times()) < 30
            time.sleep(0.01)
