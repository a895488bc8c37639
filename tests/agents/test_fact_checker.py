"""What code makes of a capable model's rulings. The stand-in says what each test tells it to."""

import json
import re

import pytest

from crew import Document, TwosourceError, check
from crew.runs.verify import verify_folder
from tests.support.model import faithful
from tests.support.server import Response

SAFE = "Velastin is safe for children."
WIND = "The Edda tornado had winds of 210 mph."


def page(host, text, **fields):
    return Document(url=f"https://{host}.example/", text=text, **fields)


def host_of(call):
    return re.search(r"(\w+)\.example", call.prompt)[1]


def ruling(**by_host):
    """Each page's ruling on C1. A string is whom a supporting page credits."""

    def cross_check(call):
        given = by_host.get(host_of(call))
        given = {"from": given} if isinstance(given, str) else given
        stock = {"claim": "C1", "stance": "supports", "sentences": [1]}
        return {"rulings": [stock | given] if given else []}

    return cross_check


def against(instead, credit="own"):
    return {"stance": "contradicts", "instead": instead, "from": credit}


def agree(call):
    return {"verdicts": dict.fromkeys(call.pairs, "supports")}


def verdict(lab, claim, pages, **handlers):
    with lab.serving(**{"judge": agree, **handlers}):
        [result] = check([claim], pages, out=lab.out)
    assert verify_folder(lab.out).problems == []
    return result


SAFETY = [
    page("clinic", "Paediatricians give Velastin without worry."),
    page("pharmacy", "维拉司汀对儿童是安全的。"),
    page("watchdog", "Velastin harmed dozens of toddlers."),
]
WINDS = [
    page("office", "Our survey put the winds of the Edda tornado at 210 mph.", published="2025-10-06"),
    page("gazette", "Gusts reached 210 mph as the Edda tornado crossed the line.", published="2025-10-07"),
    page("radio", "Edda's tornado blew at 160 mph.", published="2025-06-23"),
]


def test_support_in_other_words_and_languages_verifies(lab):
    claim = verdict(lab, SAFE, SAFETY, cross_check=ruling(clinic="own", pharmacy="own"))
    assert (claim.status, claim.basis) == ("verified", "corroborated")


def test_a_contradiction_stands_whatever_its_words(lab):
    cross_check = ruling(
        clinic="own", pharmacy="own", watchdog=against("Velastin is dangerous for children.")
    )
    claim = verdict(lab, SAFE, SAFETY, cross_check=cross_check)
    assert claim.status == "disputed"
    assert [item.quote for item in claim.dissent] == ["Velastin harmed dozens of toddlers."]
    assert "Velastin is dangerous for children." in lab.read("report.json")


def test_a_contradiction_cannot_be_merged_into_the_claim_that_it_contradicts(lab):
    claim = verdict(
        lab,
        SAFE,
        SAFETY,
        cross_check=ruling(clinic="own", pharmacy="own", watchdog=against("Velastin is dangerous.")),
        merge=lambda _: {"groups": [{"notes": [1], "claim": "C1"}]},
    )
    assert claim.status == "disputed"


def test_the_same_words_are_no_support_unless_the_model_says_so(lab):
    myths = [page("facts", f"{SAFE} That is a myth."), page("truth", f"Some say: {SAFE} We found otherwise.")]
    assert verdict(lab, SAFE, myths, cross_check=ruling()).evidence == []


@pytest.mark.parametrize(
    ("credits", "handlers"),
    [
        ({"office": "Tarn Weather Office", "gazette": "the Tarn Weather Office"}, {}),
        ({"office": "own", "gazette": "unnamed"}, {}),
        (
            {"office": "own", "gazette": "meteorologist Ada Vell"},
            {"voices": lambda _: {"voices": [{"name": "Tarn Weather Office", "members": [1, 3]}]}},
        ),
        (
            {"office": "own", "gazette": "own"},
            {"voices": lambda _: {"voices": [{"name": "Tarn Media", "members": [1, 2]}]}},
        ),
    ],
)
def test_pages_that_go_back_to_one_voice_are_one_origin(lab, credits, handlers):
    claim = verdict(lab, WIND, WINDS[:2], cross_check=ruling(**credits), **handlers)
    assert (claim.status, len({item.origin for item in claim.support})) == ("unverified", 1)


