"""Where local models are kept. Each is downloaded and converted once, and needs no network after that."""

import os
import shutil
import sys
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Literal
from urllib.parse import quote

from crew.errors import TwosourceError
from crew.models import process

Purpose = Literal["chat", "entailment", "ranking", "embedding"]

FORMAT = "v1"  # change it when a converter's output changes, so that models are converted again
GGUF_FILE = "model.gguf"
ONNX_FILE = "model.onnx"
DOWNLOAD_MB = {
    "HuggingFaceTB/SmolLM2-1.7B-Instruct": 3425,
    "HuggingFaceTB/SmolLM2-135M-Instruct": 271,
    "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7": 574,
    "cross-encoder/ms-marco-MiniLM-L6-v2": 92,
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2": 480,
}
QUIET_HUB = {"HF_HUB_DISABLE_TELEMETRY": "1", "HF_HUB_DISABLE_PROGRESS_BARS": "1"}


class ModelUnavailableError(TwosourceError):
    """A local model could not be downloaded, converted or loaded."""


@dataclass(frozen=True)
class LocalModel:
    repo: str
    purpose: Purpose
    download_mb: int | None  # known in advance only for the default models

    @property
    def folder(self) -> Path:
        """Exists only once the model is complete."""
        return models_folder() / f"{quote(self.repo.replace('/', '--'))}.{self.purpose}.{FORMAT}"

    @property
    def path(self) -> Path:
        """What `ChatServer`, `Entailment`, `Ranker` or `Embedder` takes."""
        return self.folder / GGUF_FILE if self.purpose == "chat" else self.folder


def chat_model(repo: str) -> LocalModel:
    return LocalModel(repo, "chat", DOWNLOAD_MB.get(repo))


def entailment_model(repo: str) -> LocalModel:
    return LocalModel(repo, "entailment", DOWNLOAD_MB.get(repo))


def ranking_model(repo: str) -> LocalModel:
    return LocalModel(repo, "ranking", DOWNLOAD_MB.get(repo))


def embedding_model(repo: str) -> LocalModel:
    return LocalModel(repo, "embedding", DOWNLOAD_MB.get(repo))


def models_folder() -> Path:
    from platformdirs import user_cache_path

    chosen = os.environ.get("TWOSOURCE_MODELS")
    return Path(chosen).expanduser().absolute() if chosen else user_cache_path("twosource") / "models"


def is_ready(model: LocalModel) -> bool:
    return os.path.isfile(model.folder / (GGUF_FILE if model.purpose == "chat" else ONNX_FILE))  # noqa: PTH113


def ensure(model: LocalModel, say: Callable[[str], None]) -> Path:
    """The model's `path`, after downloading and converting it if need be. Steps are told to `say`."""
    if is_ready(model):
        return model.path
    try:
        with _locked(model, say):
            if not is_ready(model):  # another run may have finished it meanwhile
                _install(model, say)
    except OSError as error:
        raise ModelUnavailableError(f"Cannot store {model.repo}: {disk_advice(error)}") from error
    return model.path


def disk_advice(error: OSError) -> str:
    return (
        f"{error.strerror or error} ({models_folder()}). "
        "Make room there, or set TWOSOURCE_MODELS to a folder that you can write to."
    )


@contextmanager
def _locked(model: LocalModel, say: Callable[[str], None]) -> Iterator[None]:
    from filelock import FileLock, Timeout

    model.folder.parent.mkdir(parents=True, exist_ok=True)
    lock = FileLock(f"{model.folder}.lock")
    try:
        held = lock.acquire(timeout=0)
    except Timeout:
        say(f"Waiting for another run that is preparing {model.repo}.")
        held = lock.acquire()
    with held:
        yield


def _install(model: LocalModel, say: Callable[[str], None]) -> None:
    """Downloads are kept until the model is complete, so that an interrupted run is continued."""
    work = Path(f"{model.folder}.partial")
    downloads, converted = work / "downloads", work / "converted"
    shutil.rmtree(converted, ignore_errors=True)
    converted.mkdir(parents=True)
    _prepare(model, downloads, converted, say)
    for file in converted.iterdir():
        with file.open("rb+") as written:
            os.fsync(written.fileno())  # or a power cut could leave a complete folder of empty files
    shutil.rmtree(model.folder, ignore_errors=True)  # what is left of a model whose file was deleted
    converted.rename(model.folder)
    shutil.rmtree(work, ignore_errors=True)


def _prepare(model: LocalModel, downloads: Path, converted: Path, say: Callable[[str], None]) -> None:
    """Conversion takes gigabytes, which only the end of a process gives back."""
    arguments = (model.repo, model.purpose, str(downloads), str(converted))
    with tempfile.TemporaryFile() as log:
        child = process.start("crew.models.prepare", *arguments, env=QUIET_HUB, log=log)
        try:
            failure = _relay(child.stdout or (), say)
            if child.wait():
                cause = failure or f"{process.last_words(child, log)}. Run again to continue."
                raise ModelUnavailableError(f"Cannot get the {model.purpose} model {model.repo}: {cause}")
        finally:
            process.stop(child)


def _relay(lines: Iterable[str], say: Callable[[str], None]) -> str | None:
    """Passes on what crew.models.prepare reports, and returns its failure, if any."""
    failure, shown = None, -1
    for line in lines:
        kind, _, text = line.strip().partition(" ")
        if kind == "step":
            say(text)
        elif kind == "failure":
            failure = text
        elif kind == "progress":
            done, total = map(int, text.split())
            shown = _show_progress(done, total, shown)
    return failure


def _show_progress(done: int, total: int, shown: int) -> int:
    """One line that is redrawn on a terminal; elsewhere, a line for each new fifth."""
    line, fifth = f"  {done / 1e6:,.0f} of {total / 1e6:,.0f} MB ({done / total:.0%})", 5 * done // total
    if sys.stderr.isatty():
        print(line, end="\n" if done == total else "\r", file=sys.stderr, flush=True)
    elif fifth != shown:
        print(line, file=sys.stderr, flush=True)
    return fifth
