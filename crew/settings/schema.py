"""The shapes of settings.yaml, agents.yaml and tasks.yaml."""

from typing import Annotated, Any, Literal

from pydantic import (
    BeforeValidator,
    Field,
    JsonValue,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
)

from crew.settings.base import Strict
from crew.settings.labels import Labels
from crew.settings.origins import OriginRules
from crew.settings.sources import SourceSettings
from crew.settings.tools import SEARCH, NamedServer, NamedTool
from crew.text.languages import NAMES, TRADITIONAL_CHINESE, base_language, is_traditional_chinese

AgentName = Literal["query_planner", "searcher", "reader", "fact_checker", "report_writer"]
After = Literal["plan", "search", "read", "check", "write"]
JudgeName = Literal["auto", "llm", "nli", "both"]
Style = Literal["report", "comparison", "brief", "slides"]


class Depth(Strict):
    min_rounds: PositiveInt = Field(description="Rounds that run even if the Planner is content.")
    rounds: int = Field(ge=1, le=50, description="Rounds at most.")
    questions: PositiveInt = Field(description="Sub-questions a round.")
    queries: PositiveInt = Field(description="Queries a round.")
    pages_per_round: PositiveInt = Field(description="Pages read in a round.")
    pages: PositiveInt = Field(description="Pages at most, second sources included.")
    page_tokens: int = Field(ge=100, description="How much of a page the Reader sees.")
    notes_per_page: PositiveInt = Field(description="Notes at most that the Reader takes from a page.")
    extracts_per_page: PositiveInt | None = Field(
        default=None, description="The same without a capable model. Left out, it is `notes_per_page`."
    )
    second_sources: int = Field(ge=0, description="Claims for which another source is sought.")
    pairs_per_claim: PositiveInt = Field(description="Passages that the judge weighs for a claim.")
    sections: PositiveInt = Field(description="Sections of the report at most.")
    words: PositiveInt = Field(default=1600, description="The length that the Writer aims at, in words.")
    # A depth of the user's own may leave these out, and then has no such limit.
    model_calls: PositiveInt | None = Field(default=None, description="Model calls at most.")
    tokens: PositiveInt | None = Field(default=None, description="Tokens at most.")
    seconds: PositiveFloat | None = Field(default=None, description="Seconds at most.")
    cost_usd: PositiveFloat | None = Field(default=None, description="US dollars at most.")


class Price(Strict):
    """US dollars for a million tokens."""

    input: float = Field(ge=0, allow_inf_nan=False, description="For the prompt.")
    output: float = Field(ge=0, allow_inf_nan=False, description="For the reply.")

    def of(self, prompt_tokens: int, reply_tokens: int) -> float:
        return (prompt_tokens * self.input + reply_tokens * self.output) / 1e6


class PromptTokens(Strict):
    writer: int = Field(ge=1500, description="For the Report Writer.")
    others: int = Field(ge=1500, description="For the other agents.")
    embedded: int = Field(ge=600, le=3500, description="For any agent on the embedded model.")


class LocalModels(Strict):
    chat: str = Field(description="The model that `embedded` runs.")
    entailment: str = Field(description="The model of the `nli` judge.")
    ranking: str = Field(description="The model that ranks passages.")
    embedding: str = Field(
        default="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",  # for runs saved without it
        description="The model that finds repeats and sorts findings by subject.",
    )


class ModelOptions(Strict):
    """How a hosted or served model is called."""

    reasoning_effort: str | None = Field(default=None, description="Such as none, low, medium or high.")
    temperature: float | None = Field(default=None, ge=0, le=2, description="Lower is less varied.")
    extra_body: dict[str, JsonValue] | None = Field(default=None, description="More keys for the request.")
    max_tokens: PositiveInt | None = Field(default=None, description="The longest reply, thinking included.")
    base_url: str | None = Field(default=None, description="The server's address, if not the provider's own.")
    context_tokens: int | None = Field(default=None, ge=2000, description="The size of a small context.")
    concurrency: PositiveInt | None = Field(default=None, description="Requests at once, over all topics.")


def _as_list(value: Any) -> Any:
    return [value] if isinstance(value, str) else value


ModelNames = Annotated[
    list[str], Field(min_length=1), BeforeValidator(_as_list, json_schema_input_type=str | list[str])
]