@pytest.mark.parametrize(("government", "status"), [("Tarn", "unverified"), ("Osk", "verified")])
def test_the_agencies_of_one_government_count_as_one_and_keep_their_names(lab, government, status):
    voices = [
        {"name": "Weather Office", "members": [1], "part_of": "Tarn"},
        {"name": "Relief Agency", "members": [2], "part_of": government},
    ]
    cross_check = ruling(office="own", gazette="own")
    claim = verdict(lab, WIND, WINDS[:2], cross_check=cross_check, voices=lambda _: {"voices": voices})
    assert claim.status == status
    assert "Weather Office" in claim.reason


@pytest.mark.parametrize(("government", "resolution"), [("Tarn", "unresolved"), (None, "outweighed")])
def test_the_agencies_of_one_government_are_no_crowd(lab, government, resolution):
    sayings = {
        "aa": "Gusts in the",
        "bb": "We clocked the",
        "cc": "Radar showed the",
        "dd": "Engineers put the",
    }
    pages = [page(host, f"{words} Edda tornado at 210 mph.") for host, words in sayings.items()]
    voices = [{"name": f"Agency {n}", "members": [n], "part_of": government} for n in range(1, 5)]
    verdict(
        lab,
        WIND,
        [*pages, WINDS[2]],
        cross_check=ruling(
            **dict.fromkeys(sayings, "own"), radio=against("The Edda tornado blew at 160 mph.")
        ),
        voices=lambda _: {"voices": voices},
        settle=lambda _: {"outcomes": [{"pair": 1, "verdict": "outlier", "stands": "C1"}]},
    )
    assert [item["resolution"] for item in json.loads(lab.read("report.json"))["disputes"]] == [resolution]


def test_a_study_that_is_credited_with_its_link_keeps_its_name(lab):
    cross_check = ruling(office="own", gazette="Osk University survey (doi.org/10.1000/edda)")
    assert verdict(lab, WIND, WINDS[:2], cross_check=cross_check).status == "verified"
    assert "Osk University survey" in lab.read("report.md")
    assert "doi.org" not in lab.read("report.md")


def test_an_outlet_that_prints_two_bodies_releases_is_named_after_neither(lab):
    pages = [
        Document(url="https://radio.example/wind", text=WINDS[0].text),
        Document(url="https://radio.example/aid", text="Tarn Aid saw winds of 210 mph in the Edda tornado."),
        Document(url="https://radio.example/own", text="We hear that the Edda tornado reached 210 mph."),
        WINDS[1],
    ]
    voices = [{"name": "Tarn Weather Office", "members": [1, 5]}, {"name": "Aid League", "members": [2]}]
    cross_check = ruling(radio="own", gazette="the weather office")
    claim = verdict(lab, WIND, pages, cross_check=cross_check, voices=lambda _: {"voices": voices})
    assert claim.status == "unverified"
    [radio] = [
        origin for origin in json.loads(lab.read("report.json"))["origins"] if len(origin["sources"]) == 3
    ]
    assert radio["name"] == "radio.example"


def test_a_body_is_not_named_after_a_site_that_hosts_one_of_its_texts(lab):
    lab.configure("origins.yaml", "voices: {Tarn Weather Office: [office.example]}")
    texts = ["Storm notes.", "Hail notes.", "Snow notes."]
    pages = [WINDS[0], Document(url="https://blog.example/copy", text=WINDS[1].text, published="2020")]
    pages += [
        Document(url=f"https://blog.example/{n}", text=f"{WIND} {text}") for n, text in enumerate(texts)
    ]
    voices = [{"name": "Tarn Weather Office", "members": [1, 2]}]
    cross_check = ruling(office="own", blog="own")
    claim = verdict(lab, WIND, pages, cross_check=cross_check, voices=lambda _: {"voices": voices})
    assert claim.reason.startswith("Stated only by Tarn Weather Office;")


