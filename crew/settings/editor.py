"""JSON Schemas for editors. `python -m crew.settings.editor` writes them to config/schemas/."""

import json
from typing import Any, get_args

from pydantic import TypeAdapter

from crew.settings.folders import defaults_folder, domain_folders
from crew.settings.load import load_config
from crew.settings.schema import AgentName, Config
from crew.settings.sources import READER_NAMES, SEARCH_NAMES
from crew.settings.templates import EVERYWHERE, OWN_PLACEHOLDERS, PHRASES, SMALL, TASKS

Schema = dict[str, Any]
_OWN_AGENT = {"description": "An agent of your own.", "required": ["role", "goal", "backstory"]}
_OWN_TASK = {
    "description": "A task of your own. Placeholders: "
    + " ".join(f"{{{name}}}" for name in (*OWN_PLACEHOLDERS, *sorted(EVERYWHERE)))
    + ", and after write {draft}",
    "required": ["agent", "description", "expected_output", "after"],
}


def schemas() -> dict[str, str]:
    """The text of each schema, by its file's name."""
    found = {
        name: _for_users(TypeAdapter(field.annotation).json_schema())
        for name, field in Config.model_fields.items()
    }
    agents = get_args(AgentName)
    _name_entries(
        found["agents"], {name: f"The {name} agent." for name in agents} | _of_domains("agents"), _OWN_AGENT
    )
    _name_entries(found["tasks"], _task_descriptions() | _of_domains("tasks"), _OWN_TASK)
    found["tasks"]["$defs"]["TaskSpec"]["properties"]["agent"]["examples"] = agents
    _describe_labels(found["labels"], found["labels"]["additionalProperties"], _english())
    found["sources"]["properties"]["search"]["items"]["examples"] = SEARCH_NAMES
    found["sources"]["properties"]["readers"]["items"]["examples"] = READER_NAMES
    return {f"{name}.json": _text(name, schema) for name, schema in found.items()}


def _text(name: str, schema: Schema) -> str:
    head = {"$schema": "http://json-schema.org/draft-07/schema#", "title": f"twosource {name}.yaml"}
    return json.dumps(head | schema, ensure_ascii=False, indent=2).replace("$defs", "definitions") + "\n"


def _for_users(schema: Schema) -> Schema:
    """A user's file holds only what it changes: no key is required, and a heading may stand alone."""
    schema = {key: value for key, value in schema.items() if key not in ("required", "title")}
    for key in ("properties", "$defs"):
        if key in schema:
            schema[key] = {name: _for_users(part) for name, part in schema[key].items()}
    if schema.get("type") == "object":
        schema["type"] = ["object", "null"]
    return schema


def _name_entries(schema: Schema, descriptions: dict[str, str], own: Schema) -> None:
    """Editors complete the names of properties, but not those of a mapping's keys.

    Any other name is an entry of the user's `own`, and must be whole unless a shipped domain has it.
    """
    entry = schema["additionalProperties"]
    schema["properties"] = {name: entry | {"description": text} for name, text in descriptions.items()}
    schema["additionalProperties"] = {"allOf": [entry], "type": "object", **own}


def _of_domains(file: str) -> dict[str, str]:
    """The entries that the shipped domains add."""
    stock = getattr(load_config(), file)
    return {
        name: f"Part of the domain {path.name}."
        for path in domain_folders(None)
        for name in getattr(load_config(None, path.name), file)
        if name not in stock
    }


def _task_descriptions() -> dict[str, str]:
    descriptions = {}
    for name, own in {**TASKS, **PHRASES}.items():
        descriptions[name] = "Placeholders: " + " ".join(f"{{{p}}}" for p in (*own, *sorted(EVERYWHERE)))
        if name in TASKS:
            descriptions[name + SMALL] = f"The short form for the embedded model. {descriptions[name]}"
    return descriptions


def _english() -> dict[str, Any]:
    return load_config().labels["en"].model_dump()


def _describe_labels(root: Schema, reference: Schema, english: dict[str, Any]) -> None:
    for name, part in root["$defs"][reference["$ref"].rpartition("/")[2]]["properties"].items():
        if "$ref" in part:
            _describe_labels(root, part, english[name])
        else:
            part["description"] = f"In English: {json.dumps(english[name], ensure_ascii=False)}"


if __name__ == "__main__":
    (folder := defaults_folder() / "schemas").mkdir(exist_ok=True)
    for file, text in schemas().items():
        (folder / file).write_bytes(text.encode())
