"""The built wheel, away from the checkout."""

import json
import os
import subprocess
import sys
import zipfile
from importlib.metadata import distributions
from pathlib import Path

import pytest

from tests.cli.bridge import TOPIC, write_library
from tests.cli.terminals import BIN
from tests.support.model import fake_model
from tests.support.tools import add_worked_example, first_calling

ROOT = Path(__file__).parents[1]


@pytest.fixture(scope="module")
def installed(tmp_path_factory):
    """The wheel unpacked, as an installer would."""
    folder = tmp_path_factory.mktemp("build")
    build = [sys.executable, "-m", "hatchling", "build", "--directory", folder, "--target", "wheel"]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(folder.glob("*.whl"))) as wheel:
        wheel.extractall(folder / "site")
    return folder / "site"


def files_in(folder, pattern):
    return {path.relative_to(folder) for path in folder.rglob(pattern)}


def test_the_wheel_holds_the_code_its_types_and_all_the_yaml(installed):
    assert (installed / "crew/py.typed").is_file()
    assert (installed / "crew/defaults/agents.yaml").is_file()
    assert files_in(installed / "crew/defaults", "*.yaml") == files_in(ROOT / "config", "*.yaml")
    assert (installed / "crew/extractive/words/zh.yaml").is_file()
    assert (installed / "crew/defaults/schemas/agents.json").is_file()
    assert files_in(installed / "crew", "*.py") == files_in(ROOT / "crew", "*.py")
    assert [path.name for path in installed.iterdir() if path.suffix != ".dist-info"] == ["crew"]


def test_the_installed_command_runs_on_its_packaged_yaml(installed, tmp_path):
    (script,) = next(iter(distributions(path=[str(installed)]))).entry_points.select(name="twosource")
    launcher = (
        f"import crew; assert crew.__file__.startswith({str(installed)!r}); "
        f"from {script.module} import {script.attr}; {script.attr}()"
    )
    with fake_model() as model:
        done = subprocess.run(
            [sys.executable, "-c", launcher, "run", TOPIC, "--sources", write_library(tmp_path), "--json"],
            cwd=tmp_path,
            env=os.environ | model.env | {"PYTHONPATH": str(installed)},
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert done.returncode == 0, done.stderr
    assert "the packaged defaults" in done.stderr
    assert "2019" in json.loads(done.stdout)["summary"][0]["text"]
    assert len(list(tmp_path.glob("outputs/*/report.md"))) == 1


def test_the_worked_example_runs_in_a_new_project_with_its_mcp_server(installed, tmp_path):
    project = tmp_path / "bridges"
    # With this variable, as under `uv run`, CrewAI does not have uv make an environment.
    env = os.environ | {"PYTHONPATH": str(installed), "UV_RUN_RECURSION_DEPTH": "1", "HOME": str(tmp_path)}
    init = [sys.executable, "-c", "from crew.cli.main import main; main()", "init", "--project", "bridges"]
    subprocess.run(init, cwd=tmp_path, env=env, check=True, capture_output=True)
    add_worked_example(project)
    inputs = json.dumps({"topic": TOPIC, "sources": str(write_library(tmp_path)), "out": "run"})
    archivist = first_calling(("search_wiki", {"word": "Velmora"}), then=lambda _: "Count the piers.")
    with fake_model(own=archivist) as model:
        done = subprocess.run(
            [BIN / "crewai", "run", "--inputs", inputs],
            cwd=project,
            env=env | model.env,
            capture_output=True,
            text=True,
            timeout=120,
        )
    assert done.returncode == 0, done.stderr
    assert "Count the piers." in model.asked("review")[0].prompt
    report = (project / "run/report.md").read_text(encoding="utf-8")
    assert "14 piers" in report
    assert "Site diary, search_wiki (tool)" in report


def test_the_wheel_holds_the_web_apps_pages(installed):
    own = {path for path in files_in(ROOT / "crew/serve", "*.*") if "__pycache__" not in path.parts}
    assert Path("web/static/app.js") in own
    assert own <= files_in(installed / "crew/serve", "*.*")
