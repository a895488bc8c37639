"""The `--inputs` of `crewai run`: the topic, and the flags of `twosource run` by name."""

import os
import sys
from collections.abc import Mapping

from crew.cli.run import run_and_print
from crew.cli.terminal import ask, can_ask
from crew.errors import ConfigError, suggest
from crew.runs.options import Options

_EXAMPLE = """crewai run --inputs '{"topic": "Why is the sky blue?"}'"""


def run_inputs(inputs: Mapping[str, object]) -> int:
    """Do as `twosource run` does, and give the exit status."""
    given = {name.replace("-", "_"): value for name, value in inputs.items() if value is not None}
    _refuse_unknown(given)
    topic, as_json = given.pop("topic", None), _switch(given, "json")
    approve_plan = _switch(given, "approve_plan")
    options = Options.of(**given)
    return run_and_print(_topic(topic), options, as_json=as_json, approve_plan=approve_plan)


def _switch(given: dict[str, object], name: str) -> bool:
    if not isinstance(value := given.pop(name, False), bool):
        raise ConfigError(f"The input `{name}` must be true or false, without quotes, not {value!r}.")
    return value


def _refuse_unknown(given: Mapping[str, object]) -> None:
    known = ["topic", *Options.model_fields, "json", "approve_plan"]
    for name in given:
        if name not in known:
            raise ConfigError(f"Unknown input `{name}`. {suggest(name.lower(), known)}")


def _topic(given: object) -> str:
    if isinstance(given, str):
        return given
    if given is not None:
        raise ConfigError(f"The topic must be text in double quotes, as in: {_EXAMPLE}")
    topic = os.environ.get("TOPIC") or (ask("Topic: ", sys.stderr) if can_ask() else None)
    if not topic:
        raise ConfigError(f"No topic was given. Set TOPIC, or run: {_EXAMPLE}")
    return topic
