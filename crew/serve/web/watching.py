"""The page of an unfinished run or of a batch, and the events that keep its parts up to date."""

import json
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import islice

import anyio
from markupsafe import Markup
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import Response, StreamingResponse

from crew.dossier import Claim, Dossier, Progress
from crew.models import store
from crew.runs.batch.index import FINISHED
from crew.runs.workspace import Workspace
from crew.serve.batches import topics_file
from crew.serve.history import Entry, NoSuchRunError
from crew.serve.live import LiveRun, spent_in
from crew.serve.web.rendering import language_of, page, rendered, words_in
from crew.serve.web.site import Site

_SECONDS = 0.5
_UNDER_WAY = ("running", "waiting", "elsewhere")
_PARTS = ("status", "question", "figures", "claims", "log", "sources")
_BATCH_PARTS = ("status", "topics")
_STATUSES = ("verified", "disputed", "unverified")
_MOST_CLAIMS = 200
_MOST_TOPICS = 2000


def watch(site: Site, request: Request, entry: Entry) -> Response:
    is_live, parts = _parts(site, request, entry)
    above = entry.parent or entry.id.rpartition("/")[0]
    return page(
        request,
        "watch.html",
        entry=entry,
        above=site.history.entry(above) if above else None,
        is_live=is_live,
        filled={name: Markup(html) for name, html in parts.items()},
    )


def events(site: Site, request: Request) -> Response:
    """Each event has the parts that have changed. The last one, `over`, has the page load itself again."""
    run_id = site.history.entry(request.path_params["id"]).id

    async def stream() -> AsyncIterator[str]:
        sent: dict[str, str] = {}
        while not await request.is_disconnected():
            is_live, parts = await run_in_threadpool(
                lambda: _parts(site, request, site.history.entry(run_id))
            )
            if not is_live:
                yield "event: over\ndata:\n\n"
                return
            if changed := {name: html for name, html in parts.items() if sent.get(name) != html}:
                yield f"data: {json.dumps(changed)}\n\n"
            sent = parts
            await anyio.sleep(_SECONDS)

    return StreamingResponse(stream(), media_type="text/event-stream")


def _parts(site: Site, request: Request, entry: Entry) -> tuple[bool, dict[str, str]]:
    state, is_batch = site.state(entry), entry.kind == "batch"
    values = _of_batch(site, entry) if is_batch else _of_run(site, request, entry)
    template, names = ("batch_parts.html", _BATCH_PARTS) if is_batch else ("run_parts.html", _PARTS)
    parts = {
        name: rendered(request, template, part=name, entry=entry, state=state, **values) for name in names
    }
    return state in _UNDER_WAY, parts


def _of_run(site: Site, request: Request, entry: Entry) -> dict[str, object]:
    runner = site.runner
    live, dossier = runner.live(entry.id), runner.dossier(entry.id)
    claims = [claim for claim in list(dossier.claims) if not dossier.checked or claim.id in dossier.checked]
    claims.sort(key=lambda claim: _STATUSES.index(claim.status))
    tokens, cost = spent_in(site.history.folder(entry.id))
    phrases = words_in(language_of(request))["log"]
    return {
        "error": runner.messages.problem(live.error) if live and live.error else "",
        "is_set_otherwise": not (live and live.run) and runner.is_set_otherwise(entry.id),
        "plan": live and live.plan.asked,
        "downloads": _downloads(site, live),
        "phase": _phase(dossier) if entry.kind == "research" else None,
        "counts": Counter(claim.status for claim in claims),
        "claims": [(claim, _publishers(dossier, claim)) for claim in claims[:_MOST_CLAIMS]],
        "sources": list(dossier.sources),
        "tokens": tokens,
        "cost": cost,
        "log": [_line(site, each, phrases) for each in reversed(list(live.log))] if live else [],
    }


def _of_batch(site: Site, entry: Entry) -> dict[str, object]:
    rows, downloads = site.batches.topics(entry.id), []
    topics = []
    for row in islice(rows, _MOST_TOPICS):
        own, state = None, row.get("status", "")
        with suppress(NoSuchRunError):
            own = site.history.entry(f"{entry.id}/{row.get('folder')}")
            if state not in FINISHED:
                found = site.state(own)
                state = "failed" if (state, found) == ("failed", "stopped") else found
            downloads += _downloads(site, site.runner.live(own.id))
        problem = site.runner.messages.shown(row.get("problem", "")) if state == "failed" else ""
        topics.append((row.get("topic", ""), own, state, row.get("conclusion") or problem))
    return {
        "topics": topics,
        "count": len(rows),
        "done": sum(row.get("status") in FINISHED for row in rows),
        "cost": _cost([row.get("cost_usd") for row in rows if row.get("status") in FINISHED]),
        "notes": list(map(site.runner.messages.shown, site.batches.notes(entry.id))),
        "downloads": list({model.repo: model for model in downloads}.values()),
        "can_resume": bool(topics_file(site.history.folder(entry.id))),
    }


def _cost(cells: list[str | None]) -> float | None:
    try:
        return sum(float(str(cell)) for cell in cells)
    except ValueError:
        return None


def _downloads(site: Site, live: LiveRun | None) -> list[store.LocalModel]:
    """The models that the run is waiting for leave to download."""
    run = live.run if live and site.download.asked else None
    if run is None or not isinstance(run.settings, Workspace):
        return []
    return [model for model in run.settings.roster.local_models if not store.is_ready(model)]


def _phase(dossier: Dossier) -> int:
    """Planning, reading, checking or writing."""
    finished = dossier.checkpoint.stages
    if "settle" in finished:
        return 3
    if dossier.plans and f"review {len(dossier.plans)}" in finished:
        return 2
    return 1 if dossier.searches or any(name.startswith("search") for name in finished) else 0


def _publishers(dossier: Dossier, claim: Claim) -> list[str]:
    names = {source.id: source.publisher or source.title for source in list(dossier.sources)}
    return list(dict.fromkeys(names.get(item.source, "") for item in claim.support))


def _line(site: Site, progress: Progress, phrases: dict[str, str]) -> tuple[str, str, bool]:
    """Its label, its text, and whether it is a notice. A run speaks English; its usual openings are known."""
    text = site.runner.messages.shown(progress.message)
    for opening, phrase in phrases.items():
        if text.startswith(opening):
            rest = text.removeprefix(opening).strip()
            return (phrase.format(rest), "", False) if "{}" in phrase else (phrase, rest, False)
    return "", text, progress.is_notice
