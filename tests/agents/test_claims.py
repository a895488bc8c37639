"""How a claim is shown to the Writer."""

import pytest

from crew.agents.claims import claim_line, credit
from crew.dossier import Dispute, Dossier
from tests.report.samples import CLAIMS, claim, report


def dossier(*disputes):
    whole = report(disputes=list(disputes))
    return Dossier(topic="", sources=whole.sources, origins=whole.origins, disputes=whole.disputes)


def test_a_claim_is_credited_to_the_page_that_states_it_not_to_another_of_its_origin():
    assert credit(dossier(), claim("C1", "It hums.", "unverified", "copy")) == "copy.example"


def test_a_relayed_claim_is_credited_to_whom_it_relays():
    relayed = claim("C1", "It hums.", "unverified", "blog")
    relayed.evidence[0] = relayed.evidence[0].model_copy(update={"origin": "gov"})
    assert credit(dossier(), relayed) == "gov.example via blog.example"


@pytest.mark.parametrize(
    ("resolution", "shown"), [("unresolved", "conflicts with cheap"), ("superseded", "superseded by cheap")]
)
def test_a_claim_names_its_rival(resolution, shown):
    assert shown in claim_line(
        dossier(Dispute(claims=["cheap", "dear"], resolution=resolution)), CLAIMS["dear"]
    )
