import pytest

from crew import ConfigError
from crew.settings.load import load_config, user_folder


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
def test_a_file_holds_only_what_it_changes_however_it_was_saved(tmp_path, encoding):
    (tmp_path / "agents.yaml").write_bytes("reader:\r\n  role: 研究员\r\nsearcher:\r\n".encode(encoding))
    agents, stock = load_config(tmp_path).agents, load_config().agents

    assert agents["reader"].role == "研究员"
    assert agents["reader"].goal == stock["reader"].goal
    assert agents["searcher"] == stock["searcher"]


def test_a_reworded_task_also_reaches_the_embedded_model(tmp_path):
    (tmp_path / "tasks.yaml").write_text("read:\n  description: Note doses. {page}\n")
    assert load_config(tmp_path).tasks["read_small"].description == "Note doses. {page}"


@pytest.mark.parametrize(
    ("name", "text", "message"),
    [
        (
            "settings",
            "\nmin_source: 3",
            r"settings.yaml:2: min_source: unknown key. Did you mean `min_sources`",
        ),
        ("settings", "min_sources: 1", r"settings.yaml:1: min_sources: .*2 or more"),
        ("settings", "depth: deep\ndepth: quick", r"settings.yaml:2: `depth` is already set on line 1"),
        ("settings", "depths:\n  quick:\n    pages: many", r"settings.yaml:3: depths.quick.pages: .*'many'"),
        ("settings", "- a", r"settings.yaml:1: expected `key: value`"),
        ("agents", "reader:\n\trole: x", r"agents.yaml:2: a tab"),
        ("agents", "raeder:\n  role: x", r"agents.yaml:1: raeder: unknown key. Did you mean `reader`"),
        ("agents", "reader:\n  memory: true", r"agents.yaml:2: reader.memory: unknown key"),
        ("agents", "reader:\n  goal: On {topik}", r"agents.yaml:2: reader.goal: .*Did you mean `\{topic\}`"),
        ("agents", "reader:\n  tools: [search]", r"agents.yaml:2: reader.tools: only searcher"),
        ("tasks", "read:\n  agent: nobody", r"tasks.yaml:2: read.agent: .*'reader'"),
        ("tasks", "raed:\n  description: x", r"tasks.yaml:1: raed: no such task. Did you mean `read`"),
        ("labels", "fr: oui", r"labels.yaml:1: fr: expected indented"),
    ],
)
def test_a_mistake_is_pointed_at_by_file_line_and_key(tmp_path, name, text, message):
    (tmp_path / f"{name}.yaml").write_text(text)
    with pytest.raises(ConfigError, match=message):
        load_config(tmp_path)


def test_a_config_folder_without_our_files_is_an_error_only_if_it_was_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()

    assert user_folder(None) is None
    with pytest.raises(ConfigError, match=r"holds none of settings\.yaml"):
        user_folder(tmp_path / "config")
