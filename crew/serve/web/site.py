"""What the pages and the forms share for as long as the server runs."""

import threading
from concurrent.futures import Future
from dataclasses import replace

from crew.runs.doctor import Finding, check_up
from crew.runs.options import Options
from crew.runtime.threads import in_background
from crew.serve.batches import Batches
from crew.serve.history import Entry
from crew.serve.live import Question, State
from crew.serve.own_settings import Choices
from crew.serve.runner import Runner


class RefusalError(Exception):
    """A mistake in a form. `code` is a key under `errors` in the words."""

    def __init__(self, code: str, **values: object) -> None:
        self.code, self.values = code, values


class Site:
    def __init__(self, options: Options) -> None:
        self.download: Question[str, bool] = Question()
        self.runner = Runner(options, self.download.ask)
        self.history, self.batches = self.runner.history, Batches(self.runner)
        self._checked: Future[list[Finding]] | None = None
        self._checking = threading.Lock()

    def findings(self, *, again: bool = False) -> list[Finding]:
        """Those of `doctor`. It makes paid requests, so it runs once, and again only when asked."""
        with self._checking:
            if self._checked is None or (again and self._checked.done()):
                self._checked = in_background(self._check_up)
            checked = self._checked
        return checked.result()

    def state(self, entry: Entry) -> State:
        if entry.kind != "batch":
            return self.runner.state(entry)
        if self.batches.is_running(entry.id):
            return "running"
        return "elsewhere" if self.runner.is_held(entry.id) else self.history.entry(entry.id).state

    def _check_up(self) -> list[Finding]:
        findings = check_up(self.runner.own.options(Choices()))
        return [replace(finding, text=self.runner.messages.shown(finding.text)) for finding in findings]
