"""The functions that `crew` exports. They import late, so that `import crew` is quick."""

import warnings
from collections.abc import Callable, Iterable
from typing import Any

from crew.notebook import Claim, Document, Progress, Report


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


def check(
    claims: Iterable[str],
    documents: Iterable[Document] | None = None,
    *,
    progress: Callable[[Progress], None] | None = None,
    **options: Any,
) -> list[Claim]:
    """Fact-check claims, and return one `Claim` for each, in order.

    Without `documents`, sources are searched for and a run folder is written. With them, even with an empty
    list, nothing is searched, and nothing is written unless `out` is given. `options` are as for `research`.
    Notices go to `progress`, or else become warnings when there is no report to hold them.
    """
    from crew.runs.check import check_claims
    from crew.runs.options import Options
    from crew.runs.workspace import Workspace

    with Workspace(Options.of(**options), judge_only=True) as workspace:
        report = check_claims(claims, workspace, documents, progress)
    if report.folder is None and progress is None:
        for notice in report.notices:
            warnings.warn(notice.text, stacklevel=2)
    return report.checked_claims()
