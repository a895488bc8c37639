"""A report of the size and make of a deep one: about 6,000 words, 100 sources and 600 claims."""

import random
from itertools import cycle

from crew.dossier import Block, Claim, Dispute, Evidence, Origin, Report, Row, Section, Sentence, Source

BODIES = ["Orvanna Tide Office", "Skellet Marine Institute", "Audit Office"]
"""Known only through the outlets that repeat them."""
MIX = {"primary": 68, "corroborated": 14, "single": 14, "disputed": 4}
HEADINGS = ["Background", "Building the station", "Output and the grid", "What it cost", "Wildlife", "What comes next"]  # fmt: skip


def made_up_sentences():
    for n in range(600):
        part = ("turbine", "cable", "foundation", "substation")[n % 4]
        yield f"Work on {part} {n} in Skellet Sound took {n % 40 + 3} days longer than planned, because divers could go down only at slack water in the winter months."


def made_up_pages():
    for n in range(100):
        yield f"https://harbour-gazette-{n}.example/tides", f"The station after {n + 2} tides", "2025-03-05"


class LongReport:
    def __init__(self, sentences=None, pages=None, bodies=BODIES, headings=HEADINGS):
        self.random, self.headings = random.Random(1), headings
        self.texts = cycle(sentences or made_up_sentences())
        self.sources = [
            Source(id=f"S{n}", url=url, title=title, publisher=url.split("/")[2].removeprefix("www."), tier="ordinary", published=date, accessed="2025-06-01", sha256="0")
            for n, (url, title, date) in enumerate(pages or made_up_pages())
        ]  # fmt: skip
        self.origins = [Origin(id=f"O{s.id}", name=s.publisher, sources=[s.id]) for s in self.sources]
        self.origins += [Origin(id=name, name=name, sources=[]) for name in bodies]
        self.bodies, self.claims, self.disputes = bodies, [], []

    def claim(self, basis, text=None, body=None, pages=None):
        text, pages = text or next(self.texts), pages or self.sources
        count = {"primary": self.random.randint(1, 5), "corroborated": self.random.randint(2, 9)}.get(
            basis, 1
        )
        body = body or self.bodies[0]
        evidence = [
            Evidence(source=s.id, origin=body if basis == "primary" else f"O{s.id}", quote=text, stance="supports")
            for s in self.random.sample(pages, count)
        ]  # fmt: skip
        standing = {
            "primary": {"confidence": "medium", "basis": "primary", "reason": f"Stated only by {body}."},
            "corroborated": {"status": "verified", "confidence": "high", "reason": f"Stated by {count} origins."},
            "disputed": {"status": "disputed"},
        }.get(basis, {})  # fmt: skip
        self.claims.append(Claim(id=f"C{len(self.claims)}", text=text, evidence=evidence, **standing))
        return self.claims[-1]

    def finding(self, basis=None, text=None, **options):
        basis = basis or self.random.choices(list(MIX), list(MIX.values()))[0]
        claim = self.claim(basis, text, **options)
        if basis == "disputed":
            rival = self.claim(basis)
            claim.evidence.append(rival.evidence[0].model_copy(update={"stance": "contradicts"}))
            rival.evidence.append(claim.evidence[0].model_copy(update={"stance": "contradicts"}))
            resolution = "superseded" if len(self.disputes) % 2 else "unresolved"
            if resolution == "superseded":
                rival.status, rival.confidence = "unverified", "medium"
            self.disputes.append(Dispute(claims=[rival.id, claim.id], resolution=resolution))
        return Sentence(text=claim.text, status=claim.status, claims=[claim.id])

    def paragraph(self):
        """A paragraph has one subject, so its claims come from one body and a dozen pages."""
        body, pages = self.random.choices(self.bodies, [6, 2, 1])[0], self.random.sample(self.sources, 12)
        sentences = [self.finding(body=body, pages=pages) for _ in range(self.random.randint(4, 6))]
        if self.random.random() < 0.3:
            ids = [claim_id for sentence in sentences for claim_id in sentence.claims]
            sentences += [Sentence(text=next(self.texts), kind="analysis", status="unverified", claims=ids) for _ in range(2)]  # fmt: skip
        return Block(kind="paragraph", sentences=sentences)

    def tables(self):
        events = [Row(label=f"{day} June 2025", cells=[self.finding()]) for day in (2, 9, 20, 21, 30)]
        outputs = [("North array", 126, "corroborated"), ("South array", 84, "primary"), ("Pilot turbine", 9, "single")]  # fmt: skip
        bars = [Row(label=name, cells=[self.finding(basis, f"It produced {n} GWh in 2024.")]) for name, n, basis in outputs]  # fmt: skip
        options = [
            Row(label="Concurrency", cells=[self.finding("corroborated"), self.finding("disputed")]),
            Row(label="Maintainability", cells=[self.finding("primary"), None]),
        ]
        return [
            Block(kind="table", show_as="timeline", columns=["Event"], rows=events),
            Block(kind="table", show_as="chart", columns=["Output in 2024"], rows=bars),
            Block(kind="table", columns=["North array", "South array"], rows=options),
        ]

    def build(self, claims=600, paragraphs=3, **fields):
        summary, sections = [self.finding(basis) for basis in ("corroborated", "primary", "primary")], []
        for heading in self.headings:
            sections.append(Section(title=heading, blocks=[]))
            for part in ("The first years", "Since then"):
                sections.append(
                    Section(title=part, level=2, blocks=[self.paragraph() for _ in range(paragraphs)])
                )
        for section, table in zip(sections[1::3], self.tables(), strict=False):
            section.blocks.append(table)
        while len(self.claims) < claims:
            self.claim(self.random.choice(["primary", "primary", "single", "corroborated"]))
        fields = {"topic": "The Orvanna tidal station", "title": "Orvanna's tidal station, two years on", **fields}  # fmt: skip
        return Report(status="complete", date="2025-06-01", summary=summary, sections=sections, sources=self.sources, origins=self.origins, claims=self.claims, disputes=self.disputes, **fields)  # fmt: skip
