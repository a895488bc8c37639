import re
import shutil
from pathlib import Path

import pytest

from crew.cli.main import dispatch
from crew.settings import folders, load, originals
from crew.settings.load import load_config

CONFIG = Path("config")


@pytest.fixture(autouse=True)
def elsewhere(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def edit(path, old, new):
    text, count = re.subn(old, new, Path(path).read_text(encoding="utf-8"), count=1)
    assert count
    Path(path).write_text(text, encoding="utf-8")


def test_an_unedited_copy_changes_nothing_and_leaves_room_for_a_domain(capsys):
    assert dispatch(["init", "my dir"]) == 0

    assert "twosource run TOPIC --config 'my dir'" in capsys.readouterr().out
    assert load_config(Path("my dir")) == load_config()
    assert load_config(Path("my dir"), "medical") == load_config(None, "medical")
    assert Path("my dir/schemas/agents.json").is_file()


def test_a_plain_run_after_init_uses_the_domain_and_its_edited_role(lab):
    dispatch(["init", "--domain", "medical"])
    edit("config/domains/medical/agents.yaml", "Clinical Evidence Reader", "儿科医生")

    assert lab.run().min_sources == 3
    assert "儿科医生" in lab.model.asked("read")[0].prompt
    assert load_config(CONFIG, "software") == load_config(None, "software")


def test_a_site_can_be_taken_out_of_a_copied_domain():
    dispatch(["init", "--domain", "medical"])
    edit("config/domains/medical/sources.yaml", "uptodate.com", "clinic.example")
    trusted = load_config(CONFIG).sources.tiers.trusted

    assert {"clinic.example", "gov", "cochrane.org"} <= set(trusted)
    assert "uptodate.com" not in trusted


def test_nothing_is_overwritten(capsys):
    CONFIG.mkdir()
    (CONFIG / "settings.yml").write_text("depth: deep")

    assert dispatch(["init", "--domain", "market"]) == 0
    said = capsys.readouterr().out
    assert f"Kept  {CONFIG / 'settings.yml'}" in said
    assert f"Wrote {CONFIG / 'agents.yaml'}" in said
    assert "twosource run TOPIC --domain market" in said
    assert (CONFIG / "settings.yml").read_text() == "depth: deep"

    dispatch(["init", "--domain", "market"])
    assert "Wrote" not in capsys.readouterr().out


@pytest.mark.parametrize("name", ["law", "法律", "2030", "biomedical", "marketing"])
def test_a_new_name_starts_a_domain(name):
    assert dispatch(["init", "--domain", name]) == 0
    edit(f"config/domains/{name}/sources.yaml", r"trusted: \[...\]", "trusted: [..., court.example]")
    config = load_config(CONFIG)

    assert config.settings.domain == name
    assert config.sources.tiers.trusted == [*load_config().sources.tiers.trusted, "court.example"]
    assert "$schema=../../schemas/agents.json" in Path(f"config/domains/{name}/agents.yaml").read_text()


@pytest.mark.parametrize(
    ("name", "advice"),
    [("medicl", "`medical`"), ("medicine", "`medical`"), ("a/b", "letters"), ("", "letters")],
)
def test_a_slip_in_the_name_writes_nothing(name, advice, capsys):
    assert dispatch(["init", "--domain", name]) == 2
    assert advice in capsys.readouterr().err
    assert not CONFIG.exists()


def test_unedited_values_follow_a_later_release(tmp_path, monkeypatch):
    dispatch(["init", "--domain", "medical"])
    edit("config/settings.yaml", r"concurrency: \d+", "concurrency: 2")
    later = shutil.copytree(folders.defaults_folder(), tmp_path / "later")
    edit(later / "agents.yaml", "role: Searcher", "role: Finder")
    edit(later / "domains/medical/settings.yaml", "min_sources: 3", "min_sources: 4")
    for module in (folders, load):
        monkeypatch.setattr(module, "defaults_folder", lambda: later)
    config = load_config(CONFIG)

    assert (config.settings.min_sources, config.settings.concurrency) == (4, 2)
    assert config.agents["searcher"].role == "Medical Librarian"
    assert load_config(CONFIG, "none").agents["searcher"].role == "Finder"


def test_a_copy_made_by_hand_leaves_room_for_a_domain():
    shutil.copytree(folders.defaults_folder(), CONFIG)
    assert load_config(CONFIG, "medical") == load_config(None, "medical")


@pytest.mark.parametrize("with_record", [True, False])
def test_what_the_first_release_wrote_still_loads(with_record, monkeypatch):
    """Never regenerate the fixture. With no record of them, all its keys and placeholders must be honoured."""
    shutil.copytree(Path(__file__).parent / "init_0_1", CONFIG)
    if with_record:
        assert load_config(CONFIG, "market") == load_config(None, "market")
    else:
        (CONFIG / ".originals.json").unlink()
        Path("nothing.json").write_text("{}")
        monkeypatch.setattr(originals, "RELEASED", Path("nothing.json"))
    assert load_config(CONFIG).settings.domain == "medical"
