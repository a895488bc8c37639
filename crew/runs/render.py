"""Another format of a finished run, from its report.json alone."""

from collections.abc import Callable
from pathlib import Path

from crew.dossier import Report
from crew.errors import ConfigError, TwosourceError
from crew.files import write_atomically
from crew.report.formats import Format, file_name, render_as
from crew.runs.folder import locked
from crew.runs.renderings import NOT_WRITTEN, save_json
from crew.runs.seal import Seal, is_as_sealed, with_files
from crew.runs.verify import intact_report, named_folder
from crew.settings.labels import Labels
from crew.settings.schema import Config


def render_file(folder: Path, kind: Format, config: Config, warn: Callable[[str], None]) -> Path:
    """Only the file's own digest is renewed in the seal, so rendering can never vouch for an edit."""
    path = folder / file_name(kind)
    with locked(folder):
        data, report, seal = intact_report(folder)
        if seal is None:
            warn("report.json has no seal, so it may have been edited since the run.")
        content = render_as(kind, _without_mended(report, path), _labels(report, config, warn))
        if path.exists() and not _is_ours(path, content, seal):
            raise TwosourceError(
                f"{path} is not as twosource wrote it, so it was left alone. "
                "Rename or delete it, then render again."
            )
        write_atomically(path, content)
        if not content:
            warn(f"{path.name} is empty, because the report cites no source.")
        if seal and (renewed := with_files(seal, {path.name: content})) != seal:
            save_json(folder, data, renewed)
    return path


def finished_folder(given: Path) -> Path:
    folder = named_folder(given)
    if (folder / "report.json").is_file():
        return folder
    if (folder / "trace.jsonl").exists():
        raise ConfigError(f"The run in {folder} is not finished. Continue it with `twosource resume`.")
    raise ConfigError(f"{folder} is not a run folder. Name the folder that holds report.json.")


def _labels(report: Report, config: Config, warn: Callable[[str], None]) -> Labels:
    if not config.has_labels(report.language):
        warn(
            f"No labels for the language `{report.language}`, so headings and marks are in English. "
            "Give --config the folder of a labels.yaml that has them."
        )
    return config.labels_for(report.language)


def _without_mended(report: Report, path: Path) -> Report:
    """Without the notices that a file could not be written, where it now is."""
    written = (path.name, *(other.name for other in path.parent.glob("report.*")))
    notices = [n for n in report.notices if not (n.code == NOT_WRITTEN and n.text.startswith(written))]
    return report.model_copy(update={"notices": notices})


def _is_ours(path: Path, content: str | bytes, seal: Seal | None) -> bool:
    found = path.read_bytes()
    if found == (content.encode() if isinstance(content, str) else content):
        return True
    return seal is not None and is_as_sealed(path.name, found, seal)
