"""Good writing gets past code's guards, and plain faults do not."""

import pytest

from crew.dossier import Claim
from crew.evidence.audit.drafts import Draft, Rejected, audit
from crew.evidence.audit.prose import in_digits, unstated_figure

FERRY = "The Osk ferry does not carry lorries."
BRIDGE = "The Tarn Bridge carries trams."
FALL = "2021年青岚县茶叶产量为480吨，比上年下降4.1%。"


def objection(text, claim, place="", **fields):
    claims = {"C1": Claim(id="C1", text=claim, **fields)}
    result = audit(Draft(text, ("C1",), place=place), claims, "Crossings", {"C1": "riverandrail.org"})
    return result.reason if isinstance(result, Rejected) else ""


@pytest.mark.parametrize(
    ("text", "claim"),
    [
        ("Tram riders need not change: the Tarn Bridge carries trams.", BRIDGE),
        ("The Tarn Bridge tells a different story.", BRIDGE),
        ("One advantage of the Tarn Bridge is that it carries trams.", BRIDGE),
        ("The Tarn Bridge carries trams, according to River and Rail.", BRIDGE),
        ("Lorries are banned from the Osk ferry.", FERRY),
        ("The Osk ferry avoids carrying lorries.", FERRY),
        ("Output changed by -4.1%.", "Output fell 4.1%."),
        ("青岚县茶叶产量不升反降，全年收获480吨（-4.1%）。", FALL),
        ("与其他省份无关，青岚县茶叶产量下降4.1%。", FALL),
    ],
)
def test_fluent_rewording_is_left_to_the_fact_checker(text, claim):
    assert objection(text, claim) == ""


@pytest.mark.parametrize(
    ("text", "claim", "why"),
    [
        ("For all its fame, the Tarn Bridge does not carry trams.", BRIDGE, "negation"),
        ("Happily, the Osk ferry carries lorries.", FERRY, "negation"),
        ("青岚县茶叶产量没有下降。", "青岚县茶叶产量下降。", "negation"),
        ("The Tarn Bridge carries three trams.", BRIDGE, "three"),
        ("The Tarn Bridge carries trams, according to Road and Track.", BRIDGE, "Road"),
        ("Output changed by -4.1%.", "Output rose 4.1%.", "4.1"),
        ("白沙县茶叶产量下降4.1%。", FALL, "白沙"),
    ],
)
def test_a_plain_fault_needs_no_fact_checker(text, claim, why):
    assert why in objection(text, claim)


def test_a_short_cell_is_read_with_its_row_and_column():
    assert objection("Yes", BRIDGE, place="Tarn Bridge, Trams") == ""
    assert "nothing in common" in objection("Yes", BRIDGE, place="Parking, Fees")


@pytest.mark.parametrize("text", ["For River and Rail, the toll is unfair.", "Critics call the toll unfair."])
def test_an_opinion_may_be_attributed_in_ordinary_words(text):
    assert objection(text, "The toll is unfair.", kind="opinion", attributed_to="riverandrail.org") == ""


@pytest.mark.parametrize(
    ("written", "fault"), [("$2.5 million", None), ("$2 million", "the number 2 million")]
)
def test_a_half_in_words_is_a_figure(written, fault):
    stated = in_digits("The state gives two-and-a-half million dollars.")
    assert unstated_figure(f"The state gives {written}.", stated) == fault