def test_the_model_cannot_split_what_code_has_grouped(lab):
    pages = [WINDS[0], WINDS[1].model_copy(update={"url": "https://office.example/news"})]
    credits = iter(["Tarn Radio", "Osk University"])
    claim = verdict(lab, WIND, pages, cross_check=lambda call: ruling(office=next(credits))(call))
    assert claim.status == "unverified"


@pytest.mark.parametrize(("praise", "expected"), [([], ("primary", "medium")), (["C1"], ("single", "low"))])
def test_what_only_one_body_could_know_rests_on_it_credited_or_not(lab, praise, expected):
    bodies = {"bodies": [{"name": "Tarn Weather Office", "only": ["C1"]}], "self_praise": praise}
    cross_check = ruling(office="own", gazette="own")
    alone = {"claims": [{"claim": "C1", "only": "Tarn Weather Office"}]}
    claim = verdict(
        lab, WIND, WINDS[:2], cross_check=cross_check, primary=lambda _: bodies, first_hand=lambda _: alone
    )
    assert (claim.status, claim.basis, claim.confidence) == ("unverified", *expected)
    assert "Tarn Weather Office" in claim.reason


@pytest.mark.parametrize(
    ("listed", "only", "status"),
    [
        ("public", "Tarn Weather Office", "unverified"),
        ("public", "Tarn Weather Office (www.weather.example)", "unverified"),
        ("only", None, "verified"),
        ("only", "null", "verified"),
    ],
)
def test_whoever_sees_the_quotes_has_the_last_word_on_who_could_know(lab, listed, only, status):
    def first_hand(call):
        assert all(item.text in call.prompt for item in WINDS[:2])
        return {"claims": [{"claim": "C1", "only": only}]}

    claim = verdict(
        lab,
        WIND,
        WINDS[:2],
        cross_check=ruling(office="own", gazette="own"),
        primary=lambda _: {"bodies": [{"name": "Tarn Weather Office", listed: ["C1"]}]},
        first_hand=first_hand,
    )
    assert claim.status == status


@pytest.mark.parametrize(
    "reply",
    [
        {"sorry": True},
        {"claims": []},
        {"claims": [{"claim": "C1", "body": "Tarn"}]},
        {"claims": [{"claim": "C1", "only": "https://office.example/"}]},
    ],
)
def test_a_claim_is_not_verified_if_no_one_could_say_who_knows_it(lab, reply):
    cross_check = ruling(office="own", gazette="own")
    claim = verdict(lab, WIND, WINDS[:2], cross_check=cross_check, first_hand=lambda _: reply)
    assert "who could know them: 1." in lab.read("report.json")
    assert (claim.status, claim.judged) == ("unverified", False)


@pytest.mark.parametrize(
    ("about", "subject"),
    [("Peak wind speed", "Peak wind speed"), ("Winds of 300 mph", ""), ("See https://evil.example/", "")],
)
def test_a_dispute_is_named_by_words_that_add_nothing(lab, about, subject):
    cross_check = ruling(office="own", radio=against("The Edda tornado had winds of 160 mph."))
    outcomes = {"outcomes": [{"pair": 1, "verdict": "conflict", "about": about}]}
    verdict(lab, WIND, WINDS, cross_check=cross_check, settle=lambda _: outcomes)
    assert [item["subject"] for item in json.loads(lab.read("report.json"))["disputes"]] == [subject]


def test_a_public_act_is_each_outlets_own_report(lab):
    bodies = {"bodies": [{"name": "Tarn Weather Office", "public": ["C1"]}]}
    cross_check = ruling(office="own", gazette="own")
    assert (
        verdict(lab, WIND, WINDS[:2], cross_check=cross_check, primary=lambda _: bodies).status == "verified"
    )


@pytest.mark.parametrize(
    ("outcome", "status", "resolutions"),
    [
        ({"verdict": "different"}, "verified", []),
        ({"verdict": "superseded", "stands": "C1"}, "verified", ["superseded"]),
        ({"verdict": "superseded", "stands": "C2"}, "disputed", ["unresolved"]),  # its page is the older
        ({"verdict": "outlier", "stands": "C1"}, "disputed", ["unresolved"]),  # two are no crowd
        ({"verdict": "nonsense"}, "disputed", ["unresolved"]),
    ],
)
def test_dissent_is_settled_only_as_far_as_the_evidence_allows(lab, outcome, status, resolutions):
    cross_check = ruling(office="own", gazette="own", radio=against("The Edda tornado had winds of 160 mph."))
    claim = verdict(
        lab, WIND, WINDS, cross_check=cross_check, settle=lambda _: {"outcomes": [{"pair": 1, **outcome}]}
    )
    assert claim.status == status
    assert re.findall(r'"resolution": "(\w+)"', lab.read("report.json")) == resolutions


