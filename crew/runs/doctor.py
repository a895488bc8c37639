"""What `twosource doctor` looks at. It contacts only what a run with the same options would."""

import os
import tempfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from crew.dossier import Query
from crew.errors import ConfigError, TwosourceError
from crew.llm.choice import NONE, ModelSpec, choose, display_name, is_embedded
from crew.llm.failures import BadReplyError, PromptRejectedError
from crew.llm.roster import Roster
from crew.models import store
from crew.runs.options import Options
from crew.runs.trust import agents_with_tools, folder_of_tools
from crew.settings.folders import user_folder
from crew.settings.load import load_config
from crew.settings.schema import Config
from crew.settings.sources import SourceSettings
from crew.sources.cache import cache_folder
from crew.sources.choices import variable
from crew.sources.library import Library
from crew.sources.local.folders import Folders
from crew.sources.readers.registry import READERS
from crew.sources.search.duckduckgo import DuckDuckGo
from crew.sources.search.registry import BACKENDS, web_backends

_PROBE = "water"  # every back end has something on it
_MODEL_SECONDS = 30


@dataclass(frozen=True)
class Finding:
    part: str
    text: str
    mark: str = "ok"
    exit_status: int = 0


def check_up(options: Options) -> Iterator[Finding]:
    """One failure hides no other, unless it is in the YAML that all the rest depends on."""
    try:
        folder = user_folder(options.config)
        config = load_config(folder, options.domain)
    except ConfigError as error:
        yield Finding("YAML", str(error), "FAIL", error.exit_status)
        return
    yield Finding("YAML", f"{folder}, over the packaged defaults" if folder else "the packaged defaults")
    yield _keys(config)
    yield from _tried("Model", partial(_models, config, options))
    if agents_with_tools(config):
        yield from _tried("Tools", partial(_tools, config, options))
    for path in options.sources:
        yield from _tried("Search", partial(_folder, config.sources, path))
    links: list[str] = []
    yield from _tried("Search", partial(_backends, config.sources, options, links))
    yield from _tried("Reader", partial(_readers, config.sources, links))
    yield from _tried("Cache", _cache)


def _tried(part: str, check: Callable[[], Iterator[Finding]]) -> Iterator[Finding]:
    try:
        yield from check()
    except TwosourceError as error:
        yield Finding(part, str(error), "FAIL", error.exit_status)


def _keys(config: Config) -> Finding:
    names = [*config.settings.provider_models, *(b.key for b in BACKENDS), *(r.key for r in READERS)]
    present = [name for name in names if name and variable(name)]
    return Finding("Keys", f"set: {', '.join(present)}" if present else "none is set")


def _models(config: Config, options: Options) -> Iterator[Finding]:
    choice = choose(config, options.model, options.judge)
    yield Finding("Model", f"chosen: {display_name(choice.model)} ({choice.why})")
    for spec in {repr(spec): spec for spec in choice.specs.values()}.values():
        name = spec.candidates[0].name
        if name != NONE and not is_embedded(name):
            yield from _tried("Model", partial(_hosted, spec, config.settings.model_timeout))
    yield Finding("Judge", choice.judge)
    for model in Roster(choice, config.settings, None).local_models:
        name = f"{model.repo} ({model.purpose})"
        if store.is_ready(model):
            yield Finding("Local", f"{name} is ready")
        else:
            _check_writable(store.models_folder(), "TWOSOURCE_MODELS")
            size = f", {model.download_mb:,} MB" if model.download_mb else ""
            yield Finding("Local", f"{name} will be downloaded by the first run{size}", "note")


def _hosted(spec: ModelSpec, timeout: float) -> Iterator[Finding]:
    from crew.llm.chat import PING, Chat

    chat = Chat(spec, min(timeout, _MODEL_SECONDS))
    try:
        reply = chat.complete(PING)
    except (BadReplyError, PromptRejectedError) as error:
        raise TwosourceError(f"{chat.name} refused a test request ({error}). Check its options.") from None
    for gone in chat.replaced:
        yield Finding("Model", f"{gone} is not served, so the next default is used", "note")
    if not reply.content and not reply.cut_off:
        raise TwosourceError(f"{chat.name} gave an empty reply. Try later, or choose another --model.")
    yield Finding("Model", f"{chat.name} answered in {reply.seconds:.1f} s")
    if chat.advice:
        yield Finding("Model", chat.advice, "note")


