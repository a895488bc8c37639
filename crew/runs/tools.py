"""Setting up the agents' own tools for a run."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import TYPE_CHECKING

from crew.runs.trust import agents_with_tools, folder_of_tools
from crew.runs.workspace import Workspace
from crew.runtime.record import Record

if TYPE_CHECKING:
    from crew.llm.team import Team
    from crew.llm.toolbox import Toolbox


@contextmanager
def with_tools(team: Team, workspace: Workspace) -> Iterator[Team]:
    with tools_of_run(workspace, team.record) as toolbox:
        yield replace(team, toolbox=toolbox)


@contextmanager
def tools_of_run(workspace: Workspace, record: Record) -> Iterator[Toolbox]:
    """The workspace must be open. No tool is started for an agent whose model could not call it."""
    from crew.llm.team import notice_unused_tools
    from crew.llm.toolbox import Toolbox, open_toolbox

    config, chats, agents = workspace.config, workspace.roster.chats, {}
    for name in agents_with_tools(config):
        if name in chats and chats[name].calls_tools:
            agents[name] = config.agents[name]
        else:
            notice_unused_tools(record, name)
    if not agents:
        yield Toolbox()
        return
    folder = folder_of_tools(workspace.options.config)
    with open_toolbox(agents, folder, config.settings.model_timeout) as toolbox:
        record.say(f"Tools: {toolbox.listed()}.")
        yield toolbox
