import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from crew.dossier import Claim, Evidence, Source
from crew.evidence.timeliness import changes_with_time, evidence_date, is_newer
from crew.evidence.verdicts import with_verdict
from crew.evidence.weighing import weigh
from crew.extractive.conclusion import pick_conclusion
from crew.extractive.disputes import conflict
from crew.extractive.guards.objections import objection
from tests.support.evidence import Says, checked, note, source

VELL, ORM = "Ada Vell is the mayor of Tarn.", "Ben Orm is the mayor of Tarn."
CHEAP, DEAR = "The Tarn Bridge cost $40 million.", "The Tarn Bridge cost $55 million."


def fair(pairs):
    return ["contradicts" if objection(p.claim, p.passage, p.title) else "supports" for p in pairs]


def page(host, text, published=None, posted=False, **fields):
    """A page that says `text` among words of its own, so that it is no copy of another."""
    filler = " ".join(f"{host[0]}{word}x" for word in "abcdefghijklmnopqrst")
    made = source(f"{host}.example", f"{text}\n{filler}", published=published, **fields)
    return made.model_copy(update={"user_written": posted})


def books(*pages):
    return checked(
        fair, pages, notes=[note(p, line, quote=line) for p in pages for line in [p.text.split("\n")[0]]]
    )


def outcome(ledger):
    claims = {claim.id: claim for claim in ledger.claims}
    [dispute] = ledger.disputes
    return dispute.resolution, [(claims[name].text, claims[name].status) for name in dispute.claims]


def test_newer_sources_supersede_older_and_lead():
    ledger = books(
        page("a", ORM, "2019"), page("b", ORM, "2020"), page("c", VELL, "2024-03"), page("d", VELL)
    )
    assert outcome(ledger) == ("superseded", [(VELL, "verified"), (ORM, "disputed")])
    [leader] = pick_conclusion("Who is the mayor of Tarn?", ledger.claims, disputes=ledger.disputes)
    assert (leader.text, leader.as_of, len(leader.dissent)) == (VELL, "2024-03", 2)


def test_one_newer_page_leads_but_is_not_verified():
    old = [page(host, ORM, "2019") for host in "abcd"]
    assert outcome(books(*old, page("e", VELL, "2024"))) == (
        "superseded",
        [(VELL, "unverified"), (ORM, "disputed")],
    )


@pytest.mark.parametrize("older", [None, "2024", "2024-03-01"])
def test_an_unknown_or_close_date_settles_nothing(older):
    resolution, sides = outcome(books(page("a", ORM, older), page("b", VELL, "2024-03-05")))
    assert (resolution, {status for _, status in sides}) == ("unresolved", {"disputed"})


def test_a_later_page_does_not_supersede_what_cannot_change():
    ledger = books(page("a", CHEAP, "2019"), page("b", DEAR, "2024"))
    assert outcome(ledger)[0] == "unresolved"
    assert [claim.as_of for claim in ledger.claims] == [None, None]
    both = pick_conclusion("What did the Tarn Bridge cost?", ledger.claims, disputes=ledger.disputes)
    assert {claim.text for claim in both} == {CHEAP, DEAR}


def test_one_post_is_dissent_that_does_not_stand_however_new():
    ledger = books(page("a", VELL, "2019"), page("b", VELL, "2019"), page("c", ORM, "2024", posted=True))
    assert outcome(ledger) == ("outweighed", [(VELL, "verified"), (ORM, "disputed")])


@pytest.mark.parametrize(
    ("backers", "tier", "resolution"),
    [
        ("abcde", "ordinary", "outweighed"),
        ("abc", "ordinary", "unresolved"),
        ("abcde", "trusted", "unresolved"),
    ],
)
def test_a_lone_page_of_unknown_standing_does_not_veto_many(backers, tier, resolution):
    assert (
        outcome(books(*(page(host, CHEAP) for host in backers), page("z", DEAR, tier=tier)))[0] == resolution
    )


def test_user_written_pages_cannot_make_up_both_origins():
    posts = [page(host, CHEAP, posted=True) for host in "abc"]
    [claim] = books(*posts).claims
    assert (claim.status, "user-written" in claim.reason) == ("unverified", True)
    assert books(*posts, page("d", CHEAP)).claims[0].status == "verified"


def test_one_claim_in_other_words_is_listed_once_with_every_origin():
    texts = ["The Tarn Bridge carries 900 cars a day.", "Each day, 900 cars are carried by the Tarn Bridge."]
    [claim] = books(page("a", texts[0]), page("b", texts[0]), page("c", texts[1])).claims
    assert len({item.origin for item in claim.support}) == 3