class Settings(Strict):
    model: str = Field(
        min_length=1, description="A CrewAI model string, a .gguf file, embedded, none or auto."
    )
    provider_models: dict[str, ModelNames] = Field(
        description="The model that `auto` takes, by key variable. In a list, the first that is still served."
    )
    model_options: ModelOptions = Field(description="Options for the run's model.")
    options_by_model: dict[str, ModelOptions] = Field(description="Options for a model, wherever it is used.")
    judge: JudgeName = Field(description="What decides whether a passage supports a claim.")
    min_sources: int = Field(ge=2, description="Independent origins that a verified claim needs.")
    language: str = Field(description="The report's language: a code such as en or zh, or auto.")
    style: Style = Field(description="The shape of the report.")
    domain: str | None = Field(description="The field of research: a folder under domains/.")
    concurrency: PositiveInt = Field(description="Model calls, searches or pages in flight for one topic.")
    model_timeout: PositiveFloat = Field(description="Seconds that a hosted model may take over one reply.")
    model_patience: NonNegativeFloat = Field(description="Seconds to wait for a busy or failing provider.")
    depth: str = Field(description="Which of `depths` a run uses.")
    depths: dict[str, Depth] = Field(description="How many rounds and pages each depth spends.")
    prices: dict[str, Price] = Field(description="Prices of your own, by the model's name.")
    prompt_tokens: PromptTokens = Field(description="The largest prompt, in tokens.")
    local_models: LocalModels = Field(description="Hugging Face repositories of the local models.")


class AgentSpec(Strict):
    role: str = Field(min_length=1, description="Who the agent is. It is shown as the run goes on.")
    goal: str = Field(min_length=1, description="What the agent aims at.")
    backstory: str = Field(min_length=1, description="What the agent knows, and how it works.")
    llm: str | None = Field(default=None, description="A model for this agent alone.")
    llm_options: ModelOptions = Field(default=ModelOptions(), description="Options for this agent's model.")
    tools: list[NamedTool] = Field(default=[], description="For searcher, fact_checker and your own agents.")
    mcps: list[NamedServer] = Field(default=[], description="MCP servers whose tools the agent may call.")
    max_iter: int | None = Field(default=None, ge=1, le=100, description="Turns of tool calls in one task.")
    max_rpm: PositiveInt | None = Field(default=None, description="Model calls a minute, over all topics.")
    verbose: bool = Field(default=False, description="Show its tool calls and replies as the run goes on.")

    @property
    def can_search(self) -> bool:
        return any(spec.tool == SEARCH for spec in self.tools)

    @property
    def runs_code(self) -> bool:
        return bool(self.mcps) or any(spec.tool != SEARCH for spec in self.tools)


class TaskSpec(Strict):
    description: str = Field(min_length=1, description="What the agent is asked.")
    expected_output: str = Field(default="", description="The reply's shape. Code reads its JSON keys.")
    agent: str | None = Field(default=None, description="The agent that does the task.")
    after: After | None = Field(default=None, description="The step that a task of your own follows.")
    context: list[str] | None = Field(
        default=None, description="Your earlier tasks whose replies this one sees. Left out, it sees all."
    )


class Config(Strict):
    """Every YAML file, the user's laid over the defaults. A field is named for its file."""

    settings: Settings
    agents: dict[str, AgentSpec]
    tasks: dict[str, TaskSpec]
    sources: SourceSettings
    origins: OriginRules
    labels: dict[str, Labels]

    @property
    def languages(self) -> list[str]:
        """What `language` may be. One that we can name but have no labels for gets the English ones."""
        return list(dict.fromkeys(["auto", *self.labels, *NAMES, TRADITIONAL_CHINESE]))

    def tasks_after(self, point: After) -> list[str]:
        """The user's own, in the order of their files."""
        return [name for name, task in self.tasks.items() if task.after == point]

    def labels_for(self, language: str) -> Labels:
        """Traditional Chinese without labels of its own gets those of `zh`, converted."""
        if language not in self.labels and is_traditional_chinese(language):
            return self.labels["zh"].in_traditional_chinese()
        return self.labels.get(language) or self.labels.get(base_language(language), self.labels["en"])

    def has_labels(self, language: str) -> bool:
        return language in self.labels or base_language(language) in self.labels
