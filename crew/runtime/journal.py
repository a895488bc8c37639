"""A run's finished steps on disk. They spare a resumed stage the calls that it has already made."""

import hashlib
import json
import threading
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from pydantic import BaseModel

from crew.dossier import Notice
from crew.errors import TwosourceError
from crew.files import write_atomically

_STEPS = "step-*.json"
_SPARE_BYTES = 256 * 1024


class Step(BaseModel):
    """One model call, search, fetch or ruling, or a limit that was reached."""

    result: Any = None
    failure: str | None = None
    notices: list[Notice] = []
    trace: dict[str, Any] = {}
    """Its line in trace.jsonl."""
    at: float = 0
    """The run's seconds when it ended."""
    prompts: str = ""
    """The digest of the prompts that the run had then."""

    @property
    def is_model_call(self) -> bool:
        return self.trace.get("kind") == "model"

    @property
    def closed_stage(self) -> str | None:
        """The part of the budget that was spent, if this step records that."""
        return self.result.get("closed") if self.failure and isinstance(self.result, dict) else None

    def notice(self, code: str, text: str) -> None:
        self.notices.append(Notice(code=code, text=text))


def has_steps(folder: Path) -> bool:
    return any(folder.glob(_STEPS))


def steps_in(folder: Path) -> dict[str, Step]:
    return {path.stem: step for path in folder.glob(_STEPS) if (step := _read(path))}


def forget_limits(folder: Path) -> None:
    """Let a run that has been given a new budget go on with the work that the old one stopped."""
    for key, step in steps_in(folder).items():
        if step.closed_stage:
            (folder / f"{key}.json").unlink()


class Journal:
    """A file for each step, named for what was asked. Without a folder, nothing is kept.

    `used` are the keys of the stages that are finished.
    """

    def __init__(self, folder: Path | None = None, used: Iterable[str] = ()) -> None:
        self._folder = folder
        self._used = set(used)
        self._held: dict[str, Step] = {}
        self._lock = threading.Lock()
        self.earlier: dict[str, Step] = {}
        """The steps that other processes finished."""
        if folder:
            self.earlier = steps_in(folder)
            write_atomically(folder / "spare", bytes(_SPARE_BYTES))

    def used(self) -> list[str]:
        with self._lock:
            return sorted(self._used)

    def key(self, *asked: object) -> str:
        """The same question, asked twice, is two steps."""
        digest = hashlib.sha256(json.dumps(asked, sort_keys=True).encode()).hexdigest()[:32]
        with self._lock:
            turn = 1
            while (key := f"step-{digest}-{turn}") in self._used:
                turn += 1
            self._used.add(key)
            return key

    def hold(self, key: str, step: Step) -> None:
        """Keep back a failure that may pass. If it was the start of an outage, a resumed run tries again."""
        with self._lock:
            self._held[key] = step

    def held(self) -> list[str]:
        with self._lock:
            return list(self._held)

    def settle(self, keys: list[str]) -> None:
        """Make these failures final: work that is worth keeping has been built on them."""
        with self._lock:
            for key in keys:
                if step := self._held.pop(key, None):
                    self.save(key, step)

    def save(self, key: str, step: Step) -> None:
        if self._folder is None:
            return
        path, text = self._folder / f"{key}.json", json.dumps(step.model_dump())
        try:
            write_atomically(path, text)
        except TwosourceError:
            # The run must stop, but the spare room takes the replies that are already paid for.
            (self._folder / "spare").unlink(missing_ok=True)
            write_atomically(path, text)
            raise


def _read(path: Path) -> Step | None:
    try:
        return Step.model_validate(json.loads(path.read_bytes()))
    except ValueError:  # damaged since it was written, so it is done again
        return None
