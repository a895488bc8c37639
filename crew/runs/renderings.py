"""Writing a report's files, and sealing them in report.json."""

import json
import shlex
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from crew.dossier import Notice, Notify, Report
from crew.errors import TwosourceError
from crew.files import write_atomically
from crew.report.formats import ALWAYS, Format, file_name, render_as
from crew.runs.seal import Seal, seal_of
from crew.settings.labels import Labels

NOT_WRITTEN = "not_written"
"""The code of the notice that a format failed. Its text begins with the file's name."""


def save_renderings(
    folder: Path, report: Report, labels: Labels, extras: Sequence[Format], notify: Notify
) -> None:
    """A format that fails adds a notice to `report`, which is why Markdown, the plainest, comes last."""
    written = {}
    for kind in [*dict.fromkeys(kind for kind in extras if kind not in ALWAYS), *reversed(ALWAYS)]:
        name = file_name(kind)
        try:
            content = render_as(kind, report, labels)
            write_atomically(folder / name, content)
            written[name] = content
        except Exception as error:  # not even a library's bug may cost the research
            if kind == "md":
                raise
            text = _not_written(folder, kind, error)
            report.notices.append(Notice(code=NOT_WRITTEN, text=text))
            notify(NOT_WRITTEN, text)
    data = report.model_dump(mode="json")
    # Last, because its presence is what marks a run as finished.
    save_json(folder, data, seal_of(data, written))


def save_json(folder: Path, data: Mapping[str, Any], seal: Seal) -> None:
    text = json.dumps({**data, "seal": seal.model_dump(exclude_defaults=True)}, indent=2, ensure_ascii=False)
    write_atomically(folder / "report.json", text + "\n")


def _not_written(folder: Path, kind: Format, error: Exception) -> str:
    cause = str(error) if isinstance(error, TwosourceError) else f"{type(error).__name__}: {error}"
    return (
        f"{file_name(kind)} was not written. {cause.rstrip('.')}. "
        f"To get it later: twosource render {shlex.quote(str(folder))} --format {kind}"
    )
