"""The benchmark of the audit."""

import json

from benchmarks.audit import main
from tests.support.model import fake_model

PAGES = {
    "https://roads.example/velmar": "The Velmar bridge is 840 metres long. It has 14 stone piers in the river.",
    "https://mill.example/otters": "Otters nest under the old mill. Walkers may watch them from the towpath.",
}
REPORT = (
    "The Velmar bridge is 840 metres long [1]. It has 14 stone piers in the river [1]. "
    "Otters nest under the old mill [2].\n\n"
) + "\n".join(f"[{number}] {url}" for number, url in enumerate(PAGES, 1))


def test_citations_are_tied_and_each_kind_of_fault_is_planted_and_flagged(tmp_path, monkeypatch, capsys):
    docs = [
        {"url": url, "text": " ".join([text, *(f"{url[8:12]}{n}" for n in range(90))])}
        for url, text in PAGES.items()
    ]
    (tmp_path / "wiki_live").mkdir()
    (tmp_path / "wiki_live/reports.jsonl").write_text(
        json.dumps({"id": "own", "report": REPORT, "docs": docs})
    )
    monkeypatch.chdir(tmp_path)
    main(["ties", "--data", "."])
    with fake_model() as model:
        for name, value in model.env.items():
            monkeypatch.setenv(name, value)
        main(["planted", "--data", ".", "--report", "own", "--model", model.env["MODEL"]])
    printed = capsys.readouterr().out
    assert "marks tied: 1.000 of 3" in printed
    assert "all flagged: 3 of 3" in printed
