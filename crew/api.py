"""The functions that `crew` exports. They import late, so that `import crew` is quick."""

from collections.abc import Callable
from typing import Any

from crew.notebook import Progress, Report


def research(topic: str, *, progress: Callable[[Progress], None] | None = None, **options: Any) -> Report:
    """Research a topic, write its run folder, and return the report, also when no evidence was found.

    `options` are the flags of `twosource run`, as in `model="none", search=["searxng"], no_cache=True`.
    `progress` is called from other threads. A failure raises `TwosourceError`.
    """
    from crew.runs.options import Options
    from crew.runs.run import run_topic
    from crew.runs.workspace import Workspace

    with Workspace(Options.of(**options)) as workspace:
        return run_topic(topic, workspace, progress)
