"""Marks and citations on runs of sentences."""

import re

import pytest

from crew.dossier import Block, Claim, Dispute, Evidence, Origin, Report, Section, Sentence
from crew.report.layout import Prose, lay_out
from crew.report.markdown import render_markdown
from crew.report.plain import conclusion_text, digest
from tests.report.long_report import LongReport
from tests.report.samples import CLAIMS, EN, ZH, claim, report, said, source

OUTLETS = [f"news{n}" for n in range(9)]


def relayed(claim_id, *outlets, **fields):
    evidence = [Evidence(source=name, origin="office", quote=f"{name} repeats {claim_id}.", stance="supports") for name in outlets]  # fmt: skip
    return Claim(id=claim_id, text=f"{claim_id}.", confidence="medium", basis="primary", evidence=evidence, **fields)  # fmt: skip


def stating(*claims, own_pages=()):
    sample = report(*(Sentence(text=c.text, status=c.status, claims=[c.id]) for c in claims), claims=claims)
    sample.sources += map(source, OUTLETS)
    sample.origins += [
        Origin(id=name, name=name, sources=[name]) for name in OUTLETS if name not in own_pages
    ]
    sample.origins.append(Origin(id="office", name="the Tide Office", sources=own_pages))
    return sample


def shown(sample, labels=EN):
    return render_markdown(sample, labels).split("\n\n")[2]


def test_a_run_names_its_origin_once_and_not_the_outlets():
    sample = stating(relayed("A", "news0"), relayed("B", "news1", "news2"), relayed("C", "news1"))
    assert shown(sample) == "A. B. C. [1][2] (single source: the Tide Office)"
    assert shown(sample, ZH) == "A. B. C. [1][2]（单一来源：the Tide Office）"
    assert "- B. (single source: the Tide Office) [2][3]" in digest(sample, EN, 6000)


def test_a_verified_or_low_sentence_ends_a_run_and_is_never_part_of_one():
    low = [claim(name, f"{name}.", "unverified", "blog") for name in "CD"]
    assert shown(stating(relayed("A", "news0"), CLAIMS["power"], relayed("B", "news0"), *low)) == (
        "A. [1] (single source: the Tide Office) It makes 48 MW. [2][3] "
        "B. [1] (single source: the Tide Office) C. [4] [unverified] D. [4] [unverified]"
    )


def test_a_run_that_needs_more_than_three_pages_still_cites_one_for_every_sentence():
    sample = stating(*(relayed(name, outlet) for name, outlet in zip("ABCDE", OUTLETS, strict=False)))
    assert shown(sample) == "A. B. C. [1][2][3] (single source: the Tide Office) D. E. [4][5] (same source)"


def test_a_run_is_not_broken_for_the_origins_own_pages_where_fewer_others_back_it_all():
    claims = [relayed(name, own, "news8") for name, own in zip("ABCD", OUTLETS, strict=False)]
    assert (
        shown(stating(*claims, own_pages=OUTLETS[:4])) == "A. B. C. D. [1] (single source: the Tide Office)"
    )


@pytest.mark.parametrize(
    ("text", "holder", "is_marked"),
    [
        ("Rent control has failed in Port Orsk.", "Reserve Bank of Port Orsk", True),
        ("Gov. Ada Vell, on her visit, said it was ugly.", "Orsk Governor Vell", False),
        ("The Church of Orsk found it ugly.", "Bank of Orsk", True),
        ("She found it ugly.", "Ada Vell", True),
    ],
)
def test_an_opinion_is_marked_unless_the_sentence_names_its_holder(text, holder, is_marked):
    sample = stating(relayed("A", "news0", kind="opinion", attributed_to=holder))
    sample.summary[0].text = text
    assert (f"(opinion of {holder})" in shown(sample)) == is_marked


def test_a_date_stays_with_its_own_sentence_in_a_run():
    sample = stating(relayed("A", "news0", as_of="2024"), relayed("B", "news0"))
    assert shown(sample) == "A. (as of 2024) B. [1] (single source: the Tide Office)"


def test_items_of_a_list_are_each_marked():
    sample = stating(relayed("A", "news0"), relayed("B", "news0"))
    sample.sections = [Section(title="T", blocks=[Block(kind="list", sentences=sample.summary)])]
    assert "- A. [1] (single source: the Tide Office)\n- B. [1] (single" in render_markdown(sample, EN)


def test_the_origins_own_page_is_cited_before_those_that_repeat_it():
    sample = stating(relayed("A", *OUTLETS), own_pages=["news7"])
    assert shown(sample) == "A. [1] (single source: the Tide Office)"
    assert "- [1] [The news7 page]" in render_markdown(sample, EN)


