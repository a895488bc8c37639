"""notes/N.md: the working notes on one sub-question."""

from collections.abc import Iterable, Mapping, Sequence

from crew.dossier import Claim, Hit, Note, Source, SubQuestion
from crew.report.escape import markdown_link, markdown_text, run_on, unique
from crew.report.layout import title_of
from crew.report.markdown import bullets, section
from crew.report.references import source_name
from crew.settings.labels import Labels


def render_notes(
    question: SubQuestion, claims: Sequence[Claim], sources: Sequence[Source], labels: Labels
) -> str:
    """`claims` are those of this sub-question; `sources` may be all of the run's."""
    by_id = {source.id: source for source in sources}

    def listed(title: str, items: Iterable[str]) -> list[str]:
        return section(title, [bullets(unique(items)) or markdown_text(labels.nothing)])

    parts = [
        f"# {markdown_text(title_of(question.text))}",
        *section(labels.intent, [markdown_text(question.text)]),
        *listed(labels.queries, map(markdown_text, question.queries)),
        *listed(labels.hits, (_hit(hit, labels) for hit in question.hits)),
        *listed(labels.notes, (_note(note, by_id.get(note.source), labels) for note in question.notes)),
        *listed(labels.summary, (_claim(claim, by_id, labels) for claim in claims)),
    ]
    return "\n\n".join(parts) + "\n"


def _hit(hit: Hit, labels: Labels) -> str:
    details = [markdown_text(detail) for detail in (hit.publisher, hit.published) if detail]
    return labels.comma.join([markdown_link(hit.title, hit.url), *details])


def _note(note: Note, source: Source | None, labels: Labels) -> str:
    origin = note.source + labels.comma + source_name(source) if source else note.source
    details = labels.semicolon.join([getattr(labels.confidence, note.confidence), origin])
    text = run_on([note.text, _opinion(note, labels), labels.aside.format(text=details)], labels)
    return f"{markdown_text(text)}\n> {markdown_text(labels.quoted.format(text=note.quote))}"


def _claim(claim: Claim, sources: Mapping[str, Source], labels: Labels) -> str:
    publishers = unique(source_name(sources[item.source]) for item in claim.support if item.source in sources)
    standing = labels.comma.join(
        [getattr(labels.status, claim.status), getattr(labels.confidence, claim.confidence)]
    )
    details = labels.semicolon.join(filter(None, [standing, labels.comma.join(publishers)]))
    as_of = labels.as_of.format(date=claim.as_of) if claim.as_of else ""
    return markdown_text(
        run_on([claim.text, _opinion(claim, labels), as_of, labels.aside.format(text=details)], labels)
    )


def _opinion(statement: Note | Claim, labels: Labels) -> str:
    if statement.kind != "opinion":
        return ""
    holder = statement.attributed_to
    return labels.opinion_of.format(holder=holder) if holder else labels.opinion
