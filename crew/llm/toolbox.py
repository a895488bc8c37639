"""Setting up the tools that agents.yaml names: classes of crewai-tools, the user's own, and MCP servers.

This runs code, so its configuration must come from YAML on this machine. See `crew.runs.trust`.
"""

import json
import logging
import re
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import Any

from crewai.tools import BaseTool
from crewai.tools.tool_failure import ToolFailure
from crewai.utilities.string_utils import sanitize_tool_name
from pydantic_core import to_jsonable_python

from crew.errors import ConfigError, suggest
from crew.llm.prompts import clip
from crew.llm.tools import OwnTool, ToolError, ToolOutput
from crew.settings.schema import AgentSpec
from crew.settings.tools import SEARCH, McpServer, ToolSpec
from crew.sources.choices import variable
from crew.sources.redaction import redacted, user_secrets
from crew.sources.toolkits import SECRET_OPTION, built, installs_declined
from crew.text.links import has_link

_VARIABLE = re.compile(r"\$\{(\w+)\}")
_SECRET_NAME = re.compile("key|token|secret|pass|auth|credential|cookie", re.IGNORECASE)
_SHORTEST_SECRET = 8


@dataclass
class Toolbox:
    """Each agent's tools besides search, and the keys that they were given."""

    tools: dict[str, list[OwnTool]] = field(default_factory=dict)
    secrets: list[str] = field(default_factory=list)

    def listed(self) -> str:
        names = {agent: ", ".join(tool.name for tool in tools) for agent, tools in self.tools.items()}
        return "; ".join(f"{agent}: {tools}" for agent, tools in names.items())

    def without_keys(self, text: str) -> str:
        return redacted(text, sorted({*self.secrets, *user_secrets()}, key=len, reverse=True))


@contextmanager
def open_toolbox(agents: dict[str, AgentSpec], config_folder: Path, seconds: float) -> Iterator[Toolbox]:
    """Modules and servers are looked for from the folder that holds `config_folder`."""
    toolbox, config_folder = Toolbox(), config_folder.absolute()
    with ExitStack() as servers:
        running: dict[str, list[OwnTool]] = {}  # agents that name the same server share it
        for name, agent in agents.items():
            tools = []
            for spec in agent.tools:
                if spec.tool != SEARCH:
                    with _blaming(f"{name}.tools, {spec.tool}", toolbox), installs_declined():
                        tools.append(_from_class(spec, config_folder, toolbox.secrets))
            for number, server in enumerate(agent.mcps, 1):
                if (key := server.model_dump_json()) not in running:
                    from crew.llm.mcp_client import tools_of

                    with _blaming(f"{name}.mcps, server {number}", toolbox):
                        filled = McpServer.model_construct(**_filled(server.model_dump(), toolbox.secrets))
                        running[key] = servers.enter_context(tools_of(filled, config_folder.parent, seconds))
                tools += running[key]
            toolbox.tools[name] = _named_apart(tools)
        yield toolbox


@contextmanager
def _blaming(place: str, toolbox: Toolbox) -> Iterator[None]:
    try:
        yield
    except (ToolError, ConfigError) as error:
        raise ConfigError(f"agents.yaml, {place}: {toolbox.without_keys(str(error))}") from None


def _from_class(spec: ToolSpec, config_folder: Path, secrets: list[str]) -> OwnTool:
    found, options = _imported(spec.tool, config_folder), _filled(spec.options, secrets)
    if isinstance(found, type) and issubclass(found, BaseTool):
        tool = built(found, options)
    elif not isinstance(found, BaseTool):
        raise ToolError("it is no CrewAI tool. Name a subclass of BaseTool, or a function under @tool.")
    elif options:
        raise ToolError("it is a tool already, and takes no options. Remove them.")
    else:
        tool = found
    keys = [wanted.name for wanted in tool.env_vars if wanted.required and SECRET_OPTION.search(wanted.name)]
    for name in [] if any(map(SECRET_OPTION.search, options)) else keys:
        if not variable(name):
            raise ToolError(f"it needs {name}. Set it in your environment or .env.")
    class_name = spec.tool.rpartition(":")[2]
    return OwnTool(tool.name, class_name, tool.description, tool.args_schema, partial(_call, tool))


def _imported(name: str, config_folder: Path) -> Any:
    module_name, _, attribute = name.rpartition(":")
    if module_name:
        sys.path += [path for path in map(str, (config_folder.parent, config_folder)) if path not in sys.path]
    logging.getLogger("crewai_tools").setLevel(logging.CRITICAL)  # it logs replies and addresses with keys
    try:
        module = import_module(module_name or "crewai_tools")
    except ModuleNotFoundError as error:
        raise ToolError(
            f"there is no module `{error.name}`. Install it, or put it in {config_folder.parent}."
        ) from None
    except Exception as error:  # noqa: BLE001 - the user's own code
        raise ToolError(f"importing it failed ({type(error).__name__}: {error}). Mend it.") from None
    if not hasattr(module, attribute):
        known = [name for name in getattr(module, "__all__", vars(module)) if not name.startswith("_")]
        advice = suggest(attribute, [*known, *([] if module_name else [SEARCH])])
        if not module_name and advice.startswith("Choose"):  # it has a hundred
            advice = "Name one of its classes, such as SerperDevTool, or your own as module:Class."
        raise ToolError(f"{module_name or 'crewai-tools'} has no `{attribute}`. {advice}")
    return getattr(module, attribute)


def _call(tool: BaseTool, arguments: dict[str, Any]) -> ToolOutput:
    result = tool.run(**arguments)
    if isinstance(result, ToolFailure):
        raise ToolError(result.message)
    data = to_jsonable_python(result, fallback=lambda value: getattr(value, "__dict__", str(value)))
    return ToolOutput(data if isinstance(data, str) else json.dumps(data, ensure_ascii=False), data)


def _filled(value: Any, secrets: list[str], name: str = "") -> Any:
    """With each ${NAME} taken from the environment. Whatever may be a key is added to `secrets`."""
    if isinstance(value, dict):
        return {key: _filled(item, secrets, key) for key, item in value.items()}
    if isinstance(value, list):
        return [_filled(item, secrets, name) for item in value]
    if not isinstance(value, str):
        return value
    for wanted in _VARIABLE.findall(value):
        if not variable(wanted):
            raise ToolError(f"it needs {wanted}. Set it in your environment or .env.")
    text = _VARIABLE.sub(lambda match: variable(match[1]), value)
    keys = [variable(wanted) for wanted in _VARIABLE.findall(value) if _SECRET_NAME.search(wanted)]
    if _SECRET_NAME.search(name):
        keys += [text, text.rpartition(" ")[2]]  # with and without "Bearer"
    keys += re.findall(r"://[^/:@]*:([^/@]+)@", text)
    keys += re.findall(r"(?i)(?:key|token|secret|password)=([^&#\s]+)", text)
    secrets += [key for key in keys if len(key) >= _SHORTEST_SECRET]
    return text


def _named_apart(tools: list[OwnTool]) -> list[OwnTool]:
    """With names that providers accept. One that is taken, as `search` is, follows its owner's."""
    taken, named = {SEARCH}, []
    for number, tool in enumerate(tools, 1):
        names = [tool.name, f"{tool.owner} {tool.name}", f"tool {number} {tool.name}"]
        name = next(name for name in map(sanitize_tool_name, names) if name and name not in taken)
        cited_as = clip(names[sanitize_tool_name(tool.name) in taken], 15)
        taken.add(name)
        named.append(replace(tool, name=name, cited_as=name if has_link(cited_as) else cited_as))
    return named
