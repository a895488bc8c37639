"""Reading a run folder back, to see whether it keeps its promises and is as it was written."""

import hashlib
import json
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from crew.dossier import Report, Source
from crew.errors import ConfigError, TwosourceError
from crew.runs.invariants import broken_promises, placed_sentences
from crew.runs.seal import Seal, changed_items, changed_lines, excerpt, is_as_sealed, place_of

FORMAT = 1


@dataclass
class Outcome:
    problems: list[str] = field(default_factory=list)
    """Each begins with its place."""
    caveats: list[str] = field(default_factory=list)
    extent: str = ""


class _DamagedError(Exception):
    """A file cannot be examined. The message begins with its name."""


def named_folder(given: Path) -> Path:
    """A run's folder may also be named by one of its reports."""
    path = given.expanduser()
    return path.parent if path.is_file() and path.stem == "report" else path


def verify_folder(given: Path) -> Outcome:
    folder = named_folder(given)
    if not any((folder / name).exists() for name in ("report.json", "report.md", "trace.jsonl")):
        raise ConfigError(f"{folder} is not a run folder. Name the folder that holds report.json.")
    outcome = Outcome()
    try:
        _examine(folder, outcome)
    except _DamagedError as error:
        outcome.problems.append(str(error))
    if not any(folder.glob("report.*")):
        outcome.caveats.append("If the run is not finished, continue it with `twosource resume`.")
    return outcome


def intact_report(folder: Path) -> tuple[dict[str, Any], Report, Seal | None]:
    """report.json as data, as a report, and its seal, if that file by itself shows no alteration."""
    try:
        data = _report_data(folder)
        seal, report = _seal(data), _parsed(data)
        problems = [*(changed_items(data, seal) if seal else ()), *broken_promises(report, {})]
        if problems:
            raise _DamagedError(problems[0])
    except _DamagedError as error:
        raise TwosourceError(
            f"{error}. Restore report.json in {folder}; `twosource verify` lists every problem."
        ) from None
    return data, report, seal


def intact_pages(folder: Path, sources: Sequence[Source]) -> dict[str, str]:
    """The text of each source, or an error if one is missing or altered."""
    problems: list[str] = []
    pages = _pages(folder, sources, problems)
    if problems:
        raise TwosourceError(f"In {folder}, {problems[0]}. Restore that file, or start a new run.")
    return pages


def _examine(folder: Path, outcome: Outcome) -> None:
    data, problems = _report_data(folder), outcome.problems
    seal = _seal(data)
    if seal:
        problems += changed_items(data, seal)
        for name in seal.files:
            try:
                problems += changed_lines(name, _text(folder, name), seal)
            except _DamagedError as error:
                problems.append(str(error))
        outcome.caveats += _edited_exports(folder, seal)
    report = _parsed(data)
    pages = _pages(folder, [*report.sources, *report.earlier_sources], problems)
    problems += broken_promises(report, pages)
    if not seal:
        problems += _unprinted(report, _text(folder, "report.md"))
        outcome.caveats.append("report.json has no seal, so edits that keep it consistent cannot be seen.")
    quotes, sentences = sum(len(claim.evidence) for claim in report.claims), len(list(report.sentences()))
    sentences += len(report.audit)
    outcome.extent = (
        f"Pages: {len(pages)}. Quotes: {quotes}. Claims: {len(report.claims)}. Sentences: {sentences}."
    )


def _edited_exports(folder: Path, seal: Seal) -> Iterator[str]:
    for name in seal.exports:
        with suppress(_DamagedError):
            if not is_as_sealed(name, _bytes(folder, name), seal):
                yield f"{name} has been edited since it was written, so this check does not cover it."


def _report_data(folder: Path) -> dict[str, Any]:
    try:
        data = json.loads(_bytes(folder, "report.json"))
    except json.JSONDecodeError as error:
        raise _DamagedError(f"report.json, line {error.lineno}: is not valid JSON ({error.msg})") from None
    except (ValueError, RecursionError):
        raise _DamagedError("report.json: is not valid JSON") from None
    if not isinstance(data, dict) or data.get("format") != FORMAT:
        raise ConfigError(
            f"{folder / 'report.json'} is not in format {FORMAT}, the one that this version reads. "
            "If a newer twosource wrote it, upgrade."
        )
    return data


def _seal(data: dict[str, Any]) -> Seal | None:
    try:
        return Seal.model_validate(data["seal"]) if "seal" in data else None
    except ValidationError:
        raise _DamagedError("report.json: `seal` has been altered") from None


def _parsed(data: dict[str, Any]) -> Report:
    try:
        return Report.model_validate(data)
    except ValidationError as error:
        problem = error.errors()[0]
        raise _DamagedError(
            f"report.json, at {'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        ) from None


def _pages(folder: Path, sources: Sequence[Source], problems: list[str]) -> dict[str, str]:
    pages = {}
    for source in sources:
        name = f"pages/{source.id}.txt"
        try:
            data = _bytes(folder, name)
        except _DamagedError as error:
            problems.append(str(error))
            continue
        unix = data.replace(b"\r\n", b"\n")
        forms = (data, unix, unix.replace(b"\n", b"\r\n"))  # git converts line ends
        intact = [form for form in forms if hashlib.sha256(form).hexdigest() == source.sha256]
        if not intact:
            problems.append(f"{name}: has been altered; it does not match the sha256 of source {source.id}")
        pages[source.id] = (intact[0] if intact else data).decode(errors="replace")
    return pages


def _unprinted(report: Report, markdown: str) -> Iterator[str]:
    """Without a seal, the two files can still be held against each other, punctuation and escapes aside."""
    printed = "".join(filter(str.isalnum, markdown))
    for path, sentence in placed_sentences(report):
        if "".join(filter(str.isalnum, sentence.text)) not in printed:
            yield f"{place_of(path)}: {excerpt(sentence.text)} is not in report.md"


def _text(folder: Path, name: str) -> str:
    return _bytes(folder, name).decode("utf-8-sig", "replace")


def _bytes(folder: Path, name: str) -> bytes:
    path = folder / name
    try:
        # The names come from a file that someone else may have sent.
        if not path.resolve().is_relative_to(folder.resolve()):
            raise _DamagedError(f"{name}: lies outside the run folder")
        if not path.is_file():
            raise _DamagedError(f"{name}: is missing")
        return path.read_bytes()
    except (OSError, ValueError) as error:
        raise _DamagedError(f"{name}: cannot be read ({error})") from None
