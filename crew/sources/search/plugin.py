"""A crewai-tools search tool or a langchain-community retriever, named in sources.yaml."""

import logging
import re
import threading
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from importlib import import_module
from typing import Any

from pydantic import ValidationError

from crew.dossier import Hit, Notify, Query
from crew.errors import ConfigError, KeyRejectedError, TwosourceError, suggest
from crew.settings.sources import Plugin, SourceSettings
from crew.sources.choices import required_variable, variable
from crew.sources.errors import SearchError
from crew.sources.search.base import Service
from crew.sources.search.outputs import hits_in
from crew.sources.search.routing import hinted, on_site

_QUERY_ARGUMENTS = ("search_query", "query", "q", "objective")
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SECRET_OPTION = re.compile("key|token|secret|password", re.IGNORECASE)
_SHORTEST_SECRET = 8
_ONE_AT_A_TIME = threading.Lock()  # `click.confirm` belongs to the whole process


class PluginBackend(Service):
    def __init__(self, settings: SourceSettings, name: str, plugin: Plugin) -> None:
        self.name, self.label, self.kind = name, f"The plugin {name}", plugin.kind
        super().__init__(settings)
        self._plugin = plugin
        self._class_name = plugin.tool or plugin.retriever or ""
        self._options = options_of(name, plugin)
        self._secrets = [str(value) for key, value in self._options.items() if _SECRET_OPTION.search(key)]
        self._instance: Any = None
        self._argument = ""

    def prepare(self, notify: Notify) -> None:
        if self._instance is not None:
            return
        for package in ("crewai_tools", "langchain_community"):
            logging.getLogger(package).setLevel(logging.CRITICAL)  # they log replies and addresses with keys
        with _installs_declined():
            instance = self._build(self._load())
        if self._plugin.tool:
            self._argument = self._query_argument(instance)
            self._check_variables(instance)
        self._instance = instance

    def find(self, query: Query, notify: Notify) -> list[Hit]:
        text = on_site(hinted(query), query) if self.kind == "web" else query.text
        tool = self._instance
        hits = hits_in(tool.run(**{self._argument: text}) if self._argument else tool.invoke(text))
        if hits is None:  # many tools return their errors as text, which may hold the key
            raise SearchError(
                f"{self.label} answered without links, so it failed or is no web search. "
                "Check its key and its options in sources.yaml."
            )
        secrets = [secret for secret in self._secrets if len(secret) >= _SHORTEST_SECRET]
        return [hit for hit in hits if not any(secret in hit.model_dump_json() for secret in secrets)]

    def refusal(self, status: int, headers: Mapping[str, str], body: str) -> TwosourceError:
        if status == 401 and not self.key:
            return KeyRejectedError(f"{self.label} was refused (HTTP 401). Check the key in its options.")
        return super().refusal(status, headers, body)

    def _load(self) -> Any:
        warnings.filterwarnings("ignore", "`langchain-community` is being sunset")
        module = import_module("crewai_tools" if self._plugin.tool else "langchain_community.retrievers")
        name = self._class_name
        if name not in module.__all__:
            package = "crewai-tools" if self._plugin.tool else "langchain-community"
            likely = [known for known in module.__all__ if re.search("Search|Serp|Paper|Retriever", known)]
            raise self._wrong(f"{package} has no `{name}`. {suggest(name, likely)}")
        # These three kinds load PyMuPDF, whose licence (AGPL) we must not pass on.
        if name == "ArxivRetriever":
            raise self._wrong(f"{name} does not work with today's arxiv package. Use --search arxiv.")
        found = getattr(module, name)
        if name == "URLReadTool" or any(base.__name__ == "RagTool" for base in getattr(found, "__mro__", ())):
            raise self._wrong(f"{name} reads documents and gives no links. For files, use --sources.")
        return found

    def _build(self, factory: Any) -> Any:
        fields = getattr(factory, "model_fields", {})
        try:
            instance = factory(**self._options)
        except Exception as error:  # noqa: BLE001 - a constructor can fail in any way, and may quote the key
            problem = _problem(error)
        else:
            self._check_options(factory, fields)
            return instance
        raise self._wrong(f"{self._class_name} cannot be set up. {problem}")

    def _check_options(self, factory: Any, fields: Mapping[str, Any]) -> None:
        """A pydantic model ignores a misspelt argument."""
        known = [*fields, *(field.alias for field in fields.values() if field.alias)]
        for base in factory.__mro__:
            if code := getattr(base.__init__, "__code__", None):
                known += code.co_varnames
        for option in self._options:
            if option not in known and not _SECRET_OPTION.search(option):  # validators take keys of their own
                raise self._wrong(f"{self._class_name} has no option `{option}`. {suggest(option, fields)}")

    def _query_argument(self, tool: Any) -> str:
        arguments = getattr(getattr(tool, "args_schema", None), "model_fields", {})
        if argument := next((name for name in _QUERY_ARGUMENTS if name in arguments), None):
            return argument
        raise self._wrong(f"{self._class_name} takes no query. Name a search tool, such as SerperDevTool.")

    def _check_variables(self, tool: Any) -> None:
        keys = [wanted for wanted in tool.env_vars if _SECRET_OPTION.search(wanted.name)]
        if not self._secrets:
            for wanted in keys:
                if wanted.required:
                    required_variable(wanted.name, self.name, "your key")
        self.key = next((wanted.name for wanted in keys if variable(wanted.name)), "")
        self._secrets += [variable(wanted.name) for wanted in keys]

    def _wrong(self, problem: str) -> ConfigError:
        return ConfigError(f"sources.yaml, plugins.{self.name}: {problem}")


def options_of(name: str, plugin: Plugin) -> dict[str, Any]:
    """A plugin's options, with each `${NAME}` taken from the environment."""
    options = dict(plugin.options)
    for option, value in plugin.options.items():
        if isinstance(value, str) and (named := _VARIABLE.fullmatch(value)):
            options[option] = required_variable(named[1], name, "the value of its option")
    return options


@contextmanager
def _installs_declined() -> Iterator[None]:
    """A tool that lacks a package offers, through `click.confirm`, to install it. We say no for the user.

    The standard streams are left alone, since they may be carrying a protocol such as MCP.
    """
    from unittest.mock import patch

    import click

    offers: list[str] = []
    our_thread = threading.current_thread()
    with _ONE_AT_A_TIME:
        ask_user = click.confirm

        def confirm(text: str, *args: Any, **kwargs: Any) -> bool:
            if threading.current_thread() is not our_thread:
                return ask_user(text, *args, **kwargs)
            offers.append(text)
            return False

        try:
            with patch.object(click, "confirm", confirm):
                yield
        except ConfigError as error:
            if package := re.search(r"missing the '([\w-]+)'", " ".join(offers)):
                raise ConfigError(f"{error} It asks for `{package[1]}`.") from None
            raise


def _problem(error: Exception) -> str:
    """Only names are taken from the error: its text may quote the options."""
    if isinstance(error, ImportError):
        package = re.search(r"(?:pip install|uv add)(?: -\S+)* ['\"]?([\w\[\]-]+)", str(error))
        named = f" ({package[1]})" if package else ""
        return f"Install the package that it needs{named}."
    if wanted := re.search(r"\b[A-Z]+(?:_[A-Z]+)*_(?:KEY|TOKEN)\b", str(error)):
        return f"Set {wanted[0]}."
    if isinstance(error, ValidationError) and (places := [e["loc"][0] for e in error.errors() if e["loc"]]):
        return f"Check these options: {', '.join(map(str, places))}."
    return f"Check its options and its key ({type(error).__name__})."