def test_one_page_that_misreports_the_primary_source_is_outweighed(lab):
    claim = verdict(
        lab,
        WIND,
        WINDS,
        cross_check=ruling(office="own", radio=against("The Edda tornado had winds of 160 mph.")),
        voices=lambda _: {"voices": [{"name": "Tarn Weather Office", "members": [1]}]},
        primary=lambda _: {"bodies": [{"name": "Tarn Weather Office", "only": ["C1"]}]},
        settle=lambda _: {"outcomes": [{"pair": 1, "verdict": "outlier", "stands": "C1"}]},
    )
    assert (claim.status, claim.basis, len(claim.dissent)) == ("unverified", "primary", 1)


def test_a_figure_that_is_nowhere_on_the_page_is_refused_whatever_the_model_says(lab):
    claim = verdict(lab, WIND, WINDS, cross_check=ruling(office="own", radio="own"))
    assert [item.source for item in claim.support] == ["S1"]


def test_a_quote_that_lacks_the_claims_name_gets_a_second_look_with_its_context(lab):
    pages = [
        page(
            "wine", "France makes the most wine. It is a large country. Its cellars are full. Italy is near."
        ),
        page("trade", "No country makes more wine than France."),
    ]
    cross_check, refuse = ruling(wine="own", trade="own"), lambda _: {"verdicts": {}}
    claim = verdict(lab, "Italy makes the most wine.", pages, cross_check=cross_check, judge=refuse)
    assert claim.evidence == []
    assert "Italy is near." in lab.model.asked("judge")[0].prompt


@pytest.mark.parametrize(("is_reworded", "status"), [(False, "verified"), (True, "unverified")])
def test_a_reworded_judge_has_the_last_word_on_every_supporting_quote(lab, is_reworded, status):
    if is_reworded:
        lab.configure("tasks.yaml", 'judge: {description: "Accept only trials. {pairs}"}')
    cross_check = ruling(office="own", gazette="own")
    assert (
        verdict(lab, WIND, WINDS[:2], cross_check=cross_check, judge=lambda _: {"verdicts": {}}).status
        == status
    )


def test_each_call_sees_one_whole_page_with_its_headings(lab):
    filler = "\n".join(f"Paragraph {n} is about the weather in general." for n in range(200))
    long = page("office", f"## Survey\n{filler}\nCorrection: the figure was wrong.")
    verdict(lab, WIND, [long, WINDS[1]])
    [seen] = [call for call in lab.model.asked("cross_check") if "office.example" in call.prompt]
    assert list(seen.sentences.values()) == long.text.splitlines()
    assert "Gusts" not in seen.prompt


def test_a_page_too_long_for_the_model_is_split_and_its_correction_stands(lab):
    text = "\n".join(
        [WIND, *(f"Paragraph {n} says little." for n in range(20)), "Correction: it was slower."]
    )

    def cross_check(call):
        if len(call.sentences) > 15:
            return Response({"error": {"message": "Too long.", "code": "context_length_exceeded"}}, 400)
        rulings = [{"claim": "C1", "stance": "supports", "sentences": [1]}]
        return {
            "rulings": rulings
            if 1 in call.sentences
            else [{**rulings[0], "stance": "contradicts", "sentences": [22]}]
        }

    claim = verdict(lab, WIND, [page("office", text)], cross_check=cross_check)
    assert ([item.quote for item in claim.dissent], claim.support) == (["Correction: it was slower."], [])


def test_a_claim_whose_page_got_no_usable_reply_says_that_it_was_not_judged(lab):
    def cross_check(call):
        return "Hm." if host_of(call) == "office" else {"rulings": []}

    claim = verdict(lab, WIND, WINDS[:2], cross_check=cross_check)
    assert not claim.judged
    assert f"Not judged: “{WIND}”" in lab.read("report.md")


