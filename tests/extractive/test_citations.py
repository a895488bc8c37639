"""An audit's verdicts without a capable model, where the entailment model has no opinion."""

import pytest

from crew.dossier import Citation, CitedLink, Claim, Document, Dossier, GivenReport, GivenSentence
from crew.extractive.citations import findings_by_words, whole_sentences
from crew.extractive.judge import no_judge

URL = "https://roads.example/velmar"
PAGE = (
    "The Velmar bridge is 840 metres long. Storm damage delayed the work by seven months. "
    "Lorries pay a toll at the north end. The council recommends a reserve for bad weather."
)


def finding(text, place="", page=PAGE):
    sentence = GivenSentence(text=text, place=place, citations=[Citation(mark="1", url=URL)], claims=["C1"])
    dossier = Dossier(topic="Bridge", given=GivenReport(sentences=[sentence]))
    dossier.links = [CitedLink(url=URL, source=dossier.add_source(Document(url=URL, text=page)).id)]
    dossier.claims = [Claim(id="C1", text=whole_sentences(dossier.given)[0].claims[0])]
    return findings_by_words(dossier, no_judge)[0][0]


@pytest.mark.parametrize(
    ("text", "outcome", "lacks"),
    [
        ("Lorries pay a toll on the 840 metres long Velmar bridge.", "stated", ""),
        ("The Velmar bridge is 480 metres long.", "partly", "480"),
        (
            "Storm damage delayed the work, because the builder ignored weather forecasts.",
            "partly",
            "builder",
        ),
        ("Lorries do not pay a toll at the north end.", "partly", ""),
        ("Otters nest under the old mill.", "unstated", ""),
    ],
)
def test_a_sentence_is_held_against_several_of_the_pages_own(text, outcome, lacks):
    found = finding(text)
    assert (found.outcome, lacks in found.lacks) == (outcome, True)
    assert all(quote.quote in PAGE for quote in found.quotes)


def test_a_cells_headings_need_not_be_the_pages_words():
    assert finding("840 metres", place="Velmar bridge, Total Span").outcome == "stated"


def test_a_page_in_another_language_is_not_judged():
    assert finding("大桥在北端向货车收费。").outcome == "not_judged"
