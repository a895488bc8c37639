"""Search as a CrewAI tool."""

from collections.abc import Callable

from crewai.tools import BaseTool
from pydantic import BaseModel, Field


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

    def _run(self, query: str, claim: str | None = None) -> str:
        return self.search(query, claim or "")
