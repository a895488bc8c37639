"""The pages for starting a run and for finding one."""

from contextlib import suppress
from typing import get_args
from urllib.parse import urlencode

from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import Response

from crew.errors import TwosourceError
from crew.llm.choice import display_name
from crew.models import store
from crew.runs.folder import finished_report
from crew.serve.batches import MOST_TOPICS, TOPICS_AT_ONCE
from crew.serve.history import Entry
from crew.serve.messages import counts_of
from crew.serve.web import reading, watching
from crew.serve.web.forms import MOST_FILES, Form
from crew.serve.web.guard import MEGABYTES
from crew.serve.web.rendering import language_of, page
from crew.serve.web.site import Site
from crew.settings.folders import NO_DOMAIN, domain_folders
from crew.settings.schema import Style

_JOBS = ("research", "audit", "check", "batch")
_RECENT = 5
_ON_A_PAGE = 30


def start(site: Site, request: Request) -> Response:
    from crew.sources.formats.registry import SUFFIXES

    if (job := request.path_params.get("job", _JOBS[0])) not in _JOBS:
        raise HTTPException(404)
    settings = site.runner.settings
    domains = [NO_DOMAIN, *(path.name for path in domain_folders(settings.config_folder))]
    return page(
        request,
        "start.html",
        job=job,
        jobs=_JOBS,
        settings=settings,
        styles=get_args(Style),
        domains=list(dict.fromkeys(domains)),
        chosen_language=settings.options.language or settings.config.settings.language,
        suffixes=",".join(sorted(SUFFIXES)),
        limits={
            "megabytes": MEGABYTES,
            "files": MOST_FILES,
            "topics": MOST_TOPICS,
            "at_once": TOPICS_AT_ONCE,
        },
        rows=_rows(site, request, site.history.find(count=_RECENT)[0]),
    )


def summary(site: Site, request: Request) -> Response:
    """What a run would use, with the choices that the form now has. Nothing is contacted."""
    form, service = Form(dict(request.query_params), []), site.runner.service
    try:
        options = site.runner.own.options(form.choices())
        workspace = service.workspace(options, judge_only=form["job"] in ("audit", "check"))
        estimate = service.estimate(options)
    except TwosourceError as error:
        return page(request, "summary.html", problem=site.runner.messages.problem(error))
    choice = workspace.choice
    return page(
        request,
        "summary.html",
        problem="",
        job=form["job"],
        models=list(dict.fromkeys(map(display_name, [choice.model, *choice.by_agent.values()]))),
        is_keyless=choice.is_local,
        search=["local"] if form["only_files"] else workspace.library.names,
        estimate=estimate,
        downloads=[model for model in workspace.roster.local_models if not store.is_ready(model)],
    )


def setup(site: Site, request: Request) -> Response:
    return page(request, "setup.html", findings=site.findings())


def history(site: Site, request: Request) -> Response:
    query, given = request.query_params.get("q", "").strip(), request.query_params.get("start", "")
    first = int(given[:9]) if given.isdecimal() else 0
    entries, total = site.history.find(query, first, _ON_A_PAGE)

    def link(start: int) -> str:
        return f"/history?{urlencode({'q': query, 'start': max(0, start)})}"

    return page(
        request,
        "history.html",
        query=query,
        total=total,
        rows=_rows(site, request, entries),
        newer=first and link(first - _ON_A_PAGE),
        older=first + _ON_A_PAGE < total and link(first + _ON_A_PAGE),
    )


def run(site: Site, request: Request) -> Response:
    entry = site.history.entry(request.path_params["id"])
    if entry.kind != "batch" and site.state(entry) in ("finished", "damaged"):
        return reading.report(site, request, entry)
    return watching.watch(site, request, entry)


def _rows(site: Site, request: Request, entries: list[Entry]) -> list[tuple[Entry, str, str]]:
    """Each with its state, and its counts of claims."""
    settings = site.runner.settings
    rows = []
    for entry in entries:
        counts = ""
        with suppress(TwosourceError, OSError, KeyError):  # its own page says what is damaged
            if report := finished_report(site.history.root / entry.id):
                counts = counts_of(report, settings.labels(language_of(request)))
        rows.append((entry, str(site.state(entry)), counts))
    return rows
