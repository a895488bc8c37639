"""The run folder on disk."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from filelock import FileLock, Timeout

from crew.dossier import Dossier, Notify, Report, Source
from crew.errors import ConfigError, RunBusyError, TwosourceError
from crew.files import write_atomically
from crew.report.formats import Format
from crew.report.notes import render_notes
from crew.runs.renderings import save_renderings
from crew.settings.labels import Labels

OUTPUTS = Path("outputs")
DOSSIER = "dossier.json"
_SLUG_CHARACTERS = 48


def slug(topic: str) -> str:
    """A folder name that every file system takes. Chinese characters stay."""
    words = re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", topic).lower())
    return "-".join(words)[:_SLUG_CHARACTERS].rstrip("-") or "topic"


def create_folder(topic: str, out: Path | None) -> Path:
    try:
        if out is None:
            return _new_folder(OUTPUTS / f"{datetime.now():%Y%m%d-%H%M%S}-{slug(topic)}")
        if (out / "report.json").exists():
            raise already_finished(out)
        out.mkdir(parents=True, exist_ok=True)
        (out / "trace.jsonl").touch()
    except OSError as error:
        raise ConfigError(
            f"Cannot make the run folder {out or OUTPUTS}: {error.strerror}. Choose another with --out."
        ) from None
    return out


def already_finished(folder: Path) -> ConfigError:
    return ConfigError(f"{folder} already holds a finished report. Choose another --out, or delete it.")


def _new_folder(wanted: Path) -> Path:
    wanted.parent.mkdir(parents=True, exist_ok=True)
    for number in count(1):
        folder = wanted if number == 1 else wanted.with_name(f"{wanted.name}-{number}")
        try:
            folder.mkdir()
            break
        except FileExistsError:
            continue
    return folder


@contextmanager
def locked(folder: Path) -> Iterator[None]:
    """The system releases the lock when its process ends, however that happens."""
    lock = FileLock(folder / ".lock", timeout=0, thread_local=False)
    try:
        lock.acquire()
    except Timeout:
        raise RunBusyError(f"Another process is working in {folder}. Wait for it, or stop it.") from None
    try:
        yield
    finally:
        lock.release()
        if (folder / "report.json").exists():  # whoever comes now will change nothing, so needs no lock
            with suppress(OSError):
                Path(lock.lock_file).unlink()


def finished_report(folder: Path) -> Report | None:
    path = folder / "report.json"
    if not path.exists():
        return None
    try:
        report = Report.model_validate_json(path.read_bytes())
    except ValueError:
        raise TwosourceError(f"{path} is damaged. `twosource verify` says where.") from None
    return report.model_copy(update={"folder": str(folder)})


def save_dossier(folder: Path, dossier: Dossier) -> None:
    """The pages first, so that a saved dossier never names one that is missing."""
    save_pages(folder, dossier.stored_sources)
    write_atomically(
        folder / DOSSIER, json.dumps(dossier.model_dump(), ensure_ascii=False).encode(errors="replace")
    )


def save_pages(folder: Path, sources: Sequence[Source]) -> None:
    for source in sources:
        path, content = folder / "pages" / f"{source.id}.txt", source.text.encode()
        if not path.exists() or path.read_bytes() != content:
            write_atomically(path, content)


def save_report(
    folder: Path, report: Report, dossier: Dossier, labels: Labels, formats: Sequence[Format], notify: Notify
) -> None:
    for index, question in enumerate(dossier.questions):
        claims = [claim for claim in report.claims if claim.question == index]
        if report.checked:  # a rival claim that a source raised belongs in no claim's notes
            claims = [claim for claim in claims if claim.id in report.checked]
        if report.audit:  # only the claims that were searched for have notes
            claims = [claim for claim in report.claims if claim.text == question.text]
        notes = render_notes(question, claims, report.sources, labels)
        write_atomically(folder / "notes" / f"{index + 1}.md", notes)
    save_renderings(folder, report, labels, formats, notify)
