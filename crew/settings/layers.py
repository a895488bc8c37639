"""How one folder of YAML is laid over another."""

from collections.abc import Iterator
from typing import Any

from crew.settings.templates import SMALL
from crew.settings.yaml_file import Key, YamlFile

Layer = dict[str, YamlFile]
"""The files of one folder, by name."""
REST = "..."
"""In a list, stands for the list that it would otherwise replace."""


def data_of(layer: Layer) -> dict[str, Any]:
    return {name: file.data for name, file in layer.items()}


def overlay(base: dict[str, Any], layer: Layer) -> dict[str, Any]:
    merged: dict[str, Any] = merge(base, data_of(layer))
    before, after = base["tasks"], merged["tasks"]
    # A user who rewords a task expects every model to get the new words.
    merged["tasks"] = after | {
        name + SMALL: after[name]
        for name in before
        if name + SMALL in before
        and after[name] != before[name]
        and after[name + SMALL] == before[name + SMALL]
    }
    # Whoever sets the number of notes means it for every Reader.
    own_depths = data_of(layer).get("settings", {}).get("depths")
    for name, depth in own_depths.items() if isinstance(own_depths, dict) else ():
        if isinstance(depth, dict) and "notes_per_page" in depth and "extracts_per_page" not in depth:
            merged["settings"]["depths"][name]["extracts_per_page"] = None
    return merged


def merge(base: Any, own: Any) -> Any:
    if isinstance(base, dict) and own is None:  # a heading whose lines are all commented out
        return base
    if isinstance(own, dict):
        base = base if isinstance(base, dict) else {}
        return base | {key: merge(base.get(key), value) for key, value in own.items()}
    if _adds(own):
        rest = [item for item in base if item not in own] if isinstance(base, list) else []
        return [item for entry in own for item in (rest if entry == REST else [entry])]
    return own


def with_additions(merged: Any, domain: Any, own: Any) -> Any:
    """What a domain adds to a list, it also adds to the user's own version of that list."""
    if isinstance(merged, dict) and isinstance(domain, dict) and isinstance(own, dict):
        return {key: with_additions(value, domain.get(key), own.get(key)) for key, value in merged.items()}
    if isinstance(own, list) and _adds(domain):
        return merged + [item for item in domain if item != REST and item not in merged]
    return merged


def leaves(node: Any, key: Key = ()) -> Iterator[tuple[Key, Any]]:
    """Every value that is not a mapping."""
    if isinstance(node, dict):
        for name, value in node.items():
            yield from leaves(value, (*key, name))
    else:
        yield key, node


def _adds(value: Any) -> bool:
    return isinstance(value, list) and REST in value
