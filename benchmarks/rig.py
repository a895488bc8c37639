"""Runs a product as a whole process against the frozen web and the stand-in model, and measures it."""

import json
import os
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from pathlib import Path

import psutil

from benchmarks.diligent import diligent
from benchmarks.frozen_web import FrozenWeb
from benchmarks.stand_in import Answer, Count, Exchange, stand_in
from crew.dossier import Report
from crew.errors import TwosourceError

TWOSOURCE = (sys.executable, "-c", "from crew.cli.main import main; main()")
_CHECKOUT = Path(__file__).resolve().parents[1]
_INHERITED = ("PATH", "HOME", "LANG", "XDG_CACHE_HOME", "TIKTOKEN_CACHE_DIR", "TWOSOURCE_MODELS")
_SAMPLE_SECONDS = 0.2
_TRACE_ROUNDING = 0.05


@dataclass(frozen=True)
class Measure:
    folder: Path
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak resident memory, of the process and its children together."""
    pages: int
    exchanges: Sequence[Exchange] = ()

    @property
    def tokens(self) -> int:
        return sum(item.prompt_tokens + item.completion_tokens for item in self.exchanges)

    @property
    def rounds(self) -> int:
        return (self.folder / "log.txt").read_text(encoding="utf-8").count("\nRound ")

    @property
    def calls_in_sequence(self) -> int:
        """The most model calls of which none overlaps another."""
        events = map(json.loads, (self.folder / "out/trace.jsonl").read_bytes().splitlines())
        count, last_end = 0, 0.0
        for call in (event for event in events if event["kind"] == "model"):  # traced as they end
            end = datetime.fromisoformat(call["time"]).timestamp()
            if end - call["seconds"] >= last_end - _TRACE_ROUNDING:
                count, last_end = count + 1, end
        return count

    @property
    def report(self) -> Report:
        return Report.model_validate_json((self.folder / "out/report.json").read_bytes())


@dataclass(frozen=True)
class Rig:
    """Every process gets a new folder under `out` and an empty cache."""

    web: FrozenWeb
    count: Count
    out: Path

    def twosource(self, name: str, *arguments: str, answer: Answer = diligent, pace: float = 1) -> Measure:
        return self.with_model(name, [*TWOSOURCE, *arguments, "--out", "out"], answer, pace=pace)

    def with_model(
        self,
        name: str,
        command: Sequence[str],
        answer: Answer,
        environment: Mapping[str, str] = {},
        pace: float = 1,
    ) -> Measure:
        with stand_in(answer, self.count, pace) as model:
            measure = self.process(name, command, {**model.environment, **environment})
        return replace(measure, exchanges=model.exchanges)

    def process(
        self, name: str, command: Sequence[str], environment: Mapping[str, str] = {}, status: int = 0
    ) -> Measure:
        folder = Path(tempfile.mkdtemp(prefix=f"{name}-", dir=self.out))
        variables = {
            **{key: os.environ[key] for key in _INHERITED if key in os.environ},
            **self.web.environment,
            "SEARCH_API": "searxng",
            "TWOSOURCE_CACHE": str(folder / "cache"),
            **({"PYTHONPATH": str(_CHECKOUT)} if command[0] == sys.executable else {}),
            **environment,
        }
        pages, started, samples = self.web.requests["page"], time.monotonic(), [0]
        with (folder / "log.txt").open("w") as log:
            child = subprocess.Popen(
                command, cwd=folder, env=variables, stdin=subprocess.DEVNULL, stdout=log, stderr=log
            )
        threading.Thread(target=_watch_memory, args=(child.pid, samples), daemon=True).start()
        _, ending, usage = os.wait4(child.pid, 0)
        seconds, child.returncode = time.monotonic() - started, os.waitstatus_to_exitcode(ending)
        if child.returncode != status:
            raise TwosourceError(f"{name} ended with status {child.returncode}. See {folder / 'log.txt'}.")
        cpu, pages = usage.ru_utime + usage.ru_stime, self.web.requests["page"] - pages
        return Measure(folder, seconds, cpu, max(samples) / 1e6, pages)


def _watch_memory(pid: int, samples: list[int]) -> None:
    # Not the kernel's ru_maxrss, which starts from the size of this process and leaves out a model server.
    with suppress(psutil.Error):
        process = psutil.Process(pid)
        while process.is_running():
            with suppress(psutil.NoSuchProcess):
                family = [process, *process.children(recursive=True)]
                samples.append(sum(member.memory_info().rss for member in family))
            time.sleep(_SAMPLE_SECONDS)
