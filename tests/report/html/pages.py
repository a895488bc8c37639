"""Reports that put the page under strain."""

from crew.dossier import Block, Origin, Row, Section, Sentence
from tests.report.samples import full_report, said

HOSTILE = """</title></style></script></template><img src=x onerror="document.title='x'"> **a** | [b](javascript:c) {{ 7*7 }} '"&amp;"""


def with_everything():
    """The sample, with a table, a timeline, a chart, an analysis and a relay."""
    sample = full_report()
    table = Block(
        kind="table",
        columns=["North", "South"],
        rows=[
            Row(label="Power", cells=[said("power"), None]),
            Row(label="Depth", cells=[said("depth"), said("seals")]),
        ],
    )
    advice = Sentence(text="Build another.", kind="analysis", status="unverified", claims=["power", "seals"])
    sample.sections.append(
        Section(title="Choice", blocks=[table, Block(kind="paragraph", sentences=[advice])])
    )
    bars = [
        Row(label="North", cells=[said("power")]),
        Row(label="South", cells=[said("seals", text="It makes 12 MW.")]),
    ]
    events = [Row(label="May 2024", cells=[said("depth")]), Row(label="June", cells=[None])]
    drawn = [
        Block(kind="table", show_as="chart", columns=["Capacity"], rows=bars),
        Block(kind="table", show_as="timeline", columns=["Event"], rows=events),
    ]
    sample.sections.append(Section(title="Figures", level=2, blocks=drawn))
    sample.origins.append(Origin(id="office", name="The Tide Office", sources=[]))
    next(claim for claim in sample.claims if claim.id == "staff").evidence[0].origin = "office"
    return sample


def hostile():
    """Every string that a page, a model or a user can supply is an attack."""
    sample = with_everything()
    sample.topic = sample.title = sample.rests_on = sample.language = sample.model = sample.date = HOSTILE
    sample.gaps = [HOSTILE]
    for item in sample.sources:
        item.title = item.publisher = item.published = HOSTILE
        item.url = "javascript:alert(1)" if item.id == "gov" else f"https://a.example/{HOSTILE}"
    for origin in sample.origins:
        origin.name = origin.reason = HOSTILE
    for claim in sample.claims:
        claim.text = claim.reason = HOSTILE
        for item in claim.evidence:
            item.quote = HOSTILE
    for sentence in sample.sentences():
        sentence.text = (
            sentence.text if sentence.text.endswith("MW.") else HOSTILE
        )  # so that a chart is drawn
    for section in sample.sections:
        section.title = HOSTILE
        for block in section.blocks:
            block.columns = [HOSTILE for _ in block.columns]
            for row in block.rows:
                row.label = HOSTILE
    return sample
