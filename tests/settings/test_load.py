import pytest

from crew import ConfigError
from crew.settings.folders import user_folder
from crew.settings.load import load_config


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "gbk"])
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
        ("agents", "reader:\n  memory: true", r"agents.yaml:2: reader.memory: twosource does not honour"),
        ("agents", "reader:\n  goal: On {topik}", r"agents.yaml:2: reader.goal: .*Did you mean `\{topic\}`"),
        ("agents", "reader:\n  tools: [search]", r"agents.yaml:2: reader.tools: only searcher"),
        ("tasks", "read:\n  agent: nobody", r"tasks.yaml:2: read.agent: 'nobody' is not known.*reader"),
        ("tasks", "raed:\n  description: x", r"tasks.yaml:1: raed: no such task. Did you mean `read`"),
        (
            "tasks",
            "read:\n  description: Take notes.",
            r"tasks.yaml:2: read.description: without \{page\}[^\n]*$",
        ),
        (
            "tasks",
            "read:\n  context: [plan]",
            r"tasks.yaml:2: read.context: this is for tasks of your own[^\n]*$",
        ),
        ("agents", "reader:\n  role：研究员", r"agents.yaml:2: role: the colon is full-width"),
        ("agents", "reader：\n  role: 研究员", r"agents.yaml:1: reader: the colon is full-width"),
        ("agents", "reader:\n  goal: x\n  role：研究员\n", r"agents.yaml:3: role: the colon is full-width"),
        ("agents", "reader:\n\u3000\u3000role: x", r"agents.yaml:2: role: .*plain spaces"),
        (
            "agents",
            "reader:\n  goal: 研究｛topic｝",
            r"agents.yaml:2: reader.goal: .*Did you mean `\{topic\}`",
        ),
        ("agents", "reader:\n  goal: {topic}", r"agents.yaml:2: reader.goal: .*in quotes"),
        ("agents", "reader:\n  role:", r"agents.yaml:2: reader.role: it has no value"),
        ("agent", "reader:", r"agent.yaml: .*Did you mean `agents.yaml`"),
        ("settings", "concurrency: !!int x", r"settings.yaml: a value cannot be read"),
        ("settings", "```yaml\ndepth: deep\n```", r"settings.yaml:1: this line is Markdown"),
        ("settings", "depth:\xa0deep", r"settings.yaml:1: depth: the colon needs a space"),
        ("agents", "reader:\n  goal: Note: doses", r"agents.yaml:2: goal: .*in quotes"),
        ("tasks", "poem:\n  agent: poet", r"tasks.yaml:1: poem: no such task[^\n]*$"),
        ("settings", "depth:deep", r"settings.yaml:1: depth: the colon needs a space"),
        ("settings", "language: no", r"settings.yaml:1: language: no labels for the language `no`"),
        ("settings", "concurrency: true", r"settings.yaml:1: concurrency: expected a number"),
        ("settings", "min_sources: three", r"settings.yaml:1: min_sources: expected a whole number"),
        ("settings", "style: breif", r"settings.yaml:1: style: .*Did you mean `brief`"),
        ("settings", "domain: medicl", r"settings.yaml:1: domain: .*Did you mean `medical`"),
        ("settings", "search: [arxiv]", r"settings.yaml:1: search: .*Move it to sources.yaml"),
        ("sources", "\nsearch: [web, arxv]", r"sources.yaml:2: search: .*Did you mean `arxiv`"),
        ("sources", "search: arxiv", r"sources.yaml:1: search: .*\[arxiv\]"),
        ("sources", "prefer: [a.cn，b.cn]", r"sources.yaml:1: prefer: .*comma is full-width"),
        ("sources", "prefer: [a.cn\nsearch: [web]", r"sources.yaml:1: a bracket"),
        ("sources", "plugins:\n  x: {tol: T}", r"sources.yaml:2: plugins.x.tol: .*Did you mean `tool`"),
        ("labels", "en:\n  as_of: At {data}", r"labels.yaml:2: en.as_of: .*\{date\}[^\n]*$"),
        ("labels", "fr:\n  undated: Sans {date}", r"labels.yaml:2: fr.undated: .*no placeholder"),
        ("labels", "fr: oui", r"labels.yaml:1: fr: expected indented"),
    ],
)
def test_a_mistake_is_pointed_at_by_file_line_and_key(tmp_path, name, text, message):
    (tmp_path / f"{name}.yaml").write_text(text, encoding="utf-8")
    with pytest.raises(ConfigError, match=message):
        load_config(tmp_path)


def test_a_config_folder_without_our_files_is_an_error_only_if_it_was_named(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()

    assert user_folder(None) is None
    with pytest.raises(ConfigError, match=r"holds none of settings\.yaml"):
        user_folder(tmp_path / "config")


def test_text_that_only_looks_like_a_mistake_is_kept(tmp_path):
    (tmp_path / "agents.yaml").write_text(
        "reader:\n  role: 注意：剂量\n  goal: |\n    note：剂量\n", encoding="utf-8"
    )
    (tmp_path / "labels.yaml").write_bytes("no:\n  topic: Spørsmål\n".encode("cp1252"))
    (tmp_path / "settings.yaml").write_text("language: no")
    (tmp_path / "sources.yaml").write_text("hide_contacts: no")
    for name in ("agents2.yaml", "resources.yaml", "topics.yaml"):
        (tmp_path / name).write_text("- a")
    config = load_config(tmp_path)

    assert (config.agents["reader"].role, config.agents["reader"].goal) == ("注意：剂量", "note：剂量\n")
    assert config.labels[config.settings.language].topic == "Spørsmål"
    assert config.sources.hide_contacts is False


def test_another_projects_config_folder_gets_a_way_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "config").mkdir()
    (tmp_path / "config/agents.yaml").write_text("poet:\n  role: Poet\n  verbose: true")

    with pytest.raises(
        ConfigError, match=r"agents.yaml:1: poet: [^\n]*\nIf ./config belongs to another project"
    ):
        load_config(user_folder(None))
