"""Speed and cost, on the frozen web at 0.3 s a request, with a stand-in model. Use an idle machine."""

import argparse
import os
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from datetime import datetime
from functools import partial
from pathlib import Path
from statistics import mean, median

import crew
from benchmarks import peer
from benchmarks.conflicts import conflict_records
from benchmarks.diligent import diligent
from benchmarks.frozen_web import documents_in, serve
from benchmarks.rig import TWOSOURCE, Measure, Rig
from benchmarks.stand_in import Count, stand_in
from crew.dossier import Document
from crew.errors import ConfigError, TwosourceError
from crew.text.words import estimate_tokens

DELAY = 0.3
_ASIDES = ("", " Give the evidence.", " What do experts say?")
_REPORTS = (("quick", "quick", False), ("quick, two hops", "quick", True), ("standard", "standard", False))


@dataclass(frozen=True)
class Bench:
    rig: Rig
    options: argparse.Namespace
    questions: list[str]
    """Those with the most text behind them come first, so that no run is short of sources."""
    documents: list[Document]

    @property
    def topics(self) -> list[str]:
        return self.questions[: self.options.topics]

    def batch(self, count: int, jobs: int, pace: float = 1) -> Measure:
        topics = [question + aside for aside in _ASIDES for question in self.questions][:count]
        path = self.rig.out / f"{count}-topics.txt"
        path.write_text("\n".join(topics), encoding="utf-8")
        flags = "--jobs", str(jobs), "--depth", self.options.depth
        return self.rig.twosource(f"batch-{count}", "batch", str(path), *flags, pace=pace)


def against_peer(bench: Bench) -> Iterator[str]:
    """Wall time, tokens and memory of a report, beside GPT Researcher's."""
    rig, python, theirs = bench.rig, bench.options.peer, []
    if python:
        rig.process("warm-up", [str(python), "-c", "import gpt_researcher, langchain_openai"])
        variables = peer.environment(rig.web.url)
        theirs = [
            rig.with_model("peer", peer.command(python, t), peer.answer, variables) for t in bench.topics
        ]
        yield f"GPT Researcher: {_cost(theirs)}"
    for name, depth, hops in _REPORTS:
        answer = partial(diligent, hops=hops)
        runs = [rig.twosource(depth, "run", t, "--depth", depth, answer=answer) for t in bench.topics]
        ratio = f"; {_seconds(runs) / _seconds(theirs):.2f} of the peer's time" if theirs else ""
        claims, rounds = mean(len(run.report.claims) for run in runs), mean(run.rounds for run in runs)
        chain = mean(run.calls_in_sequence for run in runs)
        work = f"{rounds:.0f} rounds, {chain:.0f} calls in sequence, {claims:.0f} claims"
        yield f"{name}: {_cost(runs)}, {work}{ratio}"


def prompts(bench: Bench) -> Iterator[str]:
    """The largest prompt after 2 rounds and after 20."""
    for rounds in (2, 20):
        config = bench.rig.out / f"{rounds}-rounds"
        config.mkdir(exist_ok=True)
        depth = f"{{min_rounds: {rounds}, rounds: {rounds}, pages: {7 * rounds + 3}, model_calls: null}}"
        (config / "settings.yaml").write_text(f"depths: {{standard: {depth}}}")
        arguments = "run", bench.topics[0], "--config", str(config)
        roaming = partial(
            diligent, subjects=iter(bench.questions[1:])
        )  # one topic's pages would soon run out
        run = bench.rig.twosource("prompts", *arguments, answer=roaming, pace=0)
        writer, others = (
            max(item.prompt_tokens for item in run.exchanges if item.is_writer == is_writer)
            for is_writer in (True, False)
        )
        yield f"{run.rounds} rounds, {run.pages} pages: Writer {writer:,} tokens, others {others:,}"


def jobs(bench: Bench) -> Iterator[str]:
    """A batch with --jobs 8 against one topic after another."""
    count, few = bench.options.batch, min(bench.options.batch, bench.options.serial)
    together, serial = bench.batch(count, jobs=8), bench.batch(few, jobs=1)
    yield f"{count} topics, --jobs 8: {_cost([together])}"
    yield f"{few} topics, --jobs 1: {_cost([serial])}"
    seconds = serial.seconds
    if few < count:
        reports = serial.folder.glob("out/*/report.json")
        each = [crew.Report.model_validate_json(path.read_bytes()).usage.seconds for path in reports]
        seconds += (count - few) * mean(each[1:] or each)
        yield f"{count} topics, --jobs 1: {seconds:.0f} s, extrapolated (--serial {count} measures it)"
    yield f"{seconds / together.seconds:.1f} times as fast"


def memory(bench: Bench) -> Iterator[str]:
    """Peak memory of a batch, and of one ten times its size. The model replies at once."""
    peaks = []
    for count in (bench.options.batch, 10 * bench.options.batch):
        run = bench.batch(count, jobs=8, pace=0)
        peaks.append(run.megabytes)
        yield f"{count} topics: {run.megabytes:.0f} MB, {run.cpu_seconds / count:.1f} s of CPU a topic"
    yield f"{peaks[1] / peaks[0]:.2f} times the memory"


