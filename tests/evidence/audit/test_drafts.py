import pytest

from crew.dossier import Claim, Evidence
from crew.evidence.audit.drafts import Draft, Rejected, as_finding, audit, heading_is_safe

TOPIC = "Did the Tarn Bridge cost $90 million?"
QUOTE = Evidence(source="S1", origin="O1", quote="It cost $40m, paid by Norvia in 2017.", stance="supports")
CLAIMS = {
    claim.id: claim
    for claim in [
        Claim(id="C1", text="The Tarn Bridge cost $40 million.", status="verified", evidence=[QUOTE]),
        Claim(id="C2", text="The Osk Bridge carries trams."),
        Claim(id="C3", text="The toll is unfair.", kind="opinion", attributed_to="Ada Vell"),
        Claim(id="C4", text="青岚大桥全长1200米。[3]", status="disputed"),
        Claim(id="C5", text="过桥费太高。", kind="opinion"),
        Claim(id="C6", text="Tolls were $50 million in 2020 and $72 million in 2022."),
        Claim(id="C7", text="青岚大桥全长1400米。", status="disputed"),
    ]
}


def audited(text, *ids, kind="finding", formula=""):
    return audit(Draft(text, ids, kind, (formula,)), CLAIMS, TOPIC, {"C2": "Tram Weekly"})


@pytest.mark.parametrize(
    ("text", "ids", "status"),
    [
        ("Norvia paid 40 million dollars for the Tarn Bridge.", ["C1"], "verified"),
        ("The Osk Bridge carries trams, Tram Weekly reports.", ["C2"], "unverified"),
        ("Total costs for the bridge came to $40 million.", ["C1"], "verified"),
        ("The Tarn Bridge cost $40 million, and the Osk Bridge carries trams.", ["C1", "C2"], "unverified"),
        ("Vell calls the toll unfair.", ["C3"], "unverified"),
        ("The Qinglan Bridge is 1,200 metres long.", ["C4"], "disputed"),
        ("塔恩大桥耗资4000万美元。", ["C1"], "verified"),
    ],
)
def test_a_faithful_finding_has_the_status_of_its_weakest_claim(text, ids, status):
    assert audited(text, *ids).status == status


@pytest.mark.parametrize(
    ("text", "ids", "why"),
    [
        ("The Tarn Bridge cost $40 million.", [], "no claim"),
        ("The Tarn Bridge cost $40 million.", ["C1", "C9"], "C9"),
        ("The Tarn Bridge cost $40 million (https://made-up.example).", ["C1"], "URL"),
        ("The Tarn Bridge cost $40 million, says made-up.com.", ["C1"], "URL"),
        ("The Tarn Bridge cost $90 million.", ["C1"], "90"),
        ("The Tarn Bridge cost $40 million in 2019.", ["C1"], "2019"),
        ("The Tarn Bridge cost $40 million in 2017.", ["C1"], "2017"),  # only one of its quotes has the year
        ("The Tarn Bridge cost Estmark $40 million.", ["C1"], "Estmark"),
        ("Estmark funded the Tarn Bridge.", ["C1"], "Estmark"),
        ("The Osk Bridge does not carry trams.", ["C2"], "negation"),
        ("Salt cures colds.", ["C1"], "nothing in common"),
        ("The bridge collapsed because corrupt inspectors ignored rust.", ["C1"], "says more"),
        ("The toll is unfair.", ["C3"], "opinion"),
        ("[1]", ["C1"], "empty"),
    ],
)
def test_a_sentence_that_its_claims_do_not_carry_is_rejected(text, ids, why):
    result = audited(text, *ids)
    assert isinstance(result, Rejected)
    assert why in result.reason


def test_marks_that_a_model_wrote_are_removed():
    text = "The Osk Bridge [1, 2] carries trams (C2) [verified] (single source: a.example)."
    assert audited(text, "C2").text == "The Osk Bridge carries trams."


def test_an_analysis_may_judge_but_adds_no_figure_and_is_never_verified():
    sentence = audited("Of the two, commuters should prefer the Tarn Bridge.", "C1", kind="analysis")
    assert (sentence.kind, sentence.status) == ("analysis", "unverified")
    assert isinstance(audited("It will pay off in 12 years.", "C1", kind="analysis"), Rejected)


