"""A caller chooses what is researched, never with what. Nor does a run folder, which may be anyone's.

The model, its address, the YAML with its tools, and the folders to read are those that the server was given.
"""

from collections.abc import Sequence
from pathlib import Path

from pydantic import BaseModel

from crew.dossier import Scope
from crew.errors import ConfigError
from crew.runs.options import Options
from crew.runs.saved import SavedRun
from crew.runs.service import Service
from crew.serve.history import History
from crew.serve.uploads import UPLOADS


class Choices(BaseModel):
    """All the options that a caller may set. What is left out is as the server was started."""

    depth: str | None = None
    style: str | None = None
    domain: str | None = None
    language: str | None = None
    url: list[str] = []


class OwnSettings:
    def __init__(self, options: Options, service: Service, history: History) -> None:
        self._options, self._service, self._history = options, service, history

    def options(self, choices: Choices) -> Options:
        chosen = choices.model_dump(exclude_defaults=True)
        return Options.of(**self._options.model_dump() | chosen | {"out": None})

    def continued(self, saved: SavedRun) -> SavedRun:
        """The same request, on our settings."""
        if saved.agents_with_tools and not saved.own_yaml():
            raise ConfigError(
                "This run uses tools, which run code, and was not begun on this computer. "
                "If you trust it, continue it with `twosource resume` and your own --config."
            )
        earlier = Options.of(**saved.options)
        options = self.options(Choices.model_validate(saved.options))
        options = self._reading(options, earlier.sources, earlier.search)
        options = options.model_copy(update={"no_cache": options.no_cache or earlier.no_cache})
        saved = saved.continued_with(self._service.workspace(options))
        if not saved.parent:
            return saved
        if not (parent := self._history.id_named(saved.parent)):
            raise ConfigError(
                "The run that this one follows is not in the folder of runs. Put it back there."
            )
        return saved.model_copy(update={"parent": str(self._history.folder(parent))})

    def following(self, options: Options, scope: Scope | None) -> Options:
        """For a follow-up or a refresh, which would otherwise read the folders that `scope` names."""
        options = options.model_copy(update={"style": None, "url": []})
        return self._reading(options, list(map(Path, scope.sources)), scope.search) if scope else options

    def _reading(self, options: Options, sources: Sequence[Path], search: list[str]) -> Options:
        """A run on files keeps its back ends too, so that one on private files stays off the web."""
        if not sources:
            return options
        return options.model_copy(update={"sources": list(map(self._allowed, sources)), "search": search})

    def _allowed(self, path: Path) -> Path:
        """One of the server's own sources, or the uploads of a run."""
        if path in [own.expanduser().absolute() for own in self._options.sources]:
            return path
        if path.name == UPLOADS and (run_id := self._history.id_named(str(path.parent))):
            folder = self._history.folder(run_id) / UPLOADS
            # A link in a folder that someone sent could lead to any of the user's files.
            if not any(each.is_symlink() for each in [folder, *folder.rglob("*")]):
                return folder
        raise ConfigError(
            f"This run read files in “{path.name}”, which this server was not given. "
            "Start it with that folder as --sources, or use the command line."
        )
