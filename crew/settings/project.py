"""The files that make a folder a CrewAI project, in which `crewai run` works."""

import json
import re
import shutil
from collections.abc import Iterator
from importlib.metadata import distribution
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit
from urllib.request import url2pathname

from crew.errors import ConfigError
from crew.settings.folders import IMPLICIT, defaults_folder
from crew.settings.starter import create

CREWAI_TABLE = """[tool.crewai]
type = "flow"
definition = "config/flow.yaml"
project_id = "{name}" # without one, `crewai run` rewrites this file
"""
_PROJECT = """[project]
name = "{name}"
version = "0.1.0"
requires-python = "{python}"
dependencies = [{requirement}] # add what your own tools need

"""
_FROM_PATH = "\n[tool.uv.sources]\ntwosource = {{ path = {path}{editable} }}\n"
_UNMANAGED = """
[tool.uv]
# `crewai run` uses the active environment. To let it make its own, put the address of twosource's wheel or
# repository above, as in "twosource @ git+https://…", and remove the next line.
managed = false
"""
_ENV = """# Uncomment what you use. Under `crewai run` this file wins over the shell, so leave no value blank.
# MODEL=deepseek/deepseek-flash
# OPENAI_API_KEY=your-key
# DEEPSEEK_API_KEY=your-key
# ANTHROPIC_API_KEY=your-key
# TAVILY_API_KEY=your-key
"""
_IGNORED = ".env\n.venv/\n__pycache__/\noutputs/\n"


def make_project(folder: Path) -> Iterator[tuple[Path, bool]]:
    """Each file besides the YAML for editing, and whether it was written. None is overwritten."""
    path = folder / IMPLICIT / "flow.yaml"
    yield path, create(path, (defaults_folder() / "flow.yaml").read_text(encoding="utf-8"))
    for name, text in ((".env", _ENV), (".gitignore", _IGNORED)):
        yield folder / name, create(folder / name, text)
    path = folder / "pyproject.toml"
    yield path, not path.exists() and create(path, _pyproject(folder))


def project_name(folder: Path) -> str:
    """One that packaging allows, and that no dependency has."""
    return "-".join([*re.findall(r"[a-z0-9]+", folder.resolve().name.lower()), "research"])


def _pyproject(folder: Path) -> str:
    package, name = distribution("twosource"), project_name(folder)
    requirement, rest = _requirement(json.loads(package.read_text("direct_url.json") or "{}"), folder)
    python = package.metadata["Requires-Python"]
    head = _PROJECT.format(name=name, python=python, requirement=_quoted(requirement))
    return head + CREWAI_TABLE.format(name=name) + rest


def _requirement(origin: dict[str, Any], folder: Path) -> tuple[str, str]:
    """How uv, which `crewai run` calls, can install twosource from where it came: a requirement and a table.

    `origin` is the installer's record of that (PEP 610).
    """
    url = origin.get("url", "")
    inside = f"#subdirectory={origin['subdirectory']}" if "subdirectory" in origin else ""
    if vcs := origin.get("vcs_info"):
        return f"twosource @ {vcs['vcs']}+{url}@{vcs['commit_id']}{inside}", ""
    if url.startswith(("http://", "https://")):
        return f"twosource @ {url}{inside}", ""
    path = Path(url2pathname(urlsplit(url).path))
    if url and path.is_dir():
        editable = ", editable = true" if origin.get("dir_info", {}).get("editable") else ""
        return "twosource", _FROM_PATH.format(path=_quoted(path.as_posix()), editable=editable)
    if url and path.is_file():  # a copy, so that the project can be moved and the download deleted
        _copy(path, folder / "vendor" / path.name)
        return "twosource", _FROM_PATH.format(path=_quoted(f"vendor/{path.name}"), editable="")
    return "twosource", _UNMANAGED


def _copy(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(exist_ok=True)
        if not target.exists():
            shutil.copyfile(source, target)
    except OSError as error:
        raise ConfigError(f"Cannot write {target}: {error.strerror}. Name another folder.") from None


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
