"""A batch's topics on this machine, on threads that share the models, the cache and the rate limits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from crew.dossier import Progress, Report
from crew.llm.roster import Confirm
from crew.runs.batch.jobs import Job
from crew.runs.batch.run import Research
from crew.runs.service import Service
from crew.runs.tools import tools_of_run
from crew.runtime.record import Record


@contextmanager
def research_here(
    jobs: Sequence[Job],
    confirm: Confirm | None,
    setting_up: Callable[[Progress], None],
    progress: Callable[[Job, Progress], None],
) -> Iterator[Research]:
    """What every topic would fail on, such as a missing key, is raised before the first one starts."""
    all_settings = list(dict.fromkeys(job.settings for job in jobs))
    with Service(confirm) as service:
        workspaces = {settings: service.workspace(settings.options) for settings in all_settings}
        for workspace in workspaces.values():
            workspace.check_prices()
            workspace.open(Record(None, setting_up))
            with tools_of_run(workspace, Record(None)):
                pass

        def research(job: Job, folder: Path) -> Report:
            return service.research_in(folder, job.topic, workspaces[job.settings], partial(progress, job))

        yield research
