"""`twosource init --project`. tests/test_packaging.py runs such a project."""

import json
import tomllib
from argparse import Namespace
from pathlib import Path
from types import SimpleNamespace

import pytest

from crew.cli import init


@pytest.fixture
def start(tmp_path, monkeypatch):
    """Makes a project as if twosource had been installed from `origin`, and gives its pyproject.toml."""
    monkeypatch.chdir(tmp_path)

    def make(origin, name="桥梁 Works"):
        package = SimpleNamespace(
            read_text=lambda _: origin and json.dumps(origin), metadata={"Requires-Python": ">=3.11"}
        )
        monkeypatch.setattr("crew.settings.project.distribution", lambda _: package)
        assert init._command(Namespace(project=Path(name), folder=None, domain="market")) == 0
        return tomllib.loads(Path(name, "pyproject.toml").read_text(encoding="utf-8"))

    return make


def test_a_project_installs_the_commit_that_made_it(start):
    project = start({"url": "https://git.example/two.git", "vcs_info": {"vcs": "git", "commit_id": "ab12"}})

    assert project["project"]["dependencies"] == ["twosource @ git+https://git.example/two.git@ab12"]
    assert project["project"]["name"] == "works-research"
    assert Path("桥梁 Works", project["tool"]["crewai"]["definition"]).is_file()
    assert Path("桥梁 Works/config/domains/market/tasks.yaml").is_file()


def test_a_project_keeps_a_copy_of_the_wheel(start, tmp_path):
    (wheel := tmp_path / "my downloads/twosource-1-py3-none-any.whl").parent.mkdir()
    wheel.write_bytes(b"wheel")
    project = start({"url": wheel.as_uri(), "archive_info": {}}, "p")

    assert Path("p", project["tool"]["uv"]["sources"]["twosource"]["path"]).read_bytes() == b"wheel"


@pytest.mark.parametrize("origin", [None, {"url": "file:///gone/twosource.whl", "archive_info": {}}])
def test_without_an_origin_nothing_is_fetched_by_name(start, origin):
    assert start(origin)["tool"]["uv"] == {"managed": False}


def test_an_existing_project_keeps_its_files_and_is_told_what_to_add(start, capsys):
    Path("pyproject.toml").write_text('[project]\nname = "mine"\n')
    Path(".env").write_text("KEY=mine")

    assert start(None, ".") == {"project": {"name": "mine"}}
    assert Path(".env").read_text() == "KEY=mine"
    assert 'definition = "config/flow.yaml"' in capsys.readouterr().out
