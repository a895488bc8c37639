"""Lay a domain and the user's YAML over the defaults, and point at any mistake by file, line and key."""

from functools import reduce
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from crew.errors import ConfigError
from crew.settings.checks import cross_check, slips
from crew.settings.folders import (
    IMPLICIT,
    NO_DOMAIN,
    defaults_folder,
    domain_folders,
    files_in,
    unknown_domain,
)
from crew.settings.layers import Layer, data_of, leaves, merge, overlay, with_additions
from crew.settings.mistakes import explain, refusal
from crew.settings.originals import RECORD, Defaults, Originals
from crew.settings.schema import Config
from crew.settings.yaml_file import YamlFile

_ANOTHER_PROJECT = (
    "If ./config belongs to another project, run from another folder, or make your own with "
    "`twosource init twosource-config` and add `--config twosource-config`."
)


def load_config(folder: Path | None = None, domain: str | None = None) -> Config:
    """`domain` takes the place of the one in settings.yaml."""
    if folder and folder.resolve() == defaults_folder().resolve():  # in a checkout
        folder = None
    defaults = _read(defaults_folder())
    try:
        own = _read_edits(folder, defaults) if folder else {}
        paths = _chosen_domain(domain, folder, [defaults, own])
        return _validated(defaults, _read_domain(paths, folder), own, paths[0].name if paths else None)
    except ConfigError as error:
        if folder == IMPLICIT and not (folder / RECORD).exists() and str(error).startswith(str(folder)):
            raise ConfigError(f"{error}\n{_ANOTHER_PROJECT}") from None
        raise


def over_defaults(saved: dict[str, Any]) -> Config:
    """A configuration that an earlier release may have saved. Newer settings get their defaults.

    Prompts and labels that the user did not reword become today's, which suit today's code.
    """
    defaults = Defaults()
    tasks = {
        name: {key: value for key, value in task.items() if value not in ("", None)}  # as if left out
        for name, task in saved.get("tasks", {}).items()
    }
    for name, texts in {"tasks": tasks, "labels": saved.get("labels", {})}.items():
        edits = YamlFile(Path(name), texts).without(defaults.repeated_in(name, texts))
        saved = saved | {name: edits.data}
    try:
        return Config.model_validate(_over_english(merge(load_config().model_dump(mode="json"), saved)))
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"]))
        raise ConfigError(
            f"This version cannot use the run's saved setting {key}. Upgrade twosource."
        ) from None


def _over_english(data: dict[str, Any]) -> dict[str, Any]:
    """Each language gets the English of the phrases that it lacks."""
    labels = data["labels"]
    return data | {"labels": {code: merge(labels["en"], phrases) for code, phrases in labels.items()}}


def _read(folder: Path) -> Layer:
    return {name: YamlFile.read(path) for name, path in files_in(folder).items()}


def _read_edits(folder: Path, defaults: Layer) -> Layer:
    """Each file is judged alone, so that a short one acts beside a copied one."""
    originals = Originals(folder)
    edits: Layer = {}
    for name, file in _read(folder).items():
        edits |= originals.edits({name: file}, defaults)
    return edits


def _chosen_domain(flag: str | None, folder: Path | None, layers: list[Layer]) -> list[Path]:
    settings = reduce(merge, map(data_of, layers))["settings"]
    name = flag or str(settings["domain"] or NO_DOMAIN)
    found = [path for path in domain_folders(folder) if path.name.casefold() == name.casefold()]
    if found or name.casefold() == NO_DOMAIN:
        return found
    advice = f"{unknown_domain(name, folder)} `twosource init --domain NAME` starts one of your own."
    if flag:
        raise ConfigError(f"Unknown domain `{flag}`. {advice}")
    raise refusal([(("settings", "domain"), f"no such domain. {advice}")], layers)


def _read_domain(paths: list[Path], folder: Path | None) -> list[Layer]:
    """A shipped domain, the user's folder of the same name, or the one and then the other."""
    layers = [_read(path) for path in paths]
    for layer in layers:
        if "domain" in data_of(layer).get("settings", {}):
            raise refusal([(("settings", "domain"), "a domain cannot name a domain. Remove it.")], [layer])
    if folder and len(layers) == 2:
        shipped, originals = layers[0], Originals(folder)
        # The files are judged together: one with a single value cannot show that it is a copy.
        layers[1] = originals.edits(layers[1], shipped)
        for name, file in layers[1].items():
            if name in shipped and originals.of(file.path) is not None:
                # An edited copy of a list stands for the shipped one, so that a site can be taken out of it.
                lists = [key for key, value in leaves(file.data) if isinstance(value, list)]
                shipped[name] = shipped[name].without_keys(lists)
    return layers


def _validated(defaults: Layer, domain: list[Layer], own: Layer, domain_name: str | None) -> Config:
    layers = [defaults, *domain, own]
    merged = reduce(overlay, layers[1:], data_of(defaults))
    for layer in domain:
        merged = with_additions(merged, data_of(layer), data_of(own))
    merged["settings"] = merged["settings"] | {"domain": domain_name}
    merged = _over_english(merged)
    mistakes = list(slips(merged))
    try:
        config = Config.model_validate(merged)
        mistakes = mistakes or list(cross_check(config))
    except ValidationError as error:
        mistakes += map(explain, error.errors())
    if mistakes:
        raise refusal(mistakes, layers)
    return config
