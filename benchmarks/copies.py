"""Copy detection on the Clough-Stevenson corpus, and on the web pages of Google's CONFLICTS set."""

import argparse
import csv
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path

from benchmarks.frozen_web import documents_in, read_records
from crew.dossier import Document, Origin, Source
from crew.evidence.origins.grouping import Origins
from crew.settings.load import load_config
from crew.settings.origins import OriginRules
from crew.text.publishers import publisher_of

# Model-labelled: in each of these questions, the two pages at these positions are one text.
REAL_COPIES = {"#0053": (4, 7), "#0251": (1, 3), "#0354": (12, 13), "#0410": (8, 9), "#0413": (3, 4)}


@dataclass(frozen=True)
class Figures:
    copies_merged: int
    copies: int
    originals_merged: int
    originals: int
    real_copies_merged: int
    other_pairs_merged: int
    """Pairs of pages on different domains, found for one question. Unlabelled: many are rightly merged."""
    other_pairs: int
    merges: list[str]


def measure(data: Path) -> Figures:
    """`data` holds the folders `clough_stevenson` and `conflicts`."""
    rules = load_config().origins
    answers = list(_answers(data / "clough_stevenson", rules))
    copies = [is_merged for is_copy, is_merged in answers if is_copy]
    originals = [is_merged for is_copy, is_merged in answers if not is_copy]
    real, others, merges = 0, [], []
    for record in read_records(data / "conflicts" / "conflicts.jsonl"):
        pages = documents_in([record])
        origin_of = {int(id_): origin for origin in _group(pages, rules) for id_ in origin.sources}
        for a, b in combinations(range(len(pages)), 2):
            is_merged = origin_of[a] is origin_of[b]
            if REAL_COPIES.get(record["id"]) == (a, b):
                real += is_merged
            elif publisher_of(pages[a].url) != publisher_of(pages[b].url):
                others.append(is_merged)
                if is_merged:
                    merges.append(f"{record['id']} {a} and {b}: {origin_of[a].reason}")
    return Figures(
        sum(copies), len(copies), sum(originals), len(originals), real, sum(others), len(others), merges
    )


def _answers(folder: Path, rules: OriginRules) -> Iterator[tuple[bool, bool]]:
    """For each answer, whether it was copied from its task's source, and whether the two are merged."""
    with (folder / "file_information.csv").open(encoding="utf-8") as table:
        rows = [row for row in csv.DictReader(table) if row["Category"] != "orig"]
    for row in rows:
        files = {"source": f"orig_task{row['Task']}.txt", "answer": row["File"]}
        pages = [Document(url=f"https://{host}.example", text=_read(folder / n)) for host, n in files.items()]
        yield row["Category"] != "non", len(_group(pages, rules)) == 1


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        return path.read_text(encoding="cp1252", errors="replace")


def _group(pages: Sequence[Document], rules: OriginRules) -> list[Origin]:
    origins = Origins(rules)
    for position, page in enumerate(pages):
        origins.add(Source.of(str(position), page))
    return origins.all()


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.copies", description=__doc__)
    parser.add_argument("--data", type=Path, required=True, help="holds clough_stevenson/ and conflicts/")
    parser.add_argument("--merges", action="store_true", help="list the other merges, with their reasons")
    options = parser.parse_args(arguments)
    try:
        figures = measure(options.data)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing. Give --data the folder that holds the data sets.")
    print(f"Clough-Stevenson copies merged: {figures.copies_merged} of {figures.copies}")
    print(f"Clough-Stevenson originals merged: {figures.originals_merged} of {figures.originals}")
    print(f"CONFLICTS real copies merged: {figures.real_copies_merged} of {len(REAL_COPIES)}")
    print(f"CONFLICTS other pairs of domains merged: {figures.other_pairs_merged} of {figures.other_pairs}")
    if options.merges:
        print("\n".join(figures.merges))


if __name__ == "__main__":
    main()
