"""How many of a topic's key points a report states, by the local entailment model."""

import argparse
import random
import re
import sqlite3
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any

from benchmarks.frozen_web import read_records, record_about
from crew.errors import ConfigError, TwosourceError
from crew.models import store
from crew.models.entailment import Entailment
from crew.settings.load import load_config
from crew.sources.cache import cache_folder, key_of
from crew.sources.formats.markdown import markdown_text
from crew.text.bm25 import Index
from crew.text.sentences import split_sentences
from crew.text.words import terms

THRESHOLD = 0.15
"""What `--calibrate` chose. Choose it again after changing the model or the passages."""
_NEIGHBOUR_PAIRS = 2
_SCATTERED_SENTENCES = 3
_BATCH = 16
_REFERENCES = re.compile(
    r"^[#*\d\\. ]*(?:references|sources|works cited|citations|bibliography|参考来源)[*: ]*$", re.I | re.M
)
_LISTED_SOURCE = re.compile(r"^(?:\[\d+\]|https?://).*", re.M)
_CITATION = re.compile(r" ?\[\d[\d,– -]*\]")

Pair = tuple[str, str]
Judge = Callable[[Sequence[Pair]], list[float]]
"""For each passage and key point, the probability that the passage states the point."""


class CachedJudge:
    """Scores are kept on disk by model and text, so that only new passages cost anything."""

    def __init__(self) -> None:
        self._repo = load_config().settings.local_models.entailment

    @cached_property
    def _model(self) -> Entailment:
        return Entailment(store.ensure(store.entailment_model(self._repo), print))

    def __call__(self, pairs: Sequence[Pair]) -> list[float]:
        keys = {pair: key_of(self._repo, *pair) for pair in pairs}
        cache_folder().mkdir(parents=True, exist_ok=True)
        with closing(sqlite3.connect(cache_folder() / "coverage.sqlite")) as database:
            database.execute("create table if not exists scores (key text primary key, score real)")
            known = dict(database.execute("select key, score from scores"))
            missing = [pair for pair, key in keys.items() if key not in known]
            for start in range(0, len(missing), _BATCH):
                batch = missing[start : start + _BATCH]
                new = {keys[pair]: odds[0] for pair, odds in zip(batch, self._model(batch), strict=True)}
                with database:
                    database.executemany("replace into scores values (?, ?)", new.items())
                known |= new
        return [known[keys[pair]] for pair in pairs]


def body_of(report: str) -> str:
    """A Markdown report as plain text, without citations and references, whose quotes it does not state."""
    body = _REFERENCES.split(report)[0]
    return _CITATION.sub("", markdown_text(_LISTED_SOURCE.sub("", body)))


def shortlists(report: str, points: Sequence[str]) -> list[list[str]]:
    """For each point, the best pairs of neighbouring sentences, and the best single sentences joined."""
    sentences = [sentence for line in body_of(report).splitlines() for sentence in split_sentences(line)]
    neighbours = [" ".join(sentences[n : n + 2]) for n in range(len(sentences))]
    by_sentence, by_neighbours = Index(sentences), Index(neighbours)
    lists = []
    for point in points:
        wanted = terms(point)
        passages = [neighbours[n] for n in by_neighbours.best(wanted, _NEIGHBOUR_PAIRS)]
        if scattered := sorted(by_sentence.best(wanted, _SCATTERED_SENTENCES)):
            passages.append(" ".join(sentences[n] for n in scattered))
        lists.append(passages)
    return lists


def scores(report: str, points: Sequence[str], judge: Judge, enough: float = 1) -> list[float]:
    """Each point's score is that of its best passage, or of the first to reach `enough`."""
    queues, best = shortlists(report, points), [0.0] * len(points)
    while turn := [n for n, queue in enumerate(queues) if queue and best[n] < enough]:
        pairs = [(queues[n].pop(0), points[n]) for n in turn]
        for n, score in zip(turn, judge(pairs), strict=True):
            best[n] = max(best[n], score)
    return best


def balanced_accuracy(cases: Sequence[tuple[float, bool]], threshold: float) -> float:
    stated = [score >= threshold for score, label in cases if label]
    omitted = [score < threshold for score, label in cases if not label]
    return (sum(stated) / len(stated) + sum(omitted) / len(omitted)) / 2


