"""Reports that put the page under strain."""

from crew.dossier import Block, Claim, Evidence, Origin, Row, Section, Sentence
from tests.report.samples import full_report, report, said, source

HOSTILE = """</title></style></script></template><img src=x onerror="document.title='x'"> **a** | [b](javascript:c) {{ 7*7 }} '"&amp;"""


def with_everything():
    """The sample, with a table, an analysis and a relay."""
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
    sample.origins.append(Origin(id="office", name="The Tide Office", sources=[]))
    next(claim for claim in sample.claims if claim.id == "staff").evidence[0].origin = "office"
    return sample


def hostile():
    """Every string that a page, a model or a user can supply is an attack."""
    sample = with_everything()
    sample.topic = sample.language = sample.model = sample.date = HOSTILE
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
        sentence.text = HOSTILE
    for section in sample.sections:
        section.title = HOSTILE
        for block in section.blocks:
            block.columns = [HOSTILE for _ in block.columns]
            for row in block.rows:
                row.label = HOSTILE
    return sample


def large():
    """60 claims on 30 origins. Every fifth origin has a copy."""
    names = [f"the-harbour-gazette-{n}" for n in range(30)]
    origins = [Origin(id=name, name=f"{name}.example", sources=[name]) for name in names]
    for origin in origins[::5]:
        origin.sources.append(f"copy-of-{origin.id}")
        origin.reason = "a reprint"
    claims = []
    for n in range(60):
        status = ("verified", "unverified", "verified", "disputed")[n % 4]
        backers = [origins[(n + step) % 30] for step in ((0, 7, 18) if status == "verified" else (0,))]
        evidence = [
            Evidence(source=s, origin=o.id, quote=f"Turbine {n} turns.", stance="supports")
            for o in backers
            for s in o.sources
        ]
        if status == "disputed":
            evidence.append(
                Evidence(
                    source=names[(n + 3) % 30],
                    origin=names[(n + 3) % 30],
                    quote="It stands still.",
                    stance="contradicts",
                )
            )
        claims.append(
            Claim(
                id=f"C{n}",
                text=f"Turbine {n} of the station in the sound produced {n + 3} gigawatt-hours of electricity in its first year.",
                status=status,
                evidence=evidence,
            )
        )
    sources = [source(name) for origin in origins for name in origin.sources]
    everything = Sentence(
        text="Most turbines turn.",
        kind="analysis",
        status="unverified",
        claims=[claim.id for claim in claims],
    )
    return report(everything, claims=claims, origins=origins, sources=sources)
