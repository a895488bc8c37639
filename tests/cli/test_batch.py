import csv
import json
import subprocess
import sys
import threading
from pathlib import Path

import pytest

from crew.cli.main import dispatch
from crew.runs.folder import locked
from tests.cli.terminals import BIN, PATIENCE, SHOW_CURSOR, on_terminal
from tests.support.model import faithful
from tests.support.server import Response
from tests.support.web import TOPIC

PIERS, ZEBRAS = "How many stone piers has the Velmar bridge?", "=Who breeds | [purple](x) <b>zebras?"


def batch(topics, *flags):
    Path("topics.txt").write_text("\n".join(topics), encoding="utf-8")
    return dispatch(["batch", "topics.txt", "--depth", "quick", *flags])


def index(name="index.csv"):
    (path,) = Path("outputs").glob(f"*/{name}")
    text = path.read_text("utf-8")
    return list(csv.DictReader(text.removeprefix("\ufeff").splitlines())) if name.endswith("csv") else text


def statuses():
    return [row["status"] for row in index()]


def test_topics_run_together_and_share_pages_but_no_notes(lab, capsys):
    together = threading.Barrier(3, timeout=PATIENCE)
    with lab.serving(before=lambda call: call.task == "plan" and together.wait()):
        assert batch([TOPIC, PIERS, ZEBRAS, TOPIC]) == 0
    out, err = capsys.readouterr()
    assert out.startswith("Topics: 2 complete, 1 no evidence.")
    assert "Repeats: line 4" in err
    assert err.count("Model: ") == 1
    bridge, piers, zebras = index()
    assert "840" in bridge["conclusion"]
    assert "piers" in piers["conclusion"]
    assert (bridge["verified"], bridge["cost_usd"]) == ("1", "unknown")
    assert (zebras["topic"], zebras["status"], zebras["sources"]) == (f"'{ZEBRAS}", "no_evidence", "0")
    assert r"=Who breeds \| \[purple\](x) \<b>zebras?" in index("index.md")
    assert f"]({bridge['folder']}/report.md)" in index("index.md")
    fetched = [request.target for request in lab.web.requests if request.target.startswith("http")]
    assert len(fetched) == len(set(fetched))


def test_a_failure_spares_the_rest_and_the_same_command_does_only_what_is_missing(lab, capsys):
    def fail_on_piers(call):
        return Response({"error": {"message": "Gone"}}, 404) if call.topic == PIERS else faithful(call)

    with lab.serving(plan=fail_on_piers):
        assert batch([PIERS, TOPIC], "--jobs", "1") == 1
    assert statuses() == ["failed", "complete"]
    assert "has no model" in index("index.md")
    with lab.serving():
        assert batch([ZEBRAS, TOPIC, PIERS]) == 0
        assert {call.topic for call in lab.model.asked("plan")} == {ZEBRAS, PIERS}
    capsys.readouterr()
    assert batch([TOPIC, PIERS], "--json") == 0  # with the model and the web gone
    assert [json.loads(line)["topic"] for line in capsys.readouterr().out.splitlines()] == [TOPIC, PIERS]


def test_a_rejected_key_stops_the_batch(lab):
    with lab.serving(default=lambda call: Response({"error": {"message": "Bad key"}}, 401)):
        assert batch([TOPIC, PIERS, ZEBRAS], "--jobs", "1") == 1
    assert statuses() == ["failed", "not_started", "not_started"]
    assert all("rejected the key" in row["problem"] for row in index())


def test_ctrl_c_leaves_an_index_that_says_what_is_missing(lab):
    stuck, over = threading.Event(), threading.Event()

    def before(call):
        if call.task == "plan" and call.topic == PIERS:
            stuck.set()
            over.wait(PATIENCE)

    Path("topics.txt").write_text("\n".join([TOPIC, PIERS, ZEBRAS]))
    with lab.serving(before=before):
        with on_terminal([BIN / "twosource", "batch", "topics.txt", "--jobs", "1"]) as terminal:
            terminal.wait_until(stuck.is_set)
            terminal.wait_for("1 of 3 done")
            terminal.type("\x03")
            assert terminal.finish() == 130
        over.set()
    assert SHOW_CURSOR in terminal.text
    assert statuses() == ["complete", "unfinished", "not_started"]
    assert "Without a report: 2. The batch was interrupted." in index("index.md")


def test_a_bad_row_is_found_before_anything_is_spent(lab, capsys):
    Path("topics.csv").write_text(f"topic,depth,style\n{TOPIC},,\nB,quik,\nC,,poem\n{'x' * 4001},,\n")
    with lab.serving():
        assert dispatch(["batch", "topics.csv"]) == 2
    said = capsys.readouterr().err
    assert "line 3: Unknown depth `quik`. Did you mean `quick`?" in said
    assert "line 4: Option `style`" in said
    assert "line 5: The topic has 4,001 characters" in said
    assert not lab.model.calls
    assert not Path("outputs").exists()


def test_two_commands_cannot_work_on_one_batch(lab, capsys):
    Path("runs").mkdir()
    with locked(Path("runs")):
        assert batch([TOPIC], "--out", "runs") == 1
    assert "Another process" in capsys.readouterr().err


def test_a_dry_run_needs_no_key_and_no_crewai(lab):
    Path("topics.csv").write_text("主题,深度\n潮汐发电,快速\n", encoding="gbk")
    code = "import sys; from crew.cli.main import dispatch; dispatch(sys.argv[1:]); assert 'crewai' not in sys.modules"
    flags = ["batch", "topics.csv", "--dry-run", "--search", "tavily", "--model", "openai/x"]
    printed = json.loads(subprocess.check_output([sys.executable, "-c", code, *flags]))
    assert (printed["topic"], printed["depth"], printed["language"]) == ("潮汐发电", "quick", "zh")
    assert [path.name for path in Path().iterdir()] == ["topics.csv"]


@pytest.mark.parametrize("count", ["0", "-1", "many", "9999"])
def test_jobs_must_be_a_sensible_number(count):
    with pytest.raises(SystemExit, match="2"):
        dispatch(["batch", "topics.txt", "--jobs", count])


def test_a_format_asked_for_later_is_added_without_new_research(lab):
    with lab.serving():
        assert batch([TOPIC]) == 0
    with lab.serving():
        assert batch([TOPIC], "--format", "docx") == 0
    assert not lab.model.calls
    (document,) = Path("outputs").glob("*/*/report.docx")
    assert dispatch(["verify", str(document)]) == 0
