"""Plants faults in the sentences of a report that an audit found supported."""

import random
import re
from dataclasses import dataclass

from crew.dossier import AuditedSentence, Report
from crew.text.words import overlap

_KINDS = ("changed figure", "swapped citation", "added cause")
_FIGURE = re.compile(r"(?<![\d,.])\d+(?![,.]?\d)")
_CAUSES = (
    "mainly because of pressure from foreign donors",
    "as a result of a sharp fall in tax revenue",
    "because a senior official had resigned",
    "largely owing to a campaign in the national press",
    "because of a dispute between two ministries",
    "following a long drought",
)


@dataclass(frozen=True)
class Fault:
    kind: str
    text: str
    urls: list[str]


def plant(report: Report, count: int) -> tuple[str, list[Fault]]:
    """The paragraphs that were given a fault, as Markdown, and the faults. The kinds take turns."""
    chance = random.Random(0)
    free = [n for n, each in enumerate(report.audit) if each.verdict == "supported" and not each.place]
    chance.shuffle(free)
    # Few sentences have a figure, so those faults choose first.
    kinds = sorted((_KINDS[turn % len(_KINDS)] for turn in range(min(count, len(free)))), key=_KINDS.index)
    faults: dict[int, Fault] = {}
    for kind in kinds:
        made = ((n, _faulty(report.audit[n], kind, report, chance)) for n in free if n not in faults)
        if found := next(((n, fault) for n, fault in made if fault), None):
            faults[found[0]] = found[1]
    paragraphs = [f"# {report.topic}"]
    for positions in (cell for block in report.document for cell in block.cells):
        if not faults.keys().isdisjoint(positions):
            own = [
                faults.get(n) or Fault("", report.audit[n].text, report.audit[n].citations) for n in positions
            ]
            paragraphs.append(" ".join(each.text + "".join(f" <{url}>" for url in each.urls) for each in own))
    return "\n\n".join(paragraphs), list(faults.values())


def _faulty(sentence: AuditedSentence, kind: str, report: Report, chance: random.Random) -> Fault | None:
    text, read = sentence.text, {link.url: link.source for link in report.links if link.source}
    urls = [url for url in sentence.citations if url in read]  # a dead link would make it `unreadable`
    if kind == "added cause":
        return Fault(kind, f"{text[:-1]}, {chance.choice(_CAUSES)}.", urls) if text.endswith(".") else None
    if kind == "changed figure":
        if not (figures := list(_FIGURE.finditer(text))):
            return None
        figure = chance.choice(figures)
        changed = int(figure[0]) + chance.choice((2, 3))
        return Fault(kind, f"{text[: figure.start()]}{changed}{text[figure.end() :]}", urls)
    # Another page of the same report: the one least likely to state the sentence too.
    pages = {source.id: source.text for source in report.sources}
    others = [url for url in read if read[url] not in {read[own] for own in urls}]
    return (
        Fault(kind, text, [min(others, key=lambda url: overlap(text, pages[read[url]]))]) if others else None
    )
