"""What a report without a model shows, and where, with the real embedding model."""

from unittest.mock import Mock

import pytest

from crew.dossier import Claim, Dossier, Evidence, SubQuestion
from crew.extractive.writer import ExtractiveWriter
from crew.models.embedding import Embedder
from crew.models.store import embedding_model, ensure
from crew.settings.load import load_config
from tests.support.evidence import source

pytestmark = pytest.mark.downloads
TOPIC = "Tarn Bridge collapse"
EARLY, LATE = "The Tarn Bridge collapse killed two workers.", "Six workers were killed when the bridge fell."
PAGES = {"first": "2021-05-03", "second": "2021-05-05", "undated": None}


@pytest.fixture(scope="module")
def report():
    """Gives the conclusion and the sections for claims, each a text, a page and a status."""
    config = load_config()
    embed = Embedder(ensure(embedding_model(config.settings.local_models.embedding), print))

    def write(*rows):
        dossier = Dossier(topic=TOPIC, date="2021-06-01", questions=[SubQuestion(text=TOPIC)])
        dossier.sources = [source(f"{name}.example", "", name, published=day) for name, day in PAGES.items()]
        for text, page, status in rows:
            evidence = [Evidence(source=page, origin=page, quote=text, stance="supports")]
            dossier.claims.append(Claim(id=text, text=text, status=status, evidence=evidence))
        writer = ExtractiveWriter(Mock(topic=TOPIC), config.labels_for("en"), None, embed)
        sections = {section.title: section.claims for section in writer.write(dossier)}
        return [sentence.text for sentence in writer.summary(dossier, [])], sections

    return write


@pytest.mark.parametrize(
    ("early", "late"),
    [
        (("first", "unverified"), ("second", "unverified")),
        (("first", "verified"), ("second", "verified")),
        (("undated", "unverified"), ("undated", "verified")),
    ],
)
def test_an_early_toll_is_set_apart_and_does_not_conclude(report, early, late):
    assert report((EARLY, *early), (LATE, *late)) == ([LATE], {"Earlier or differing figures": [EARLY]})


def test_a_newer_lone_figure_is_not_called_early(report):
    conclusion, sections = report((EARLY, "first", "verified"), (LATE, "second", "unverified"))
    assert LATE in conclusion + sections.get("Findings", [])
    assert "Earlier or differing figures" not in sections


def test_the_figure_of_another_year_is_not_called_early(report):
    older = "In 1950 two workers were killed when a bridge fell."
    assert report((older, "first", "unverified"), (LATE, "second", "verified"))[1] == {"Findings": [older]}


def test_the_findings_do_not_repeat_the_conclusion(report):
    backed = [LATE, "Rusted cables caused the collapse.", "The port was closed for a month."]
    lone = "A ferry now carries commuters over the river."
    conclusion, sections = report(
        (lone, "second", "unverified"), *((t, "second", "verified") for t in backed)
    )
    assert (set(conclusion), sections) == (set(backed), {"Findings": [lone]})
