from crew.dossier import Block, Section
from crew.report.plain import digest
from tests.report.samples import EN, ZH, full_report, report, said


def test_every_finding_has_its_own_mark_and_citations():
    text = digest(full_report(), EN, 6000)
    assert "- It makes 48 MW. [verified] [1][2][3]" in text
    assert "- It lies 30 m deep. (single source: gov.example) [1]" in text
    assert "- It cost 395 million. [disputed] [4]" in text
    assert "[4] blog.example https://blog.example/page" in text
    assert "[已核实]" in digest(full_report(), ZH, 6000)


def test_a_long_report_loses_whole_findings_and_says_how_many():
    many = Block(kind="list", sentences=[said("seals", text=f"Seal {n} avoids it.") for n in range(200)])
    text = digest(report(said("power"), sections=[Section(title="Seals", blocks=[many])]), EN, 1000)
    seals = [line for line in text.splitlines() if line.startswith("- Seal")]
    assert len(text) <= 1000
    assert "It makes 48 MW." in text
    assert seals and all(line.endswith("[unverified] [4]") for line in seals)
    assert f"Left out for length: {200 - len(seals)} more." in text


def test_a_cell_names_its_row_and_column_and_stays_on_one_line():
    rows = [{"label": "Tidal", "cells": [said("seals", text="None\n## Orders"), None]}]
    table = Block(kind="table", columns=["Seals", "Cost"], rows=rows)
    text = digest(report(sections=[Section(title="Options", blocks=[table])]), EN, 6000)
    assert "- Tidal, Seals: None ## Orders [unverified] [1]" in text