def checking(bench: Bench) -> Iterator[str]:
    """Twenty claims checked against 10 pages and against 100. The model replies at once, to hide no work."""
    pages = bench.documents[:100]
    sentences = (line for page in pages[:10] for line in page.text.split(". ")[2:6])
    claims = [f"{line}." for line in sentences if 40 < len(line) < 200 and "\n" not in line][:20]
    seconds = {}
    with stand_in(diligent, bench.rig.count, pace=0) as model:
        os.environ.update(model.environment)
        crew.check(["This first check loads CrewAI."], documents=bench.documents[-1:])
        for count in (10, 100):
            started = time.monotonic()
            crew.check(claims, documents=pages[:count])
            seconds[count] = time.monotonic() - started
            yield f"{len(claims)} claims, {count} pages: {seconds[count]:.2f} s"
    yield f"{seconds[100] / seconds[10]:.1f} times the time"


def embedded(bench: Bench) -> Iterator[str]:
    """The real embedded model at `quick`. Run it once before, so that the models are cached."""
    command = [*TWOSOURCE, "run", bench.topics[0], "--model", "embedded", "--depth", "quick", "--out", "out"]
    run = bench.rig.process("embedded", command)
    yield f"{run.seconds:.0f} s, {run.megabytes:,.0f} MB, {run.pages} pages, {len(run.report.claims)} claims"


def startup(bench: Bench) -> Iterator[str]:
    """Commands that must answer at once: the median of five."""
    rig = bench.rig
    folder = rig.twosource("to-verify", "run", bench.topics[0], pace=0).folder / "out"
    cases = {
        "--help": (["--help"], 0),
        "verify": (["verify", str(folder)], 0),
        "a configuration error": (["run", "A topic", "--search", "misspelt"], 2),
    }
    for name, (arguments, status) in cases.items():
        runs = [rig.process("startup", [*TWOSOURCE, *arguments], status=status) for _ in range(5)]
        cpu = median(run.cpu_seconds for run in runs)
        yield f"{name}: {median(run.seconds for run in runs):.2f} s ({cpu:.2f} s of CPU)"


ROWS: dict[str, Callable[[Bench], Iterator[str]]] = {
    "report": against_peer,
    **{row.__name__: row for row in (prompts, jobs, memory, checking, embedded, startup)},
}


def _seconds(runs: Sequence[Measure]) -> float:
    return mean(run.seconds for run in runs)


def _cost(runs: Sequence[Measure]) -> str:
    return (
        f"{_seconds(runs):.1f} s ({mean(run.cpu_seconds for run in runs):.1f} s of CPU), "
        f"{max(run.megabytes for run in runs):.0f} MB, {mean(len(run.exchanges) for run in runs):.0f} calls, "
        f"{mean(run.tokens for run in runs):,.0f} tokens, {mean(run.pages for run in runs):.0f} pages"
    )


def _counter(python: Path | None) -> tuple[str, Count]:
    if python and (folder := peer.tokenizer_folder(python)):
        os.environ["TIKTOKEN_CACHE_DIR"] = str(folder)
    if "TIKTOKEN_CACHE_DIR" not in os.environ:
        return "our own estimate, which runs high (--peer brings tiktoken's files)", estimate_tokens
    import tiktoken

    encoding = tiktoken.get_encoding("o200k_base")
    return "tiktoken's o200k_base", lambda text: len(encoding.encode_ordinary(text))


def benchmark(options: argparse.Namespace) -> None:
    records = conflict_records(options.data)
    if options.peer and not options.peer.is_file():
        raise ConfigError(f"{options.peer} does not exist. Give --peer the python that has gpt-researcher.")
    if unknown := [name for name in options.rows if name not in ROWS]:
        raise ConfigError(f"There is no row {unknown[0]}. Choose from {', '.join(ROWS)}.")
    records.sort(key=lambda record: -sum(len(d["text"]) for d in record["docs"]))
    documents, (tokenizer, count) = documents_in(records), _counter(options.peer)
    options.out.mkdir(parents=True, exist_ok=True)
    print(f"{os.cpu_count()} cores. Tokens by {tokenizer}. Runs are kept in {options.out}")
    with serve(documents, DELAY) as web:
        rig = Rig(web, count, options.out.resolve())
        rig.process("warm-up", [sys.executable, "-c", "import crew.flows.research, crew.cli.main"])
        bench = Bench(rig, options, [record["query"] for record in records], documents)
        for name in options.rows or ROWS:
            print(f"\n{name}: {ROWS[name].__doc__}", flush=True)
            for line in ROWS[name](bench):
                print(f"  {line}", flush=True)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.speed", description=__doc__)
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}; default: all")
    parser.add_argument("--data", type=Path, required=True, help="the folder that holds conflicts.jsonl")
    parser.add_argument(
        "--peer", type=lambda path: Path(path).absolute(), help="the python that has gpt-researcher 0.16"
    )
    parser.add_argument("--topics", type=int, default=1, help="how many topics `report` averages over")
    parser.add_argument("--batch", type=int, default=20, help="how many topics `jobs` and `memory` run")
    parser.add_argument("--serial", type=int, default=3, help="how many of them `jobs` also runs one by one")
    parser.add_argument("--depth", default="quick", help="the depth of those batches")
    new_folder = Path(f"outputs/speed-{datetime.now():%Y%m%d-%H%M%S}")
    parser.add_argument("--out", type=Path, default=new_folder, help="the folder of runs")
    try:
        benchmark(parser.parse_args(arguments))
    except TwosourceError as error:
        parser.exit(error.exit_status, f"{error}\n")


if __name__ == "__main__":
    main()
