"""Files that come with a request. They are kept in the run's folder, so that it can be resumed."""

from collections.abc import Sequence
from pathlib import Path

from crew.runs.audits import Upload
from crew.runs.folder import slug
from crew.runs.options import Options, ResolvedSettings
from crew.sources.search.registry import WEB

UPLOADS = "uploads"


def save_uploads(folder: Path, files: Sequence[Upload]) -> list[Path]:
    """Under names of our own making, which keep the words and the suffix of the given ones."""
    folder.mkdir()
    paths: list[Path] = []
    for file in files:
        stem, _, suffix = file.name.rpartition(".") if "." in file.name else (file.name, "", "txt")
        path = folder / f"{slug(stem)}.{slug(suffix)[:10]}"
        while path.exists():
            path = path.with_stem(f"{path.stem}-2")
        path.write_bytes(file.data)
        paths.append(path)
    return paths


def with_uploads(options: Options, folder: Path, *, only_files: bool) -> Options:
    """Unless `only_files`, they come on top of whatever would have been searched."""
    if only_files:
        return options.model_copy(update={"sources": [folder], "search": []})
    search = options.backends
    if not search and not options.sources:
        search = ResolvedSettings(options).config.sources.search or [WEB]
    return options.model_copy(update={"sources": [*options.sources, folder], "search": search})
