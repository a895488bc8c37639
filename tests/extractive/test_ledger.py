import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crew.errors import ConfigError
from crew.extractive.guards.objections import objection
from crew.extractive.judge import no_judge
from crew.extractive.ledger import Ledger
from tests.support.evidence import Says, checked, note, source

CLAIM = "The Tarn Bridge cost $40 million."
WORDINGS = [
    "In all, the Tarn Bridge cost $40 million to build.",
    "At a cost of 40 million dollars, the Tarn Bridge was a bargain.",
    "Auditors put the final cost of the Tarn Bridge at $40m.",
]
DEARER = "Building the Tarn Bridge cost $55 million."
A, B, C = (source(f"{host}.example", text) for host, text in zip("abc", WORDINGS, strict=True))
D = source("d.example", DEARER, published="2019-05")


def fair(pairs):
    return [
        "contradicts" if objection(pair.claim, pair.passage, pair.title) else "supports" for pair in pairs
    ]


def test_a_note_is_verified_by_a_page_that_it_was_not_taken_from():
    [claim] = checked(fair, [A, B], notes=[note(A, CLAIM, question=2)]).claims
    assert (claim.id, claim.status, claim.confidence, claim.question) == ("C1", "verified", "high", 2)
    assert [(item.origin, item.quote) for item in claim.evidence] == [("O1", A.text), ("O2", B.text)]


@pytest.mark.parametrize(("tier", "confidence"), [("trusted", "medium"), ("ordinary", "low")])
def test_a_single_source_earns_confidence_by_its_tier(tier, confidence):
    [claim] = checked(fair, [source("a.example", A.text, tier=tier)], [CLAIM]).claims
    assert (claim.status, claim.confidence) == ("unverified", confidence)


def test_a_blocked_page_is_no_evidence():
    [claim] = checked(fair, [A, source("b.example", B.text, tier="blocked")], [CLAIM]).claims
    assert claim.status == "unverified"


def test_min_sources_can_be_raised_but_not_lowered():
    assert checked(fair, [A, B], [CLAIM], min_sources=3).claims[0].status == "unverified"
    assert checked(fair, [A, B, C], [CLAIM], min_sources=3).claims[0].status == "verified"
    with pytest.raises(ConfigError, match="min_sources"):
        Ledger(fair, min_sources=1)


@pytest.mark.parametrize(
    "lie",
    [
        {"quote": CLAIM},
        {"quote": ""},
        {"source": "S99"},
        {"text": "The Tarn Bridge cost $90 million."},
        {"text": "The Tarn Bridge cost $40 million, see https://made-up.example."},
    ],
)
def test_an_invented_note_is_dropped(lie):
    ledger = checked(Says("supports"), [A])
    assert not ledger.add_note(note(A, CLAIM).model_copy(update=lie))
    assert ledger.claims == []


def test_nothing_is_supported_on_the_readers_word():
    sure = note(A, CLAIM, confidence="high")
    assert not checked(no_judge, [A], notes=[sure]).claims
    assert checked(fair, [A], notes=[sure]).claims


def test_verbatim_text_is_only_judged_for_whether_its_page_takes_it_back():
    a = source("a.example", f"Trams came first, then buses. {CLAIM}")
    b = source("b.example", f"{CLAIM} Ferry crews were not pleased.")
    judge = Says("neither")
    [claim] = checked(judge, [a, b], notes=[note(a, CLAIM, quote=CLAIM)]).claims
    assert claim.status == "verified"
    assert all(pair.neighbours for pair in judge.pairs)


@pytest.mark.parametrize("second", [CLAIM.lower(), "The cost of the Tarn Bridge was 40 million dollars."])
def test_one_claim_noted_on_two_pages_is_listed_once(second):
    [claim] = checked(fair, [A, B], notes=[note(A, CLAIM), note(B, second)]).claims
    assert claim.status == "verified"


def test_a_users_claims_all_stay_in_order():
    texts = [CLAIM, "Saffron is blue.", CLAIM]
    claims = checked(fair, [A, B], texts).claims
    assert [claim.text for claim in claims] == texts
    assert [claim.status for claim in claims] == ["verified", "unverified", "verified"]


