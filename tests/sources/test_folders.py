import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from crew.dossier import Query
from crew.sources.errors import UnreadableError
from tests.support.documents import docx, pdf
from tests.support.sources import Notices, library

TEXT = "The barrage opened in 2019."


@pytest.fixture
def shelf(tmp_path):
    def write(files):
        for name, content in files.items():
            path = tmp_path / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return tmp_path

    return write


def find(folder, text="barrage", avoid=(), notices=None, **settings):
    query = Query(text=text, avoid=avoid)
    return library(folders=[folder], **settings).search(query, Notices() if notices is None else notices)


def test_a_file_belongs_to_what_it_declares_else_to_its_folder(shelf):
    folder = shelf(
        {
            "a/1.md": f"---\npublisher: The Gazette\nurl: https://g.example/1\ndate: 2020-05-01\n---\n{TEXT}",
            "a/2.html": f'<link rel="canonical" href="https://www.post.example/2"><p>{TEXT}</p>',
            "council/deep/3.TXT": TEXT,
        }
    )
    sources = library(folders=[folder])
    documents = [sources.read(hit, Notices()) for hit in sources.search(Query(text="barrage"), Notices())]
    assert {(d.publisher, d.url, d.published, d.text) for d in documents} == {
        ("The Gazette", "https://g.example/1", "2020-05-01", TEXT),
        ("post.example", "https://www.post.example/2", None, TEXT),
        ("council", (folder / "council/deep/3.TXT").as_uri(), None, TEXT),
    }


def test_files_that_declare_one_address_are_each_read(shelf):
    head = "---\nurl: https://g.example/book\n---\n"
    sources = library(folders=[shelf({"1.md": f"{head}Barrage one.", "2.md": f"{head}Barrage two."})])
    hits = sources.search(Query(text="barrage"), Notices())
    assert [sources.read(hit, Notices()).text for hit in hits] == ["Barrage one.", "Barrage two."]


def test_loose_files_share_a_publisher_and_every_topic_is_told(shelf):
    sources = library(folders=[shelf({"1.md": TEXT, "2.txt": TEXT})])
    for notices in (Notices(), Notices()):
        sources.prepare(notices)
        assert notices.codes == ["loose_files"]
    assert [hit.publisher for hit in sources.search(Query(text="barrage"), notices)] == ["local files"] * 2


def test_tiers_and_avoid_apply_to_folders(shelf):
    folder = shelf({f"{name}/1.md": TEXT for name in ("Council", "gossip", "post")})
    hits = find(folder, avoid=("post",), tiers={"trusted": ["council"], "blocked": ["gossip"]})
    assert [(hit.publisher, hit.tier) for hit in hits] == [("Council", "trusted")]


def test_chinese_is_found_in_any_encoding(shelf):
    text = "这座潮汐电站于2019年建成，是全镇唯一的电源。"
    [hit] = find(
        shelf({"日报/电站.txt": text.encode("gbk"), "b/1.md": "今天的天气很好。"}), "潮汐电站何时建成"
    )
    assert (hit.publisher, hit.snippet) == ("日报", text)


def test_a_passage_deep_in_a_page_beats_an_index_of_links(shelf):
    filler = "Gulls nest on the cliffs in spring.\n\n" * 300
    links = '<li><a href="x">barrage turbines</a>' * 300
    folder = shelf(
        {"a/long.md": f"{filler}The barrage has nine turbines.\n\n{filler}", "a/index.html": links}
    )
    [hit] = find(folder, "barrage turbines")
    assert hit.url.endswith("long.md")
    assert hit.snippet.startswith("The barrage has nine turbines.")


def test_the_index_follows_edits_additions_and_removals(shelf):
    folder = shelf({"a/1.md": TEXT, "a/2.md": TEXT})
    assert len(find(folder)) == 2
    (folder / "a/2.md").unlink()
    shelf({"a/1.md": "Gulls nest here.", "a/3.md": "A new barrage."})
    assert [hit.snippet for hit in find(folder)] == ["A new barrage."]


def test_unchanged_files_are_not_read_again(shelf, monkeypatch):
    folder = shelf({"a/1.md": TEXT})
    first = find(folder)
    monkeypatch.setattr(Path, "read_bytes", lambda _: pytest.fail("read again"))
    assert find(folder) == first


def test_links_are_followed_once(shelf):
    folder = shelf({"elsewhere/1.md": TEXT, "root/.hidden.md": TEXT})
    (folder / "root/gazette").symlink_to(folder / "elsewhere")
    (folder / "elsewhere/loop").symlink_to(folder / "root")
    assert [hit.publisher for hit in find(folder / "root")] == ["gazette"]


def test_unreadable_files_are_named_and_skipped(shelf):
    folder = shelf({"a/1.md": TEXT, "a/noise.txt": bytes(range(256)), "a/scan.doc": "x", "a/empty.html": ""})
    (folder / "a/gone.md").symlink_to(folder / "nowhere")
    notices = Notices()
    assert len(find(folder, notices=notices)) == 1
    assert all(name in notices.text for name in ("noise.txt", "scan.doc", "empty.html", "gone.md"))


