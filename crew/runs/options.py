"""What the flags, `crewai run` inputs and Python keywords can say, and what that comes to with the YAML."""

import os
import re
from pathlib import Path
from typing import Any, Self

from pydantic import ValidationError, field_validator

from crew.dossier import Notify
from crew.errors import ConfigError, suggest
from crew.report.formats import Format
from crew.settings.base import Strict
from crew.settings.folders import user_folder
from crew.settings.labels import Labels
from crew.settings.load import load_config
from crew.settings.schema import Config, JudgeName, Style
from crew.text.languages import (
    NAMES,
    TRADITIONAL_CHINESE,
    base_language,
    is_traditional_chinese,
    report_language,
)
from crew.text.publishers import host_of


class Options(Strict):
    """An option left unset falls to the environment, then to the YAML."""

    model: str | None = None
    judge: JudgeName | None = None
    search: list[str] = []
    sources: list[Path] = []
    url: list[str] = []
    depth: str | None = None
    domain: str | None = None
    style: Style | None = None
    language: str | None = None
    format: list[Format] = []
    config: Path | None = None
    out: Path | None = None
    no_cache: bool = False
    record: bool = False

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

    @field_validator("url", mode="before")
    @classmethod
    def _list_addresses(cls, value: Any) -> Any:
        return [value] if isinstance(value, str) else value

    @field_validator("url")
    @classmethod
    def _complete_addresses(cls, value: list[str]) -> list[str]:
        return [_web_address(given.strip()) for given in value]

    @field_validator("model", mode="before")
    @classmethod
    def _accept_path(cls, value: Any) -> Any:
        return str(value) if isinstance(value, Path) else value


def _web_address(given: str) -> str:
    """People leave out the scheme. A name without a path, such as notes.pdf, is more likely a file."""
    is_bare = re.match(r"www\.|[\w-]+(?:\.[\w-]+)+/", given)
    url = f"https://{given}" if is_bare else given
    if not (re.match(r"(?i)https?://", url) and url.isprintable() and host_of(url)):
        raise ConfigError(
            f"--url takes a web address such as https://example.org/page, not {given!r}. "
            "For a file, use --sources."
        )
    return url


def split_names(text: str) -> list[str]:
    return [name.strip().lower() for name in text.split(",") if name.strip()]


class ResolvedSettings:
    """What the options and the YAML settle between them. A given `config` takes the place of the YAML."""

    def __init__(self, options: Options, config: Config | None = None) -> None:
        self.options = options
        self.config_folder = user_folder(options.config) if config is None else None
        self.config = config or load_config(self.config_folder, options.domain)
        settings = self.config.settings
        self.depth_name = options.depth or settings.depth
        if self.depth_name not in settings.depths:
            raise ConfigError(
                f"Unknown depth `{self.depth_name}`. {suggest(self.depth_name, settings.depths)}"
            )
        self.depth = settings.depths[self.depth_name]
        self.style = options.style or settings.style
        self._language = self._known_language(options.language or settings.language)

    @property
    def follows_topic(self) -> bool:
        """Whether each report is in the language of its topic."""
        return self._language == "auto"

    def language_for(self, topic: str) -> str:
        return report_language(topic) if self.follows_topic else self._language

    def labels(self, language: str) -> Labels:
        return self.config.labels_for(language)

    def notice_missing_labels(self, language: str, notify: Notify) -> None:
        if not self.config.has_labels(language):
            notify(
                "no_labels",
                f"Headings and marks are in English: labels.yaml has no `{language}` "
                f"({NAMES[language]}). Add it there, or choose another --language.",
            )

    def _known_language(self, code: str) -> str:
        known = self.config.languages
        nearest = TRADITIONAL_CHINESE if is_traditional_chinese(code) else base_language(code)
        for candidate in (code, nearest):
            if candidate in known:
                return candidate
        raise ConfigError(
            f"No labels for the language `{code}`; add it to labels.yaml. {suggest(code, known)}"
        )