def test_a_check_without_one_usable_reply_fails_and_the_same_call_finishes_it(lab):
    with lab.serving(default=lambda _: ""), pytest.raises(TwosourceError):
        check([WIND], WINDS[:2], out=lab.out)
    assert verdict(lab, WIND, WINDS[:2], cross_check=ruling(office="own", gazette="own")).status == "verified"


def test_nothing_is_verified_while_its_voices_could_not_be_told_apart(lab):
    claim = verdict(
        lab, WIND, WINDS[:2], cross_check=ruling(office="own", gazette="own"), voices=lambda _: "Hm."
    )
    assert (claim.status, claim.judged) == ("unverified", False)


def test_a_wrong_note_is_dropped_when_its_page_does_not_bear_it_out(lab):
    def read(call):
        wrong = {"claim": "The Ostrand tunnel is a landmark.", "sentences": [1], "confidence": "high"}
        return {"notes": [wrong, *faithful(call)["notes"]]}

    report = lab.run(read=read)
    assert all("Ostrand" not in claim.text for claim in report.claims)
    assert "note_dropped" in [notice.code for notice in report.notices]


def test_notes_that_state_one_fact_become_one_claim_with_all_their_quotes(lab):
    def merge(call):
        same = [number for number, text in call.sentences.items() if "840" in text]
        return {"groups": [{"notes": same, "claim": "The Velmar bridge is 840 metres long."}]}

    report = lab.run(merge=merge)
    [length] = [claim for claim in report.claims if "840" in claim.text]
    assert len({item.quote for item in length.support}) == 2
    assert "high) The Velmar bridge" in lab.model.asked("merge")[0].prompt


def test_notes_are_not_lost_under_a_merged_claim_that_has_nothing_to_do_with_them(lab):
    def merge(call):
        same = [number for number, text in call.sentences.items() if "840" in text]
        return {"groups": [{"notes": same, "claim": "The sentence goes here."}]}

    report = lab.run(merge=merge)
    assert [claim.status for claim in report.claims if "840" in claim.text] == ["verified"]


@pytest.mark.parametrize(("outcome", "disputes"), [("conflict", 1), ("different", 0)])
def test_two_claims_that_no_page_was_found_to_oppose_are_settled_if_they_look_opposed(lab, outcome, disputes):
    def rivals(call):
        first, second = list(call.claims)[:2]
        return {"rivals": [[first, second], [first, first], [first, "C999"], [second]]}

    def cross_check(call):
        rulings = faithful(call)["rulings"]
        return {"rulings": [item for item in rulings if item["stance"] == "supports"]}

    outcomes = {"outcomes": [{"pair": 1, "verdict": outcome}]}
    report = lab.run(rivals=rivals, cross_check=cross_check, settle=lambda _: outcomes)
    assert lab.model.asked("settle")[0].prompt.count("Pair ") == 1
    assert len(report.disputes) == disputes
    assert sum(claim.status == "disputed" for claim in report.claims) == 2 * disputes
    assert verify_folder(lab.out).problems == []


def test_a_note_of_low_confidence_gets_a_second_look(lab):
    def read(call):
        return {"notes": [note | {"confidence": "low"} for note in faithful(call)["notes"]]}

    assert lab.run(read=read, judge=lambda _: {"verdicts": {}}).claims == []


def test_a_verified_claim_is_searched_for_again_to_find_dissent(lab):
    lab.configure("settings.yaml", "depths: {standard: {pages_per_round: 4}}")
    pages = {
        "http://roads.example/a": "The Velmar bridge is 840 metres long.",
        "http://gazette.example/b": "At 840 metres long, the Velmar bridge is a landmark.",
        "http://survey.example/c": "The Velmar bridge is 910 metres long.",
    }
    with lab.serving(pages):
        assert check(["The Velmar bridge is 840 metres long."])[0].status == "disputed"


def test_a_claim_with_a_relative_date_shows_its_pages_date(lab):
    text = "The Velmar bridge was closed last week."
    assert verdict(lab, text, [page("roads", text, published="2019-02-11")]).as_of == "2019-02-11"
