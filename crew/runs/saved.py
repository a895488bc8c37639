"""What a run was asked and set to do, kept in its folder until it is finished. Never a key."""

import hashlib
import json
import re
from collections.abc import Iterator
from datetime import date
from pathlib import Path
from typing import Any, Self

from pydantic import BaseModel, model_validator

from crew.dossier import GivenReport, RunKind
from crew.errors import ConfigError
from crew.files import write_atomically
from crew.llm.choice import EMBEDDED, endpoint_of, is_embedded
from crew.runs import trust
from crew.runs.options import Options
from crew.runs.workspace import Workspace
from crew.settings.folders import defaults_folder
from crew.settings.load import load_config, over_defaults
from crew.settings.schema import Config
from crew.sources.redaction import user_secrets
from crew.sources.search.registry import ADVANCED

FORMAT = 2
"""Format 1 had no dossier beside it."""
STATE = ".resume"
"""The folder, inside a run's, of these settings and of the journal."""

_WITHHELD = "[key removed]"
_SECRET_NAME = re.compile("key|token|secret|pass|auth|credential|cookie|header", re.IGNORECASE)
_SECRET_IN_URL = re.compile(r"://[^/\s]*@|://\S*[?&][\w-]*(?:key|token|secret|password|sig\w*)=", re.I)
_VARIABLE = re.compile(r"\$\{\w+\}")


class SavedRun(BaseModel):
    format: int = FORMAT
    kind: RunKind = "research"
    topic: str = ""
    claims: list[str] = []
    """In place of a topic, for a check."""
    given: GivenReport = GivenReport()
    """The report that an audit is of."""
    cited_only: bool = False
    has_documents: bool = False
    """A check of documents that were handed over in Python, and are not saved."""
    parent: str | None = None
    """The folder of the run that is followed up."""
    no_search: bool = False
    needs_approval: bool = False
    """Whether the user asked to see the plan first."""
    today: str
    options: dict[str, Any]
    config: dict[str, Any]
    agents_with_tools: list[str] = []
    """Their tools are not in `config`."""
    own_endpoints: list[str] = []
    """The models that the environment sent elsewhere than to their provider."""
    defaults: str = ""
    """A digest of the packaged YAML, which tells whether another release began the run."""

    @model_validator(mode="after")
    def _fill_kind(self) -> Self:
        """Older runs tell a check by its claims."""
        if "kind" not in self.model_fields_set and self.claims:
            self.kind = "check"
        return self

    @classmethod
    def of(cls, workspace: Workspace, topic: str = "", **request: Any) -> Self:
        """`request` holds the other fields that say what was asked, such as `kind` and `claims`."""
        config = trust.without_tools(workspace.config).model_dump(mode="json")
        for agent in config["agents"].values():
            agent["llm"] = agent["llm"] and _anywhere(agent["llm"])
        secrets = user_secrets()
        for parent, key, path in _leaves(config):
            if _is_secret(parent[key], path, secrets):
                parent[key] = _WITHHELD
        return cls(
            topic=topic,
            **request,
            today=f"{date.today()}",
            options=_resolved(workspace).model_dump(mode="json"),
            config=config,
            agents_with_tools=trust.agents_with_tools(workspace.config),
            own_endpoints=sorted(filter(endpoint_of, set(workspace.choice.by_agent.values()))),
            defaults=defaults_digest(),
        )

    @classmethod
    def read(cls, folder: Path) -> Self | None:
        path = folder / STATE / "run.json"
        if not path.is_file():
            return None
        try:
            data = json.loads(path.read_bytes())
            if data["format"] not in (1, FORMAT):
                raise ConfigError(f"Another version of twosource began {folder}. Resume it with that one.")
            return cls.model_validate(data)
        except (ValueError, KeyError, TypeError):
            raise ConfigError(f"{path} is damaged. Delete {path.parent} and start the run again.") from None

    def write(self, folder: Path) -> None:
        write_atomically(folder / STATE / "run.json", json.dumps(self.model_dump(), indent=1))
        if self.agents_with_tools or trust.reach(self.config):
            trust.remember(self._digested())

    def refuse_foreign_reach(self, config: Config, folder: Path, given: Path | None) -> None:
        """`config` is this run's. A format that kept no record of where it was begun has its YAML's place."""
        if trust.was_begun_here(self._digested()):
            return
        first = Options.of(**self.options).config if self.format == 1 else None
        is_outside = first and first.is_absolute() and not first.resolve().is_relative_to(folder.resolve())
        trust.refuse_foreign_reach(config, [given, first if is_outside else None])

    def own_yaml(self) -> Path | None:
        """The folder that the run's tools came from, unless the run was begun elsewhere or was altered."""
        is_own = self.agents_with_tools and trust.was_begun_here(self._digested())
        return Options.of(**self.options).config if is_own else None

    def _digested(self) -> str:
        return json.dumps([self.topic, self.today, self.options, self.config], sort_keys=True)

    def asks_the_same(self, other: Self) -> bool:
        asked = {"kind", "topic", "claims", "given", "cited_only", "parent", "no_search"}
        return self.model_dump(include=asked) == other.model_dump(include=asked)

    def is_set_like(self, other: Self) -> bool:
        """Between releases the defaults differ, so only what the user chose can be compared."""
        ours, theirs = (run.options | {"config": None} for run in (self, other))
        if self.defaults == other.defaults:
            is_configured_alike = (self.config, self.own_endpoints) == (other.config, other.own_endpoints)
        else:
            is_configured_alike = True
            if self._has_default_model() and other._has_default_model():
                theirs["model"] = ours["model"]
        return (
            self.asks_the_same(other) and is_configured_alike and Options.of(**ours) == Options.of(**theirs)
        )

    def _has_default_model(self) -> bool:
        return self.options["model"] in json.dumps(self.config["settings"]["provider_models"])

    def continued_with(self, workspace: Workspace) -> Self:
        """The same run, on the settings of `workspace`."""
        now = self.of(workspace)
        settings = ("options", "config", "agents_with_tools", "own_endpoints")
        return self.model_copy(update={name: getattr(now, name) for name in settings})

    def settings(self, *own_yaml: Path | None) -> tuple[Options, Config]:
        """What to make the run's workspace from. Keys come from where they came from at first.

        Tools come from `own_yaml`, folders that the user vouches for.
        """
        for model in self.own_endpoints:
            if not endpoint_of(model):
                raise ConfigError(
                    f"This run reached {model} at an address of your own, from a variable such as "
                    "OPENAI_BASE_URL, which is not set now. Set it again."
                )
        options, config = Options.of(**self.options), json.loads(json.dumps(self.config))
        for parent, key, path in _leaves(config):
            if parent[key] == _WITHHELD:
                parent[key] = _from_yaml(path, options)
        with_tools, folder = trust.with_own_tools(over_defaults(config), self.agents_with_tools, own_yaml)
        return options.model_copy(update={"config": folder or options.config}), with_tools


