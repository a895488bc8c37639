import json
import subprocess
import sys
from pathlib import Path

import pytest

from crew.cli.flags import options_from
from crew.cli.main import build_parser, dispatch
from crew.runs.options import Options
from tests.cli.bridge import TOPIC, write_library
from tests.cli.terminals import BIN, PATIENCE, on_terminal
from tests.support.model import fake_model
from tests.support.server import Response

HERE = ["--sources", "library", "--out", "run"]


@pytest.fixture(autouse=True)
def users_folder(tmp_path, monkeypatch):
    write_library(tmp_path)
    monkeypatch.chdir(tmp_path)


def test_every_option_has_a_flag():
    flags = "--model none --judge nli --search A,b --search c --sources x --sources y --depth deep "
    flags += "--domain tech --style brief --format md,pdf --language zh --config yaml --out run --no-cache"
    flags += " --url https://a.example/ --record"
    options = options_from(build_parser().parse_args(["run", TOPIC, *flags.split()]))
    assert options.model_fields_set == set(Options.model_fields)
    assert (options.search, options.sources) == (["a", "b", "c"], [Path("x"), Path("y")])


def test_a_run_ends_with_the_conclusion_the_counts_and_the_path(model, capsys):
    assert dispatch(["run", TOPIC, *HERE]) == 0
    out, err = capsys.readouterr()
    conclusion, *_, counts, path = out.splitlines()
    assert "2019" in conclusion
    assert "verified" in counts
    assert Path(path).samefile("run/report.md")
    assert "Model: openai/stand-in" in err
    assert "-- round 1" in err


def test_json_is_alone_on_standard_output(model, capsys):
    assert dispatch(["run", TOPIC, "--json", *HERE]) == 0
    assert capsys.readouterr().out == Path("run/report.json").read_text()


def test_no_evidence_exits_3_with_a_report(model, capsys):
    assert dispatch(["run", "Who breeds purple zebras?", "--json", *HERE]) == 3
    assert json.loads(capsys.readouterr().out)["status"] == "no_evidence"


def test_a_rejected_key_exits_1_with_one_message(monkeypatch, capsys):
    with fake_model(default=lambda call: Response({"error": {"message": "Bad key"}}, status=401)) as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        assert dispatch(["run", TOPIC, *HERE]) == 1
    out, err = capsys.readouterr()
    assert (out, err.count("twosource: ")) == ("", 1)
    assert "OPENAI_API_KEY" in err.splitlines()[-1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([" "], "The topic is empty"),
        (["caf\udce9"], "Set LANG"),
        ([TOPIC, "--depth", "quik"], "Did you mean `quick`"),
        ([TOPIC, "--judge", "jury"], "judge"),
        ([TOPIC, "--sources", "nowhere"], "nowhere"),
        ([TOPIC, "--config", "nowhere"], "nowhere"),
    ],
)
def test_bad_configuration_exits_2_and_leaves_nothing_behind(capsys, arguments, message):
    assert dispatch(["run", *arguments, "--model", "none"]) == 2
    assert message in capsys.readouterr().err
    assert list(Path().iterdir()) == [Path("library")]


@pytest.mark.parametrize(
    "argv", [[], ["run"], ["run", TOPIC, "--mod", "none"], ["run", TOPIC, "--search", ","]]
)
def test_bad_usage_exits_2(argv):
    with pytest.raises(SystemExit, match="2"):
        dispatch(argv)


@pytest.mark.parametrize(("arguments", "status"), [(["--help"], 0), ([TOPIC, "--sources", "nowhere"], 2)])
def test_help_and_configuration_errors_do_not_wait_for_heavy_libraries(arguments, status):
    command = [sys.executable, "-X", "importtime", BIN / "twosource", "run", *arguments]
    done = subprocess.run(command, capture_output=True, text=True, timeout=PATIENCE)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.returncode == status
    assert "crew.cli.main" in imported
    assert not imported & {"crewai", "openai", "onnxruntime", "trafilatura", "xllamacpp", "langchain_core"}


def test_chinese_survives_an_ascii_terminal_and_the_model_comes_from_dot_env(monkeypatch):
    for name, text in {
        "甲": "维莫拉大桥于2019年建成通车。",
        "乙": "据记载，维莫拉大桥在2019年通车。",
    }.items():
        Path(f"library/gazette/{ord(name)}.md").write_text(
            f"# 大桥\n\n{text}当天两岸居民举行了盛大的集市。\n"
        )
    monkeypatch.delenv("PYTHON_DOTENV_DISABLED")
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    with fake_model() as model:
        Path(".env").write_text("".join(f"{name}={value}\n" for name, value in model.env.items()))
        with on_terminal([BIN / "twosource", "run", "维莫拉大桥何时通车？", *HERE], **ascii_only) as terminal:
            assert terminal.finish() == 0, terminal.text
    assert "大桥".encode("unicode_escape").decode() in terminal.text
    assert json.loads(Path("run/report.json").read_bytes())["topic"] == "维莫拉大桥何时通车？"


def test_a_topic_without_quotes_is_told_to_get_them(capsys):
    with pytest.raises(SystemExit, match="2"):
        dispatch(["run", "why", "is", "the", "sky", "blue"])
    assert "Put the whole topic in quotes" in capsys.readouterr().err
