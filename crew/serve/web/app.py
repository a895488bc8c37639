"""The app's addresses."""

from collections.abc import Awaitable, Callable
from functools import partial

from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from crew.errors import TwosourceError
from crew.report.html.templates import assets
from crew.runs.options import Options
from crew.runtime.threads import in_background
from crew.serve.history import NoSuchRunError
from crew.serve.runner import RUNS_AT_ONCE, TooManyRunsError
from crew.serve.web import forms, pages, reading, watching
from crew.serve.web.guard import Guard
from crew.serve.web.rendering import refusal
from crew.serve.web.site import RefusalError, Site

Action = Callable[[Site, forms.Form], str]
"""Does what a form asks, and gives the address to go to."""

_PAGES: dict[str, Callable[[Site, Request], Response]] = {
    "/": pages.start,
    "/new/{job}": pages.start,
    "/summary": pages.summary,
    "/setup": pages.setup,
    "/history": pages.history,
    "/runs/{id:path}": pages.run,
    "/events/{id:path}": watching.events,
    "/download/{id:path}": reading.download,
}
_ACTIONS: dict[str, Action] = {
    "/new/research": forms.research,
    "/new/audit": forms.audit,
    "/new/check": forms.check,
    "/new/batch": forms.batch,
    "/ask/{id:path}": forms.ask,
    "/refresh/{id:path}": forms.refresh,
    "/setup": forms.check_setup,
    "/plan/{id:path}": forms.answer_plan,
    "/models/{id:path}": forms.answer_download,
    "/cancel/{id:path}": forms.cancel,
    "/resume/{id:path}": forms.resume,
}


class WebApp:
    def __init__(self, options: Options, port: int) -> None:
        self._site = site = Site(options)
        routes = [
            *(Route(path, partial(show, site)) for path, show in _PAGES.items()),
            *(Route(path, self._posted(action), methods=["POST"]) for path, action in _ACTIONS.items()),
            Route("/static/base.css", lambda _: Response(str(assets("base.css")), media_type="text/css")),
            Mount("/static", StaticFiles(packages=[(__package__, "static")])),
        ]
        failures = (RefusalError, TwosourceError, OSError, HTTPException, Exception)
        app = Starlette(routes=routes, exception_handlers=dict.fromkeys(failures, self._failed))
        self.asgi = Guard(app, port)
        self.address = f"http://127.0.0.1:{port}/?token={self.asgi.token}"
        in_background(site.history.find)  # so that the first search need not read every report

    def _posted(self, action: Action) -> Callable[[Request], Awaitable[Response]]:
        async def respond(request: Request) -> Response:
            form = await forms.Form.of(request)
            return JSONResponse({"go": await run_in_threadpool(action, self._site, form)})

        return respond

    def _failed(self, request: Request, error: Exception) -> Response:
        match error:
            case RefusalError():
                return refusal(request, error.code, 400, **error.values)
            case TooManyRunsError():
                return refusal(request, "too_many_runs", 429, count=RUNS_AT_ONCE)
            case NoSuchRunError() | HTTPException(status_code=404 | 405):
                return refusal(request, "not_found", 404)
            case HTTPException():
                return refusal(request, "other", error.status_code, detail=error.detail)
        status = 400 if isinstance(error, TwosourceError) else 500
        return refusal(request, "other", status, detail=self._site.runner.messages.problem(error))
