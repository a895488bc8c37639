"""This crew as a tool for other crews."""

import asyncio
from datetime import datetime
from pathlib import Path
from secrets import token_hex
from typing import Any, Unpack

from crewai.tools import BaseTool
from crewai.tools.tool_failure import ToolFailure
from pydantic import BaseModel, Field, PrivateAttr

from crew.api import Listener, RunOptions, research
from crew.errors import ConfigError, TwosourceError
from crew.report.plain import digest
from crew.runs.folder import OUTPUTS, slug
from crew.runs.options import Options, ResolvedSettings

_LEAST_CHARACTERS = 1000


class ToolOptions(RunOptions, total=False):
    """The options of a run, and the fields of every CrewAI tool that a user may want to set."""

    name: str
    description: str
    result_as_answer: bool
    max_usage_count: int | None


class Topic(BaseModel):
    topic: str = Field(description="One self-contained question or subject, in plain words.")


class ResearchTool(BaseTool):
    """Takes the options of `research`. Each call makes a run folder of its own under `out`."""

    name: str = "research"
    description: str = (
        "Research a question, and get a conclusion and findings with links to their sources. A finding is "
        "marked verified only when independent sources state it. A call can take minutes."
    )
    args_schema: type[BaseModel] = Topic
    options: dict[str, Any] = {}
    """A field, so that a crew restored from a checkpoint has them."""
    max_characters: int = 6000
    _progress: Listener | None = PrivateAttr(default=None)

    def __init__(
        self, *, progress: Listener | None = None, max_characters: int = 6000, **keywords: Unpack[ToolOptions]
    ) -> None:
        given: dict[str, Any] = dict(keywords)
        given.pop("tool_type", None)
        fields = {name: given.pop(name) for name in list(given) if name in type(self).model_fields}
        options = Options.of(**{**fields.pop("options", {}), **given})
        ResolvedSettings(
            options
        )  # a mistake is the programmer's to see now, not the agent's to work around later
        if max_characters < _LEAST_CHARACTERS:
            raise ConfigError(
                f"`max_characters` leaves no room for findings. Give {_LEAST_CHARACTERS} or more."
            )
        fields |= {"options": options.model_dump(mode="json"), "max_characters": max_characters}
        super().__init__(**fields)
        self._progress = progress

    def _run(self, topic: str) -> str | ToolFailure:
        name = f"{datetime.now():%Y%m%d-%H%M%S}-{slug(topic)}-{token_hex(3)}"
        options: dict[str, Any] = {**self.options, "out": Path(self.options["out"] or OUTPUTS, name)}
        try:
            settings = ResolvedSettings(Options.of(**options))
            report = research(topic, progress=self._progress, **options)
        except TwosourceError as error:
            return ToolFailure(message=f"The research failed, so there are no findings. {error}")
        return digest(report, settings.labels(report.language), self.max_characters)

    async def _arun(self, topic: str) -> str | ToolFailure:
        return await asyncio.to_thread(self._run, topic)