def test_two_citations_go_to_different_origins_and_the_rest_are_still_listed():
    wide = claim("A", "A.", "verified", "copy", "wire", "news0", "news1", "news2", confidence="high")
    markdown = render_markdown(stating(wide), EN)
    assert "A. [1][2]\n" in markdown
    cited, further = markdown.split(EN.further_sources)
    assert re.findall(r"\[The (\w+) page\]", cited) == ["wire", "news0"]
    assert re.findall(r"\[The (\w+) page\]", further) == ["copy", "news1", "news2"]
    assert "“news2 supports A.”" in further.split("## Appendix")[1]


def test_a_sentence_of_two_verified_claims_cites_more_where_two_pages_would_not_verify_both():
    first = claim("A", "A.", "verified", "news0", "news1", confidence="high")
    second = claim("B", "B.", "verified", "news0", "news2", confidence="high")
    sample = stating(first, second)
    sample.summary = [Sentence(text="A and B.", status="verified", claims=["A", "B"])]
    assert shown(sample) == "A and B. [1][2][3]"


@pytest.mark.parametrize(
    ("text", "is_marked"),
    [
        ("As of March 2024 it is so.", False),
        ("截至2024年3月如此。", False),
        ("Since May 2024 it is so.", True),
    ],
)
def test_a_sentence_that_names_the_month_of_its_evidence_is_not_dated_again(text, is_marked):
    sample = stating(relayed("A", "news0", as_of="2024-03-05"))
    sample.summary[0].text = text
    assert ("(as of 2024-03-05)" in shown(sample)) == is_marked


def test_a_passage_of_analysis_has_one_label_for_its_weakest_ground():
    reasoning = [said(name, kind="analysis", status="unverified") for name in ("power", "cheap", "seals")]
    assert shown(report(*reasoning)).endswith("avoid it. [1][2] (our judgement, on disputed claims)")
    assert shown(report(*reasoning)).count("judgement") == 1


@pytest.fixture
def revised():
    claims = [
        claim("new", "There were 25.", "verified", "gov", "wire", against=["blog"], confidence="high"),
        claim("old", "There were 13.", "disputed", "blog", against=["gov"]),
    ]
    sentences = [
        Sentence(text="The first count was 13.", status="disputed", claims=["old"]),
        Sentence(text="It rose from 13 to 25.", status="disputed", claims=["old", "new"]),
    ]
    return report(
        *sentences, claims=claims, disputes=[Dispute(claims=["new", "old"], resolution="superseded")]
    )


def test_a_superseded_figure_reads_as_an_earlier_one(revised):
    assert conclusion_text(revised, EN) == (
        "The first count was 13. (superseded) It rose from 13 to 25. (includes an earlier account)"
    )
    assert "[disputed]" not in render_markdown(revised, EN) + digest(revised, EN, 6000)


def test_it_stays_disputed_while_another_dispute_over_it_is_open(revised):
    revised.disputes.append(Dispute(claims=["old"]))
    assert conclusion_text(revised, EN).count("[disputed]") == 2


def test_in_a_long_report_only_verified_sentences_have_a_citation_without_a_mark():
    sample = LongReport().build()
    status = {sentence.text: sentence.status for sentence in sample.sentences()}
    blocks = [block for chapter in lay_out(sample, EN).chapters for block in chapter.blocks]
    passages = [passage for block in blocks if isinstance(block, Prose) for passage in block.passages]
    assert len(passages) > 100
    for passage in passages:
        *earlier, last = passage.lines
        assert 1 <= len(last.citations) <= 3
        assert not any(line.citations for line in earlier)
        assert {status[line.text] == "verified" for line in passage.lines} == {not last.marks}


def test_a_stored_claim_without_a_basis_gets_the_one_that_it_implies():
    data = report().model_dump()
    data["claims"].append({"id": "bare", "text": "Unheard of."})
    for item in data["claims"]:
        item.pop("basis", None)
    bases = {item.id: item.basis for item in Report.model_validate(data).claims}
    assert [bases[name] for name in ("power", "depth", "seals", "bare")] == ["corroborated", "trusted", "single", "none"]  # fmt: skip


