"""Copy the YAML out for editing."""

import json
import re
from collections.abc import Iterator
from difflib import get_close_matches
from pathlib import Path

from crew.errors import ConfigError
from crew.settings.folders import NO_DOMAIN, defaults_folder, domain_folders, files_in
from crew.settings.originals import Originals
from crew.settings.yaml_file import YamlFile

_EDITS_COUNT = "# Only the values that you change here count. The rest follow {what}.\n"


def domain_named(name: str, folder: Path) -> str:
    """The name as its folder spells it. It may be new, unless it looks like a slip."""
    known = {path.name.casefold(): path.name for path in reversed(domain_folders(folder))}
    if name.casefold() in known:
        return known[name.casefold()]
    if not re.fullmatch(r"\w[\w-]{0,59}", name) or name.casefold() == NO_DOMAIN:
        raise ConfigError(f"`{name}` cannot name a domain. Use letters, digits and hyphens, as in `tax-law`.")
    if (folder / "domains" / name).is_dir():
        return name
    shipped = [path.name for path in domain_folders(None)]
    for close in get_close_matches(name.casefold(), shipped, n=1, cutoff=0.65):
        if abs(len(close) - len(name)) <= 2 and close[0] == name[0].casefold():
            raise ConfigError(
                f"No domain is named `{name}`. Did you mean `{close}`? To start your own under this name, "
                f"make the folder {folder / 'domains' / name} and run this again."
            )
    return name


def copy_out(folder: Path, domain: str | None) -> Iterator[tuple[Path, bool]]:
    """Each file, and whether it was written. One that is already there is left as it is."""
    defaults, originals = defaults_folder(), Originals(folder)
    wanted = [(source, folder, _own_text(source, domain)) for source in files_in(defaults).values()]
    if domain:
        shipped = files_in(defaults / "domains" / domain)
        note = _EDITS_COUNT.format(what="the installed release") if shipped else ""
        for source in (shipped or files_in(defaults / "new_domain")).values():
            text = _with_note(source.read_text(encoding="utf-8"), note)
            wanted.append(
                (source, folder / "domains" / domain, text.replace("=../schemas", "=../../schemas"))
            )
    for source, parent, text in wanted:
        path = parent / source.name
        path = path.with_suffix(".yml") if path.with_suffix(".yml").exists() else path
        if written := create(path, text):
            originals.add(path, YamlFile.read(source).data)
        yield path, written
    for source in sorted((defaults / "schemas").glob("*.json")):
        path = folder / "schemas" / source.name
        yield path, create(path, source.read_text(encoding="utf-8"))


def _own_text(source: Path, domain: str | None) -> str:
    text = source.read_text(encoding="utf-8")
    note = _EDITS_COUNT.format(what="the domain, if any, and the installed release")
    if domain and source.stem in ("agents", "settings", "sources"):
        note += f"# A change here holds in every domain. For this one, edit domains/{domain}/{source.name}.\n"
    if domain and source.stem == "settings":
        name = domain if domain[0].isalpha() and domain.lower() not in ("null", "true", "false") else None
        text = re.sub(r"(?m)^domain:.*", f"domain: {name or json.dumps(domain, ensure_ascii=False)}", text)
    return _with_note(text, note)


def _with_note(text: str, note: str) -> str:
    schema_line, _, rest = text.partition("\n")
    return f"{schema_line}\n{note}{rest}"


def create(path: Path, text: str) -> bool:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() or path.is_symlink():
            return False
        with path.open("x", encoding="utf-8") as file:
            file.write(text)
    except OSError as error:
        raise ConfigError(f"Cannot write {path}: {error.strerror}. Name another folder.") from None
    return True
