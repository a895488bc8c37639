import os
import re
from pathlib import Path
from unittest import mock

import pytest
from dotenv import dotenv_values

from crew.cli.environment import load_env_file
from crew.errors import ConfigError

EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):
        del os.environ["PYTHON_DOTENV_DISABLED"]
        yield tmp_path / ".env"


def test_the_shell_wins_over_the_file(env_file):
    os.environ["MODEL"] = "none"
    env_file.write_text("MODEL=embedded\nSEARCH_API=searxng\n")
    load_env_file()
    assert (os.environ["MODEL"], os.environ["SEARCH_API"]) == ("none", "searxng")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_reads_the_same(env_file, encoding):
    env_file.write_bytes("MODEL=none\r\nTOPIC=长江\r\n".encode(encoding))
    load_env_file()
    assert (os.environ["MODEL"], os.environ["TOPIC"]) == ("none", "长江")


def test_an_unreadable_file_is_named(env_file):
    env_file.write_bytes("TOPIC=长江".encode("gbk"))
    with pytest.raises(ConfigError, match=r"\.env is not UTF-8"):
        load_env_file()


def test_a_folder_called_env_is_left_alone(env_file):
    env_file.mkdir()
    load_env_file()
    assert "MODEL" not in os.environ


def test_the_example_copied_as_it_is_erases_no_variable():
    assert all(dotenv_values(EXAMPLE).values())
    assert not re.search(r"^# \w+=$", EXAMPLE.read_text(), re.MULTILINE)
