import re

import pytest
from markdown_it import MarkdownIt

from crew.dossier import Block, Row, Section
from crew.report.markdown import render_markdown
from tests.report.samples import EN, full_report, report, said


def slides(of):
    text = render_markdown(of.model_copy(update={"style": "slides"}), EN)
    return text.split("\n---\n")[1:]


def titled(title, block):
    return [s for s in slides(report(sections=[Section(title=title, blocks=[block])])) if f"## {title}" in s]


def test_a_deck_keeps_every_line_of_the_report():
    deck = "\n".join(slides(full_report())).splitlines()
    assert set(render_markdown(full_report(), EN).splitlines()) <= set(deck)


def test_a_file_is_named_since_marp_will_not_link_to_it():
    local = report(said("depth"))
    local.sources[1].url = "file:///docs/a.md"
    assert "[1] The gov page `file:///docs/a.md`, gov.example" in "".join(slides(local))


def test_a_long_list_goes_on_under_the_same_heading():
    points = [said("seals", text=f"Point {n} is made here.") for n in range(30)]
    found = titled("Points", Block(kind="list", sentences=points))
    assert len(found) == 3
    assert re.findall(r"- Point (\d+) .*\[unverified\]", "".join(found)) == [str(n) for n in range(30)]


def test_a_long_table_repeats_its_header():
    rows = [Row(label=f"Row {n}", cells=[said("power")]) for n in range(30)]
    found = titled("Table", Block(kind="table", columns=["Station"], rows=rows))
    assert len(found) > 1
    assert all("|  | Station |\n| --- | --- |\n| Row" in slide for slide in found)
    assert "".join(found).count("| Row") == 30


def test_what_cannot_be_cut_is_set_smaller():
    [slide] = titled("Long", Block(kind="list", sentences=[said("power", text="word " * 500)]))
    assert int(re.search(r"font-size: (\d+)px", slide)[1]) < 20


@pytest.mark.parametrize(
    "text",
    [
        "---",
        "a\n\n---\n\nb",
        "***",
        "___",
        "<!-- class: x -->",
        "<style>*{}</style>",
        "![bg](http://a.example/b)",
    ],
)
def test_text_starts_no_slide_and_no_directive(text):
    def markup(text):
        tokens = MarkdownIt().parse("\n---\n".join(slides(report(said("power", text=text), topic=text))))
        inline = [child for token in tokens for child in token.children or []]
        return [t.type for t in tokens + inline if t.type in ("hr", "html_block", "html_inline", "image")]

    assert markup(text) == markup("plain")
