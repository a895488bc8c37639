import pytest

from crew.dossier import Dispute
from crew.report.verdicts import verdict_label
from tests.report.samples import EN, claim, report


@pytest.mark.parametrize(
    ("resolution", "loser"), [("superseded", "Out of date"), ("outweighed", "Contradicted")]
)
def test_only_the_side_that_lost_a_dispute_is_labelled_so(resolution, loser):
    claims = [
        claim("new", "It employs 40.", "unverified", "gov", against=["blog"]),
        claim("reworded", "Its staff is 40.", "unverified", "gov", against=["blog"]),
        claim("old", "It employs 30.", "disputed", "blog", against=["gov"]),
    ]
    checked = report(claims=claims, disputes=[Dispute(claims=[c.id for c in claims], resolution=resolution)])
    assert [verdict_label(c, checked, EN) for c in claims] == ["Unverified", "Unverified", loser]
