"""A crewai-tools search tool or a langchain-community retriever, named in sources.yaml."""

import logging
import re
import warnings
from collections.abc import Mapping
from importlib import import_module
from typing import Any

from crew.dossier import Hit, Notify, Query
from crew.errors import ConfigError, KeyRejectedError, TwosourceError, suggest
from crew.settings.sources import Plugin, SourceSettings
from crew.sources.choices import required_variable, variable
from crew.sources.errors import SearchError
from crew.sources.search.base import Service
from crew.sources.search.outputs import hits_in
from crew.sources.search.routing import hinted, on_site
from crew.sources.toolkits import SECRET_OPTION, built, installs_declined

_QUERY_ARGUMENTS = ("search_query", "query", "q", "objective")
_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SHORTEST_SECRET = 8


class PluginBackend(Service):
    def __init__(self, settings: SourceSettings, name: str, plugin: Plugin) -> None:
        self.name, self.label, self.kind = name, f"The plugin {name}", plugin.kind
        super().__init__(settings)
        self._plugin = plugin
        self._class_name = plugin.tool or plugin.retriever or ""
        self._options = options_of(name, plugin)
        self._secrets = [str(value) for key, value in self._options.items() if SECRET_OPTION.search(key)]
        self._instance: Any = None
        self._argument = ""

    def prepare(self, notify: Notify) -> None:
        if self._instance is not None:
            return
        for package in ("crewai_tools", "langchain_community"):
            logging.getLogger(package).setLevel(logging.CRITICAL)  # they log replies and addresses with keys
        with installs_declined():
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
        try:
            return built(factory, self._options)
        except ConfigError as error:
            raise self._wrong(str(error)) from None

    def _query_argument(self, tool: Any) -> str:
        arguments = getattr(getattr(tool, "args_schema", None), "model_fields", {})
        if argument := next((name for name in _QUERY_ARGUMENTS if name in arguments), None):
            return argument
        raise self._wrong(f"{self._class_name} takes no query. Name a search tool, such as SerperDevTool.")

    def _check_variables(self, tool: Any) -> None:
        keys = [wanted for wanted in tool.env_vars if SECRET_OPTION.search(wanted.name)]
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
