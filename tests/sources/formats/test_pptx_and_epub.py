import pytest

from crew.settings.sources import PageLimits
from crew.sources.errors import UnreadableError
from crew.sources.formats import epub, pptx
from tests.support.documents import zipped

LIMITS = PageLimits(seconds=5, megabytes=1, redirects=1, pdf_pages=3, min_tokens=1)


def shape(runs, role=None):
    placeholder = "" if role is None else f"<ph {role}/>"
    return f"<sp><nvSpPr><nvPr>{placeholder}</nvPr></nvSpPr><txBody><p>{runs}</p></txBody></sp>"


def run(text, style=""):
    return f"<r><rPr {style}/><t>{text}</t></r>"


def slide(*shapes, attributes=""):
    return f"<sld {attributes}><cSld><spTree>{''.join(shapes)}</spTree></cSld></sld>"


def links(**targets):
    return "<links>" + "".join(f'<link Id="{i}" Target="{t}"/>' for i, t in targets.items()) + "</links>"


def deck(*slides, **parts):
    """The slides' files are numbered backwards, as after they were moved."""
    names = {f"r{n}": f"slides/slide{len(slides) - n}.xml" for n in range(len(slides))}
    order = "".join(f'<sldId id="1" r:id="{name}"/>' for name in names)
    parts |= {"presentation.xml": f'<p xmlns:r="r"><sldIdLst>{order}</sldIdLst></p>'}
    parts |= {"_rels/presentation.xml.rels": links(**names), **dict(zip(names.values(), slides, strict=True))}
    return pptx.read(zipped({f"ppt/{name}": xml for name, xml in parts.items()}), None, LIMITS)


def test_a_deck_gives_what_its_slides_show_in_their_order():
    body = run("水库容量为10") + run(6, 'baseline="30000"') + run("吨", 'strike="sngStrike"') + run("升")
    content = deck(
        slide(shape(body, 'idx="1"'), shape(run(1), 'type="sldNum"'), shape(run("Tides"), 'type="title"')),
        slide(shape(run("Withdrawn.")), attributes='show="0"'),
        slide(f"<grpSp>{shape(run('It opened.'))}</grpSp>"),
    )
    assert content.text.splitlines() == ["## Tides", "- 水库容量为10⁶升", "It opened."]
    assert (content.title, content.warning) == ("Tides", "hidden slides were left out (1)")


def test_a_slides_table_chart_and_notes_can_be_quoted():
    rows = [["Gate", "MW"], ["North", "4"]]
    table = "".join("<tr>" + "".join(f"<tc><p>{run(c)}</p></tc>" for c in row) + "</tr>" for row in rows)
    series = (
        '<ser><tx><v>2024</v></tx><cat><strCache><pt idx="0"><v>Cars</v></pt></strCache></cat>'
        '<val><numCache><formatCode>0%</formatCode><pt idx="0"><v>0.65</v></pt></numCache></val></ser>'
    )
    parts = {
        "slides/_rels/slide1.xml.rels": links(c="../charts/chart1.xml", n="../notesSlides/notes1.xml"),
        "charts/chart1.xml": f"<space><chart><title>{run('Traffic')}</title>{series}</chart></space>",
        "notesSlides/notes1.xml": slide(shape(run("It was repainted."), 'type="body"')),
    }
    lines = deck(slide(f'<tbl><tblPr firstRow="1"/>{table}</tbl><chart id="c"/>'), **parts).text.splitlines()
    assert lines == ["Gate: North; MW: 4.", "Traffic", "Traffic — 2024 Cars: 65%.", "It was repainted."]


def test_a_chart_names_each_level_of_its_labels():
    def points(texts):
        return "".join(f'<pt idx="{index}"><v>{text}</v></pt>' for index, text in texts.items())

    labels = f"<lvl>{points({0: 'Q3', 1: 'Q4', 2: 'Q1'})}</lvl><lvl>{points({0: '2023', 2: '2024'})}</lvl>"
    series = f"<ser><cat>{labels}</cat><val><numCache>{points({0: 7, 1: 8, 2: 9})}</numCache></val></ser>"
    parts = {
        "slides/_rels/slide1.xml.rels": links(c="../charts/chart1.xml"),
        "charts/chart1.xml": f"<space><chart>{series}</chart></space>",
    }
    assert deck(slide('<chart id="c"/>'), **parts).text == "2023 Q3: 7.\n2023 Q4: 8.\n2024 Q1: 9."


def test_a_line_break_inside_a_sentence_does_not_end_it():
    runs = "<br/>".join(map(run, ["The bridge is 840", "metres long", "Roads office"]))
    assert deck(slide(shape(runs))).text == "The bridge is 840 metres long\nRoads office"


def book(**parts):
    package = (
        "<package><metadata><title>Tides</title><creator>Ann Quill</creator><date>2019-05-01</date></metadata>"
        '<manifest><item id="a" href="a%20b.xhtml" media-type="application/xhtml+xml"/>'
        '<item id="z" href="z.xhtml" media-type="application/xhtml+xml"/></manifest>'
        '<spine><itemref idref="z"/><itemref idref="a"/></spine></package>'
    )
    chapter = '<html><head><title/><link href="s.css"/></head><body>{}</body></html>'
    parts |= {
        "META-INF/container.xml": '<container><rootfile full-path="book/book.opf"/></container>',
        "book/book.opf": package,
        "book/s.css": ".gone { text-decoration: line-through } .up { font-size: 0.58em; position: relative; top: -0.33em }",
        "book/z.xhtml": chapter.format("<h1>One</h1><p>It holds 10<span class=up>6</span> litres.</p>"),
        "book/a b.xhtml": chapter.format(
            '<p>共有<span class="gone">两</span>6<span epub:type="pagebreak">12</span>座闸门。</p>'
        ),
    }
    return epub.read(zipped(parts), None, LIMITS)


def test_a_book_gives_its_chapters_in_order_as_they_are_shown():
    content = book()
    assert content.text.splitlines() == ["# One", "It holds 10⁶ litres.", "共有6座闸门。"]
    assert (content.title, content.authors, content.published) == ("Tides", ("Ann Quill",), "2019-05-01")


def test_a_protected_book_is_refused():
    with pytest.raises(UnreadableError, match="copy protection"):
        book(**{"META-INF/encryption.xml": '<e><CipherReference URI="book/z.xhtml"/></e>'})


@pytest.mark.parametrize("read", [epub.read, pptx.read])
@pytest.mark.parametrize(
    "data", [b"", b"PK\x03\x04", zipped({"other.txt": "x"})], ids=["empty", "cut", "other"]
)
def test_a_damaged_file_is_refused(read, data):
    with pytest.raises(UnreadableError, match="damaged"):
        read(data, None, LIMITS)
