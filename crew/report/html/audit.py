"""An audit's report.html."""

from dataclasses import replace
from typing import get_args

from markupsafe import Markup

from crew.dossier import AuditVerdict, Report
from crew.report.audit.layout import AuditLayout, lay_out_audit
from crew.report.escape import link_target
from crew.report.html.page import policy_for
from crew.report.html.panel import Cards, render_panel
from crew.report.html.templates import assets, templates
from crew.report.references import with_local_names
from crew.settings.labels import Labels


def render_audit_html(report: Report, labels: Labels) -> str:
    report = with_local_names(report, labels)
    layout = lay_out_audit(report, labels)
    cards = _cards_of_other_pages(report, labels, layout)
    own_cards = templates().get_template("audit_cards.html").render(layout=layout, labels=labels)
    style, script = assets("base.css", "audit.css", "panel.css"), assets("panel.js")
    page = templates().get_template("audit.html")
    return page.render(
        report=report,
        layout=layout,
        labels=labels,
        cards=cards,
        panel=render_panel(cards, labels, Markup(own_cards)),
        verdicts=[name for name in get_args(AuditVerdict) if layout.counts[name]],
        web_link=lambda url: None if url.lower().startswith("file:") else link_target(url),
        style=style,
        script=script,
        policy=policy_for(style, script),
    )


def _cards_of_other_pages(report: Report, labels: Labels, layout: AuditLayout) -> Cards:
    """The claims' cards, without the quotes that the sentences' own cards have."""
    cards, wanted = Cards(report, labels, {}), dict[str, set[tuple[str, str]]]()
    for entry in layout.entries:
        for claim in entry.beyond:
            wanted.setdefault(claim.id, set()).update(
                (each.source.id, each.text) for each in entry.other_quotes
            )
    cards.by_id = {
        name: replace(
            card, quotes=[each for each in card.quotes if (each.source.id, each.text) in wanted[name]]
        )
        for name, card in cards.by_id.items()
        if name in wanted
    }
    return cards
