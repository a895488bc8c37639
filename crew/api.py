"""The functions that `crew` exports. They import late, so that `import crew` is quick."""

import inspect
import warnings
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import Literal, TypedDict, Unpack

from crew.dossier import Claim, Document, Plan, Progress, Report
from crew.errors import ConfigError
from crew.llm.switches import as_a_guest

Listener = Callable[[Progress], object]
Location = str | PathLike[str]


class RunOptions(TypedDict, total=False):
    """The flags of `twosource run`, for type checkers. `Options` validates them."""

    model: Location | None
    judge: Literal["llm", "nli", "both"] | None
    search: str | Sequence[str] | None
    sources: Location | Sequence[Location] | None
    url: str | Sequence[str] | None
    depth: str | None
    domain: str | None
    style: Literal["report", "comparison", "brief", "slides"] | None
    language: str | None
    format: str | Sequence[str] | None
    config: Location | None
    out: Location | None
    no_cache: bool
    record: bool


def research(
    topic: str,
    *,
    progress: Listener | None = None,
    approve_plan: Callable[[Plan], bool | Sequence[str] | None] | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """Research a topic, write its run folder, and return the report, also when no evidence was found.

    `options` are the flags of `twosource run`, as in `model="none", search=["searxng"], no_cache=True`.
    `progress` is called from other threads. A failure raises `TwosourceError`.
    `approve_plan` gets the `Plan` before anything is searched. It returns True or None to go on, a list of
    sub-questions to research in their place, or False to stop.
    """
    from crew.runs.options import Options
    from crew.runs.service import Service

    if approve_plan is not None and not _is_plain_function(approve_plan):
        raise ConfigError("`approve_plan` must be a plain function, not an async one, that takes a Plan.")
    with _heard_by(progress) as listener, as_a_guest(), Service() as service:
        return service.research(topic, Options.of(**options), listener, approve_plan).result()


def check(
    claims: Iterable[str],
    documents: Iterable[Document] | None = None,
    *,
    progress: Listener | None = None,
    **options: Unpack[RunOptions],
) -> list[Claim]:
    """Fact-check claims, and return one `Claim` for each, in order.

    Without `documents`, sources are searched for and a run folder is written. With them, even with an empty
    list, nothing is searched, and nothing is written unless `out` is given. `options` are as for `research`.
    Notices go to `progress`, or else become warnings when there is no report to hold them.
    """
    from crew.runs.options import Options
    from crew.runs.service import Service

    with _heard_by(progress) as listener, as_a_guest(), Service() as service:
        report = service.check(claims, Options.of(**options), documents, listener).result()
    if report.folder is None and progress is None:
        for notice in report.notices:
            warnings.warn(notice.text, stacklevel=2)
    return report.checked_claims()


def audit(
    text: Location,
    documents: Iterable[Document] | None = None,
    *,
    cited_only: bool = False,
    progress: Listener | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """Hold each sentence of someone else's report against the pages that it cites. See `Report.audit`.

    `text` is the report as Markdown, plain text or HTML; or its web address; or the `Path` of its file.
    With `documents`, nothing is fetched or searched, and nothing is written unless `out` is given.
    `options` are as for `research`.
    """
    from crew.runs.audits import auditable
    from crew.runs.options import Options
    from crew.runs.service import Service

    with _heard_by(progress) as listener, as_a_guest(), Service() as service:
        given = auditable(text, may_fetch=documents is None)
        return service.audit(
            given, Options.of(**options), documents, listener, cited_only=cited_only
        ).result()


def ask(
    run: Report | Location,
    question: str,
    *,
    no_search: bool = False,
    progress: Listener | None = None,
    **options: Unpack[RunOptions],
) -> Report:
    """Answer a follow-up question from all that a run has read, and search only for what is missing.

    `run` is a finished run's folder, or the report that it gave. `options` are as for `research`.
    """
    from crew.runs.options import Options
    from crew.runs.service import Service

    folder, given = _folder_of(run), Options.of(**options)
    with _heard_by(progress) as listener, as_a_guest(), Service() as service:
        return service.ask(folder, question, given, listener, no_search=no_search).result()


def refresh(
    run: Report | Location, *, progress: Listener | None = None, **options: Unpack[RunOptions]
) -> Report:
    """Read a run's pages again, look for newer ones, and give its report as of today. See `Report.changes`.

    `run` is as for `ask`, and its folder is left as it is. `options` are as for `research`.
    """
    from crew.runs.options import Options
    from crew.runs.service import Service

    with _heard_by(progress) as listener, as_a_guest(), Service() as service:
        return service.refresh(_folder_of(run), Options.of(**options), listener).result()


def _folder_of(run: Report | Location) -> Path:
    folder = run.folder if isinstance(run, Report) else run
    if not isinstance(folder, str | PathLike):
        raise ConfigError("Give the folder of a finished run, or a report that has a `folder`.")
    return Path(folder)


def _is_plain_function(given: object) -> bool:
    return callable(given) and not inspect.iscoroutinefunction(given)


@contextmanager
def _heard_by(progress: Listener | None) -> Iterator[Callable[[Progress], None] | None]:
    """A callback that raises must not cost the run: its first failure becomes a warning at the end."""
    if progress is None:
        yield None
        return
    if not _is_plain_function(progress):
        raise ConfigError("`progress` must be a plain function, not an async one, that takes a Progress.")
    failures: list[str] = []

    def listener(event: Progress) -> None:
        try:
            progress(event)
        except Exception as error:  # noqa: BLE001 - the caller's own code
            failures.append(repr(error))

    yield listener
    if failures:
        warnings.warn(f"The progress callback raised {failures[0]}. The run went on.", stacklevel=4)
