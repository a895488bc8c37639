import pytest

from crew import TwosourceError
from crew.llm.choice import choose
from crew.llm.roster import Roster
from crew.settings.load import load_config


@pytest.mark.parametrize(
    ("flag", "env", "model", "judge"),
    [
        (None, {}, "embedded", "nli"),
        (None, {"OPENAI_API_KEY": " "}, "embedded", "nli"),
        (None, {"DEEPSEEK_API_KEY": "k"}, "deepseek/deepseek-flash", "llm"),
        (None, {"DEEPSEEK_API_KEY": "k", "MODEL": "ollama/qwen3"}, "ollama/qwen3", "llm"),
        ("None", {"MODEL": "ollama/qwen3"}, "none", "nli"),
    ],
)
def test_the_flag_beats_the_variable_which_beats_a_key(monkeypatch, flag, env, model, judge):
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    choice = choose(load_config(), flag, None)
    assert (choice.model, choice.judge) == (model, judge)


def test_a_download_is_explained_and_can_be_declined(monkeypatch, tmp_path):
    monkeypatch.setenv("TWOSOURCE_MODELS", str(tmp_path))
    config, asked = load_config(), []
    roster = Roster(
        choose(config, None, None), config.settings, confirm=lambda text: bool(asked.append(text))
    )

    with pytest.raises(TwosourceError, match="Nothing was downloaded"):
        roster.load(print)

    assert "SmolLM2-1.7B-Instruct (chat, 3,425 MB)" in asked[0]
    assert "OPENAI_API_KEY" in asked[0]
    assert not list(tmp_path.iterdir())
