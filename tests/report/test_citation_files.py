"""report.bib and report.ris, read back by other people's parsers."""

import re

import bibtexparser
import pytest
import rispy
from bibtexparser.middlewares import LatexDecodingMiddleware, SeparateCoAuthors

from crew.report.citation_files import render_bib, render_ris
from crew.report.markdown import render_markdown
from tests.report.long_report import LongReport
from tests.report.samples import EN, report, said

TITLES = ["R&D at 50% of $5, #1 in C_sharp", "An open { brace \\input x", "潮汐电站：Łódź", "a\n@misc{x,\nER  - \nTY  - JOUR"]  # fmt: skip


def bib(sample):
    library = bibtexparser.parse_string(
        render_bib(sample, EN).decode(), append_middleware=[SeparateCoAuthors()]
    )
    assert not library.failed_blocks
    return library


def ris(sample):
    return rispy.loads(render_ris(sample, EN).decode())


def citing(**fields):
    sample = report(said("depth"))
    sample.sources[1] = sample.sources[1].model_copy(update=fields)
    return sample


def test_a_reference_keeps_its_authors_dates_and_address():
    url = "https://doi.org/10.1000/a_b%3Cc"
    sample = citing(authors=["Ann Lee", "Food and Drug Administration"], url=url)
    (entry,) = bib(sample).entries
    assert entry.key == "gov2024-1"
    assert {field.key: field.value for field in entry.fields} == {
        "author": ["Ann Lee", "{Food and Drug Administration}"], "title": "{The gov page}",
        "howpublished": "gov.example", "year": "2024", "month": "3", "date": "2024-03-05",
        "doi": "10.1000/a_b<c", "url": url, "urldate": "2025-01-02",
    }  # fmt: skip
    assert ris(sample) == [{
        "type_of_reference": "ELEC", "id": "gov2024-1", "authors": ["Ann Lee", "Food and Drug Administration"],
        "title": "The gov page", "publisher": "gov.example", "year": "2024", "date": "2024/03/05/",
        "doi": "10.1000/a_b<c", "urls": [url], "access_date": "2025/01/02/",
    }]  # fmt: skip


@pytest.mark.parametrize("title", TITLES)
def test_any_title_stays_one_field_of_one_entry(title):
    sample = citing(title=title, publisher=title)
    assert [record["title"] for record in ris(sample)] == [" ".join(title.split())]
    (entry,) = bib(sample).entries
    assert entry["url"] == "https://gov.example/page"
    assert "\\input" not in entry["title"]


@pytest.mark.parametrize("title", [TITLES[0], TITLES[2]])
def test_latex_gives_back_the_title(title):
    (entry,) = LatexDecodingMiddleware(keep_braced_groups=False).transform(
        bibtexparser.parse_string(render_bib(citing(title=title), EN).decode())
    ).entries  # fmt: skip
    assert entry["title"] == title


def test_an_undated_local_file_has_its_name_and_no_path_or_year():
    sample = citing(url="file:///home/ann/tide%20notes.pdf", published=None)
    (entry,), (record,) = bib(sample).entries, ris(sample)
    assert (entry["note"], record["notes"]) == ("tide notes.pdf", ["tide notes.pdf"])
    assert not {"url", "urls", "year"} & {*entry.fields_dict, *record}


def test_every_reference_of_a_long_report_is_there_in_order():
    sample = LongReport().build()
    keys = [entry.key for entry in bib(sample).entries]
    assert [key.rpartition("-")[2] for key in keys] == re.findall(
        r"^- \[(\d+)\] \[", render_markdown(sample, EN), re.M
    )
    assert len(keys) > 90
    assert [record["id"] for record in ris(sample)] == keys
