"""Mistakes in the agents and tasks that a user adds to the crew."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import Any, get_args

from crew.errors import suggest
from crew.settings.mistakes import Mistake, misplaced
from crew.settings.schema import After, AgentName, Config, TaskSpec
from crew.settings.templates import PHRASES, SMALL, TASKS, TOOL_TASKS

_POINTS = get_args(After)


def unknown_entries(merged: dict[str, Any]) -> Iterator[Mistake]:
    """A new name is the user's own entry only if it has its place in a run. Else it is likely a slip."""
    known = [*TASKS, *PHRASES]
    tasks = {name: task if isinstance(task, dict) else {} for name, task in merged["tasks"].items()}
    for name, task in tasks.items():
        if name.removesuffix(SMALL) not in known and "after" not in task:
            advice = f"A task of your own needs `after:` with one of {', '.join(_POINTS)}."
            yield ("tasks", name), f"no such task. {_close(name, known)}{advice}"
    named = [task.get("agent") for task in tasks.values()]
    for name in merged["agents"]:
        if name not in get_args(AgentName) and name not in named:
            advice = f"An agent of your own needs a task in tasks.yaml with `agent: {name}`."
            close = _close(name, get_args(AgentName))
            yield ("agents", name), misplaced(name) or f"unknown key. {close}{advice}"


def check_crew(config: Config) -> Iterator[Mistake]:
    for name, task in config.tasks.items():
        if task.agent and task.agent not in config.agents:
            advice = suggest(task.agent, config.agents)
            yield ("tasks", name, "agent"), f"{task.agent!r} is not known here. {advice}"
        if name.removesuffix(SMALL) not in {**TASKS, **PHRASES}:
            yield from _check_context(name, task, config)
            continue
        for key in ("after", "context"):
            if getattr(task, key) is not None:
                problem = "this is for tasks of your own, whose replies reach this one anyway. Remove it."
                yield ("tasks", name, key), problem
    may_call = {task.agent for name, task in config.tasks.items() if task.after or name in TOOL_TASKS}
    for name, agent in config.agents.items():
        if (agent.tools or agent.mcps) and name not in may_call:
            problem = "only searcher, fact_checker and the agents of your own tasks use tools. Remove it."
            yield ("agents", name, "tools" if agent.tools else "mcps"), problem


def _check_context(name: str, task: TaskSpec, config: Config) -> Iterator[Mistake]:
    order = [own for point in _POINTS for own in config.tasks_after(point)]
    for other in task.context or []:
        if other in TASKS:
            problem = f"`{other}` gives no text. Use {{claims}}, {{questions}}, {{sources}} or {{draft}}."
        elif other not in order:
            problem = f"you have no task `{other}`. {suggest(other, [own for own in order if own != name])}"
        elif name in order and order.index(other) >= order.index(name):
            problem = f"`{other}` does not run before this task. Move it up, or change its `after`."
        else:
            continue
        yield ("tasks", name, "context"), problem


def _close(name: str, known: Iterable[str]) -> str:
    return "".join(f"Did you mean `{close}`? " for close in get_close_matches(name, known, n=1))
