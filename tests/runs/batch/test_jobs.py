from pathlib import Path

from crew.runs.batch.index import Index, Outcome
from crew.runs.batch.jobs import default_folder, read_jobs
from crew.runs.options import Options


def jobs(text, **options):
    Path("topics.csv").write_text(text, encoding="utf-8")
    return read_jobs("topics.csv", Options.of(**options), lambda said: None)


def test_a_job_is_its_topic_and_the_settings_that_result(lab):
    found = jobs("topic,depth,语言\nTea,,\nTea,Quick,English\nTea,深入,\nTea,,中文\n", depth="quick")
    assert [(job.described()["depth"], job.described()["language"]) for job in found] == [
        ("quick", "en"),
        ("deep", "en"),
        ("quick", "zh"),
    ]
    assert jobs("topic,depth\nCoffee,\nTea,deep\n")[1].folder == found[1].folder


def test_folder_names_are_readable_distinct_and_the_same_in_every_release(lab):
    folders = [job.folder for job in jobs(f"Tea\nC++\nC#\n{'潮汐' * 99}甲\n{'潮汐' * 99}乙\n")]
    assert len(set(folders)) == 5
    assert folders[0] == "tea-797a5d6f1729"
    assert folders[3].startswith("潮汐")
    assert len(folders[3].encode()) < 255


def test_the_default_folder_follows_from_the_file(lab):
    assert default_folder("a.csv") == default_folder(str(lab.home / "a.csv"))
    assert len({default_folder(name) for name in ("a.csv", "a.txt", "old/a.csv")}) == 3


def test_the_index_keeps_formulas_as_text_and_unknown_costs_apart(lab):
    found = jobs("=a\n+b\n-c\n@d\n")
    index = Index(lab.home, found)
    index.note(found[0], Outcome("complete", "=SUM(A1)", cost_usd=0.25))
    index.note(found[1], Outcome("partial"))
    index.write()
    text = Path("index.csv").read_text("utf-8")
    assert text.startswith("\ufefftopic,status,")
    assert [line[:3] for line in text.splitlines()[1:]] == ["'=a", "'+b", "'-c", "'@d"]
    assert ",'=SUM(A1)," in text
    assert index.summary().endswith("$0.2500, and unknown for 1.")
