"""The child process in which the store downloads and converts a model. It reports in lines of KIND TEXT."""

import errno
import json
import shutil
import sys
from pathlib import Path

from huggingface_hub import constants
from huggingface_hub.errors import HFValidationError

from crew.models.hub import DamagedDownloadError, Repository
from crew.models.process import exit_with_parent
from crew.models.store import GGUF_FILE, ONNX_FILE, disk_advice
from crew.runtime.network import adapt_process

DESCRIPTION = ("config.json", "tokenizer.json")
CHECKPOINT = (*DESCRIPTION, "tokenizer_config.json", "model.safetensors")
CONVERTIBLE = {
    "chat": ("llama",),
    "entailment": ("deberta-v2", "bert"),
    "ranking": ("deberta-v2", "bert"),
    "embedding": ("bert",),
}
QUANTISATIONS = ("q4_0", "q4_k_m", "q8_0", "")  # fastest on a CPU first; last, whatever there is
DISK_ERRORS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EACCES, errno.EROFS)
OTHER_MODEL = "Name another model in the settings."


class UnsuitableModelError(Exception):
    """The repository holds nothing that can be run for this purpose."""


def report(kind: str, text: str) -> None:
    print(kind, " ".join(text.split()), flush=True)


def prepare(repo: str, purpose: str, downloads: Path, target: Path) -> None:
    repository = Repository(repo, downloads, report)
    source = repository.cached(CHECKPOINT)
    if source is None or not _convertible(source / "config.json", purpose):
        if _take_published(repository, purpose, target):
            return
        source = _fetch_checkpoint(repository, purpose, downloads / "checkpoint")
    report("step", f"Converting {repo}; this is done once.")
    try:
        _convert(source, target)
    except (KeyError, ValueError) as error:
        raise UnsuitableModelError(f"it cannot be converted ({error})") from error


def _take_published(repository: Repository, purpose: str, target: Path) -> bool:
    files = repository.files
    if purpose == "chat":
        whole = [name for name in files if name.endswith(".gguf") and "-of-" not in name]
        best = next((name for kind in QUANTISATIONS for name in whole if kind in name.lower()), None)
        wanted = {GGUF_FILE: best} if best else {}
    elif not {"onnx/model.onnx", *DESCRIPTION} <= set(files):
        return False
    elif set(CHECKPOINT) <= set(files) and _convertible(repository.fetch("config.json"), purpose):
        return False  # a published graph is full precision; ours is about twice as fast
    else:
        names = (*DESCRIPTION, "onnx/model.onnx", "onnx/model.onnx_data")
        wanted = {Path(name).name: name for name in names if name in files}
    fetched = {local: repository.fetch(name) for local, name in wanted.items()}
    for local, file in fetched.items():
        file.rename(target / local)
    return bool(wanted)


def _fetch_checkpoint(repository: Repository, purpose: str, folder: Path) -> Path:
    if missing := [name for name in CHECKPOINT if name not in repository.files]:
        raise UnsuitableModelError(f"its repository has no {missing[0]}")
    if not _convertible(repository.fetch("config.json"), purpose):
        raise UnsuitableModelError(f"only {' and '.join(CONVERTIBLE[purpose])} models can be converted")
    folder.mkdir(exist_ok=True)
    for name in CHECKPOINT:
        (folder / name).unlink(missing_ok=True)
        _link(repository.fetch(name), folder / name)
    return folder


def _link(file: Path, name: Path) -> None:
    try:
        name.hardlink_to(file)
    except OSError:  # a file system without links
        shutil.copyfile(file, name)


def _convertible(config: Path, purpose: str) -> bool:
    return json.loads(config.read_bytes()).get("model_type") in CONVERTIBLE[purpose]


def _convert(source: Path, target: Path) -> None:
    from crew.models.convert import bert, deberta, llama
    from crew.models.convert.checkpoint import Checkpoint

    checkpoint = Checkpoint(source)
    architecture = checkpoint.config["model_type"]
    if architecture == "llama":
        llama.convert(checkpoint, target / GGUF_FILE)
        return
    (bert if architecture == "bert" else deberta).convert(checkpoint, target / ONNX_FILE)
    for name in DESCRIPTION:
        shutil.copyfile(source / name, target / name)


def explain(error: Exception, target: Path) -> str:
    """The cause and the next step."""
    status = getattr(getattr(error, "response", None), "status_code", None)
    if isinstance(error, UnsuitableModelError):
        return f"{error}. {OTHER_MODEL}"
    if isinstance(error, HFValidationError):
        return f"that is not a repository name, which looks like owner/model. {OTHER_MODEL}"
    if isinstance(error, DamagedDownloadError):
        return f"{error} arrived damaged and was removed. Run again to download it afresh."
    # numpy reports a short write without an errno, so the disk itself is asked too.
    if isinstance(error, OSError) and (error.errno in DISK_ERRORS or shutil.disk_usage(target).free < 1e6):
        return disk_advice(error)
    if status in (401, 403, 404):
        return (
            f"{constants.ENDPOINT} does not offer it (HTTP {status}). "
            "Check the name, and set HF_TOKEN if the model is private or gated."
        )
    if isinstance(error, OSError) or type(error).__module__.startswith(("httpx", "huggingface_hub")):
        cause = f"HTTP {status}" if status else str(error) or type(error).__name__
        return (
            f"the download from {constants.ENDPOINT} failed ({cause}). Check the connection, or set "
            "HF_ENDPOINT to a mirror, and run again: the download continues where it stopped."
        )
    return f"its files cannot be read ({type(error).__name__}: {error}). {OTHER_MODEL}"


def main(repo: str, purpose: str, downloads: str, target: str) -> None:
    exit_with_parent()
    adapt_process()
    try:
        prepare(repo, purpose, Path(downloads), Path(target))
    except Exception as error:  # noqa: BLE001  (whatever went wrong, the parent must be told in words)
        report("failure", explain(error, Path(target)))
        sys.exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
