"""Wording a mistake in the YAML, and finding its file and line."""

import reprlib
from collections.abc import Sequence
from typing import get_args

from pydantic_core import ErrorDetails

from crew.errors import ConfigError, suggest
from crew.settings.layers import Layer
from crew.settings.schema import AgentName
from crew.settings.shapes import names_at
from crew.settings.templates import SMALL
from crew.settings.yaml_file import Key

Mistake = tuple[Key, str]
"""A key, starting with its file's name, and what is wrong there."""

_MOST_SHOWN = 10
_UNKNOWN = ("unknown key", "no such task")
# CrewAI's keys that have no effect here, and what to use instead.
_CREWAI_KEYS = {
    "agents": {
        "knowledge knowledge_sources knowledge_config embedder": "Give documents with --sources.",
        "memory": "Agents hand on their work through the run; add a task with `after:` to advise them.",
        "allow_delegation": "To bring in another agent, give it a task with `after:`.",
        "allow_code_execution code_execution_mode": "Name a code interpreter under `tools` or `mcps`.",
        "apps": "Name the service's MCP server under `mcps`.",
        "function_calling_llm": "`llm` sets the agent's one model.",
        "max_tokens": "Use `llm_options: {max_tokens: N}`.",
        "reasoning max_reasoning_attempts planning": "Use `llm_options: {reasoning_effort: high}`.",
        "max_execution_time": "Use `model_timeout`, or a depth's `seconds`, in settings.yaml.",
        "max_retry_limit": "Use `model_patience` in settings.yaml.",
        "respect_context_window": "Prompts are cut to `prompt_tokens` in settings.yaml.",
        "inject_date date_format": "Write {today} in any text.",
        "cache": "Use `cache` in sources.yaml, or --no-cache.",
        "system_template prompt_template response_template use_system_prompt skills": "Use `backstory`.",
        "step_callback callbacks": "Use --record, or `progress=` in Python.",
        "guardrail guardrail_max_retries": "To review a step, add a task with `after:`.",
        "multimodal": "Agents read text only; give documents with --sources.",
    },
    "tasks": {
        "tools mcps": "Give it to the task's agent in agents.yaml.",
        "output_file create_directory markdown": "Use --out and --format; replies are in dossier.json.",
        "output_json output_pydantic response_model": "Describe the reply in `expected_output`.",
        "guardrail guardrails guardrail_max_retries": "To review a step, add a task with `after:`.",
        "human_input": "Use --approve-plan.",
        "callback": "Use --record, or `progress=` in Python.",
        "async_execution": "`concurrency` in settings.yaml sets how much runs at once.",
        "input_files": "Give documents with --sources.",
        "name": "A task is named by its heading.",
    },
}


def refusal(mistakes: Sequence[Mistake], layers: Sequence[Layer]) -> ConfigError:
    lines = list(dict.fromkeys(f"{_locate(key, layers)}: {text}" for key, text in _own(mistakes)))
    more = [f"And {len(lines) - _MOST_SHOWN} more."] if len(lines) > _MOST_SHOWN else []
    return ConfigError("\n".join(lines[:_MOST_SHOWN] + more))


def explain(problem: ErrorDetails) -> Mistake:
    key = tuple(part for part in problem["loc"] if part != "[key]")
    if problem["type"] in ("extra_forbidden", "invalid_key") or "[key]" in problem["loc"]:
        return key, _unknown_key(key)
    if problem["type"] == "missing":
        return key, "this key is missing. Add it."
    if key == ("settings", "min_sources") and problem["type"] == "greater_than_equal":
        return key, "a verified claim needs at least two origins. Set it to 2 or more."
    return key, _wrong_value(key, problem)


def misplaced(name: str) -> str | None:
    """The advice for a key that belongs at the top of another file."""
    for file in ("settings", "sources", "origins", "agents"):
        if name in (get_args(AgentName) if file == "agents" else names_at((file,))):
            return f"unknown key in this file. Move it to {file}.yaml."
    return None


def _unknown_key(key: Key) -> str:
    known = names_at(key[:-1])
    for names, instead in _CREWAI_KEYS.get(str(key[0]), {}).items():
        if len(key) == 3 and key[2] in names.split():
            return f"twosource does not honour this CrewAI key, so remove it. {instead}"
    if len(key) == 2 and key[1] not in known and (advice := misplaced(str(key[1]))):
        return advice
    return f"unknown key. {suggest(str(key[-1]), known)}"


def _wrong_value(key: Key, problem: ErrorDetails) -> str:
    value, shown = problem["input"], reprlib.repr(problem["input"])
    match problem["type"]:
        case "list_type":
            example = value if isinstance(value, str) else "a, b"
            return f"expected a list. Write it as [{example}], or [] for none."
        case _ if value is None or value == "":
            return "it has no value. Give one, or remove the line."
        case "model_type" | "dict_type":
            return f"expected indented `key: value` lines under it, not {shown}."
        case "literal_error":
            return f"{shown} is not known here. {suggest(str(value), names_at(key))}"
        case "string_type":
            return f"expected text, not {shown}. Put it in quotes."
        case "int_parsing" | "int_type" | "int_from_float":
            return f"expected a whole number, not {shown}."
        case "float_parsing" | "float_type":
            return f"expected a number, not {shown}."
        case "bool_parsing" | "bool_type":
            return f"expected true or false, not {shown}."
        case "value_error" if key[2:3] in (("tools",), ("mcps",)):  # the value may hold a key
            return f"{problem['msg'].removeprefix('Value error, ')}."
        case "value_error":
            return f"{problem['msg'].removeprefix('Value error, ')}. It is {shown}."
    return f"{problem['msg'].replace('Input should', 'it should')}, not {shown}."


def _own(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Less those that only echo another: a task's short form, or a language, inherits a mistake."""
    places = {key for key, _ in mistakes}
    unknown = {key for key, text in mistakes if text.startswith(_UNKNOWN)}

    def echoes(key: Key, text: str) -> bool:
        source = "en" if key[0] == "labels" else str(key[1]).removesuffix(SMALL)
        inherited = source != str(key[1]) and (key[0], source, *key[2:]) in places
        return inherited or (key[:2] in unknown and (len(key) > 2 or not text.startswith(_UNKNOWN)))

    return [(key, text) for key, text in mistakes if not echoes(key, text)]


def _locate(key: Key, layers: Sequence[Layer]) -> str:
    """The topmost file that sets the key, or else the nearest heading above it."""
    name = str(key[0])
    # Lists are merged, so an item's position in the result need not be its position in a file.
    path = tuple(part for part in key[1:] if isinstance(part, str))
    files = [layer[name] for layer in reversed(layers) if name in layer]
    dotted = ".".join(path)
    for candidates in (files[:-1], files[-1:]):
        for length in range(len(path), 0, -1):
            for file in candidates:
                if line := file.lines.get(path[:length]):
                    return f"{file.path}:{line}: {dotted}"
    return f"{files[0].path}: {dotted}"
