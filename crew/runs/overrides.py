"""What `resume --model` and `resume --config` may change in a run that is under way."""

from pathlib import Path
from typing import Any

from crew.llm.choice import NONE, is_embedded
from crew.runs.saved import SavedRun
from crew.settings.folders import user_folder
from crew.settings.load import load_config

# What is researched, and by which rule, stays as the run began. Every other setting is an operating one.
_KEPT = ("model", "judge", "min_sources", "language", "style", "domain", "depth", "depths", "local_models")
_BUDGETS = ("model_calls", "tokens", "seconds", "cost_usd")
_SOURCE_LIMITS = ("search_limits", "page_limits", "manners")


def with_model(saved: SavedRun, model: str) -> SavedRun:
    """The judge follows the model, unless the run had chosen one that does not go with its model."""
    old = saved.options["model"]
    usual_judge = "nli" if old == NONE or is_embedded(old) else "llm"
    judge = None if saved.options["judge"] == usual_judge else saved.options["judge"]
    own_endpoints = [name for name in saved.own_endpoints if name != old]
    options = saved.options | {"model": model, "judge": judge}
    return saved.model_copy(update={"options": options, "own_endpoints": own_endpoints})


def with_operating_settings(saved: SavedRun, given: Path) -> SavedRun:
    """The run's own folder counts whole. Another changes only what it sets, so it lifts no budget unasked."""
    folder = user_folder(given)
    assert folder, "a folder that is given is found or refused"
    is_own = folder.absolute() == Path(saved.options["config"] or "")
    wanted = load_config(folder, "none").model_dump(mode="json")
    defaults = {} if is_own else load_config(None, "none").model_dump(mode="json")
    paths = [("settings", name) for name in wanted["settings"] if name not in _KEPT]
    paths += [("sources", name) for name in _SOURCE_LIMITS]
    budgets = [("settings", "depths", saved.options["depth"], name) for name in _BUDGETS]
    changed = saved.model_copy(deep=True)
    for *parents, name in [*paths, *budgets]:
        section = _at(wanted, parents)
        if name in section and (is_own or section[name] != _at(defaults, parents).get(name)):
            _at(changed.config, parents)[name] = section[name]
    return changed


def _at(config: dict[str, Any], path: list[str]) -> dict[str, Any]:
    for key in path:
        config = config.get(key, {})
    return config
