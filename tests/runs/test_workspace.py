import shutil

import pytest

from crew.errors import ConfigError
from crew.runs.options import Options
from crew.runs.service import Service
from crew.settings.load import defaults_folder, load_config


def test_the_workspaces_of_a_service_share_what_their_settings_allow(lab):
    with Service() as service:
        first = service.workspace(Options.of(model="none"))
        deep = service.workspace(Options.of(model="none", depth="deep"))
        other = service.workspace(Options.of(model="embedded", search="wikipedia"))
    assert (first.depth_name, deep.depth_name) == ("standard", "deep")
    assert (deep.roster, deep.library) == (first.roster, first.library)
    assert other.roster is not first.roster
    assert other.library is not first.library


def test_a_domain_beats_a_copy_of_the_defaults_but_not_the_users_changes(tmp_path):
    folder = shutil.copytree(defaults_folder(), tmp_path / "config")
    settings = folder / "settings.yaml"
    settings.write_text(settings.read_text("utf-8").replace("min_sources: 2", "min_sources: 4"), "utf-8")
    (folder / "domains/birds").mkdir(parents=True)
    (folder / "domains/birds/settings.yaml").write_text("depth: deep\nmin_sources: 3\n")
    chosen = load_config(folder, "birds").settings
    assert (chosen.depth, chosen.min_sources) == ("deep", 4)
    with pytest.raises(ConfigError, match="Did you mean `birds`"):
        load_config(folder, "bird")
    (folder / "domains/birds/settings.yaml").write_text("\nconcurrency: many\n")
    with pytest.raises(ConfigError, match=r"birds.settings\.yaml:2"):
        load_config(folder, "birds")
