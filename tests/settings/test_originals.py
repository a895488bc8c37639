"""Files copied from the first release, under a later one with other defaults."""

import json
import shutil
from pathlib import Path

import pytest
import yaml

from crew.settings import folders, load, originals
from crew.settings.load import load_config, over_defaults
from crew.settings.originals import is_reworded

TESTS = Path(__file__).parents[1]
FIRST_RELEASE = TESTS / "cli/init_0_1"


def change(path, **values):
    data = yaml.safe_load(path.read_bytes())
    path.write_text(yaml.safe_dump(load.merge(data, values), sort_keys=False), encoding="utf-8")


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding="utf-8")


@pytest.fixture(autouse=True)
def later(tmp_path, monkeypatch):
    later = shutil.copytree(folders.defaults_folder(), tmp_path / "later")
    change(
        later / "settings.yaml",
        concurrency=31,
        provider_models={"OPENAI_API_KEY": "openai/next"},
        depths={"quick": {"pages": 41}},
    )
    change(later / "tasks.yaml", judge={"description": "Later words. {pairs}"})
    change(later / "labels.yaml", en={"references": "Later references"})
    change(later / "domains/medical/settings.yaml", min_sources=4)
    change(later / "domains/medical/agents.yaml", reader={"role": "Later Reader"})
    for module in (folders, load, originals):
        monkeypatch.setattr(module, "defaults_folder", lambda: later)
    return later


@pytest.fixture
def copy(tmp_path):
    return shutil.copytree(FIRST_RELEASE, tmp_path / "copy", ignore=shutil.ignore_patterns(originals.RECORD))


@pytest.fixture
def saved():
    return json.loads((TESTS / "runs/format_1_interrupted/.resume/run.json").read_bytes())["config"]


@pytest.mark.parametrize("domain", ["none", "medical", "market"])
def test_an_old_copy_follows_todays_defaults(copy, domain):
    assert load_config(copy, domain) == load_config(None, domain)


def test_an_old_copy_saved_on_windows_is_still_a_copy(copy):
    for path in copy.rglob("*.yaml"):
        path.write_text(path.read_text(encoding="utf-8"), encoding="utf-16", newline="\r\n")
    assert load_config(copy) == load_config(None, "medical")


def test_the_edits_in_an_old_copy_act(copy):
    change(copy / "settings.yaml", concurrency=3)
    change(copy / "tasks.yaml", plan_small={"description": "Two queries for {topic}"})
    change(copy / "tasks.yaml", read={"description": "Note doses. {page}"})
    change(copy / "domains/medical/agents.yaml", searcher={"role": "Vet"})
    change(copy / "domains/medical/sources.yaml", tiers={"trusted": ["...", "clinic.example"]})
    config = load_config(copy)

    assert (config.settings.concurrency, config.settings.depths["quick"].pages) == (3, 41)
    assert config.tasks["plan_small"].description == "Two queries for {topic}"
    assert config.tasks["read_small"].description == "Note doses. {page}"
    assert (config.agents["searcher"].role, config.agents["reader"].role) == ("Vet", "Later Reader")
    assert {"clinic.example", "nice.org.uk"} <= set(config.sources.tiers.trusted)


def test_a_short_file_of_old_defaults_is_a_choice_even_beside_copies(copy):
    write(copy / "settings.yaml", "concurrency: 8\nprovider_models: {OPENAI_API_KEY: openai/gpt-4.1-mini}")
    settings = load_config(copy).settings

    assert (settings.concurrency, settings.provider_models["OPENAI_API_KEY"]) == (8, ["openai/gpt-4.1-mini"])


def test_a_short_domain_of_old_defaults_is_a_choice(tmp_path):
    write(tmp_path / "own/domains/medical/settings.yaml", "min_sources: 3")
    assert load_config(tmp_path / "own", "medical").settings.min_sources == 3


def test_a_domain_copied_under_another_name_acts_whole(copy):
    (copy / "domains/medical").rename(copy / "domains/vet")
    config = load_config(copy, "vet")

    assert (config.settings.min_sources, config.agents["reader"].role) == (3, "Clinical Evidence Reader")


def test_an_old_default_typed_into_a_file_that_init_wrote_acts(tmp_path, later):
    own = tmp_path / "own"
    write(own / "settings.yaml", (later / "settings.yaml").read_text(encoding="utf-8"))
    originals.Originals(own).add(own / "settings.yaml", yaml.safe_load((own / "settings.yaml").read_bytes()))
    change(own / "settings.yaml", concurrency=8)

    assert load_config(own).settings.concurrency == 8


def test_only_the_users_own_wording_is_reworded(tmp_path, saved):
    old = {"judge": saved["tasks"]["judge"]}
    write(tmp_path / "old/tasks.yaml", json.dumps(old))
    write(tmp_path / "own/tasks.yaml", "judge: {description: 'Be strict. {pairs}'}")
    chosen, own = load_config(tmp_path / "old"), load_config(tmp_path / "own")

    assert chosen.tasks["judge"].description == old["judge"]["description"]
    for config in (load_config(), chosen, over_defaults(saved)):
        assert not is_reworded(config, "judge")
        assert not is_reworded(config, "retry")
    assert is_reworded(own, "judge")
    assert not is_reworded(own, "read")


def test_an_old_run_keeps_its_settings_and_own_wording_and_gets_todays_prompts(saved):
    saved["tasks"]["read"]["description"] = "Note doses. {page}"
    config = over_defaults(saved)

    assert (config.settings.concurrency, config.settings.depths["quick"].pages) == (8, 9)
    assert config.tasks["read"].description == "Note doses. {page}"
    assert config.tasks["judge"] == load_config().tasks["judge"]
    assert config.labels["en"].references == "Later references"


def test_an_old_runs_own_language_gets_the_english_of_newer_phrases(saved):
    saved["labels"]["fr"] = saved["labels"]["en"] | {"language_name": "French", "references": "Références"}
    config = over_defaults(saved)

    assert config.labels["fr"].references == "Références"
    assert config.labels["fr"].further_subjects == config.labels["en"].further_subjects


def test_a_maintainer_is_told_of_a_changed_default_and_adds_it(tmp_path, later, copy, monkeypatch, capsys):
    monkeypatch.setattr(originals, "RELEASED", Path(shutil.copy(originals.RELEASED, tmp_path)))
    assert originals.main(["--check"]) == 1
    assert "domains/medical/settings.min_sources" in capsys.readouterr().out
    assert originals.main([]) == originals.main(["--check"]) == 0

    second = shutil.copytree(later, tmp_path / "second")
    change(later / "settings.yaml", concurrency=32)
    assert load_config(copy).settings.concurrency == load_config(second).settings.concurrency == 32
