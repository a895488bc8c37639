"""What the flags, `crewai run` inputs and Python keywords can say."""

import os
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError, field_validator

from crew.errors import ConfigError, suggest
from crew.report.formats import Format
from crew.settings.base import Strict
from crew.settings.schema import JudgeName, Style


class Options(Strict):
    """An option left unset falls to the environment, then to the YAML."""

    model: str | None = None
    judge: JudgeName | None = None
    search: list[str] = []
    sources: list[Path] = []
    depth: str | None = None
    domain: str | None = None
    style: Style | None = None
    language: str | None = None
    format: list[Format] = []
    config: Path | None = None
    out: Path | None = None
    no_cache: bool = False

    @classmethod
    def of(cls, **keywords: Any) -> Self:
        try:
            return cls(**{name: value for name, value in keywords.items() if value is not None})
        except ValidationError as error:
            problem = error.errors()[0]
            name = str(problem["loc"][0])
            if problem["type"] == "extra_forbidden":
                raise ConfigError(f"Unknown option `{name}`. {suggest(name, cls.model_fields)}") from None
            raise ConfigError(f"Option `{name}`: {problem['msg']}, not {problem['input']!r}.") from None

    @property
    def backends(self) -> list[str]:
        """The web back ends asked for. SEARCH_API does not apply when folders are given."""
        return self.search or ([] if self.sources else split_names(os.getenv("SEARCH_API", "")))

    @field_validator("search", "format", mode="before")
    @classmethod
    def _split_names(cls, value: Any) -> Any:
        return split_names(value) if isinstance(value, str) else value

    @field_validator("sources", mode="before")
    @classmethod
    def _list_folders(cls, value: Any) -> Any:
        return [value] if isinstance(value, str | os.PathLike) else value

    @field_validator("model", mode="before")
    @classmethod
    def _accept_path(cls, value: Any) -> Any:
        return str(value) if isinstance(value, Path) else value


def split_names(text: str) -> list[str]:
    return [name.strip().lower() for name in text.split(",") if name.strip()]
