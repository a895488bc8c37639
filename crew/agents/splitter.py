"""The Fact-Checker splits the sentences of someone else's report into claims that stand alone."""

from collections.abc import Iterator, Sequence

from pydantic import BaseModel

from crew.dossier import GivenReport
from crew.extractive.citations import SentenceClaims, whole_sentences
from crew.llm.prompts import clip, fence
from crew.llm.replies import Items, Line, Reply
from crew.llm.team import Team
from crew.runtime.threads import in_batches, in_parallel
from crew.text.figures import missing_figure

_SENTENCES_PER_PROMPT = 20
_SENTENCES_BEFORE = 3


class _Split(BaseModel):
    sentence: int
    claims: Items[Line] = []
    weight: int = 2


class _Splits(Reply):
    split: Items[_Split]


def split_with_model(team: Team, report: GivenReport) -> list[SentenceClaims]:
    """One for each sentence. A sentence that the model passes over is checked whole."""
    team.begin("split")
    headings = _headings(report)
    numbers = [number for number, sentence in enumerate(report.sentences) if not sentence.is_label]
    results = whole_sentences(report)

    def values(part: list[int]) -> dict[str, object]:
        return {"sentences": fence(_lines(report, headings, part))}

    def ask(batch: list[int]) -> None:
        for part, reply in team.ask_in_parts("split", _Splits, batch, values, team.room("split")):
            for item in reply.split if reply else []:
                if (number := item.sentence - 1) in part:
                    claims = [claim for claim in item.claims if claim]
                    # A figure that was dropped or put right on the way would go unchecked.
                    sentence = report.sentences[number]
                    if (claims or sentence.citations) and missing_figure(sentence.text, " ".join(claims)):
                        claims += results[number].claims
                    results[number] = SentenceClaims(claims, item.weight)

    in_parallel(ask, in_batches(numbers, _SENTENCES_PER_PROMPT), team.config.settings.concurrency)
    return results


def _headings(report: GivenReport) -> dict[int, str]:
    """The heading above each sentence."""
    headings, latest = {}, ""
    for block in report.blocks:
        latest = block.text if block.kind == "heading" else latest
        headings.update({number: latest for cell in block.cells for number in cell})
    return headings


def _lines(report: GivenReport, headings: dict[int, str], part: Sequence[int]) -> Iterator[str]:
    heading = ""
    for number in [*range(max(0, part[0] - _SENTENCES_BEFORE), part[0]), *part]:
        sentence = report.sentences[number]
        if headings[number] != heading:
            heading = headings[number]
            yield f"# {clip(heading, 40)}"
        text = f"({sentence.place}) {sentence.text}" if sentence.place else sentence.text
        yield f"[{number + 1}] {text}" if number in part else text
