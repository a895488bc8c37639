"""How much of a report's Markdown body is citations and marks."""

import argparse
from collections.abc import Iterator, Sequence
from pathlib import Path

from crew.dossier import Report
from crew.report.layout import Layout, Prose, lay_out
from crew.report.markdown import render_markdown
from crew.report.passages import Passage
from crew.settings.labels import Labels
from crew.settings.load import load_config


def share_of_marks(report: Report, labels: Labels) -> float:
    """In characters, spaces aside, of all that comes before the references."""
    markdown = render_markdown(report.model_copy(update={"style": "report"}), labels)
    body = markdown.partition(f"\n## {labels.references}\n")[0]
    marks = []
    for passage in _passages(lay_out(report, labels)):
        for line in passage.lines:
            marks += [f"[{number}]" for number in line.citations]
            marks += [mark.text for mark in line.marks]
    return _length("".join(marks)) / _length(body)


def _passages(layout: Layout) -> Iterator[Passage]:
    yield from layout.conclusion
    for chapter in layout.chapters:
        for block in chapter.blocks:
            if isinstance(block, Prose):
                yield from block.passages
            else:
                yield from (cell for _, cells in block.rows for cell in cells if cell)
    for disagreement in layout.disagreements.body:
        yield from disagreement.sides


def _length(text: str) -> int:
    return len("".join(text.split()))


def main(arguments: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.marks", description=__doc__)
    parser.add_argument("folders", metavar="RUN_DIR", type=Path, nargs="+")
    config = load_config()
    for folder in parser.parse_args(arguments).folders:
        try:
            report = Report.model_validate_json((folder / "report.json").read_bytes())
        except OSError:
            parser.error(f"{folder} has no report.json. Name the folder of a finished run.")
        print(f"{folder}: {share_of_marks(report, config.labels_for(report.language)):.1%}")


if __name__ == "__main__":
    main()
