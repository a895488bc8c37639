"""Fills the page's template. Only our own style and script go in unescaped."""

import base64
import hashlib

from markupsafe import Markup

from crew.dossier import Report
from crew.report.html.grid import claim_kinds, grid_of
from crew.report.html.panel import Cards, render_panel
from crew.report.html.templates import assets, templates
from crew.report.layout import lay_out
from crew.report.references import with_local_names
from crew.settings.labels import Labels

_FILTERS = ("verified", "unverified", "disputed", "contradicted", "superseded", "analysis")


def render_html(report: Report, labels: Labels) -> str:
    report = with_local_names(report, labels)
    layout, kinds = lay_out(report, labels), claim_kinds(report)
    cards = Cards(report, labels, {each.source.id: each.number for each in layout.references})
    found = {*kinds.values(), *(s.kind if s.kind == "analysis" else s.status for s in report.sentences())}
    style, script = assets("base.css", "page.css", "panel.css"), assets("panel.js", "page.js")
    page = templates().get_template("page.html")
    return page.render(
        report=report,
        layout=layout,
        labels=labels,
        cards=cards,
        panel=render_panel(cards, labels),
        grid=grid_of(report),
        claim_kinds=kinds,
        filters=[kind for kind in _FILTERS if kind in found],
        style=style,
        script=script,
        policy=policy_for(style, script),
    )


def policy_for(style: str, script: str) -> Markup:
    """The content security policy of a page that has only this style and this script."""
    return Markup(
        f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
        "base-uri 'none'; form-action 'none'"
    )


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