def defaults_digest() -> str:
    files = sorted(defaults_folder().glob("*.yaml"))
    return hashlib.sha256(b"".join(path.read_bytes() for path in files)).hexdigest()[:16]


def _resolved(workspace: Workspace) -> Options:
    """The options with nothing left to the environment or the working directory."""
    options, folder = workspace.options, workspace.config_folder or workspace.options.config
    asked = options.backends or workspace.config.sources.search
    return options.model_copy(
        update={
            "model": _anywhere(workspace.choice.model),
            "judge": workspace.choice.judge,
            # `advanced` routes queries otherwise than the list that it stands for.
            "search": asked if ADVANCED in asked else workspace.library.names,
            "sources": [_absolute(path) for path in options.sources],
            "depth": workspace.depth_name,
            "config": folder and _absolute(folder),
            "out": None,
        }
    )


def _absolute(path: Path) -> Path:
    return path.expanduser().absolute()


def _anywhere(model: str) -> str:
    return str(_absolute(Path(model))) if is_embedded(model) and model != EMBEDDED else model


def _leaves(node: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[Any, Any, tuple[Any, ...]]]:
    """The parent, key and path of every string."""
    for key, value in node.items() if isinstance(node, dict) else enumerate(node):
        if isinstance(value, dict | list):
            yield from _leaves(value, (*path, key))
        elif isinstance(value, str):
            yield node, key, (*path, key)


def _is_secret(value: str, path: tuple[Any, ...], secrets: list[str]) -> bool:
    if _SECRET_IN_URL.search(value):
        return True
    if path[-1] == "base_url" and path[0] != "sources":  # a model's, which may have a key in its path
        return bool(re.search(r"/(?=[\w-]*\d)[\w-]{16,}(/|$)", value))
    if path[:2] != ("sources", "plugins") or path[3] != "options" or _VARIABLE.fullmatch(value):
        return False
    # Any address may hold a key in its path, and any option may be one.
    suspect = "://" in value or re.search(r"(?=\S*\d)[\w-]{16}", value) or any(s in value for s in secrets)
    return bool(suspect or _SECRET_NAME.search(str(path[4:])))


def _from_yaml(path: tuple[Any, ...], options: Options) -> Any:
    try:
        node: Any = load_config(options.config, options.domain).model_dump(mode="json")
        for key in path:
            node = node[key]
    except (LookupError, TypeError):
        raise ConfigError(
            f"{'.'.join(map(str, path))} may be a key, so it was not saved with the run, and it is no longer "
            f"in {options.config}. Put it back there."
        ) from None
    return node
