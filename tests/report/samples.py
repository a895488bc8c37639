"""A small report with one of everything, and the shipped labels."""

from pathlib import Path

import yaml

from crew.dossier import Block, Claim, Dispute, Evidence, Origin, Report, Section, Sentence, Source
from crew.settings.labels import Labels

RAW_LABELS = yaml.safe_load((Path(__file__).parents[2] / "config/labels.yaml").read_text(encoding="utf-8"))
EN, ZH = Labels(**RAW_LABELS["en"]), Labels(**RAW_LABELS["zh"])


def source(name, published="2024-03-05", tier="ordinary"):
    return Source(
        id=name,
        url=f"https://{name}.example/page",
        title=f"The {name} page",
        publisher=f"{name}.example",
        tier=tier,
        published=published,
        accessed="2025-01-02T10:00:00Z",
        sha256="0",
    )


def claim(claim_id, text, status, *supporters, against=(), **fields):
    def evidence(name, stance):
        origin = "wire" if name == "copy" else name
        return Evidence(source=name, origin=origin, quote=f"{name} {stance} {claim_id}.", stance=stance)

    items = [evidence(name, "supports") for name in supporters] + [
        evidence(n, "contradicts") for n in against
    ]
    return Claim(id=claim_id, text=text, status=status, evidence=items, **fields)


CLAIMS = {
    item.id: item
    for item in [
        claim("power", "It makes 48 MW.", "verified", "wire", "gov", "copy", confidence="high"),
        claim("depth", "It lies 30 m deep.", "unverified", "gov", confidence="medium"),
        claim("blades", "It has three blades.", "unverified", "gov", confidence="medium"),
        claim("seals", "Seals avoid it.", "unverified", "blog"),
        claim("ugly", "It is ugly.", "unverified", "blog", kind="opinion", attributed_to="the Harbour Guild"),
        claim("staff", "It employs 40.", "verified", "wire", "gov", as_of="2024-03"),
        claim("cheap", "It cost 310 million.", "disputed", "gov", against=["blog"]),
        claim("dear", "It cost 395 million.", "disputed", "blog", against=["gov"]),
    ]
}


def said(claim_id, **fields):
    item = CLAIMS[claim_id]
    return Sentence(**{"text": item.text, "status": item.status, "claims": [claim_id], **fields})


def report(*summary, **fields):
    names = ["unread", "gov", "blog"]
    defaults = {
        "topic": "What does the station produce?",
        "status": "complete",
        "summary": list(summary),
        "claims": list(CLAIMS.values()),
        "sources": [
            source("unread"),
            source("gov", tier="trusted"),
            source("blog", published=None),
            source("wire"),
            source("copy"),
        ],
        "origins": [
            *(Origin(id=name, name=f"{name}.example", sources=[name]) for name in names),
            Origin(id="wire", name="wire.example", sources=["wire", "copy"], reason="a reprint"),
        ],
    }
    return Report.model_validate_json(Report(**{**defaults, **fields}).model_dump_json())


def full_report():
    prose = Block(kind="paragraph", sentences=[said("staff"), said("depth"), said("blades"), said("cheap")])
    items = Block(kind="list", sentences=[said("seals"), said("ugly")])
    return report(
        said("power"),
        sections=[Section(title="Output", blocks=[prose, items])],
        disputes=[Dispute(claims=["cheap", "dear"])],
        gaps=["Nothing was found on: noise"],
    )


def refuting_check():
    claims = [
        CLAIMS["power"],
        CLAIMS["seals"],
        claim("false", "It burns coal.", "unverified", against=["gov"]),
        claim("unheard", "It sings.", "unverified"),
    ]
    return report(claims=claims, checked=[item.id for item in claims])
