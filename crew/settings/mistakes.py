"""Wording a mistake in the YAML, and finding its file and line."""

import reprlib
from collections.abc import Sequence

from pydantic_core import ErrorDetails

from crew.errors import ConfigError, suggest
from crew.settings.layers import Layer
from crew.settings.shapes import names_at
from crew.settings.templates import SMALL
from crew.settings.yaml_file import Key

Mistake = tuple[Key, str]
"""A key, starting with its file's name, and what is wrong there."""

_MOST_SHOWN = 10
_CREWAI_KEYS = {
    "agents": "allow_code_execution allow_delegation cache code_execution_mode embedder function_calling_llm "
    "inject_date knowledge_sources max_execution_time max_iter max_retry_limit max_rpm max_tokens memory "
    "multimodal prompt_template reasoning respect_context_window response_template step_callback "
    "system_template use_system_prompt verbose",
    "tasks": "async_execution callback context create_directory guardrail guardrails human_input markdown "
    "name output_file output_json output_pydantic tools",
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


def _unknown_key(key: Key) -> str:
    known = names_at(key[:-1])
    if len(key) == 3 and key[2] in _CREWAI_KEYS.get(str(key[0]), "").split():
        return f"twosource does not honour this CrewAI key. Remove it; the keys here are {', '.join(known)}."
    if len(key) == 2 and key[1] not in known:
        for file in ("settings", "sources", "origins", "agents"):
            if key[1] in names_at((file,)):
                return f"unknown key in this file. Move it to {file}.yaml."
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
        case "value_error":
            return f"{problem['msg'].removeprefix('Value error, ')}. It is {shown}."
    return f"{problem['msg'].replace('Input should', 'it should')}, not {shown}."


def _own(mistakes: Sequence[Mistake]) -> list[Mistake]:
    """Less those that only echo another: a task's short form, or a language, inherits a mistake."""
    places = {key for key, _ in mistakes}
    unknown = {key for key, text in mistakes if text.startswith(("unknown key", "no such task"))}

    def echoes(key: Key) -> bool:
        source = "en" if key[0] == "labels" else str(key[1]).removesuffix(SMALL)
        inherited = source != str(key[1]) and (key[0], source, *key[2:]) in places
        return inherited or (len(key) > 2 and key[:2] in unknown)

    return [(key, text) for key, text in mistakes if not echoes(key)]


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
