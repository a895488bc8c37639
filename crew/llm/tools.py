"""Search, and the user's own tools, as CrewAI offers them to an agent."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

from crewai.tools import BaseTool
from pydantic import BaseModel, Field, ValidationError


class _Arguments(BaseModel):
    query: str
    claim: str | None = None


class SearchTool(BaseTool):
    name: str = "search"
    args_schema: type[BaseModel] = _Arguments
    search: Callable[[str, str], str] = Field(exclude=True)
    """Takes the query and a claim's id, and gives what the agent is shown."""
    foregone_reply: Callable[[], str] = Field(default=str, exclude=True)
    """Gives the task's reply if the searches have left the agent nothing to decide, else an empty string."""
    search_ahead: Callable[..., object] | None = Field(default=None, exclude=True)
    """Takes a pair of query and claim for each call of a turn, before CrewAI makes those one by one."""

    def expect(self, calls: list[dict[str, Any]]) -> None:
        """`calls` are all that the model has just made, in OpenAI's form."""
        jobs = []
        for function in (call["function"] for call in calls if call["function"]["name"] == self.name):
            with suppress(ValidationError):  # CrewAI will tell the model
                given = _Arguments.model_validate_json(function["arguments"])
                jobs.append((given.query, given.claim or ""))
        if jobs and self.search_ahead:
            self.search_ahead(*jobs)

    def _run(self, query: str, claim: str | None = None) -> str:
        return self.search(query, claim or "")


class ToolError(Exception):
    """A tool cannot be set up, or says that a call failed."""


class ToolOutput(NamedTuple):
    text: str
    """For the agent."""
    data: Any
    """The same as JSON's types, in which documents are looked for."""


@dataclass(frozen=True)
class OwnTool:
    """A tool that agents.yaml names."""

    name: str
    owner: str
    """Its class or its server."""
    description: str
    arguments: type[BaseModel]
    run: Callable[[dict[str, Any]], ToolOutput]
    cited_as: str = ""
    """Its name for readers. The `name` that a model is given has only small letters and digits."""


class OfferedTool(BaseTool):
    """Stands before an `OwnTool`, so that its calls pass through the run."""

    call: Callable[[dict[str, Any]], str] = Field(exclude=True)

    @classmethod
    def of(cls, tool: OwnTool, call: Callable[[dict[str, Any]], str]) -> Self:
        return cls(name=tool.name, description=tool.description, args_schema=tool.arguments, call=call)

    def run(self, /, *_: Any, **arguments: Any) -> str:
        """The tool checks its own arguments. Providers give null for those that the model leaves out."""
        return self.call(_without_nulls(arguments))

    def _run(self, /, **arguments: Any) -> str:
        return self.run(**arguments)


def _without_nulls(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_nulls(item) for key, item in value.items() if item is not None}
    return [_without_nulls(item) for item in value] if isinstance(value, list) else value
