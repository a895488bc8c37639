"""The shapes of an agent's `tools` and `mcps` in agents.yaml."""

import re
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, JsonValue, model_validator

from crew.settings.base import Strict

SEARCH = "search"
"""The tool that searches the run's own back ends. Every other tool runs code that the user has chosen."""

_CLASS = re.compile(r"(?:[^\W\d][\w.]*:)?[^\W\d]\w*")


class ToolSpec(Strict):
    tool: str = Field(description="search, a class of crewai-tools, or your own as module:Class.")
    options: dict[str, JsonValue] = Field(
        default={}, description="Arguments for its constructor. ${NAME} is taken from the environment."
    )

    @model_validator(mode="after")
    def _names_a_class(self) -> Self:
        if not _CLASS.fullmatch(self.tool):
            raise ValueError("name a class of crewai-tools, as in SerperDevTool, or your own as module:Class")
        if self.tool == SEARCH and self.options:
            raise ValueError("search takes no options. Its back ends are set in sources.yaml")
        return self


class McpServer(Strict):
    """An MCP server: a `command` that speaks on standard input and output, or a `url`."""

    command: str | None = Field(default=None, description="The program to start, such as python or npx.")
    args: list[str] = Field(default=[], description="Its arguments.")
    env: dict[str, str] = Field(default={}, description="Its variables. ${NAME} is taken from your own.")
    url: str | None = Field(default=None, description="The address of a server that is running.")
    headers: dict[str, str] = Field(default={}, description="For `url`. ${NAME} is from the environment.")
    streamable: bool = Field(default=True, description="False for a `url` that speaks the older SSE.")
    tool_filter: list[str] = Field(default=[], description="The only tools of the server that are offered.")

    @model_validator(mode="after")
    def _is_of_one_kind(self) -> Self:
        if bool(self.command) == bool(self.url):
            raise ValueError("give either `command` or `url`, as in {command: python, args: [server.py]}")
        if self.url and not self.url.lower().startswith(("http://", "https://", "${")):
            raise ValueError("give an address with https://, or {command: python, args: [server.py]}")
        if (self.env or self.args) if self.url else self.headers:
            raise ValueError("`args` and `env` go with `command`, and `headers` with `url`")
        return self


def _tool_from_name(value: Any) -> Any:
    return {"tool": value} if isinstance(value, str) else value


def _server_from_address(value: Any) -> Any:
    """As in CrewAI, `#name` after the address picks one tool."""
    if not isinstance(value, str):
        return value
    url, _, name = value.partition("#")
    return {"url": url, "tool_filter": [name] if name else []}


NamedTool = Annotated[ToolSpec, BeforeValidator(_tool_from_name, json_schema_input_type=str | ToolSpec)]
NamedServer = Annotated[
    McpServer, BeforeValidator(_server_from_address, json_schema_input_type=str | McpServer)
]