def _tools(config: Config, options: Options) -> Iterator[Finding]:
    from crew.llm.toolbox import open_toolbox

    agents = {name: config.agents[name] for name in agents_with_tools(config)}
    with open_toolbox(agents, folder_of_tools(options.config), _MODEL_SECONDS) as toolbox:
        yield Finding("Tools", toolbox.listed())


def _folder(settings: SourceSettings, path: Path) -> Iterator[Finding]:
    Folders(settings, [path], cache=False)
    yield Finding("Search", f"{path} is there; a run will index it")


def _backends(settings: SourceSettings, options: Options, links: list[str]) -> Iterator[Finding]:
    """What the searches find is added to `links`."""
    asked = options.backends
    if options.sources and not asked:
        return
    used: list[str] = []
    chosen = asked or settings.search or [""]
    for name in chosen:
        try:
            used += [b.name for b in web_backends(settings, [name], has_folders=bool(options.sources))]
        except ConfigError as error:
            yield Finding("Search", str(error), "FAIL", error.exit_status)
    for name in dict.fromkeys(used):
        yield from _tried("Search", partial(_search, settings, name, links))
    available = [*(backend.name for backend in BACKENDS if backend.is_configured()), *settings.plugins]
    if spare := [name for name in dict.fromkeys(available) if name not in (*used, *chosen)]:
        yield Finding("Search", f"not chosen, so not contacted: {', '.join(spare)}", "note")


def _search(settings: SourceSettings, name: str, links: list[str]) -> Iterator[Finding]:
    notices: list[str] = []
    library = Library(settings.model_copy(update={"readers": ["direct"]}), [name], [], cache=False)
    try:
        hits = library.search(Query(text=_PROBE), lambda _, text: notices.append(text))
    finally:
        library.close()
    links += [hit.url for hit in hits]
    text = f"{name} answered a test search with {len(hits)} hit{'' if len(hits) == 1 else 's'}"
    yield Finding("Search", ". ".join([text, *notices]), "ok" if hits and not notices else "note")


def _readers(settings: SourceSettings, links: list[str]) -> Iterator[Finding]:
    """Tried on a page that a search gave, as in a run."""
    library = Library(settings.model_copy(update={"plugins": {}}), [DuckDuckGo.name], [], cache=False)
    keys = {reader.name: reader.key for reader in READERS}
    for name in library.readers:
        if not links:
            yield Finding("Reader", f"{name} is configured; no search gave a page to try it on", "note")
        elif not (reason := library.probe(name, links[0])):
            yield Finding("Reader", f"{name} read {links[0]}")
        elif (key := keys[name]) and key in reason:  # a rejected key or spent credits
            yield Finding("Reader", reason, "FAIL", TwosourceError.exit_status)
        else:  # the page itself may be at fault
            yield Finding("Reader", f"{name} could not read {links[0]}: {reason}", "note")
    library.close()
    for reader in READERS:
        if reader.name in settings.readers and reader.name not in library.readers:
            yield Finding("Reader", f"{reader.name} is left out, because {reader.key} is not set", "note")


def _cache() -> Iterator[Finding]:
    _check_writable(cache_folder(), "TWOSOURCE_CACHE")
    yield Finding("Cache", f"{cache_folder()} can be written")


def _check_writable(folder: Path, setting: str) -> None:
    """Leaves nothing behind, so a folder that is yet to be made is judged by the one that will hold it."""
    folder = folder.absolute()
    existing = next(path for path in (folder, *folder.parents) if os.path.lexists(path))
    try:
        tempfile.TemporaryFile(dir=existing).close()
    except OSError as error:
        raise TwosourceError(
            f"Cannot write to {folder}: {error.strerror}. Set {setting} to a folder that you can write to."
        ) from None
