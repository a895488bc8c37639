import pytest

from crew.dossier import Dispute
from crew.report.plain import counts_line
from crew.report.verdicts import outcomes
from tests.report.samples import EN, ZH, claim, refuting_check, report


@pytest.mark.parametrize(
    ("resolution", "loser"), [("superseded", "superseded"), ("outweighed", "contradicted")]
)
def test_only_the_side_that_lost_a_dispute_is_labelled_so(resolution, loser):
    claims = [
        claim("new", "It employs 40.", "unverified", "gov", against=["blog"]),
        claim("reworded", "Its staff is 40.", "unverified", "gov", against=["blog"]),
        claim("old", "It employs 30.", "disputed", "blog", against=["gov"]),
    ]
    checked = report(claims=claims, disputes=[Dispute(claims=[c.id for c in claims], resolution=resolution)])
    assert list(outcomes(checked).values()) == ["unverified", "unverified", loser]


def test_a_check_counts_contradicted_claims_apart_from_unverified_ones():
    assert counts_line(refuting_check(), EN) == (
        "Claims: 1 verified, 2 unverified, 0 disputed, 1 contradicted. Sources read: 5."
    )
    assert "未核实 2 条，有争议 0 条，与来源矛盾 1 条。" in counts_line(refuting_check(), ZH)


def test_a_users_own_phrase_for_the_counts_still_acts_and_loses_no_claim():
    labels = EN.model_copy(update={"counts": "{verified} oui, {unverified} non."})
    assert counts_line(refuting_check(), labels) == "1 oui, 2 non. Contradicted: 1"
