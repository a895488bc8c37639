"""Small PDF, Word and ZIP files."""

import zipfile
from io import BytesIO


def pdf(*pages, info="", encrypted=False):
    """A page is a list of lines, each a text or (text, operators that go before it)."""
    streams = ["\n".join(_drawn(line, 780 - 12 * n) for n, line in enumerate(page) if line) for page in pages]
    return _file(streams, info, encrypted)


def placed(*pages, info=""):
    """A page is a list of (text, x, y), (text, x, y, size) or drawing operators, in the order of drawing."""
    streams = ["\n".join(p if isinstance(p, str) else _text(*p) for p in page) for page in pages]
    return _file(streams, info, False)


def _file(pages, info, encrypted):
    fonts = (
        "/F1 <</Type/Font/Subtype/Type1/BaseFont/Courier/Encoding/WinAnsiEncoding>> /F2 <</Type/Font"
        "/Subtype/Type0/BaseFont/STSong-Light/Encoding/UniGB-UCS2-H/DescendantFonts[3 0 R]>>"
    )
    kids = " ".join(f"{6 + 2 * number} 0 R" for number in range(len(pages)))
    objects = [
        "<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Count {len(pages)}/Kids[{kids}]>>",
        "<</Type/Font/Subtype/CIDFontType0/BaseFont/STSong-Light/CIDSystemInfo<</Registry(Adobe)"
        "/Ordering(GB1)/Supplement 2>>/FontDescriptor<</Type/FontDescriptor/FontName/STSong-Light/Flags 6"
        "/Ascent 880/Descent -120/FontBBox[0 -120 1000 880]>>>>",
        f"<<{info}>>",
        f"<</Filter/Standard/V 1/R 2/P -4/O<{'ab' * 32}>/U<{'cd' * 32}>>>",
    ]
    for stream in pages:
        objects += [
            f"<</Type/Page/Parent 2 0 R/MediaBox[0 0 595 842]/Resources<</Font<<{fonts}>>>>"
            f"/Contents {len(objects) + 2} 0 R>>",
            f"<</Length {len(stream)}>>\nstream\n{stream}\nendstream",
        ]
    body, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(body):010} 00000 n \n"
        body += f"{number} 0 obj\n{content}\nendobj\n"
    trailer = f"<</Size {len(objects) + 1}/Root 1 0 R/Info 4 0 R{'/Encrypt 5 0 R' if encrypted else ''}>>"
    return f"{body}{table}trailer\n{trailer}\nstartxref\n{len(body)}\n%%EOF".encode()


def _drawn(line, height):
    text, operators = (line, "") if isinstance(line, str) else line
    return _text(text, 50, height, operators=operators)


def _text(text, x, y, size=10, operators=""):
    font, encoding = ("F1", "ascii") if text.isascii() else ("F2", "utf-16-be")
    return f"q BT /{font} {size} Tf {x} {y} Td {operators} <{text.encode(encoding).hex()}> Tj ET Q"


def docx(*paragraphs, edit=None):
    from docx import Document

    document, file = Document(), BytesIO()
    for paragraph in paragraphs:
        document.add_paragraph(paragraph)
    if edit:
        edit(document)
    document.save(file)
    return file.getvalue()


def zipped(parts):
    with zipfile.ZipFile(file := BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()