def test_a_file_that_vanishes_costs_only_itself(shelf):
    folder = shelf({"a/1.md": TEXT})
    sources = library(folders=[folder])
    [hit] = sources.search(Query(text="barrage"), Notices())
    (folder / "a/1.md").unlink()
    with pytest.raises(UnreadableError):
        sources.read(hit, Notices())


def test_an_empty_folder_is_a_notice(tmp_path):
    notices = Notices()
    assert find(tmp_path, notices=notices) == []
    assert notices.codes == ["no_documents"]


def test_a_damaged_index_is_rebuilt(shelf):
    folder, notices = shelf({"a/1.md": TEXT}), Notices()
    first = find(folder)
    next(Path(os.environ["TWOSOURCE_CACHE"]).rglob("meta.json")).write_text("{")
    assert (find(folder, notices=notices), notices) == (first, [])


def test_search_works_without_a_cache(shelf, monkeypatch):
    folder, notices = shelf({"a/1.md": TEXT}), Notices()
    assert len(find(folder, cache=False)) == 1
    assert not Path(os.environ["TWOSOURCE_CACHE"]).exists()
    monkeypatch.setenv("TWOSOURCE_CACHE", str(folder / "a/1.md"))
    assert len(find(folder, notices=notices)) == 1
    assert notices.codes == ["index_not_saved"]


def test_processes_and_threads_share_one_index(shelf, request):
    folder = shelf({f"p{n}/1.md": TEXT for n in range(5)})
    code = "import sys; from tests.support.sources import library; library([], sys.argv[1:]).prepare(print)"
    command = [sys.executable, "-c", code, folder]
    others = [
        subprocess.Popen(command, cwd=request.config.rootpath, stdout=subprocess.PIPE) for _ in range(2)
    ]
    assert [(other.communicate()[0], other.returncode) for other in others] == [(b"", 0)] * 2
    sources = library(folders=[folder])

    def topic(_):
        sources.prepare(Notices())
        return [hit.publisher for hit in sources.search(Query(text="barrage"), Notices())]

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(topic, range(8))) == [[f"p{n}" for n in range(5)]] * 8


def test_pdf_and_word_files_are_found_and_what_is_left_out_is_named(shelf):
    files = {
        "a/long.pdf": pdf([TEXT], ["More."]),
        "a/blank.md": "",
        "a/notes.docx": docx(TEXT),
        "a/locked.pdf": pdf([TEXT], encrypted=True),
        "a/wall.html": "<p>Subscribe to continue reading about the barrage.</p>",
    }
    notices = Notices()
    hits = find(shelf(files), notices=notices, page_limits={"pdf_pages": 1})
    assert {Path(hit.url).name for hit in hits} == {"long.pdf", "notes.docx"}
    assert all(
        words in notices.text
        for words in ("locked.pdf: a PDF that needs", "long.pdf, only", "wall.html", "blank.md")
    )


@pytest.mark.parametrize(
    ("limits", "publishers"),
    [
        ({"site": "www.g.example"}, {"g.example"}),
        ({"site": "post.example"}, {"post.example"}),
        ({"site": "elsewhere.example"}, {"g.example", "post.example"}),
        ({"days": 30}, {"post.example"}),
    ],
)
def test_a_site_or_an_age_limits_the_files_that_it_can(shelf, limits, publishers):
    old = f"---\nurl: https://news.g.example/1\ndate: 2001\n---\n{TEXT}"
    sources = library(folders=[shelf({"1.md": old, "post.example/2.md": TEXT})])
    assert {hit.publisher for hit in sources.search(Query(text="barrage", **limits), Notices())} == publishers


def test_every_file_that_is_passed_over_is_named_or_counted(shelf):
    pictures = {f"a/{number}.png": "x" for number in range(8)}
    others = {"a/data.json": "{}", "a/paper.tex": TEXT, "a/README": TEXT, "a/.draft.md": TEXT}
    notices = Notices()
    [hit] = find(shelf({"a/1.csv": "Plant,MW\nbarrage,4", **pictures, **others}), notices=notices)
    assert hit.snippet == "Plant: barrage; MW: 4."
    for words in ("data.json", "paper.tex", "README", "4.png and 3 more", "skip_folders: 1"):
        assert words in notices.text


def test_a_single_file_is_read_without_its_neighbours(shelf):
    folder = shelf({"a/1.md": TEXT, "a/2.md": TEXT})
    [hit] = find(folder / "a/1.md")
    assert (Path(hit.url).name, hit.publisher) == ("1.md", "local files")
    hits = library(folders=[folder / "a/1.md", folder]).search(Query(text="barrage"), Notices())
    assert [hit.publisher for hit in hits] == ["a", "a"]