def test_an_opinion_is_attributed_and_never_verified():
    notes = [note(A, CLAIM), note(B, CLAIM, kind="opinion", attributed_to="Professor Nobody")]
    [claim] = checked(fair, [A, B], notes=notes).claims
    assert (claim.kind, claim.status, claim.attributed_to) == ("opinion", "unverified", "b.example")


def test_an_opinion_in_a_loose_file_is_attributed_to_that_file():
    page = source("a.example", "我们认为大桥很美。", publisher="local files", title="协会通讯")
    [claim] = checked(fair, [page], notes=[note(page, kind="opinion")]).claims
    assert claim.attributed_to == "协会通讯"


@pytest.mark.parametrize("notes", [[note(A, CLAIM)], [note(A, CLAIM), note(D)]])
def test_both_sides_of_a_dispute_are_claims(notes):
    ledger = checked(fair, [A, B, D], notes=notes)
    ours, theirs = ledger.claims
    assert (ours.status, theirs.status) == ("disputed", "disputed")
    assert (theirs.text, theirs.as_of) == (DEARER, None)
    assert [item.source for item in ours.dissent] == [D.id]
    assert [item.source for item in theirs.dissent] == [A.id, B.id]
    assert [dispute.claims for dispute in ledger.disputes] == [["C1", "C2"]]


def test_a_side_that_was_noted_twice_is_shown_once():
    notes = [note(A, CLAIM), note(B, "The cost of the Tarn Bridge was 40 million dollars."), note(D)]
    ledger = checked(fair, [A, B, D], notes=notes)
    assert [claim.id for claim in ledger.claims] == ledger.disputes[0].claims == ["C1", "C3"]


def test_a_conflict_needs_the_judge_and_another_origin():
    assert not checked(no_judge, [A, D], notes=[note(A, CLAIM)]).disputes
    assert not checked(fair, [A, source("a.example/2", DEARER)], notes=[note(A, CLAIM)]).disputes


def test_a_users_claim_that_sources_only_contradict_shows_the_quote():
    [claim] = checked(fair, [D], [CLAIM]).claims
    assert (claim.status, claim.dissent[0].quote) == ("unverified", DEARER)
    assert "Contradicted by d.example" in claim.reason


def test_a_judge_that_supports_everything_cannot_verify_the_wrong_figure_or_subject():
    pages = [
        A,
        D,
        source("e.example", "The Osk Bridge cost $40 million."),
        source("f.example", "Gulls nest."),
    ]
    [claim] = checked(Says("supports"), pages, [CLAIM]).claims
    assert (claim.status, [item.source for item in claim.evidence]) == ("unverified", [A.id])


def test_a_judge_that_contradicts_everything_cannot_invent_a_dispute():
    ledger = checked(Says("contradicts"), [A, B, C], notes=[note(A)])
    assert (ledger.disputes, ledger.claims[0].dissent) == ([], [])


def test_a_long_sentence_lifted_into_another_article_does_not_verify():
    lifted = (
        "The Tarn Bridge cost $40 million, most of it raised through harbour bonds that the council "
        "sold to local families over the six long years of construction."
    )
    a = source("a.example", " ".join(f"Gull {n} nested." for n in range(99)) + f" {lifted}")
    b = source("b.example", " ".join(f"Tram {n} left." for n in range(99)) + f" {lifted}")
    ledger = checked(fair, [a, b], [CLAIM])
    assert (len(ledger.origins), ledger.claims[0].status) == (2, "unverified")


def test_a_chinese_page_can_be_the_second_source():
    english = source("a.example", "QuillDB 4 handles 9,000 writes a second.")
    chinese = source("b.example", "QuillDB 4 每秒可以处理9000次写入。")
    assert checked(fair, [english, chinese], notes=[note(english)]).claims[0].status == "verified"


def test_later_rounds_judge_only_what_is_new():
    judge = Says("neither")
    ledger = checked(judge, [A, B], [CLAIM])
    asked = len(judge.pairs)
    ledger.check()
    assert len(judge.pairs) == asked
    ledger.add_source(C)
    ledger.check()
    assert [pair.passage for pair in judge.pairs[asked:]] == [C.text]


