"""Running a flow's stages: each once, with the dossier saved after it."""

from collections import Counter
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

from pydantic import BaseModel

from crew.dossier import Dossier
from crew.errors import TwosourceError
from crew.runtime.record import Record
from crew.runtime.threads import in_parallel

Stage = Callable[[Dossier], None]


class Stages:
    """A resumed flow starts from the top, and passes over the stages that its dossier has been through.

    A stage's name is stored, so keep it from one release to the next. Each `outage` gives the cause if its
    service has failed every time so far. That is a failure, never a report that nothing was found.
    """

    def __init__(
        self,
        dossier: Dossier,
        record: Record,
        save: Callable[[Dossier], None],
        source_outage: Callable[[Dossier], str | None],
        model_outage: Callable[[], str | None],
    ) -> None:
        self.dossier, self.record = dossier, record
        self._save, self._source_outage, self._model_outage = save, source_outage, model_outage
        self._finished = list(dossier.checkpoint.stages)

    def run(self, name: str, stage: Stage) -> None:
        self.run_together({name: stage})

    def run_together(self, stages: Mapping[str, Stage]) -> None:
        """All but the first work on copies of the dossier, so that no prompt depends on which is faster.

        It is an error for two to change the same value.
        """
        due = {name: stage for name, stage in stages.items() if name not in self._finished}
        if not due:
            return
        self.record.raise_if_stopped()
        _side_by_side(self.dossier, *due.values())
        self.record.raise_if_stopped()
        if cause := self._source_outage(self.dossier):
            raise TwosourceError(cause)
        self._finished += due
        self._show_counts()
        # A failure that the journal holds back may be the start of an outage, and is then done again.
        if not self.record.journal.held() and not self._model_outage():
            self._checkpoint()

    def finish(self) -> None:
        if cause := self._model_outage():
            raise TwosourceError(cause)
        self._checkpoint()

    def _checkpoint(self) -> None:
        self.dossier.notices = list(self.record.notices)
        self.dossier.checkpoint = self.record.checkpoint(self._finished)
        self._save(self.dossier)

    def _show_counts(self) -> None:
        checked = self.dossier.checked
        counts = Counter(claim.status for claim in self.dossier.claims if not checked or claim.id in checked)
        self.record.say(
            pages=len(self.dossier.sources),
            verified=counts["verified"],
            unverified=counts["unverified"],
            disputed=counts["disputed"],
        )


def _side_by_side(dossier: Dossier, first: Stage, *others: Stage) -> None:
    if not others:
        first(dossier)
        return
    before, *copies = (dossier.model_copy(deep=True) for _ in range(1 + len(others)))
    jobs = [(first, dossier), *zip(others, copies, strict=True)]
    in_parallel(lambda job: job[0](job[1]), jobs, len(jobs))
    for after in copies:
        _take_changes(dossier, before, after, "dossier")


def _take_changes(own: BaseModel, before: BaseModel, after: BaseModel, path: str) -> None:
    for name in type(own).model_fields:
        if getattr(after, name) != getattr(before, name):
            versions = (getattr(version, name) for version in (own, before, after))
            setattr(own, name, _combined(f"{path}.{name}", *versions))


def _combined(path: str, own: Any, before: Any, after: Any) -> Any:
    """A value with both sides' changes. Both may add to a list, or change different fields of its items."""
    if after == before:
        return own
    if own == before:
        return after
    if all(isinstance(version, BaseModel) for version in (own, before, after)):
        _take_changes(own, before, after, path)
        return own
    if all(isinstance(version, list) for version in (own, before, after)):
        size = len(before)
        if after[:size] == before:
            return own + after[size:]
        if min(len(own), len(after)) >= size:  # with an item gone, the rest are no longer side by side
            return [*map(partial(_combined, f"{path}[]"), own, before, after), *own[size:], *after[size:]]
    raise RuntimeError(f"Stages that run side by side have both changed {path}.")
