"""The shapes of settings.yaml, agents.yaml and tasks.yaml."""

from typing import Literal

from pydantic import Field, PositiveFloat, PositiveInt

from crew.settings.base import Strict
from crew.settings.labels import Labels
from crew.settings.origins import OriginRules
from crew.settings.sources import SourceSettings

AgentName = Literal["query_planner", "searcher", "reader", "fact_checker", "report_writer"]
JudgeName = Literal["auto", "llm", "nli", "both"]
Style = Literal["report", "comparison", "brief", "slides"]


class Depth(Strict):
    min_rounds: PositiveInt
    rounds: int = Field(ge=1, le=50)
    questions: PositiveInt
    queries: PositiveInt
    pages_per_round: PositiveInt
    pages: PositiveInt
    page_tokens: int = Field(ge=100)
    notes_per_page: PositiveInt
    second_sources: int = Field(ge=0)
    pairs_per_claim: PositiveInt
    sections: PositiveInt
    # A depth of the user's own may leave these out, and then has no such limit.
    model_calls: PositiveInt | None = None
    tokens: PositiveInt | None = None
    seconds: PositiveFloat | None = None
    cost_usd: PositiveFloat | None = None


class Price(Strict):
    """US dollars for a million tokens."""

    input: float = Field(ge=0, allow_inf_nan=False)
    output: float = Field(ge=0, allow_inf_nan=False)

    def of(self, prompt_tokens: int, reply_tokens: int) -> float:
        return (prompt_tokens * self.input + reply_tokens * self.output) / 1e6


class PromptTokens(Strict):
    writer: int = Field(ge=1500)
    others: int = Field(ge=1500)
    embedded: int = Field(ge=600, le=3500)


class LocalModels(Strict):
    chat: str
    entailment: str
    ranking: str


class Settings(Strict):
    model: str = Field(min_length=1)
    provider_models: dict[str, str]
    judge: JudgeName
    min_sources: int = Field(ge=2)
    language: str
    style: Style
    concurrency: PositiveInt
    model_timeout: PositiveFloat
    depth: str
    depths: dict[str, Depth]
    prices: dict[str, Price]
    prompt_tokens: PromptTokens
    local_models: LocalModels


class AgentSpec(Strict):
    role: str = Field(min_length=1)
    goal: str = Field(min_length=1)
    backstory: str = Field(min_length=1)
    llm: str | None = None
    tools: list[Literal["search"]] = []


class TaskSpec(Strict):
    description: str = Field(min_length=1)
    expected_output: str = ""
    agent: AgentName | None = None


class Config(Strict):
    """Every YAML file, the user's laid over the defaults. A field is named for its file."""

    settings: Settings
    agents: dict[AgentName, AgentSpec]
    tasks: dict[str, TaskSpec]
    sources: SourceSettings
    origins: OriginRules
    labels: dict[str, Labels]
