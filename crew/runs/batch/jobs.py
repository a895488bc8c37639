"""From rows to jobs. A job is known by its topic and settings, wherever in the file it stands."""

import hashlib
import json
import os
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

from crew.errors import ConfigError
from crew.runs.batch.reading import read_rows
from crew.runs.folder import OUTPUTS, slug
from crew.runs.inputs import checked_topic
from crew.runs.lists import place_of
from crew.runs.options import Options, ResolvedSettings
from crew.runs.tables import Say, listed
from crew.settings.schema import Config
from crew.text.languages import written_in

_MISTAKES_SHOWN = 10
_SPELLINGS = {
    "depth": {"quick": "快速", "standard": "标准 標準", "deep": "深入 深度"},
    "style": {
        "report": "报告 報告",
        "comparison": "对比 比较 對比",
        "brief": "简报 簡報",
        "slides": "幻灯片",
    },
    "language": {
        "en": "english 英文 英语 英語",
        "zh": "chinese 中文 汉语 简体中文",
        "zh-TW": "繁體中文 繁体中文",
        "auto": "自动",
    },
}


@dataclass(frozen=True, slots=True)
class Job:
    topic: str
    settings: ResolvedSettings
    folder: str
    """Its name within the batch's folder."""

    @classmethod
    def of(cls, topic: str, settings: ResolvedSettings) -> "Job":
        # Folders on users' disks are found again by this name: a change here makes them pay twice.
        identifying = _identifying(topic, settings)
        if settings.follows_topic:
            identifying["language"] = written_in(topic)  # `zh` for either script
        identity = json.dumps([topic, *identifying.values()])
        return cls(topic, settings, f"{slug(topic)}-{_digest(identity, 12)}")

    def described(self) -> dict[str, str | None]:
        return {"topic": self.topic, **_identifying(self.topic, self.settings), "folder": self.folder}


def read_jobs(name: str, options: Options, say: Say) -> list[Job]:
    """Every row is checked before any is run. A row's own setting beats the flag."""
    known = _KnownSettings(options)
    jobs: dict[str, Job] = {}
    repeats, mistakes = [], []
    for row in read_rows(name, say):
        try:
            job = Job.of(checked_topic(row.text), known.settings_for(row.settings))
        except ConfigError as error:
            mistakes.append(f"{place_of(name)}, {row.where}: {error}")
            if len(mistakes) == _MISTAKES_SHOWN:
                break
        else:
            if jobs.setdefault(job.folder, job) is not job:
                repeats.append(row.where)
    if mistakes:
        raise ConfigError("\n".join([*mistakes, "Nothing was run."]))
    if repeats:
        say(f"A repeated topic is researched once. Repeats: {listed(repeats, '{}')}.")
    return list(jobs.values())


def default_folder(name: str) -> Path:
    """It follows from the file's path, so that the same command finds its earlier work."""
    if name == "-":
        return OUTPUTS / "batch-stdin"
    path = Path(name).expanduser().absolute()
    path = path.parent.resolve() / path.name
    known_as = path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
    return OUTPUTS / f"batch-{slug(path.stem)}-{_digest(known_as.as_posix(), 6)}"


class _KnownSettings:
    """Rows with the same settings share one ResolvedSettings, and those of one domain share its YAML."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._resolved = {str({}): ResolvedSettings(options)}
        self._configs: dict[str | None, Config] = {options.domain: self._resolved[str({})].config}

    def settings_for(self, cells: Mapping[str, str]) -> ResolvedSettings:
        key = str(cells)
        if key not in self._resolved:
            own = {name: self._meaning(name, cell) for name, cell in cells.items()}
            options = Options.of(**(self._options.model_dump(exclude_unset=True) | own))
            self._resolved[key] = settings = ResolvedSettings(options, self._configs.get(options.domain))
            self._configs[options.domain] = settings.config
        return self._resolved[key]

    def _meaning(self, name: str, cell: str) -> str:
        if name == "depth" and cell in self._configs[self._options.domain].settings.depths:
            return cell
        cell = unicodedata.normalize("NFKC", cell).rstrip(".。")
        spellings = _SPELLINGS.get(name, {}).items()
        return next((value for value, words in spellings if cell.lower() in words.split()), cell.lower())


def _identifying(topic: str, settings: ResolvedSettings) -> dict[str, str | None]:
    domain = settings.options.domain
    return {
        "domain": domain and domain.lower(),
        "depth": settings.depth_name,
        "style": settings.style,
        "language": settings.language_for(topic),
    }


def _digest(text: str, digits: int) -> str:
    return hashlib.sha256(os.fsencode(text)).hexdigest()[:digits]
