"""One process's turn at a run folder: it begins the run or takes it up, and says how to go on if it stops."""

import shlex
import shutil
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import Literal, TypeVar

from crew.dossier import Progress, Usage
from crew.errors import ConfigError, TwosourceError
from crew.llm.prices import price_of
from crew.runs.folder import already_finished
from crew.runs.saved import STATE, SavedRun
from crew.runs.workspace import Workspace
from crew.runtime.journal import Journal, has_steps
from crew.runtime.record import Record

T = TypeVar("T")
Listener = Callable[[Progress], None] | None


def how_to_resume(folder: Path) -> str:
    return f"Finished steps are saved. To continue: twosource resume {shlex.quote(str(folder))}"


def check_prices(workspace: Workspace) -> None:
    if workspace.depth.cost_usd is None:
        return
    for model in workspace.choice.by_agent.values():
        if price_of(model, workspace.config.settings.prices) is None:
            raise ConfigError(
                f"The depth `{workspace.depth_name}` limits `cost_usd`, but the price of {model} is unknown. "
                f"In settings.yaml, add `{model}: {{input: …, output: …}}` under `prices`, "
                "in US dollars for a million tokens."
            )


def unfinished(folder: Path) -> SavedRun | None:
    """The run that has work in `folder`. One that never finished a step has nothing to lose."""
    return SavedRun.read(folder) if has_steps(folder / STATE) else None


@contextmanager
def sitting(folder: Path, run: SavedRun, workspace: Workspace, progress: Listener) -> Iterator[Record]:
    """Hold the folder's lock around this. When the block ends well, the report must have been saved."""
    if (folder / "report.json").exists():
        raise already_finished(folder)
    earlier = unfinished(folder)
    if earlier is None:
        run.write(folder)
    try:
        journal = Journal(folder / STATE)
        record = Record(folder / "trace.jsonl", progress, journal, workspace.depth, (earlier or run).today)
        if earlier:
            record.say(f"Resuming {folder}. Steps already finished: {len(journal.earlier)}.")
        yield record
    except OSError as error:
        raise TwosourceError(f"{error}. Check the free space. {how_to_resume(folder)}") from None
    except TwosourceError as error:
        if isinstance(error, ConfigError) or run.has_documents:
            raise
        # A new one, since the topics of a batch may share the error of a search that they share.
        advised = type(error)(f"{error} {how_to_resume(folder)}")
        raise advised.with_traceback(error.__traceback__) from None
    shutil.rmtree(folder / STATE, ignore_errors=True)


def apart(work: Callable[[], T], record: Record) -> T:
    """Run on a thread of its own: CrewAI needs an event loop to itself, and Ctrl-C must not wait for it."""
    outcome: Future[T] = Future()

    def attempt() -> None:
        try:
            outcome.set_result(work())
        except BaseException as error:  # noqa: BLE001 - raised again in the caller's thread
            outcome.set_exception(error)

    threading.Thread(target=attempt, daemon=True).start()
    try:
        return outcome.result()
    except BaseException:
        record.stop()
        raise


def status_of(has_evidence: bool, is_cut_short: bool) -> Literal["complete", "partial", "no_evidence"]:
    if not has_evidence:
        return "no_evidence"
    return "partial" if is_cut_short else "complete"


def usage_of(record: Record) -> Usage:
    cost = record.usage.cost_usd
    return record.usage.model_copy(
        update={"seconds": round(record.seconds, 1), "cost_usd": cost and round(cost, 6)}
    )


def refuse_to_mix(folder: Path, run: SavedRun) -> None:
    """The very same command continues an unfinished run. Any other must not touch it."""
    if (earlier := unfinished(folder)) and not earlier.is_set_like(run):
        raise occupied(folder, "with other settings" if earlier.asks_the_same(run) else "on something else")


def occupied(folder: Path, how: str) -> ConfigError:
    return ConfigError(
        f"{folder} holds an unfinished run {how}. Choose another --out, delete the folder, "
        f"or continue that run: twosource resume {shlex.quote(str(folder))}"
    )
