"""Lay the user's YAML over the defaults, and point at any mistake by file, line and key."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from crew.errors import ConfigError, suggest
from crew.settings.schema import AgentName, AgentSpec, Config, TaskSpec
from crew.settings.templates import EVERYWHERE, PHRASES, SMALL, TASKS, placeholders
from crew.settings.yaml_file import Key, YamlFile

Layer = dict[str, YamlFile]
Mistake = tuple[Key, str]


def defaults_folder() -> Path:
    """config/, which a wheel carries inside the package."""
    package = Path(__file__).parents[1]
    return package / "defaults" if (package / "defaults").is_dir() else package.parent / "config"


def user_folder(given: Path | None) -> Path | None:
    """`--config`, else ./config if it holds any of our files."""
    if given is None:
        return Path("config") if _is_ours(Path("config")) else None
    if not _is_ours(given):
        names = ", ".join(f"{name}.yaml" for name in Config.model_fields)
        state = f"holds none of {names}" if given.is_dir() else "is not a folder"
        raise ConfigError(f"--config {given} {state}. Give the folder that holds your YAML files.")
    return given


def load_config(folder: Path | None = None, domain: str | None = None) -> Config:
    layers = [_read_layer(path) for path in (defaults_folder(), folder) if path]
    if domain is not None:
        presets = [_read_layer(path) for path in _domain_folders(domain, folder)]
        # The user's folder is often a full copy of the defaults, which would undo the domain.
        layers = [layers[0], *presets, *(_changes(own, layers[0]) for own in layers[1:])]
    defaults = {name: file.data for name, file in layers[0].items()}
    merged = defaults
    for layer in layers[1:]:
        merged = _overlay(merged, layer)
    english = merged["labels"]["en"]
    merged = merged | {"labels": {code: _merge(english, own) for code, own in merged["labels"].items()}}
    try:
        config = Config.model_validate(merged)
        mistakes = list(_cross_check(config))
    except ValidationError as error:
        mistakes = [_explain(problem, defaults) for problem in error.errors()]
    if mistakes:
        raise ConfigError("\n".join(f"{_locate(key, layers)}: {text}" for key, text in mistakes[:10]))
    return config


def over_defaults(saved: dict[str, Any]) -> Config:
    """A configuration that an earlier release may have saved. Newer settings get their defaults."""
    try:
        return Config.model_validate(_merge(load_config().model_dump(mode="json"), saved))
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"]))
        raise ConfigError(
            f"This version cannot use the run's saved setting {key}. Upgrade twosource."
        ) from None


def _is_ours(folder: Path) -> bool:
    return any(any(_files(path)) for path in (folder, *folder.glob("domains/*")))


def _domain_folders(domain: str, folder: Path | None) -> list[Path]:
    roots = [root / "domains" for root in (defaults_folder(), folder) if root]
    known = [path for root in roots if root.is_dir() for path in sorted(root.iterdir()) if any(_files(path))]
    if found := [path for path in known if path.name.casefold() == domain.casefold()]:
        return found
    raise ConfigError(f"Unknown domain `{domain}`. {suggest(domain, dict.fromkeys(p.name for p in known))}")


def _changes(own: Layer, defaults: Layer) -> Layer:
    return {name: file.without(defaults[name].data) for name, file in own.items()}


def _files(folder: Path) -> Iterator[Path]:
    for name in Config.model_fields:
        yield from (path for suffix in ("yml", "yaml") if (path := folder / f"{name}.{suffix}").is_file())


def _read_layer(folder: Path) -> Layer:
    return {path.stem: YamlFile.read(path) for path in _files(folder)}


def _overlay(base: dict[str, Any], layer: Layer) -> dict[str, Any]:
    merged: dict[str, Any] = _merge(base, {name: file.data for name, file in layer.items()})
    before, after = base["tasks"], merged["tasks"]
    # A user who rewords a task expects every model to get the new words.
    merged["tasks"] = after | {
        name + SMALL: after[name]
        for name in before
        if name + SMALL in before
        and after[name] != before[name]
        and after[name + SMALL] == before[name + SMALL]
    }
    return merged


def _merge(base: Any, own: Any) -> Any:
    if isinstance(base, dict) and own is None:  # a heading whose lines are all commented out
        return base
    if isinstance(base, dict) and isinstance(own, dict):
        return base | {key: _merge(base.get(key), value) for key, value in own.items()}
    return own


def _cross_check(config: Config) -> Iterator[Mistake]:
    settings = config.settings
    if settings.depth not in settings.depths:
        yield ("settings", "depth"), f"no such depth. {suggest(settings.depth, settings.depths)}"
    if settings.language not in (languages := ["auto", *config.labels]):
        yield ("settings", "language"), f"no labels for it. {suggest(settings.language, languages)}"
    yield from _check_agents(config)
    yield from _check_tasks(config)


def _check_agents(config: Config) -> Iterator[Mistake]:
    for name in get_args(AgentName):
        if (agent := config.agents.get(name)) is None:
            yield ("agents", name), "this agent is missing. Add it, with a role, a goal and a backstory."
            continue
        yield from _check_placeholders(("agents", name), agent, EVERYWHERE)
        if agent.tools and name not in ("searcher", "fact_checker"):
            yield ("agents", name, "tools"), "only searcher and fact_checker use tools. Remove it."


def _check_tasks(config: Config) -> Iterator[Mistake]:
    known = {**TASKS, **PHRASES}
    for name, task in config.tasks.items():
        base = name.removesuffix(SMALL)
        if base not in known:
            yield ("tasks", name), f"no such task. {suggest(name, known)}"
        elif base in TASKS and not (task.agent and task.expected_output):
            yield ("tasks", name), "a task needs `agent` and `expected_output`. Fill them in."
        else:
            yield from _check_placeholders(("tasks", name), task, EVERYWHERE.union(known[base]))
    yield from (
        (("tasks", name), "this task is missing. Add it.") for name in known if name not in config.tasks
    )


def _check_placeholders(key: Key, spec: AgentSpec | TaskSpec, known: frozenset[str]) -> Iterator[Mistake]:
    for field, text in spec:
        for name in sorted(placeholders(text) - known) if isinstance(text, str) else ():
            options = [f"{{{option}}}" for option in sorted(known)]
            yield (*key, field), f"unknown placeholder {{{name}}}. {suggest(f'{{{name}}}', options)}"


def _explain(problem: ErrorDetails, defaults: dict[str, Any]) -> Mistake:
    key = tuple(part for part in problem["loc"] if part != "[key]")
    if problem["type"] == "extra_forbidden" or "[key]" in problem["loc"]:
        return key, f"unknown key. {suggest(str(key[-1]), _known_keys(key[:-1], defaults))}"
    if problem["type"] == "missing":
        return key, "this key is missing. Add it."
    if key == ("settings", "min_sources"):
        return key, "a verified claim needs at least two origins. Set it to 2 or more."
    if problem["type"] in ("model_type", "dict_type"):
        return key, f"expected indented `key: value` lines under it, not {problem['input']!r}."
    return key, f"{problem['msg'].removeprefix('Value error, ')}, not {problem['input']!r}."


def _known_keys(parent: Key, defaults: dict[str, Any]) -> list[str]:
    if parent == ("agents",):
        return list(get_args(AgentName))
    if len(parent) == 2 and parent[0] in ("agents", "tasks"):
        return list((AgentSpec if parent[0] == "agents" else TaskSpec).model_fields)
    node: Any = defaults
    for part in parent:
        # An entry of the user's own, such as a new depth, has the keys of its stock siblings.
        node = node.get(part, next(iter(node.values()), {})) if isinstance(node, dict) else {}
    return list(node) if isinstance(node, dict) else []


def _locate(key: Key, layers: Sequence[Layer]) -> str:
    name, path = str(key[0]), key[1:]
    files = [layer[name] for layer in reversed(layers) if name in layer]
    dotted = ".".join(map(str, path))
    for file in files:
        for length in range(len(path), 0, -1):
            if line := file.lines.get(path[:length]):
                return f"{file.path}:{line}: {dotted}"
    return f"{files[0].path}: {dotted}"
