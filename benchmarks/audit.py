"""`twosource audit`: tying citations to sentences, experts' labels, planted faults, and speed."""

import argparse
import json
import re
import tempfile
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from benchmarks.faults import plant
from benchmarks.frozen_web import documents_in, read_records, serve
from benchmarks.judging import share
from benchmarks.rig import Rig
from benchmarks.speed import DELAY
from crew.dossier import AuditedSentence, Document, Report
from crew.errors import TwosourceError
from crew.runs.options import Options
from crew.runs.service import Service
from crew.sources.fusion import page_key
from crew.sources.given.files import read_text
from crew.text.words import estimate_tokens
from tests.support.model import Call, Message, faithful

_NUMBER = re.compile(r"\[(\d+)\]")
_LIST = re.compile(r"^\[\d+\].*", re.MULTILINE | re.DOTALL)
_SOURCES = re.compile(r"^\W*(?:References|Sources|Works cited)\b.{0,30}$", re.MULTILINE | re.IGNORECASE)
_FLAGS = ("partly_supported", "not_supported", "contradicted")
_FAULTS, _WORDS, _LINKS = 50, 5000, 60


def ties(options: argparse.Namespace) -> Iterator[str]:
    """Of each [n] in the peers' reports: does the sentence that it ends have the address listed for n?"""
    marks, addresses = [], {}
    for record in _peer_reports(options):
        sentences = [
            (_letters(each.text), {page_key(citation.url) for citation in each.citations})
            for each in read_text(record["report"]).sentences
        ]
        text = record["report"].replace("\\", "")
        body, listed = _SOURCES.split(_LIST.sub("", text))[0], _listed(text)
        for mark in _NUMBER.finditer(body):
            before = _letters(_NUMBER.sub("", body[: mark.start()].rpartition("\n")[2].rpartition("|")[2]))
            if before and (url := listed.get(mark[1])):
                key = page_key(url)
                marks.append(any(before[-20:] in own and key in urls for own, urls in sentences))
                addresses[record["id"], key] = addresses.get((record["id"], key), True) and marks[-1]
    yield f"marks tied: {share(marks):.3f} of {len(marks)}"
    yield f"addresses tied at every mark: {share(addresses.values()):.3f} of {len(addresses)}"


def expertqa(options: argparse.Namespace) -> Iterator[str]:
    """Sentences that experts held against the passages cited. A sentence passes if it is `supported`."""
    records = read_records(options.data / "expertqa/answers.jsonl")
    if options.sample:
        records = [_as_one(records, options.sample)]
    passed: dict[bool, list[bool]] = {True: [], False: []}
    with Service() as service:
        for record in records:
            documents = [Document(url=page["url"], text=page["text"]) for page in record["docs"]]
            report = service.audit(record["report"], _options(options), documents).result()
            for label in _labels(record):
                verdicts = {each.verdict for each in _within(label["sentence"], report)} - {"no_claim"}
                passed[label["supported"]].append(verdicts == {"supported"})
    accepted, rejected = share(passed[True]), 1 - share(passed[False])
    yield f"supported passed: {accepted:.3f} of {len(passed[True])}"
    yield f"unsupported not passed: {rejected:.3f} of {len(passed[False])}"
    yield f"balanced accuracy: {(accepted + rejected) / 2:.3f}"


def planted(options: argparse.Namespace) -> Iterator[str]:
    """Audits a peer's report, plants faults in sentences that were `supported`, and audits those again."""
    record = next(record for record in _peer_reports(options) if options.report in record["id"])
    with serve(documents_in([record])), Service() as service:
        text = record["report"].replace("https://", "http://")  # the frozen web has no certificates
        clean = service.audit(text, _options(options, "clean"), cited_only=True).result()
        yield f"as written: {dict(Counter(sentence.verdict for sentence in clean.audit))}"
        text, faults = plant(clean, options.sample or _FAULTS)
        faulty = service.audit(text, _options(options, "planted"), cited_only=True).result()
    flagged: dict[str, list[bool]] = {}
    for fault in faults:
        verdicts = [each.verdict for each in _within(fault.text, faulty)]
        flagged.setdefault(fault.kind, []).append(any(verdict in _FLAGS for verdict in verdicts))
        if not flagged[fault.kind][-1]:
            yield f"missed {fault.kind} ({', '.join(verdicts)}): {fault.text}"
    for kind, outcomes in {**flagged, "all": [each for some in flagged.values() for each in some]}.items():
        yield f"{kind} flagged: {sum(outcomes)} of {len(outcomes)}"


def speed(options: argparse.Namespace) -> Iterator[str]:
    """The whole command, on peers' text cut to 5,000 words and 60 links, with the stand-in model."""
    records = _peer_reports(options)
    out = options.out or Path(tempfile.mkdtemp())
    out.mkdir(parents=True, exist_ok=True)
    (out / "report.md").write_text(_long_report(records), encoding="utf-8")
    with serve(documents_in(records), DELAY) as web:
        rig = Rig(web, estimate_tokens, out.resolve())
        run = rig.twosource("audit", "audit", str(out.resolve() / "report.md"), answer=_faithful)
    report = run.report
    words = sum(len(sentence.text.split()) for sentence in report.audit)
    yield f"{words:,} words, {len(report.links)} links, {run.pages} pages read; {report.status}"
    yield f"{run.seconds:.0f} s ({run.cpu_seconds:.0f} s of CPU)"
    yield f"{len(run.exchanges)} calls, {run.tokens:,} tokens"


