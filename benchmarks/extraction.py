"""How much of a page's main text is read, and how little else, beside plain trafilatura."""

import argparse
import gzip
import json
import re
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from statistics import fmean

from crew.sources.formats import html
from crew.sources.formats.structure import FENCE, unmarked

_Grams = Counter[tuple[str, ...]]


def word_grams(text: str) -> _Grams:
    return _grams(re.findall(r"\w+", text))


def character_grams(text: str) -> _Grams:
    return _grams("".join(text.split()))


def _grams(units: Sequence[str]) -> _Grams:
    return Counter(tuple(units[i : i + 4]) for i in range(max(1, len(units) - 3)) if units)


def f1(pairs: Iterable[tuple[_Grams, _Grams]]) -> float:
    """From the mean precision and mean recall of (found, gold) pages, as the published scores are."""
    counts = [((found & gold).total(), found.total(), gold.total()) for found, gold in pairs]
    precision = fmean([shared / found for shared, found, _ in counts if found] or [0])
    recall = fmean(shared / gold for shared, _, gold in counts if gold)
    return 2 * precision * recall / (precision + recall) if recall else 0.0


def pages(labels: Path, field: str) -> list[tuple[bytes, str]]:
    """Each page of a set with its gold text."""
    return [
        (gzip.decompress((labels.parent / "html" / f"{name}.html.gz").read_bytes()), label[field])
        for name, label in json.loads(labels.read_bytes()).items()
    ]


def _ours(page: bytes) -> str:
    """Without the marks of structure, which the gold texts lack. The words of captions count against us."""
    lines = html.read(page, None).text.splitlines()
    return "\n".join(unmarked(line) for line in lines if line != FENCE)


def _trafilatura(page: bytes) -> str:
    import trafilatura

    return trafilatura.extract(page, include_comments=False) or ""


def _score(
    labelled: list[tuple[bytes, str]], read: Callable[[bytes], str], grams: Callable[[str], _Grams]
) -> float:
    return f1((grams(read(page)), grams(gold)) for page, gold in labelled)


def _gbk_passages(folder: Path) -> float:
    (label,) = json.loads((folder / "xinhuanet_gold.json").read_bytes()).values()
    text = _ours((folder / label["file"]).read_bytes())
    return fmean(passage in text for passage in label["with"])


def measure(data: Path) -> dict[str, float]:
    articles = pages(data / "article_extraction" / "ground-truth.json", "articleBody")
    chinese = pages(data / "magic_html" / "base_zh.json", "content")
    return {
        "article_extraction F1": _score(articles, _ours, word_grams),
        "article_extraction F1, plain trafilatura": _score(articles, _trafilatura, word_grams),
        "magic_html F1": _score(chinese, _ours, character_grams),
        "magic_html F1, plain trafilatura": _score(chinese, _trafilatura, character_grams),
        "gbk passages read": _gbk_passages(data / "gbk"),
    }


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.extraction", description=__doc__)
    parser.add_argument(
        "--data", type=Path, required=True, help="holds article_extraction/, magic_html/ and gbk/"
    )
    try:
        scores = measure(parser.parse_args(arguments).data)
    except FileNotFoundError as error:
        parser.error(f"{error.filename} is missing. Give --data the folder that holds the data sets.")
    for label, score in scores.items():
        print(f"{label}: {score:.3f}")


if __name__ == "__main__":
    main()