@pytest.mark.parametrize(("stance", "pairs"), [("supports", 2), ("neither", 4)])
def test_judging_stops_at_enough_origins_or_at_the_allowance(stance, pairs):
    pages = [
        source(f"s{n}.example", f"Clerk {n} of {n + 50} found the Tarn Bridge cost $40m.") for n in range(12)
    ]
    judge = Says(stance)
    checked(judge, pages, [CLAIM])
    assert len(set(judge.pairs)) == len(judge.pairs)
    assert sum(pair.neighbours is None for pair in judge.pairs) == pairs


def test_a_check_that_the_judge_broke_off_can_be_repeated():
    replies = iter([None, fair, fair])
    ledger = checked(lambda pairs: next(replies)(pairs), [A, B])
    ledger.add_claim(CLAIM)
    with pytest.raises(TypeError):
        ledger.check()
    ledger.check()
    assert ledger.claims[0].status == "verified"


def test_a_claim_that_changes_with_time_shows_the_date_of_its_evidence():
    page = source("a.example", "Ada Vell is the mayor of Tarn.", published="2021-06")
    assert checked(fair, [page], notes=[note(page)]).claims[0].as_of == "2021-06"


SENTENCES = [*WORDINGS, CLAIM, DEARER, "Gulls nest on the towers.", "The Tarn Bridge does not carry trams."]
TEXTS = st.lists(st.sampled_from(SENTENCES), min_size=1, max_size=3, unique=True).map("\n".join)
PAGES = st.lists(st.tuples(st.sampled_from("abcd"), TEXTS), min_size=1, max_size=6).map(
    lambda rows: [source(f"{host}.example/{n}", text) for n, (host, text) in enumerate(rows)]
)
JUDGES = st.sampled_from([fair, no_judge, Says("supports"), Says("contradicts")])
CLAIMS = [CLAIM, DEARER, "The Tarn Bridge carries trams."]


def statuses(judge, pages):
    return [claim.status for claim in checked(judge, pages, CLAIMS).claims[: len(CLAIMS)]]


@settings(deadline=None, max_examples=40)
@given(JUDGES, TEXTS, st.lists(TEXTS, max_size=3), st.sampled_from(["", "Reprinted with thanks.\n"]))
def test_copies_and_pages_of_one_publisher_never_verify(judge, text, others, credit):
    pages = [source("a.example", text), source("copy.example", credit + text)]
    pages += [source(f"p{n}.a.example", other) for n, other in enumerate(others)]
    assert "verified" not in statuses(judge, pages)


@settings(deadline=None, max_examples=40)
@given(JUDGES, PAGES, st.data())
def test_adding_a_copy_verifies_nothing_new(judge, pages, data):
    copy = source("copy.example", data.draw(st.sampled_from(pages)).text)
    for before, after in zip(statuses(judge, pages), statuses(judge, [*pages, copy]), strict=True):
        assert after != "verified" or before == "verified"


@settings(deadline=None, max_examples=40)
@given(JUDGES, PAGES, st.data())
def test_the_order_of_sources_changes_no_status(judge, pages, data):
    assert statuses(judge, pages) == statuses(judge, data.draw(st.permutations(pages)))


@settings(deadline=None, max_examples=40)
@given(JUDGES, PAGES)
def test_the_books_keep_the_promise_whatever_the_judge_says(judge, pages):
    ledger = checked(judge, pages, CLAIMS)
    texts = {page.id: page.text for page in pages}
    members = {origin.id: origin.sources for origin in ledger.origins}
    for claim in ledger.claims:
        assert all(e.quote in texts[e.source] and e.source in members[e.origin] for e in claim.evidence)
        if claim.status == "verified":
            assert len({item.origin for item in claim.support}) >= 2
            assert not claim.dissent  # too few undated pages to supersede or outweigh any
    disputed = {claim.id for claim in ledger.claims if claim.status == "disputed"}
    # A judge may contradict a claim with a quote that it accepts for no rival. The dissent then stands alone.
    assert disputed >= {claim_id for dispute in ledger.disputes for claim_id in dispute.claims}
    assert all(claim.dissent for claim in ledger.claims if claim.id in disputed)
