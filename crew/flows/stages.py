"""Running a flow's stages: each once, with the dossier saved after it."""

from collections import Counter
from collections.abc import Callable

from crew.dossier import Dossier
from crew.errors import TwosourceError
from crew.runtime.record import Record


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

    def run(self, name: str, stage: Callable[[Dossier], None]) -> None:
        if name in self._finished:
            return
        self.record.raise_if_stopped()
        stage(self.dossier)
        self.record.raise_if_stopped()
        if cause := self._source_outage(self.dossier):
            raise TwosourceError(cause)
        self._finished.append(name)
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
