"""Mistakes that the models' types let through."""

import re
from collections.abc import Iterator
from typing import Any, get_args

from crew.errors import suggest
from crew.settings.custom import check_crew, unknown_entries
from crew.settings.layers import leaves
from crew.settings.mistakes import Mistake
from crew.settings.schema import After, AgentName, AgentSpec, Config, TaskSpec
from crew.settings.shapes import type_at
from crew.settings.sources import READER_NAMES, SEARCH_NAMES, SourceSettings, is_plugin_name
from crew.settings.templates import (
    EVERYWHERE,
    MATERIAL,
    OWN_PLACEHOLDERS,
    PHRASES,
    SMALL,
    TASKS,
    placeholders,
)
from crew.settings.yaml_file import Key

_MISTYPED_PLACEHOLDER = re.compile(r"[{｛]\s*(\w+)\s*[}｝]")


def slips(merged: dict[str, Any]) -> Iterator[Mistake]:
    """Those that are best found before the models see the data."""
    yield from unknown_entries(merged)
    for key, value in leaves(merged):
        if isinstance(value, bool) and type_at(key) in (int, float):
            yield key, f"expected a number, not {str(value).lower()}."
        elif key[0] == "labels" and isinstance(value, str) and (lost := _unfilled(key, value)):
            yield key, f"this phrase takes no placeholder. Remove {{{lost}}}."
        elif isinstance(value, list) and "options" not in key:
            for item in value:
                if isinstance(item, str) and re.search("[，、]", item):
                    yield key, f"`{item}` is one entry, for its comma is full-width. Separate them with `, `."


def _unfilled(key: Key, phrase: str) -> str | None:
    """A phrase that is filled in has a validator, which checks its placeholders."""
    field = getattr(type_at(key[:-1]), "model_fields", {}).get(key[-1])
    return min(placeholders(phrase), default=None) if field and not field.metadata else None


def cross_check(config: Config) -> Iterator[Mistake]:
    settings = config.settings
    if settings.depth not in settings.depths:
        yield ("settings", "depth"), f"no such depth. {suggest(settings.depth, settings.depths)}"
    yield from _check_language(config)
    yield from _check_sources(config.sources)
    yield from _check_agents(config)
    yield from _check_tasks(config)
    yield from check_crew(config)


def _check_language(config: Config) -> Iterator[Mistake]:
    code, known = config.settings.language, config.languages
    if code not in known and re.split("[-_]", code.lower())[0] not in known:
        advice = f"{suggest(code, known)} Or add `{code}:` to labels.yaml."
        yield ("settings", "language"), f"no labels for the language `{code}`. {advice}"


def _check_sources(sources: SourceSettings) -> Iterator[Mistake]:
    for name in sources.plugins:
        if not is_plugin_name(name):
            yield ("sources", "plugins", name), "choose a name that is one lower-case word and not built in."
    for key, kind, names, known in (
        ("search", "back end", sources.search, [*SEARCH_NAMES, *sources.plugins]),
        ("readers", "page reader", sources.readers, list(READER_NAMES)),
    ):
        for name in names:
            if name.strip().lower() not in known:
                yield ("sources", key), f"no {kind} is named `{name}`. {suggest(name.lower(), known)}"


def _check_agents(config: Config) -> Iterator[Mistake]:
    for name in get_args(AgentName):
        if name not in config.agents:
            yield ("agents", name), "this agent is missing. Add it, with a role, a goal and a backstory."
    for name, agent in config.agents.items():
        yield from _check_placeholders(("agents", name), agent, EVERYWHERE)


def _check_tasks(config: Config) -> Iterator[Mistake]:
    known = {**TASKS, **PHRASES}
    for name, task in config.tasks.items():
        base = name.removesuffix(SMALL)
        if base not in PHRASES and not (task.agent and task.expected_output):
            yield ("tasks", name), "a task needs `agent` and `expected_output`. Fill them in."
        elif base not in known:
            yield from _check_own_task(name, task)
        else:
            misspelt = list(_check_placeholders(("tasks", name), task, EVERYWHERE.union(known[base])))
            yield from misspelt or _check_material(name, task, config)
    yield from (
        (("tasks", name), "this task is missing. Add it.") for name in known if name not in config.tasks
    )


def _check_own_task(name: str, task: TaskSpec) -> Iterator[Mistake]:
    if task.after is None:
        yield ("tasks", name, "after"), f"it has no value. Choose from: {', '.join(get_args(After))}."
    elif task.after != "write" and "draft" in placeholders(task.description + task.expected_output):
        yield ("tasks", name, "description"), "there is no {draft} yet. Remove it, or set `after: write`."
    yield from _check_placeholders(("tasks", name), task, EVERYWHERE.union(OWN_PLACEHOLDERS, ["draft"]))


def _check_material(name: str, task: TaskSpec, config: Config) -> Iterator[Mistake]:
    texts = [task.description, task.expected_output]
    if task.agent and (agent := config.agents.get(task.agent)):
        texts += [agent.role, agent.goal, agent.backstory]
    for lost in sorted(set(MATERIAL.get(name.removesuffix(SMALL), ())) - placeholders(" ".join(texts))):
        problem = f"without {{{lost}}} the agent is not shown what it is to work on. Put it back."
        yield ("tasks", name, "description"), problem


def _check_placeholders(key: Key, spec: AgentSpec | TaskSpec, known: frozenset[str]) -> Iterator[Mistake]:
    options = [f"{{{option}}}" for option in sorted(known)]
    for field, text in spec:
        if not isinstance(text, str):
            continue
        for name in sorted(placeholders(text) - known):
            advice = suggest(f"{{{name.lower()}}}", options)
            yield (*key, field), f"unknown placeholder {{{name}}}. {advice}"
        for match in _MISTYPED_PLACEHOLDER.finditer(text):
            if match[1] in known and match[0] not in options:
                yield (*key, field), f"{match[0]} would not be filled in. Did you mean `{{{match[1]}}}`?"
