"""Progress on standard error: a live status line on a terminal, plain lines anywhere else."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Self, TextIO

from rich.console import Console
from rich.live import Live
from rich.spinner import Spinner
from rich.text import Text

from crew.cli.plan import review_plan
from crew.cli.terminal import ask, one_line, printable
from crew.dossier import Plan, Progress

Figures = Callable[[], list[str]]

_ANSWERS = {"": True, "y": True, "yes": True, "n": False, "no": False}


class PlainDisplay:
    """A line for each message, and a line of figures whenever another agent takes over."""

    def __init__(self, stream: TextIO, figures: Figures | None = None) -> None:
        self._stream = stream
        self._figures = figures or self._run_figures
        self._latest = Progress()
        self._started = time.monotonic()
        self._lock = threading.RLock()
        self._cleanup = ExitStack()

    def __enter__(self) -> Self:
        # Libraries print as they please, and standard output is kept for the result.
        self._cleanup.enter_context(redirect_stdout(self._stream))
        return self

    def __exit__(self, *exception: object) -> None:
        self._cleanup.close()

    def show(self, progress: Progress) -> None:
        """May be called from any thread."""
        with self._lock:
            previous, self._latest = self._latest, progress.model_copy()
            if progress.agent and (progress.round, progress.agent) != (previous.round, previous.agent):
                self._announce_step()
            if message := one_line(progress.message):
                self._say(f"Notice: {message}" if progress.is_notice else message, progress.is_notice)

    def confirm(self, explanation: str) -> bool:
        """Ask whether to go on."""
        with self._asking():
            print(printable(explanation), file=self._stream)
            while (answer := ask("Go on? [Y/n] ", self._stream)) is not None:
                if answer.lower() in _ANSWERS:
                    return _ANSWERS[answer.lower()]
            return False

    def approve(self, plan: Plan) -> list[str] | bool:
        with self._asking():
            return review_plan(plan, self._stream)

    @contextmanager
    def _asking(self) -> Iterator[None]:
        """Messages from other threads wait for the answer."""
        with self._lock:
            yield

    def _announce_step(self) -> None:
        print(f"-- {self._status()}", file=self._stream, flush=True)

    def _say(self, line: str, is_notice: bool) -> None:
        print(line, file=self._stream, flush=True)

    def _status(self) -> str:
        minutes, seconds = divmod(int(time.monotonic() - self._started), 60)
        return " | ".join([*filter(None, self._figures()), f"{minutes}:{seconds:02}"])

    def _run_figures(self) -> list[str]:
        now = self._latest
        return [
            f"round {now.round}" if now.round else "",
            one_line(now.agent),
            f"{now.pages} page{'' if now.pages == 1 else 's'}",
            f"{now.verified} verified, {now.unverified} unverified, {now.disputed} disputed",
            f"{now.tokens:,} tokens",
        ]


class LiveDisplay(PlainDisplay):
    """Messages scroll above a status line that keeps moving while the model thinks."""

    def __init__(self, stream: TextIO, console: Console, figures: Figures | None = None) -> None:
        super().__init__(stream, figures)
        self._console = console
        self._spinner = Spinner("line" if console.options.ascii_only else "dots")
        self._live: Live | None = None

    def __enter__(self) -> Self:
        super().__enter__()
        self._start()
        self._cleanup.callback(self._stop)
        return self

    @contextmanager
    def _asking(self) -> Iterator[None]:
        with self._lock, ExitStack() as afterwards:
            if self._live:
                self._stop()
                afterwards.callback(self._start)
            yield

    def _start(self) -> None:
        # A restarted Live would erase as many lines as it last drew, and with them the question.
        self._live = Live(console=self._console, get_renderable=self._render, transient=True)
        self._live.start(refresh=True)

    def _stop(self) -> None:
        if self._live:
            self._live.stop()
            self._live = None

    def _render(self) -> Spinner:
        self._spinner.update(text=Text(self._status(), style="cyan"))
        return self._spinner

    def _announce_step(self) -> None:
        if self._live:
            self._live.refresh()

    def _say(self, line: str, is_notice: bool) -> None:
        # The terminal does the wrapping, so that a long URL can still be copied whole.
        self._console.print(Text(line, style="yellow" if is_notice else ""), soft_wrap=True)


def display_for(stream: TextIO, figures: Figures | None = None) -> PlainDisplay:
    """`figures` gives the parts of the status line, in place of those of a single run."""
    console = Console(file=stream, markup=False, emoji=False, highlight=False)
    if stream.isatty() and console.is_interactive:
        return LiveDisplay(stream, console, figures)
    return PlainDisplay(stream, figures)
