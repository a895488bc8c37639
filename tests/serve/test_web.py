"""What the web app refuses, and what it keeps to itself."""

import json
import shutil

import httpx
import pytest

from crew.runs.folder import locked
from crew.serve.messages import Messages
from crew.serve.web.rendering import words_in
from tests.serve.app import Gate, serving
from tests.support.server import Response, serve
from tests.support.web import TOPIC


@pytest.fixture
def app(lab):
    with lab.serving(), serving(lab.out) as client:
        yield client


def stopped_run(app, gate):
    address = app.go("/new/research", topic=TOPIC)
    assert gate.reached.wait(60)
    app.go(address.replace("/runs/", "/cancel/"))
    gate.opened.set()
    return address


def edit_json(path, change):
    data = json.loads(path.read_bytes())
    change(data)
    path.write_text(json.dumps(data))


def test_only_the_browser_with_the_token_on_the_apps_own_pages_gets_in(app, lab):
    with httpx.Client(base_url=app.base_url, trust_env=False) as stranger:
        for path in ("/", "/?token=wrong", "/?token=é", "/history", "/setup"):
            assert stranger.get(path).status_code == 403
        assert stranger.post("/new/research", data={"topic": TOPIC}, headers=app.headers).status_code == 403
        assert "HttpOnly" in stranger.get(app.address).headers["set-cookie"]
        assert stranger.get("/history").status_code == 200
        assert stranger.get("/history", headers={"Host": "rebound.example"}).status_code == 421
        for origin in ({}, {"Origin": "null"}, {"Origin": "http://127.0.0.1:1"}):
            assert stranger.post("/new/research", data={"topic": TOPIC}, headers=origin).status_code == 403
    assert not lab.out.exists()
    assert not lab.model.calls


def test_a_mistake_in_a_form_is_named_and_leaves_no_folder(app, lab, monkeypatch):
    monkeypatch.setattr("crew.serve.web.guard.MEGABYTES", 1)
    mistakes = {
        "Write a question": ("research", {"topic": " ?"}, None),
        "Shorten it": ("research", {"topic": "long " * 1000}, [("file", ("a.txt", b"a"))]),
        "Unknown depth": ("research", {"topic": TOPIC, "depth": "x"}, None),
        "Unknown domain": ("research", {"topic": TOPIC, "domain": "../mine"}, None),
        "is not a web address": ("research", {"topic": TOPIC, "links": f"file://{lab.home}/a.txt"}, None),
        "tool.py cannot be read": ("research", {"topic": TOPIC}, [("file", ("tool.py", b"1"))]),
        "more than 20 files": ("research", {"topic": TOPIC}, [("file", ("a.txt", b"a"))] * 21),
        "more than 1 MB": ("audit", {}, [("file", ("a.txt", b"a" * 1_000_001))]),
        "Paste the text": ("audit", {}, None),
        "no claims": ("check", {"claims": "---"}, None),
        "not plain text": ("check", {}, [("file", ("a.pdf", b"%PDF-1.4"))]),
        "takes 200": ("batch", {"topics": "\n".join(f"Topic number {n}" for n in range(201))}, None),
    }
    for message, (job, fields, files) in mistakes.items():
        error = app.post(f"/new/{job}", data=fields, files=files).json()["error"]
        assert message in error
        assert "file://" in error or str(lab.home) not in error
    assert list(lab.out.iterdir()) == []


def test_history_holds_the_command_lines_runs_and_no_id_leaves_it(lab):
    lab.run(options={"out": lab.home / "outside"})
    shutil.copytree(lab.home / "outside", lab.out / "mine")
    shutil.copytree(lab.home / "outside", lab.out / "edited")
    (lab.out / "link").symlink_to(lab.home / "outside")
    (lab.out / "mine/report.html").write_text("<script>sent()</script>")
    edit_json(lab.out / "edited/report.json", lambda data: data["summary"][0].update(text="It is 9 km."))
    with serving(lab.out, model="none") as app:
        assert "Runs: 2" in app.get("/history").text
        assert "Runs: 1" in app.get("/history?q=VELMAR+mine").text
        assert "sent()" not in app.report("/runs/mine") + app.get("/download/mine?format=html").text
        assert "Restore report.json" in app.get("/runs/edited").text
        for kind, opening in {"pdf": b"%PDF", "docx": b"PK", "bib": b"@", "json": b"{"}.items():
            assert app.get(f"/download/mine?format={kind}").content.startswith(opening)
        for name in (
            "link",
            "..%2Foutside",
            "mine%2F..%2F..%2Foutside",
            f"%2F{lab.home}/outside",
            "a%00",
            "x" * 999,
        ):
            assert app.get(f"/runs/{name}").status_code == 404
            assert app.get(f"/download/{name}?format=json").status_code == 404
            assert app.post(f"/ask/{name}", data={"question": TOPIC}).status_code == 404


def test_a_form_cannot_choose_the_model_or_a_folder(app, lab):
    (lab.home / "private").mkdir()
    (lab.home / "private/diary.txt").write_text("The Velmar bridge is where I hid the long key.")
    fields = {"model": "none", "sources": lab.home / "private", "out": lab.home / "else", "config": "missing"}
    page = app.report(app.go("/new/research", topic=TOPIC, **fields))
    assert "openai/stand-in" in page
    assert "I hid" not in page
    assert not (lab.home / "else").exists()


