"""Templates, in the language of whoever is asking. Every value that fills one is escaped."""

from datetime import datetime
from functools import cache
from importlib.resources import files
from typing import Any
from urllib.parse import quote

import yaml
from jinja2 import Environment, PackageLoader, StrictUndefined
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response

from crew.report.about import dollars
from crew.report.escape import link_target, one_line
from crew.report.references import source_name, source_title

LANGUAGES = ("en", "zh")
LANGUAGE_COOKIE = "twosource-language"


def language_of(request: Request) -> str:
    wishes = [
        request.cookies.get(LANGUAGE_COOKIE, ""),
        *request.headers.get("accept-language", "").split(","),
    ]
    return next((code for wish in wishes if (code := wish.strip()[:2].lower()) in LANGUAGES), "en")


@cache
def words_in(language: str) -> dict[str, Any]:
    return dict(yaml.safe_load(files(__package__).joinpath(f"words/{language}.yaml").read_bytes()))


def rendered(request: Request, template: str, /, **values: object) -> str:
    language = language_of(request)
    page = _templates().get_template(template)
    return page.render(language=language, words=words_in(language), **values)


def page(request: Request, template: str, /, **values: object) -> Response:
    return HTMLResponse(rendered(request, template, **values).encode(errors="replace"))


def refusal(request: Request, code: str, status: int, **values: object) -> Response:
    """`code` is a key under `errors` in the words. A form's script shows the answer, and keeps the form."""
    text = words_in(language_of(request))["errors"][code].format(**values)
    if request.method == "POST":
        return JSONResponse({"error": text}, status)
    response = page(request, "problem.html", text=text, is_locked=code == "locked")
    response.status_code = status
    return response


def link_to(run_id: str, action: str = "runs") -> str:
    return f"/{action}/{quote(run_id)}"


@cache
def _templates() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        auto_reload=False,
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(
        dollars=dollars,
        line=one_line,
        link=link_to,
        number="{:,}".format,
        publisher=source_name,
        source_title=source_title,
        time=lambda seconds: f"{datetime.fromtimestamp(seconds):%Y-%m-%d %H:%M}",
        web_link=lambda url: None if url.lower().startswith("file:") else link_target(url),
    )
    return environment
