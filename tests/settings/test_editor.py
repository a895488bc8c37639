import json
import re

import pytest
import yaml
from jsonschema import Draft7Validator

from crew.settings.editor import schemas
from crew.settings.folders import defaults_folder

CONFIG = defaults_folder()
SHIPPED = sorted(path for path in CONFIG.rglob("*.yaml") if path.name != "flow.yaml")


def problems(name, text):
    schema = json.loads((CONFIG / "schemas" / f"{name}.json").read_bytes())
    Draft7Validator.check_schema(schema)
    return [error.message for error in Draft7Validator(schema).iter_errors(yaml.safe_load(text))]


def test_the_shipped_schemas_are_current():
    shipped = {path.name: path.read_text(encoding="utf-8") for path in (CONFIG / "schemas").iterdir()}
    assert shipped == schemas(), "run: python -m crew.settings.editor"


@pytest.mark.parametrize("path", SHIPPED, ids=lambda path: str(path.relative_to(CONFIG)))
def test_a_shipped_file_names_its_schema_and_fits_it(path):
    text = path.read_text(encoding="utf-8")
    named = re.match(r"# yaml-language-server: \$schema=(\S+)\n", text)[1]

    assert (path.parent / named).resolve() == CONFIG / "schemas" / f"{path.stem}.json"
    assert problems(path.stem, text) == []


@pytest.mark.parametrize(
    ("name", "good", "bad"),
    [
        ("settings", "min_sources: 3", "min_sources: 1"),
        ("settings", "depths: {quick: {pages: 4}}", "depths: {quick: {page: 4}}"),
        ("agents", "reader:", "raeder:"),
        ("agents", "reader: {role: x}", "reader: {memory: true}"),
        ("agents", "poet: {role: a, goal: b, backstory: c, mcps: [{command: x}]}", "poet: {role: a}"),
        (
            "agents",
            "searcher: {tools: [search, {tool: T, options: {n: 1}}]}",
            "searcher: {tools: [{tol: T}]}",
        ),
        ("tasks", "read: {agent: reader}", "raed: {agent: reader}"),
        ("tasks", "doubt_vendors: {after: check}", "doubt_vendors: {after: lunch}"),
        ("labels", "fr: {topic: Sujet}", "fr: {topik: Sujet}"),
    ],
)
def test_an_editor_accepts_a_partial_file_and_marks_a_mistake(name, good, bad):
    assert not problems(name, good)
    assert problems(name, bad)
