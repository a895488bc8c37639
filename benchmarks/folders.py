"""Time and memory of indexing and searching a folder of generated English and Chinese documents."""

import argparse
import os
import random
import resource
import sys
import tempfile
import textwrap
import time
import zipfile
from collections.abc import Sequence
from itertools import accumulate
from pathlib import Path
from statistics import median

import yaml

from crew.dossier import Query
from crew.settings.sources import SourceSettings
from crew.sources.local.folders import Folders
from tests.support.documents import pdf

_SETTINGS = Path(__file__).parents[1] / "config" / "sources.yaml"
_SUFFIXES = ("html",) * 3 + ("md",) * 3 + ("txt",) * 2 + ("pdf", "docx")
_WORD_XML = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"
_VOCABULARY = 30_000
_QUERIES = 40


class Author:
    """Writes made-up words whose frequencies follow Zipf's law, as those of real text do."""

    def __init__(self) -> None:
        self.random = random.Random(0)
        syllables = [consonant + vowel for consonant in "bdfgklmnprstvw" for vowel in "aeiou"]
        characters = [chr(0x4E00 + 6 * number) for number in range(3000)]
        self._words = {
            chinese: [
                "".join(self.random.choices(parts, k=self.random.randint(*sizes))) for _ in range(_VOCABULARY)
            ]
            for chinese, parts, sizes in ((False, syllables, (2, 4)), (True, characters, (1, 3)))
        }
        self._weights = list(accumulate(1 / rank for rank in range(1, _VOCABULARY + 1)))

    def phrase(self, words: int, chinese: bool) -> str:
        chosen = self.random.choices(self._words[chinese], cum_weights=self._weights, k=words)
        return "".join(chosen) if chinese else " ".join(chosen).capitalize()

    def paragraphs(self, chinese: bool) -> list[str]:
        """A title and about 700 words; some documents are many times as long."""
        stop, count = "。" if chinese else ". ", 1 + int(self.random.lognormvariate(2, 0.7))
        body = ["".join(self.phrase(18, chinese) + stop for _ in range(4)).strip() for _ in range(count)]
        return [self.phrase(6, chinese), *body]


def write(path: Path, paragraphs: list[str]) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.suffix == ".pdf":
        lines = [
            line for text in paragraphs for line in (*textwrap.wrap(text, 80 if text.isascii() else 45), "")
        ]
        path.write_bytes(pdf(*(lines[start : start + 55] for start in range(0, len(lines), 55))))
    elif path.suffix == ".docx":
        body = "".join(f"<p><r><t>{text}</t></r></p>" for text in paragraphs)
        with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
            archive.writestr(
                "word/document.xml", f'<document xmlns="{_WORD_XML}"><body>{body}</body></document>'
            )
    elif path.suffix == ".html":
        menu = "".join(f'<li><a href="/{number}">Section {number}</a>' for number in range(40))
        body = "".join(f"<p>{text}</p>" for text in paragraphs)
        path.write_text(
            f"<title>{paragraphs[0]}</title><nav><ul>{menu}</ul></nav><main>{body}</main>", "utf-8"
        )
    else:
        path.write_text("\n\n".join(paragraphs), "utf-8")


def measure(documents: int, scratch: Path) -> dict[str, float]:
    """The peak of memory is that of the whole process, so measure one size in each."""
    author, folder = Author(), scratch / "documents"
    sought: list[tuple[str, Path]] = []
    for number in range(documents):
        path = folder / f"publisher{number % 47}" / f"{number}.{author.random.choice(_SUFFIXES)}"
        write(path, paragraphs := author.paragraphs(chinese=number % 3 == 0))
        sought.append((" ".join(paragraphs[-1].split()[:8]) if number % 3 else paragraphs[-1][:14], path))
    source = Folders(SourceSettings(**yaml.safe_load(_SETTINGS.read_bytes())), [folder], cache=True)
    figures = {"megabytes of files": sum(path.stat().st_size for _, path in sought) / 1e6}
    figures["seconds to index"] = _prepare(source)
    write(folder / "publisher0" / "new.md", author.paragraphs(chinese=True))
    figures["seconds to update after one change"] = _prepare(source)
    seconds, found = [], 0
    for text, path in author.random.sample(sought, min(_QUERIES, documents)):
        start = time.perf_counter()
        hits = source.search(Query(text=text), _show)
        seconds.append(time.perf_counter() - start)
        found += path.resolve().as_uri() in [hit.url for hit in hits[:10]]
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    return figures | {
        "seconds for the median query": median(seconds),
        "seconds for the slowest query": max(seconds),
        "share of quoted files in the first ten hits": found / len(seconds),
        "peak megabytes of memory": peak / (1e6 if sys.platform == "darwin" else 1e3),
    }


def _prepare(source: Folders) -> float:
    start = time.perf_counter()
    source.prepare(_show)
    return time.perf_counter() - start


def _show(_code: str, text: str) -> None:
    print(text, file=sys.stderr)


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.folders", description=__doc__)
    parser.add_argument("--documents", type=int, default=1000, help="how many to generate (default: 1000)")
    documents = parser.parse_args(arguments).documents
    if documents < 1:
        parser.error("--documents must be 1 or more.")
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["TWOSOURCE_CACHE"] = str(Path(scratch) / "cache")
        for label, figure in measure(documents, Path(scratch)).items():
            print(f"{label}: {figure:.2f}")


if __name__ == "__main__":
    main()
