"""Which model each agent uses, and which judge."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from crew.errors import ConfigError
from crew.llm import ollama
from crew.settings.layers import merge
from crew.settings.schema import Config, JudgeName, ModelOptions, Settings

NONE = "none"
EMBEDDED = "embedded"
# A run keeps the defaults that it began with. These let one from release 0.1 finish when its model is gone.
_SUCCESSORS = {
    "openai/gpt-4.1-mini": "openai/gpt-6-luna",
    "gemini/gemini-2.5-flash": "gemini/gemini-3.5-flash-lite",
    "deepseek/deepseek-chat": "deepseek/deepseek-flash",
    "openrouter/openai/gpt-4.1-mini": "openrouter/openai/gpt-6-luna",
}


def is_embedded(model: str) -> bool:
    return model == EMBEDDED or model.lower().endswith(".gguf")


def display_name(model: str) -> str:
    """A name fit for a report that is passed on: a file's name without its folder."""
    return Path(model).name if is_embedded(model) else model


def provider_of(model: str) -> str:
    if "/" in model:
        return model.partition("/")[0]
    return {"claude": "anthropic", "gemini": "gemini"}.get(model.partition("-")[0], "openai")


def key_name(model: str) -> str:
    return f"{provider_of(model).removeprefix('hosted_').upper()}_API_KEY"


def endpoint_of(model: str) -> str | None:
    """The address that the environment puts in place of the provider's own."""
    prefix = provider_of(model).removeprefix("hosted_").upper()
    names = [f"{prefix}_BASE_URL", f"{prefix}_API_BASE"]
    if prefix == "GEMINI":
        names.append("GOOGLE_GEMINI_BASE_URL")  # the name in Google's SDK
    return next(filter(None, map(os.getenv, names)), None)


@dataclass(frozen=True)
class Candidate:
    name: str
    options: ModelOptions

    @property
    def is_ollama(self) -> bool:
        return ollama.is_ollama(self.name, self.options.base_url)


@dataclass(frozen=True)
class ModelSpec:
    """An agent's model, and after it those to try in order if it is gone."""

    candidates: tuple[Candidate, ...]
    setting: str = field(repr=False, compare=False)
    """Where the user named it."""

    @property
    def at_once(self) -> int | None:
        """Ollama queues requests, and one in its queue would run out its timeout."""
        first = self.candidates[0]
        return first.options.concurrency or (1 if first.is_ollama else None)


@dataclass(frozen=True)
class Choice:
    model: str
    why: str
    by_agent: dict[str, str]
    judge: JudgeName
    specs: dict[str, ModelSpec]

    @property
    def is_local(self) -> bool:
        """Whether the pages are read without a capable model, so that the local ranker is worth loading."""
        reader = self.by_agent["reader"]
        return reader == NONE or is_embedded(reader)


def choose(config: Config, model: str | None, judge: JudgeName | None) -> Choice:
    model, why, setting = _run_model(config, model)
    by_agent = {name: NONE if model == NONE else spec.llm or model for name, spec in config.agents.items()}
    for name in by_agent.values():
        if name != EMBEDDED and is_embedded(name) and not Path(name).expanduser().is_file():
            raise ConfigError(f"The model file {name} does not exist. Check the path, or use `embedded`.")
    checker = by_agent["fact_checker"]
    judge = judge or config.settings.judge
    if judge == "auto":
        judge = "nli" if checker == NONE or is_embedded(checker) else "llm"
    if judge != "nli" and checker == NONE:
        raise ConfigError(
            f"The judge `{judge}` needs a model. Choose one with --model, or use the judge `nli`."
        )
    specs = {agent: _spec(config, agent, name, setting) for agent, name in by_agent.items()}
    return Choice(model, why, by_agent, judge, specs)


def _run_model(config: Config, given: str | None) -> tuple[str, str, str]:
    """The model, why it was chosen, and the setting that names it."""
    settings = config.settings
    for model, why, setting in (
        (given, "as asked", "--model"),
        (os.getenv("MODEL"), "from MODEL", "the variable MODEL"),
        (settings.model, "from YAML", "`model` in settings.yaml"),
    ):
        if model and (model := model.strip()) not in ("", "auto"):
            return (model.lower() if model.lower() in (NONE, EMBEDDED) else model), why, setting
    for key, models in settings.provider_models.items():
        if os.getenv(key, "").strip():
            return models[0], f"because {key} is set", f"`provider_models.{key}` in settings.yaml"
    return EMBEDDED, "because no provider's key is set", "--model"


def _spec(config: Config, agent: str, model: str, setting: str) -> ModelSpec:
    settings, own = config.settings, config.agents[agent]
    # The run's options are for the run's model: its address, above all, would be wrong for another.
    layers = [own.llm_options] if own.llm else [settings.model_options, own.llm_options]
    candidates = [_candidate(settings, name, layers) for name in (model, *_successors(settings, model))]
    return ModelSpec(tuple(candidates), f"`{agent}.llm` in agents.yaml" if own.llm else setting)


def _successors(settings: Settings, model: str) -> list[str]:
    for defaults in settings.provider_models.values():
        if model in defaults:
            rest = defaults[defaults.index(model) + 1 :]
            return rest or ([_SUCCESSORS[model]] if model in _SUCCESSORS else [])
    return []


def _candidate(settings: Settings, name: str, layers: list[ModelOptions]) -> Candidate:
    full_name = name if "/" in name else f"{provider_of(name)}/{name}"
    by_model = settings.options_by_model.get(name) or settings.options_by_model.get(full_name)
    merged: dict[str, str | None] = {}
    for layer in filter(None, [by_model, *layers]):
        merged = merge(merged, layer.model_dump(exclude_none=True))
    base_url = merged.get("base_url")
    if provider_of(name).startswith("ollama"):
        base_url = ollama.address(base_url or os.getenv("OLLAMA_HOST") or endpoint_of(name))
    options = ModelOptions.model_validate(merged)
    return Candidate(name, options.model_copy(update={"base_url": base_url or endpoint_of(name)}))
