"""Fills the page's template. Jinja escapes every value; only our own style and script go in as they are."""

import base64
import hashlib
import re
from functools import partial
from importlib.resources import files

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from crew.dossier import Report
from crew.report.escape import link_target, one_line
from crew.report.html.grid import picture_of
from crew.report.html.links import link_to_text
from crew.report.html.panel import Cards
from crew.report.layout import Table, lay_out, run_on
from crew.report.marks import source_name
from crew.settings.labels import Labels
from crew.text.words import language_of


def render_html(report: Report, labels: Labels) -> str:
    layout = lay_out(report, labels)
    style, script = _asset("page.css"), _asset("panel.js")
    return (
        _templates(labels)
        .get_template("page.html")
        .render(
            report=report,
            layout=layout,
            labels=labels,
            cards=Cards(report, layout, labels),
            picture=picture_of(report),
            kinds=_kinds(report),
            style=Markup(style),
            script=Markup(script),
            policy=Markup(
                f"default-src 'none'; style-src {_hash(style)}; script-src {_hash(script)}; "
                "base-uri 'none'; form-action 'none'"
            ),
        )
    )


def _templates(labels: Labels) -> Environment:
    templates = Environment(
        loader=PackageLoader(__package__, ""),
        autoescape=True,
        finalize=_printable,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    templates.filters.update(
        link=link_target,
        link_to_text=link_to_text,
        publisher=source_name,
        language=language_of,
        run_on=partial(run_on, labels=labels),
    )
    templates.tests["table"] = lambda block: isinstance(block, Table)
    return templates


def _printable(value: object) -> object:
    return one_line(value) if isinstance(value, str) and not isinstance(value, Markup) else value


def _kinds(report: Report) -> list[str]:
    """What there is to filter by."""
    found = {claim.status for claim in report.checked_claims() or report.claims}
    kinds = {*found, *(s.kind if s.kind == "analysis" else s.status for s in report.sentences())}
    return [kind for kind in ("verified", "unverified", "disputed", "analysis") if kind in kinds]


def _asset(name: str) -> str:
    """On one line, because the seal in report.json holds a digest for each line of the page."""
    text = files(__package__).joinpath(name).read_text(encoding="utf-8")
    return " ".join(re.sub(r"/\*.*?\*/", "", text, flags=re.DOTALL).split())


def _hash(text: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(text.encode()).digest()).decode()}'"
