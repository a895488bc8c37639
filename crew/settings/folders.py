"""Where the YAML files are: the defaults, the user's folder and the domains."""

from difflib import get_close_matches
from pathlib import Path

from crew.errors import ConfigError, suggest
from crew.settings.schema import Config

IMPLICIT = Path("config")
NO_DOMAIN = "none"
_SUFFIXES = (".yaml", ".yml")


def defaults_folder() -> Path:
    """config/, which a wheel carries inside the package."""
    package = Path(__file__).parents[1]
    return package / "defaults" if (package / "defaults").is_dir() else package.parent / "config"


def user_folder(given: Path | None) -> Path | None:
    """`--config`, else ./config if it holds any of our files."""
    if given is None:
        return IMPLICIT if _is_ours(IMPLICIT) else None
    given = given.expanduser()
    if _is_ours(given):
        return given
    if _is_ours(given / IMPLICIT):
        raise ConfigError(f"--config {given} holds no YAML of ours. Did you mean {given / IMPLICIT}?")
    names = ", ".join(f"{name}.yaml" for name in Config.model_fields)
    state = f"holds none of {names}" if given.is_dir() else "is not a folder"
    raise ConfigError(
        f"--config {given} {state}. Give the folder that holds your YAML files, or make one with "
        "`twosource init`."
    )


def files_in(folder: Path) -> dict[str, Path]:
    """Our files by name. One that would be ignored for a slip in its name is an error."""
    found: dict[str, Path] = {}
    for path, name in _candidates(folder).items():
        if path.stem.lower() != name or path.suffix.lower() not in _SUFFIXES:
            raise ConfigError(f"{path}: no file of this name is read. Did you mean `{name}.yaml`?")
        if name in found:
            raise ConfigError(f"{found[name]} and {path} are both there. Keep one of the two.")
        found[name] = path
    return found


def domain_folders(folder: Path | None) -> list[Path]:
    """Every domain: those that ship, then the user's."""
    roots = [root / "domains" for root in (defaults_folder(), folder) if root]
    return [path for root in roots for path in _entries(root) if _candidates(path)]


def unknown_domain(name: str, folder: Path | None) -> str:
    return suggest(name, dict.fromkeys(path.name for path in domain_folders(folder)))


def _is_ours(folder: Path) -> bool:
    return any(_candidates(path) for path in (folder, *_entries(folder / "domains")))


def _candidates(folder: Path) -> dict[Path, str]:
    return {path: name for path in _entries(folder) if (name := _meant_as(path)) and path.is_file()}


def _meant_as(path: Path) -> str | None:
    path = Path(path.name.lower().removesuffix(".txt"))  # Notepad adds it, and Explorer hides it
    if path.suffix not in (*_SUFFIXES, ".ymal", ".yam"):
        return None
    # `agents2.yaml` is someone's spare copy, and `resources.yaml` another word.
    names = [
        name
        for name in Config.model_fields
        if abs(len(name) - len(path.stem)) <= 1 and path.stem.replace(name, "") in ("", "s", path.stem)
    ]
    return next(iter(get_close_matches(path.stem, names, n=1, cutoff=0.8)), None)


def _entries(folder: Path) -> list[Path]:
    try:
        return sorted(folder.iterdir()) if folder.is_dir() else []
    except OSError as error:
        raise ConfigError(f"Cannot read {folder}: {error.strerror}. Check its permissions.") from None
