"""What the forms do. Only the fields named here are read, so none can name a file, a model or a key."""

import re
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Self

from starlette.requests import Request

from crew.dossier import Progress
from crew.runs.audits import Address, Upload
from crew.runs.claims_file import read_claims
from crew.runs.lists import unmarked
from crew.serve.own_settings import Choices
from crew.serve.uploads import save_uploads
from crew.serve.web.guard import MEGABYTES
from crew.serve.web.rendering import link_to
from crew.serve.web.site import RefusalError, Site
from crew.sources.addresses import is_web_url

MOST_FILES = 20
MOST_LINKS = 30
_LONGEST_QUESTION = 500


@dataclass(frozen=True)
class Form:
    fields: dict[str, str]
    files: list[Upload]
    run_id: str = ""

    @classmethod
    async def of(cls, request: Request) -> Self:
        fields, files = {}, []
        async with request.form(max_part_size=MEGABYTES * 1_000_000) as sent:
            for name, value in sent.multi_items():
                if isinstance(value, str):
                    fields[name] = value.replace("\r\n", "\n").strip()
                elif value.filename:
                    files.append(Upload(re.split(r"[/\\]", value.filename)[-1], await value.read()))
        if len(files) > MOST_FILES:
            raise RefusalError("too_many_files", count=MOST_FILES)
        return cls(fields, files, request.path_params.get("id", ""))

    def __getitem__(self, name: str) -> str:
        return self.fields.get(name, "")

    def lines(self, name: str) -> list[str]:
        return [line.strip() for line in self[name].splitlines() if _has_words(line)]

    def choices(self) -> Choices:
        links = self["links"].split()
        if len(links) > MOST_LINKS:
            raise RefusalError("too_many_links", count=MOST_LINKS)
        chosen = {name: self[name] or None for name in ("depth", "style", "domain", "language")}
        return Choices(**chosen, url=list(map(_web_address, links)))

    def text_or_file(self, name: str) -> str | Upload:
        if bool(self[name]) == bool(self.files):
            raise RefusalError("text_and_file" if self.files else "no_text")
        return self[name] or self.files[0]


def research(site: Site, form: Form) -> str:
    from crew.sources.formats.registry import SUFFIXES

    if not _has_words(form["topic"]):
        raise RefusalError("no_topic")
    if form["only_files"] and not form.files:
        raise RefusalError("no_files")
    for file in form.files:
        if Path(file.name).suffix.lower() not in SUFFIXES:
            raise RefusalError("file_type", name=file.name)
    only_files, show_plan = bool(form["only_files"]), bool(form["show_plan"])
    return link_to(
        site.runner.research(
            form["topic"], form.choices(), form.files, only_files=only_files, show_plan=show_plan
        )
    )


def audit(site: Site, form: Form) -> str:
    given = form.text_or_file("report")
    is_address = isinstance(given, str) and len(given.split()) == 1 and is_web_url(given)
    report = Address(form["report"]) if is_address else given
    return link_to(site.runner.audit(report, form.choices(), cited_only=bool(form["cited_only"])))


def check(site: Site, form: Form) -> str:
    given = form.text_or_file("claims")
    notes: list[str] = []
    if isinstance(given, str):
        claims = list(map(unmarked, form.lines("claims")))
    else:
        with TemporaryDirectory() as folder:
            claims = read_claims(str(save_uploads(Path(folder, "claims"), [given])[0]), notes.append)
    run_id = site.runner.check(claims, form.choices())
    if live := site.runner.live(run_id):
        live.log.extend(Progress(message=note, is_notice=True) for note in notes)
    return link_to(run_id)


def batch(site: Site, form: Form) -> str:
    given = form.text_or_file("topics")
    file = Upload("topics.txt", given.encode()) if isinstance(given, str) else given
    return link_to(site.batches.start(file, form.choices()))


def ask(site: Site, form: Form) -> str:
    if not _has_words(form["question"]):
        raise RefusalError("no_topic")
    return link_to(
        site.runner.ask(form.run_id, form["question"], Choices(), no_search=bool(form["no_search"]))
    )


def refresh(site: Site, form: Form) -> str:
    return link_to(site.runner.refresh(form.run_id))


def check_setup(site: Site, form: Form) -> str:
    site.findings(again=True)
    return ""


def answer_plan(site: Site, form: Form) -> str:
    questions = list(map(unmarked, form.lines("questions")))
    if not questions or max(map(len, questions)) > _LONGEST_QUESTION:
        raise RefusalError("bad_plan", characters=_LONGEST_QUESTION)
    if live := site.runner.live(form.run_id):
        live.plan.answer(questions)
    return link_to(form.run_id)


def answer_download(site: Site, form: Form) -> str:
    site.download.answer(form["answer"] == "yes")
    if form["answer"] != "yes":
        return cancel(site, form)
    return link_to(form.run_id)


def cancel(site: Site, form: Form) -> str:
    is_batch = site.history.entry(form.run_id).kind == "batch"
    (site.batches if is_batch else site.runner).cancel(form.run_id)
    return link_to(form.run_id)


def resume(site: Site, form: Form) -> str:
    if site.history.entry(form.run_id).kind == "batch":
        site.batches.resume(form.run_id, site.history.folder(form.run_id))
    else:
        site.runner.resume(form.run_id)
    return link_to(form.run_id)


def _has_words(text: str) -> bool:
    return any(map(str.isalnum, text))


def _web_address(given: str) -> str:
    url = f"https://{given}" if re.match(r"[\w-]+(\.[\w-]+)+(/|$)", given) else given
    if not is_web_url(url):
        raise RefusalError("bad_link", link=given[:100])
    return url