@pytest.mark.parametrize("claim", CLAIMS.values(), ids=CLAIMS)
def test_a_claim_in_its_own_words_passes(claim):
    finding = as_finding(claim)
    assert audited(finding.text, claim.id) == finding


def test_an_opinion_is_attributed():
    assert as_finding(CLAIMS["C3"]).text == "According to Ada Vell: The toll is unfair."


@pytest.mark.parametrize(
    ("heading", "is_safe"),
    [
        ("Costs and Funding", True),
        ("What Norvia paid in 2017", True),
        ("Costs rose 300%", False),
        ("How the money reached Estmark", False),
        ("See www.made-up.example", False),
        ("Costs [verified]", False),
    ],
)
def test_a_heading_cannot_carry_a_fact_of_its_own(heading, is_safe):
    assert heading_is_safe(heading, TOPIC, list(CLAIMS.values())) is is_safe


@pytest.mark.parametrize(
    ("text", "formula", "passes"),
    [
        ("Tolls rose by $22 million.", "72 - 50", True),
        ("Tolls rose by $22 million.", "72,000,000 − 50,000,000 = 22,000,000", True),
        ("Tolls came to $122 million in all.", "50 + 72", True),
        ("Tolls averaged $61 million.", "(50 + 72) / 2", True),
        ("Tolls rose 44%.", "(72 - 50) / 50", True),
        ("Tolls rose 44%.", "(72 / 50 - 1) * 100", True),
        ("Tolls grew 20% a year.", "(72 / 50) ^ (1 / 2) - 1", True),
        ("Tolls were about 1.4 times as high.", "72 / 50", True),
        ("过桥费增加了2200万美元。", "72 - 50", True),
        ("Tolls grew 20% a year over two years.", "(72 / 50) ** 0.5 - 1", True),
        ("Tolls rose by more than 40%.", "(72 - 50) / 50", True),
        ("过桥费增长了四成以上。", "(72 - 50) / 50", True),
        ("过桥费增长了六成。", "(72 - 50) / 50", False),
        ("Tolls rose by more than 45%.", "(72 - 50) / 50", False),
        ("Tolls rose by less than 43%.", "(72 - 50) / 50", False),
        ("Tolls rose fivefold.", "72 / 50", False),
        ("Tolls rose by $22 billion.", "72 - 50", False),
        ("Tolls rose by $25 million.", "72 - 50 = 25", False),
        ("Tolls rose 31%.", "(72 - 50) / 50", False),
        ("Tolls will reach $90 million.", "72 + 18", False),
        ("Tolls will reach $90 million.", "90", False),
        ("Tolls rose by $22 million.", "", False),
        ("Tolls rose by $22 million.", "__import__('os').getpid() + 72", False),
        ("Tolls rose by $22 million.", "72 ** 72 ** 72", False),
        ("Tolls rose by $22 million.", "72 / (50 - 50)", False),
    ],
)
def test_code_redoes_the_arithmetic_of_an_analysis(text, formula, passes):
    result = audited(text, "C6", kind="analysis", formula=formula)
    assert isinstance(result, Rejected) is not passes
    assert not passes or len(result.calculations) == 1


def test_a_finding_may_not_calculate():
    assert isinstance(audited("Tolls rose by $22 million.", "C6", formula="72 - 50"), Rejected)


def test_disputed_figures_may_be_compared_but_not_averaged():
    assert (
        audited("两种说法相差200米。", "C4", "C7", kind="analysis", formula="1400-1200").status == "disputed"
    )
    assert (
        "averages"
        in audited("大桥全长约1300米。", "C4", "C7", kind="analysis", formula="(1400+1200)/2").reason
    )


def test_a_formula_may_change_units_and_build_on_the_one_before():
    weekly = Draft("Tolls grew by about $423,000 a week.", ("C6",), "analysis", ("72 - 50", "22 / 52"))
    assert audit(weekly, CLAIMS, TOPIC).calculations == ["72 - 50", "22 / 52"]
    invented = Draft("Tolls grew by $500,000 a week.", ("C6",), "analysis", ("72 - 50", "26 / 52"))
    assert isinstance(audit(invented, CLAIMS, TOPIC), Rejected)


def test_a_wrong_sum_is_sent_back_with_the_right_one():
    assert "is 0.44" in audited("Tolls rose 31%.", "C6", kind="analysis", formula="(72 - 50) / 50").reason
