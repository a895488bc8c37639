"""How a claim is shown to the Writer."""

from types import SimpleNamespace

import pytest

from crew.agents.desk import Desk
from crew.dossier import Dispute
from tests.report.samples import CLAIMS, claim, report


def desk(*disputes):
    return Desk(None, None, SimpleNamespace(**dict(report(disputes=list(disputes)))), None, None, None, None)


def test_a_claim_is_credited_to_the_page_that_states_it_not_to_another_of_its_origin():
    assert desk().credit(claim("C1", "It hums.", "unverified", "copy")) == "copy.example"


def test_a_relayed_claim_is_credited_to_whom_it_relays():
    relayed = claim("C1", "It hums.", "unverified", "blog")
    relayed.evidence[0] = relayed.evidence[0].model_copy(update={"origin": "gov"})
    assert desk().credit(relayed) == "gov.example"


@pytest.mark.parametrize(
    ("resolution", "shown"), [("unresolved", "conflicts with cheap"), ("superseded", "superseded by cheap")]
)
def test_a_claim_names_its_rival(resolution, shown):
    assert shown in desk(Dispute(claims=["cheap", "dear"], resolution=resolution)).claim_line(CLAIMS["dear"])
