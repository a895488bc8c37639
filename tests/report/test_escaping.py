import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from crew.dossier import Block, Dispute, Hit, Note, Notice, Row, Section, SubQuestion
from crew.report.escape import markdown_link, markdown_text, one_line
from crew.report.markdown import render_markdown
from crew.report.notes import render_notes
from tests.report.samples import EN, ZH, report, said

PARSER = MarkdownIt().enable(["table", "strikethrough"])
PARSER.validateLink = lambda url: True  # like a viewer that refuses no scheme

MARKUP = [
    "<script>alert(1)</script>",
    "[click](javascript:alert(1))",
    "(javascript:alert(1))",
    "![x](https://other.example/x.png)",
    "<https://other.example>",
    "[1]: https://other.example",
    "a | b \\| c",
    "**bold** _it_ `code` ~~gone~~ &amp; {topic}",
    "one\n\n# two\n---\n```",
    "1. first",
    "ends with \\",
]


def shape(markdown):
    """The structure and links of a document, without its words."""
    tokens = [token for block in PARSER.parse(markdown) for token in [block, *(block.children or [])]]
    return [(t.type, t.attrs.get("href")) for t in tokens if t.type not in ("text", "code_inline")]


def words(markdown):
    return "".join(child.content for block in PARSER.parse(markdown) for child in block.children or [])


def everywhere(text, labels):
    sentences = [said(name, text=text) for name in ("power", "seals", "depth", "ugly")]
    table = Block(kind="table", columns=[text], rows=[Row(label=text, cells=sentences[:1])])
    filled = report(
        *sentences,
        topic=text,
        model=text,
        sections=[Section(title=text, blocks=[Block(kind="list", sentences=sentences), table])],
        disputes=[Dispute(claims=["cheap", "dear"])],
        gaps=[text],
        notices=[Notice(code="c", text=text)],
    )
    for source in filled.sources:
        source.title = source.publisher = source.published = text
    for origin in filled.origins:
        origin.name = origin.reason = text
    for claim in filled.claims:
        claim.text = claim.attributed_to = text
        for item in claim.evidence:
            item.quote = text
    hit = Hit(url="https://hit.example/", title=text, publisher=text)
    question = SubQuestion(
        text=text, queries=[text], hits=[hit], notes=[Note(text=text, source="gov", quote=text)]
    )
    return (
        render_markdown(filled, labels) + "\n" + render_notes(question, filled.claims, filled.sources, labels)
    )


@pytest.mark.parametrize("labels", [EN, ZH], ids=["en", "zh"])
@pytest.mark.parametrize("text", MARKUP)
def test_markup_in_any_field_changes_nothing_but_the_words(text, labels):
    markdown = everywhere(text, labels)
    assert shape(markdown) == shape(everywhere("plain", labels))
    assert words(markdown).count(one_line(text)) == words(everywhere("plain", labels)).count("plain")


@settings(max_examples=400, deadline=None, derandomize=True, database=None)
@given(
    st.lists(st.sampled_from([*"\\`*_[]()<>#+-=|~!&;:.$ 1a中\n", "http://a.b", "a@b.c", "&lt;"]), max_size=9)
)
def test_any_text_comes_back_from_the_parser_as_it_was(pieces):
    text = "".join(pieces)
    for frame in ("{}", "# {}", "- {}", "| {} |\n|---|"):
        if one_line(text):
            markdown = frame.format(markdown_text(text))
            assert (shape(markdown), words(markdown)) == (shape(frame.format("x")), one_line(text))


@pytest.mark.parametrize("address", ["https://a.example/x_y?z=1", "www.a.example", "me@a.example"])
def test_a_bare_address_cannot_become_a_link(address):
    assert markdown_text(f"See ({address}).") == f"See (`{address}`)."


def test_ordinary_prose_is_not_escaped():
    text = "R&D in C# cost $5 (US$7), 2 * 3 < 7 > 1; busy_timeout is -5 in C:\\Temp!"
    assert markdown_text(text) == text


@pytest.mark.parametrize(
    ("url", "target"),
    [
        ("https://a.example/x_(y) z?a=1&copy;=2", "https://a.example/x_%28y%29%20z?a=1&copy;=2"),
        ("file:///docs/a%20b.md", "file:///docs/a%20b.md"),
        ("javascript:alert(1)", None),
        ("data:text/html,https://a.example", None),
    ],
)
def test_only_web_and_file_addresses_are_linked(url, target):
    links = [href for kind, href in shape(markdown_link("Title", url)) if kind == "link_open"]
    assert links == ([target] if target else [])