ROWS: dict[str, Callable[[argparse.Namespace], Iterator[str]]] = {
    row.__name__: row for row in (ties, expertqa, planted, speed)
}


def _listed(text: str) -> dict[str, str]:
    """The closing list, read apart from the product. The data set's `citation_urls` garbles one report's."""
    entries = re.findall(r"^((?:\[\d+\] )+).*?(https?://[^\s\]]+)", text, re.MULTILINE | re.DOTALL)
    return {number: url for marks, url in entries for number in _NUMBER.findall(marks)}


def _faithful(call: Call) -> Message:
    return Message(json.dumps(faithful(call)))


def _long_report(records: Sequence[dict[str, Any]]) -> str:
    """The peers' sentences in order, each with those of its citations that are among the first 60 pages."""
    readable = {page_key(page.url) for page in documents_in(records)}
    lines, words = [], 0
    numbers: dict[str, int] = {}
    for sentence in (each for record in records for each in read_text(record["report"]).sentences):
        urls = [
            each.url.replace("https:", "http:")
            for each in sentence.citations
            if page_key(each.url) in readable
        ]
        new = [url for url in urls if url not in numbers][: _LINKS - len(numbers)]
        # Once half the words are used, only sentences with a new page are taken, until there are enough.
        if words < _WORDS and (new or words < _WORDS / 2 or len(numbers) == _LINKS):
            numbers |= {url: number for number, url in enumerate(new, len(numbers) + 1)}
            lines.append(sentence.text + "".join(f"[{numbers[url]}]" for url in urls if url in numbers))
            words += len(sentence.text.split())
    return "\n\n".join([*lines, *(f"[{number}] {url}" for url, number in numbers.items())])


def _as_one(records: Sequence[dict[str, Any]], size: int) -> dict[str, Any]:
    """One report of the answers with most labels of both kinds for each page, which takes few model calls."""

    def yield_of(record: dict[str, Any]) -> float:
        kinds = Counter(label["supported"] for label in _labels(record))
        return min(kinds[True], kinds[False]) / max(1, len(record["docs"]))

    sections, links, pages, labels = [], list[str](), dict[str, str](), list[dict[str, Any]]()
    for record in sorted(records, key=yield_of, reverse=True):
        if len(labels) >= size:
            break
        text = _NUMBER.sub(lambda mark: f"[{int(mark[1]) + 20 * len(sections)}]", record["report"])
        sections.append(f"## {record['topic']}\n\n{_LIST.sub('', text)}")
        links += _LIST.findall(text)
        labels += _labels(record)
        for page in record["docs"]:
            pages[page["url"]] = f"{pages.get(page['url'], '')}\n{page['text']}".strip()
    return {
        "report": "\n\n".join(["# Answers", *sections, "## References", *links]),
        "docs": [{"url": url, "text": text} for url, text in pages.items()],
        "labels": labels[:size],
    }


def _labels(record: dict[str, Any]) -> list[dict[str, Any]]:
    return [label for label in record["labels"] if label["supported"] is not None]


def _within(text: str, report: Report) -> list[AuditedSentence]:
    """The audit's sentences that make up `text`, or the one that holds it."""
    wanted = _letters(_NUMBER.sub("", text))
    found = [(each, _letters(each.text)) for each in report.audit]
    return [each for each, own in found if wanted in own or (len(own) > 15 and own in wanted)]


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text))


def _peer_reports(options: argparse.Namespace) -> list[dict[str, Any]]:
    return read_records(options.data / "wiki_live/reports.jsonl")


def _options(options: argparse.Namespace, name: str = "") -> Options:
    out = options.out / name if options.out and name else None
    return Options.of(model=options.model, config=options.config, out=out)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.audit", description=__doc__)
    parser.add_argument("row", choices=ROWS)
    parser.add_argument("--data", type=Path, required=True, help="the folder of data sets")
    parser.add_argument("--model", default="none", help="as for `twosource audit`; the default is none")
    parser.add_argument("--config", type=Path, help="as for `twosource audit`")
    parser.add_argument("--sample", type=int, help="how many sentences to score, or faults to plant")
    parser.add_argument(
        "--report", default="openai/Endorois", help="part of the id of the report to plant in"
    )
    parser.add_argument("--out", type=Path, help="where `planted` and `speed` keep their runs")
    options = parser.parse_args(arguments)
    try:
        for line in ROWS[options.row](options):
            print(line, flush=True)
    except (TwosourceError, FileNotFoundError) as error:
        parser.exit(1, f"{error}\n")


if __name__ == "__main__":
    main()