def best_threshold(cases: Sequence[tuple[float, bool]]) -> float:
    return max((n / 20 for n in range(1, 20)), key=lambda threshold: balanced_accuracy(cases, threshold))


def calibrate(topics: Sequence[dict[str, Any]], judge: Judge) -> None:
    by_topic: list[list[tuple[float, bool]]] = []
    for topic in topics:
        by_topic.append([])
        for judged in topic["judged_reports"].values():
            found = scores(judged["report"], [point for point, _ in judged["verdicts"]], judge)
            labels = [verdict == "Supported" for _, verdict in judged["verdicts"]]
            by_topic[-1] += zip(found, labels, strict=True)
    cases = [case for own in by_topic for case in own]
    threshold = best_threshold(cases)
    print(f"verdicts: {len(cases)}, of which supported: {sum(label for _, label in cases)}")
    print(f"best threshold: {threshold} (in use: {THRESHOLD})")
    print(f"counted as stated: {sum(score >= threshold for score, _ in cases)}")
    print(f"agreement: {sum((score >= threshold) == label for score, label in cases)}")
    print(f"balanced accuracy: {balanced_accuracy(cases, threshold):.3f}")
    unseen = 0
    for own in by_topic:
        threshold = best_threshold([case for other in by_topic if other is not own for case in other])
        unseen += sum((score >= threshold) == label for score, label in own)
    print(f"agreement, each topic at the threshold of the others: {unseen}")


def _reports(options: argparse.Namespace, topic: dict[str, Any]) -> dict[str, str]:
    reports = {}
    for path in options.reports:
        reports[str(path)] = (path / "report.md" if path.is_dir() else path).read_text(encoding="utf-8-sig")
    peers = topic["peer_reports"]
    for wanted in options.peers:
        names = [name for name in peers if wanted == "all" or name.startswith(wanted)]
        if not names:
            raise ConfigError(f"No peer is named {wanted}. Choose from: all, {', '.join(peers)}.")
        for name in names:
            note = " (cites Wikipedia)" if name in topic["peers_citing_wikipedia"] else ""
            reports[name + note] = peers[name]
    return reports


def _print_coverage(options: argparse.Namespace, judge: Judge) -> None:
    topic = record_about(read_records(options.data / "wiki_live/topics.jsonl"), options.topic)
    points = topic["key_points"]
    if options.sample is not None:
        points = random.Random(0).sample(points, min(options.sample, len(points)))
    for name, report in _reports(options, topic).items():
        found = scores(report, points, judge, enough=THRESHOLD)
        stated = sum(score >= THRESHOLD for score in found)
        words = len(body_of(report).split())
        print(f"{name}: {stated} of {len(points)} key points, in {words:,} words", flush=True)
        if options.points:
            for point, score in zip(points, found, strict=True):
                print(f"  {'stated ' if score >= THRESHOLD else 'missing'} {score:.2f} {point}")


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.coverage", description=__doc__)
    add = parser.add_argument
    add("reports", nargs="*", type=Path, metavar="REPORT", help="a run folder or a Markdown file")
    add("--data", type=Path, required=True, help="the folder of data sets")
    add("--topic", metavar="TEXT", help="part of a wiki_live topic")
    add("--peers", type=lambda text: text.split(","), default=[], help="all, or such as gemini,openai")
    add("--sample", type=int, metavar="N", help="score only this many key points, always the same")
    add("--points", action="store_true", help="print each key point with its score")
    add("--calibrate", action="store_true", help="choose the threshold on research_gym's verdicts")
    options = parser.parse_args(arguments)
    try:
        if options.calibrate:
            calibrate(read_records(options.data / "research_gym/topics.jsonl"), CachedJudge())
        elif options.topic and (options.reports or options.peers):
            _print_coverage(options, CachedJudge())
        else:
            parser.error("give --topic with a report or --peers, or give --calibrate")
    except (TwosourceError, OSError, ValueError) as error:
        parser.exit(2, f"{error}\n")


if __name__ == "__main__":
    main()
