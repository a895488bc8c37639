"""A finished report. It is rendered afresh from report.json, since a folder's HTML may be anyone's."""

import re
from contextlib import suppress
from typing import get_args
from urllib.parse import quote

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from crew.errors import TwosourceError
from crew.report.formats import Format, render_as
from crew.report.plain import conclusion_text
from crew.runs.folder import slug
from crew.serve.history import BATCH_INDEX, Entry
from crew.serve.web.guard import policy
from crew.serve.web.rendering import rendered
from crew.serve.web.site import Site

_OWN_POLICY = re.compile(r'<meta http-equiv="Content-Security-Policy" content="([^"]*)">')


def report(site: Site, request: Request, entry: Entry) -> Response:
    """report.html, with the app's bar above it and the follow-ups beneath."""
    html = str(render_as("html", *site.runner.report(entry.id)))
    before, own_policy, after = _OWN_POLICY.split(html, maxsplit=1)
    html = before + after
    above = entry.parent or entry.id.rpartition("/")[0]
    values = {
        "entry": entry,
        "formats": [*get_args(Format), "json"],
        "above": site.history.entry(above) if above else None,
        "children": [
            (child, site.state(child), _answer(site, child)) for child in site.history.children(entry.id)
        ],
    }

    def part(name: str) -> str:
        return rendered(request, "report.html", part=name, **values)

    # Whatever the report says is escaped, so each of these tags is the template's own.
    html = html.replace("</head>", f"{part('head')}</head>", 1)
    html = html.replace("<body>", f"<body>{part('bar')}", 1)
    html = html.replace("<main>", f"<main>{part('actions')}", 1)
    html = html.replace("</main>", f"{part('follow_ups')}</main>", 1)
    headers = {"Content-Security-Policy": policy(*re.findall(r"'sha256-[^']+'", own_policy))}
    return HTMLResponse(html.encode(errors="replace"), headers=headers)


def download(site: Site, request: Request) -> Response:
    entry, kind = site.history.entry(request.path_params["id"]), request.query_params.get("format")
    content: str | bytes
    if entry.kind == "batch" or kind == "json":
        name, kind = (BATCH_INDEX, "csv") if entry.kind == "batch" else ("report.json", "json")
        path = site.history.folder(entry.id) / name
        if path.is_symlink() or not path.is_file():
            raise HTTPException(404)
        content = path.read_bytes()
    elif known := next((each for each in get_args(Format) if each == kind), None):
        content = render_as(known, *site.runner.report(entry.id))
    else:
        raise HTTPException(404)
    saved_as = f"attachment; filename*=UTF-8''{quote(slug(entry.title))}.{kind}"
    return Response(content, media_type="application/octet-stream", headers={"Content-Disposition": saved_as})


def _answer(site: Site, child: Entry) -> str:
    with suppress(TwosourceError):  # its own page says what is damaged
        if child.state == "finished" and child.kind == "ask":
            return conclusion_text(*site.runner.report(child.id))
    return ""