@pytest.mark.parametrize(
    ("claim", "passage", "differs"),
    [
        (VELL, "The current mayor of Tarn is Ben Orm.", True),
        ("Ada Vell was the first mayor of Tarn.", "The first mayor of Tarn was Ben Orm.", True),
        ("青岚市的市长是林远。", "周明是青岚市的市长。", True),
        (VELL, "Vell is the mayor of Tarn.", False),
        (VELL, "Ben Orm is the mayor of Osk.", False),
        (VELL, "Ben Orm is the deputy mayor of Tarn.", False),
        (VELL, "Ben Orm was the mayor of Tarn.", False),
        (
            "Ada Vell is the 2019 winner of the Tarn Cup.",
            "Ben Orm is the 2020 winner of the Tarn Cup.",
            False,
        ),
        ("Tarn has had 90 storms.", "Tarn has had 12 storms in May.", False),
    ],
)
def test_another_name_conflicts_only_for_the_same_unique_role(claim, passage, differs):
    assert bool(conflict(claim, passage)) == differs


@pytest.mark.parametrize(
    ("text", "changes"),
    [
        (VELL, True),
        ("A ticket costs $4.", True),
        ("Tarn has won three cups.", True),
        ("青岚市的市长是林远。", True),
        (CHEAP, False),
        ("Ada Vell was the mayor of Tarn.", False),
        ("The auditors did not assess running costs.", False),
        ("The cable once carried current the other way.", False),
    ],
)
def test_only_some_claims_change_with_time(text, changes):
    assert changes_with_time(text) == changes


def test_a_quote_that_dates_itself_is_as_old_as_it_says():
    assert evidence_date("As of 3 May 2019, Tarn has 9 stores.", page("a", "", "2024")) == "2019-05-03"
    assert not is_newer("2024-13-45", "2019")


PAGES = st.lists(
    st.tuples(st.sampled_from([VELL, ORM]), st.sampled_from([None, "2019", "2022", "2024"]), st.booleans()),
    min_size=1,
    max_size=7,
).map(lambda rows: [page(host, *row) for host, row in zip("abcdefg", rows, strict=False)])


def statuses(pages):
    return [claim.status for claim in checked(fair, pages, [VELL, ORM]).claims[:2]]


@settings(deadline=None, max_examples=60)
@given(PAGES, st.data())
def test_with_dates_and_posts_the_order_of_sources_changes_nothing(pages, data):
    assert statuses(pages) == statuses(data.draw(st.permutations(pages)))


@settings(deadline=None, max_examples=60)
@given(PAGES, st.data(), st.booleans())
def test_a_later_copy_or_page_of_the_same_publisher_verifies_nothing(pages, data, is_copy):
    original = data.draw(st.sampled_from(pages))
    if is_copy:
        extra = source("copy.example", original.text, published="2030")
    else:
        extra = source(f"{original.publisher}/more", original.text.split("\n")[0], published="2030")
    for before, after in zip(statuses(pages), statuses([*pages, extra]), strict=True):
        assert after != "verified" or before == "verified"


@settings(deadline=None, max_examples=60)
@given(PAGES)
def test_only_a_prevailing_side_is_verified_and_the_stored_report_shows_it(pages):
    ledger = books(*pages)
    verified = {claim.id for claim in ledger.claims if claim.status == "verified"}
    assert len(verified) <= 1
    for dispute in ledger.disputes:
        assert verified.isdisjoint(dispute.claims[dispute.resolution != "unresolved" :])
    sources = {s.id: Source.model_validate_json(s.model_dump_json()) for s in ledger.sources}
    for claim in ledger.claims:
        stored = Claim(id=claim.id, text=claim.text, evidence=claim.evidence)
        assert with_verdict(stored, sources, {o.id: o for o in ledger.origins}, 2).status == claim.status


def test_dissent_is_heard_even_when_support_uses_up_the_allowance():
    pages = [
        page("a", "In all, the Tarn Bridge cost the town $40 million."),
        page("b", "Builders say that the Tarn Bridge cost $40 million to finish."),
        page("c", DEAR),
    ]
    ledger = checked(fair, pages, claims=[CHEAP], pairs_per_claim=2)
    assert ledger.claims[0].status == "disputed"


def test_a_quote_about_a_later_year_is_not_superseded_for_its_pages_old_date():
    [old, new] = pages = [page("a", ORM, "2022"), page("b", VELL, "2016")]
    evidence = [
        Evidence(source=old.id, origin="O1", quote=ORM, stance="supports"),
        Evidence(source=new.id, origin="O2", quote="Ada Vell became mayor in 2024.", stance="contradicts"),
    ]
    assert weigh(Claim(id="C1", text=ORM, evidence=evidence), {p.id: p for p in pages}) == "contested"


def test_a_pages_title_cannot_supply_half_of_what_a_note_says():
    first = page("a", "There can only be a single writer at a time to a Tarn database.")
    second = page("b", "Each call will only run a single statement.", title="Tarn database")
    line = first.text.split("\n")[0]
    ledger = checked(Says("supports"), [first, second], notes=[note(first, line, quote=line)])
    assert ledger.claims[0].status == "unverified"
