"""Which model each agent uses, and which judge."""

import os
from dataclasses import dataclass
from pathlib import Path

from crew.errors import ConfigError
from crew.settings.schema import AgentName, Config, JudgeName

NONE = "none"
EMBEDDED = "embedded"


def is_embedded(model: str) -> bool:
    return model == EMBEDDED or model.lower().endswith(".gguf")


def display_name(model: str) -> str:
    """A name fit for a report that is passed on: a file's name without its folder."""
    return Path(model).name if is_embedded(model) else model


def provider_of(model: str) -> str:
    if "/" in model:
        return model.partition("/")[0]
    return {"claude": "anthropic", "gemini": "gemini"}.get(model.partition("-")[0], "openai")


def endpoint_of(model: str) -> str | None:
    """The address that the environment puts in place of the provider's own."""
    prefix = provider_of(model).upper()
    names = [f"{prefix}_BASE_URL", f"{prefix}_API_BASE"]
    if prefix == "GEMINI":
        names.append("GOOGLE_GEMINI_BASE_URL")  # the name in Google's SDK
    return next(filter(None, map(os.getenv, names)), None)


@dataclass(frozen=True)
class Choice:
    model: str
    why: str
    by_agent: dict[AgentName, str]
    judge: JudgeName

    @property
    def is_local(self) -> bool:
        """Whether the pages are read without a capable model, so that the local ranker is worth loading."""
        reader = self.by_agent["reader"]
        return reader == NONE or is_embedded(reader)

    @property
    def label(self) -> str:
        return ", ".join(dict.fromkeys(display_name(model) for model in self.by_agent.values()))


def choose(config: Config, model: str | None, judge: JudgeName | None) -> Choice:
    model, why = _run_model(config, model)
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
    return Choice(model, why, by_agent, judge)


def _run_model(config: Config, given: str | None) -> tuple[str, str]:
    settings = config.settings
    for model, why in (
        (given, "as asked"),
        (os.getenv("MODEL"), "from MODEL"),
        (settings.model, "from YAML"),
    ):
        if model and (model := model.strip()) not in ("", "auto"):
            return (model.lower() if model.lower() in (NONE, EMBEDDED) else model), why
    for key, model in settings.provider_models.items():
        if os.getenv(key, "").strip():
            return model, f"because {key} is set"
    return EMBEDDED, "because no provider's key is set"