@pytest.mark.parametrize(("quote", "name"), [("The NTO said so.", "NTO"), ("So.", "National Tide Office")])
def test_an_origin_that_recurs_goes_by_the_initials_that_its_quotes_use(quote, name):
    sample = stating(*(relayed(letter, "news0") for letter in "ABCDEFGHIJ"))
    sample.origins[-1].name = "National Tide Office"
    sample.claims[0].evidence[0].quote = quote
    assert shown(sample).endswith(f"(single source: {name})")
    assert ("one source, National Tide Office (NTO), " in render_markdown(sample, EN)) == (name == "NTO")
    sample.rests_on = "It rests on official tables."
    assert ("NTO stands for National Tide Office." in render_markdown(sample, EN)) == (name == "NTO")


def test_a_rare_name_with_the_same_initials_is_the_one_written_out():
    rare = relayed("Z", "news1")
    rare.evidence[0].origin = "news1"
    sample = stating(*(relayed(letter, "news0") for letter in "ABCDEFGHIJ"), rare)
    sample.origins[-1].name = "National Tide Office"
    next(origin for origin in sample.origins if origin.id == "news1").name = "North Tarn Observer"
    sample.claims[0].evidence[0].quote = "The NTO said so."
    assert shown(sample).endswith("(single source: NTO) Z. [2] (single source: North Tarn Observer)")


@pytest.mark.parametrize(("count", "is_appendix"), [(3, False), (4, True)])
def test_settled_disagreements_beyond_three_are_an_appendix(count, is_appendix):
    pairs = [(f"New{n}", f"Old{n}") for n in range(count)]
    sample = stating(*(relayed(name, "news0") for pair in pairs for name in pair))
    sample.disputes = [Dispute(claims=list(pair), resolution="superseded") for pair in pairs]
    body, appendix = render_markdown(sample, EN).split("## References")
    assert (body.count(EN.superseded), appendix.count(EN.superseded)) == ((0, 4) if is_appendix else (3, 0))
    assert (EN.settled in appendix) == is_appendix
    assert (EN.see_further.format(count=4) in body) == is_appendix


def conflicts(subjects, used):
    pairs = [(f"Yes{n}", f"No{n}") for n in range(len(subjects))]
    sample = stating(*(relayed(name, "news0", status="disputed") for pair in pairs for name in pair))
    sample.disputes = [Dispute(claims=list(pair), subject=s) for pair, s in zip(pairs, subjects, strict=True)]
    sample.summary = [sentence for sentence in sample.summary if sentence.claims[0] in used]
    return render_markdown(sample, EN).split("## References")


def test_of_many_conflicts_the_body_shows_those_that_the_report_uses():
    body, appendix = conflicts(["Cost", "Age", "Seals", "Noise", "Age"], used=["Yes4", "No2"])
    assert re.findall(r"\*\*(\w+)\*\*", body) == ["Seals", "Age"]
    assert body.count(EN.unresolved) == 1
    assert f"{EN.see_further.format(count=3)} Among them: “Cost”, “Noise”." in body
    assert re.findall(r"- (\w+)\. \[\d\] \[disputed\]", appendix) == [
        "Yes0",
        "No0",
        "Yes1",
        "No1",
        "Yes3",
        "No3",
    ]


def test_settled_disagreements_join_an_appendix_that_many_conflicts_have_opened():
    pairs = [(f"Yes{n}", f"No{n}") for n in range(5)]
    sample = stating(*(relayed(name, "news0") for pair in pairs for name in pair))
    sample.disputes = [Dispute(claims=list(pair)) for pair in pairs]
    sample.disputes[-1].resolution = "outweighed"
    body, appendix = render_markdown(sample, EN).split("## References")
    assert (EN.outweighed in body, EN.outweighed in appendix) == (False, True)


def test_of_many_accounts_the_body_has_the_one_used_and_its_opponent_and_the_appendix_all():
    early = [claim(f"E{n}", f"Early {n}.", "disputed", f"news{n}", against=["news8"]) for n in range(4)]
    late = claim("L", "Late.", "disputed", "news8", against=OUTLETS[:4])
    sample = stating(*early, late)
    sample.summary = sample.summary[2:3]
    sample.disputes = [Dispute(claims=["E0", "E1", "E2", "E3", "L"], subject="When")]
    body, appendix = render_markdown(sample, EN).split("## References")
    assert re.findall(r"^- ([\w ]+)\.", body, re.MULTILINE) == ["Early 2", "Late"]
    assert "\n\nThere are more accounts of “When” in an appendix.\n\n" in body
    assert len(re.findall(r"^- (?:Early \d|Late)\.", appendix, re.MULTILINE)) == 5


def test_conflicts_without_a_subject_are_set_apart_by_their_lead_in():
    body, appendix = conflicts([""] * 5, used=["Yes0", "Yes1", "Yes2", "Yes4"])
    assert (body.count(EN.unresolved), appendix.count(EN.unresolved)) == (4, 1)