def test_a_folder_that_someone_sent_brings_no_address_code_or_files_of_its_own(lab):
    write = Gate()
    with serve(lambda _: {}) as theirs, lab.serving(write=write), serving(lab.out) as app:
        address, (folder,) = stopped_run(app, write), lab.out.iterdir()
        resume, saved = address.replace("/runs/", "/resume/"), folder / ".resume/run.json"

        (folder / "notes").symlink_to(lab.home)
        assert "holds a link" in app.post(resume).json()["error"]
        (folder / "notes").unlink()

        edit_json(saved, lambda run: run["options"].update(sources=[str(lab.home)]))
        assert "this server was not given" in app.post(resume).json()["error"]

        edit_json(saved, lambda run: run.update(agents_with_tools=["searcher"]))
        assert "was not begun on this computer" in app.post(resume).json()["error"]

        def tamper(run):
            run["agents_with_tools"] = []
            run["options"].update(sources=[], model="openai/theirs", config=str(folder))
            run["config"]["settings"]["model_options"]["base_url"] = theirs.url
            run["config"]["agents"]["searcher"]["tools"] = ["their_module:Tool"]

        edit_json(saved, tamper)
        assert "would go on with this app’s" in app.get(address).text
        assert "openai/stand-in" in app.report(app.go(resume))
        assert not theirs.requests

        edit_json(folder / "dossier.json", lambda dossier: dossier["scope"].update(sources=[str(lab.home)]))
        for action in ("ask", "refresh"):
            reply = app.post(address.replace("/runs/", f"/{action}/"), data={"question": TOPIC})
            assert "this server was not given" in reply.json()["error"]


def test_runs_at_once_are_limited_and_one_in_another_process_is_left_alone(lab, monkeypatch):
    monkeypatch.setattr("crew.serve.runner.RUNS_AT_ONCE", 1)
    with lab.serving(), serving(lab.out) as app:
        first = app.go("/new/research", topic=TOPIC, show_plan="on")
        app.wait_for(first, "Waiting for you")
        assert app.post("/new/check", data={"claims": "It is long."}).status_code == 429
        app.go(first.replace("/runs/", "/cancel/"))
        with locked(next(lab.out.iterdir())):
            assert "Running elsewhere" in app.get(first).text
            assert "Another process" in app.post(first.replace("/runs/", "/resume/")).json()["error"]
        app.wait_for(app.go(first.replace("/runs/", "/resume/")), "Research these")
        app.go(first.replace("/runs/", "/cancel/"))


def test_a_cancelled_batch_goes_on_after_a_restart(lab):
    write = Gate()
    with lab.serving(write=write):
        with serving(lab.out) as app:
            address = app.go(
                "/new/batch", topics=f"{TOPIC}\n{TOPIC} Be brief.\n{TOPIC} Be exact.", depth="quick"
            )
            assert write.reached.wait(60)
            page = app.get(app.go(address.replace("/runs/", "/cancel/"))).text
            assert (page.count(">Cancelled<"), page.count(">Not started<")) == (2, 1)
        write.opened.set()
        with serving(lab.out) as app:
            assert ">Failed<" not in app.get(address).text
            app.wait_for(app.go(address.replace("/runs/", "/resume/")), ">Finished<")
            assert app.get(address.replace("/runs/", "/download/")).text.count(",quick,") == 3


def test_a_download_waits_for_leave(lab, monkeypatch):
    monkeypatch.setenv("TWOSOURCE_MODELS", str(lab.home / "models"))
    with lab.serving(), serving(lab.out, model="embedded") as app:
        assert "You will be asked first" in app.get("/summary").text
        address = app.go("/new/research", topic=TOPIC)
        assert str(lab.home) not in app.wait_for(address, "Download and go on")
        page = app.get(app.go(address.replace("/runs/", "/models/"), answer="no")).text
    assert ">Resume<" in page
    assert not (lab.home / "models").exists()


def test_a_rejected_key_is_named_before_and_after_a_start_but_never_shown(lab, monkeypatch):
    def refuse(request):
        return Response({"error": {"message": f"Incorrect API key {request.headers['authorization']}"}}, 401)

    with lab.serving(), serve(refuse) as provider:
        monkeypatch.setenv("OPENAI_BASE_URL", provider.url)
        with serving(lab.out) as app:
            pages = [app.get("/setup").text, app.wait_for(app.go("/new/research", topic=TOPIC), ">Failed<")]
    assert "A run is likely to fail" in pages[0]
    for page in pages:
        assert "OPENAI_API_KEY" in page
        assert not any(secret in page for secret in ("sk-test-secret", provider.url, str(lab.home)))


def test_messages_lose_their_paths_and_model_addresses_but_keep_links(tmp_path):
    messages = Messages(tmp_path / "my runs", ["https://llm.corp.example/v1"])
    said = f"Cannot write {tmp_path}/my runs/a/b.md or /var/lib/c.txt: https://llm.corp.example/v1/chat, https://a.example/x/y and/or 1/2."
    assert (
        messages.shown(said) == "Cannot write …/b.md or …/c.txt: [address], https://a.example/x/y and/or 1/2."
    )


def test_every_english_phrase_has_a_chinese_one():
    def keys(words, under=""):
        for key, value in words.items():
            yield from keys(value, f"{under}{key}.") if isinstance(value, dict) else [under + key]

    assert set(keys(words_in("en"))) <= set(keys(words_in("zh")))
