"""A batch's topics on this machine, on threads that share the models, the cache and the rate limits."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from crew.dossier import Progress, Report
from crew.llm.roster import Confirm
from crew.runs.batch.jobs import Job
from crew.runs.batch.run import Research
from crew.runs.run import run_in
from crew.runs.session import check_prices
from crew.runs.workspace import Workspace
from crew.runtime.record import Record


@contextmanager
def research_here(
    jobs: Sequence[Job],
    confirm: Confirm | None,
    setting_up: Callable[[Progress], None],
    progress: Callable[[Job, Progress], None],
) -> Iterator[Research]:
    """What every topic would fail on, such as a missing key, is raised before the first one starts."""
    all_terms = list(dict.fromkeys(job.terms for job in jobs))
    with Workspace(all_terms[0].options, confirm=confirm) as first:
        workspaces = {terms: first.derive(terms.options) for terms in all_terms}
        for workspace in workspaces.values():
            check_prices(workspace)
            workspace.open(Record(None, setting_up))

        def research(job: Job, folder: Path) -> Report:
            return run_in(folder, job.topic, workspaces[job.terms], lambda now: progress(job, now))

        yield research
