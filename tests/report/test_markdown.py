import re

import pytest
from markdown_it import MarkdownIt
from pydantic import ValidationError

from crew.dossier import (
    Block,
    Dispute,
    Hit,
    Note,
    Notice,
    Origin,
    Row,
    Section,
    Sentence,
    SubQuestion,
    Usage,
)
from crew.report.layout import title_of
from crew.report.markdown import render_markdown
from crew.report.notes import render_notes
from crew.report.plain import conclusion_text, counts_line
from crew.settings.labels import Labels
from tests.report.samples import CLAIMS, EN, RAW_LABELS, ZH, claim, full_report, report, said, source


def part(markdown, heading):
    return markdown.split(f"## {heading}\n\n")[1].split("\n\n## ")[0]


def conclusion(*sentences, labels=EN, **fields):
    return render_markdown(report(*sentences, **fields), labels).split("\n\n")[2]


def test_the_report_reads_in_the_promised_order():
    markdown = render_markdown(full_report(), EN)
    assert re.findall(r"^#+ (.*)", markdown, re.MULTILINE) == [
        "What does the station produce?",
        "Conclusion",
        "Output",
        "Where sources disagree",
        "What could not be found",
        "References",
        "Method",
        "Appendix: quotes",
    ]
    assert markdown.count("corroborated") == 1
    assert "\\" not in markdown


@pytest.mark.parametrize(
    ("claim_id", "shown"),
    [
        ("power", "It makes 48 MW. [1][2]"),
        ("depth", "It lies 30 m deep. [1] (single source: gov.example)"),
        ("seals", "Seals avoid it. [1] [unverified]"),
        ("cheap", "It cost 310 million. [1] [disputed]"),
        ("ugly", "It is ugly. [1] [unverified] (opinion of the Harbour Guild)"),
        ("staff", "It employs 40. [1][2] (as of 2024-03)"),
    ],
)
def test_each_status_has_its_mark(claim_id, shown):
    assert conclusion(said(claim_id)) == shown


def test_a_sentence_shows_its_weakest_claim_whatever_it_says_of_itself():
    assert conclusion(said("power", claims=["power", "depth", "seals"])).endswith("[unverified]")
    assert conclusion(said("power", claims=["missing"])) == "It makes 48 MW. [unverified]"


def test_two_sources_are_not_called_single_when_three_are_needed():
    short = claim("c", "It hums.", "unverified", "gov", "wire", confidence="medium")
    sentence = Sentence(text=short.text, status="unverified", claims=["c"])
    shown = conclusion(sentence, claims=[short], min_sources=3)
    assert shown.endswith("(only 2 of 3 sources: gov.example, wire.example)")


def test_analysis_is_the_reports_own_judgement_and_says_what_it_rests_on():
    firm = said("power", kind="analysis", status="unverified")
    assert conclusion(firm).endswith("[2] (our judgement)")
    assert conclusion(said("depth", kind="analysis")).endswith("[1] (our judgement)")
    assert conclusion(said("cheap", kind="analysis")).endswith("our judgement, on disputed claims)")


def test_a_line_of_reasoning_is_labelled_once_with_all_its_citations():
    assert conclusion(said("depth", kind="analysis"), said("seals", kind="analysis")) == (
        "It lies 30 m deep. Seals avoid it. [1][2] (our judgement, on unverified claims)"
    )


def test_a_calculation_is_shown_with_its_sentence_in_the_method():
    worked = said("depth", kind="analysis", calculations=["30 / 3 * 100", "30 ** 2"])
    method = part(render_markdown(report(worked), EN), "Method").replace("\\", "")
    assert "“It lies 30 m deep.” (calculated: 30 ÷ 3 × 100; 30 ^ 2)" in method


def test_several_gaps_share_their_opening_words():
    sample = report(said("power"), gaps=[EN.gap_unanswered.format(question=q) for q in ("Who?", "Why?")])
    assert part(render_markdown(sample, EN), EN.gaps) == "Nothing was found on:\n\n- Who?\n- Why?"


def test_a_holder_named_in_ordinary_spelling_is_not_named_again():
    view = claim(
        "view", "It is ugly.", "unverified", "blog", kind="opinion", attributed_to="harbourweekly.com"
    )
    sentence = Sentence(text="Harbour Weekly finds it ugly.", status="unverified", claims=["view"])
    assert conclusion(sentence, claims=[view]) == "Harbour Weekly finds it ugly. [1] [unverified]"


@pytest.mark.parametrize(
    ("text", "is_marked"), [("Vell calls it ugly.", False), ("Critics say Vell is ugly.", True)]
)
def test_a_surname_names_a_holder_only_beside_a_word_of_attribution(text, is_marked):
    view = claim("view", "It is ugly.", "unverified", "blog", kind="opinion", attributed_to="Dr Ada Vell")
    sentence = Sentence(text=text, status="unverified", claims=["view"])
    assert conclusion(sentence, claims=[view]).endswith("(opinion of Dr Ada Vell)") == is_marked


def test_neighbours_share_a_mark_only_when_the_origin_is_the_same_too():
    assert conclusion(said("depth"), said("blades"), said("seals")) == (
        "It lies 30 m deep. It has three blades. [1] (single source: gov.example) "
        "Seals avoid it. [2] [unverified]"
    )


def test_references_list_the_sources_in_order_and_their_quotes_follow():
    markdown = render_markdown(report(said("power")), EN)
    dates = "published 2024-03-05, accessed 2025-01-02"
    assert part(markdown, "References").splitlines() == [
        f"- [1] [The wire page](https://wire.example/page), wire.example, {dates}; Counted as one source: wire.example (a reprint)",
        f"- [2] [The gov page](https://gov.example/page), gov.example, {dates}",
        "",
        "Further sources for the same claims:",
        "",
        f"- [3] [The copy page](https://copy.example/page), copy.example, {dates}; Counted as one source: wire.example",
    ]
    assert part(markdown, "Appendix: quotes").startswith(
        "- [1] The wire page\n  > “wire supports power.”\n\n- [2] The gov page\n  > “gov supports power.”"
    )


@pytest.mark.parametrize(
    ("claim_ids", "phrase"),
    [
        (["power", "staff", "seals"], "mostly on verified claims."),
        (["depth", "blades", "power"], "mostly on one source, gov.example, however"),
        (["seals", "ugly", "power"], "of unknown standing."),
        (["power", "depth", "cheap"], "1 verified, 1 from one primary or trusted source, and 1 less"),
    ],
)
def test_the_first_screen_says_what_verified_means_and_what_the_report_rests_on(claim_ids, phrase):
    opening = part(render_markdown(report(*map(said, claim_ids), min_sources=2), EN), "Conclusion")
    assert phrase in opening
    assert "“Verified” means that at least 2 independent sources state it." in opening


def test_the_writers_own_account_of_what_it_rests_on_is_used():
    markdown = render_markdown(report(said("power"), rests_on="Measurements are the office's."), EN)
    assert "Measurements are the office's." in part(markdown, "Conclusion")
    assert "rests mostly" not in markdown


def test_under_a_title_of_its_own_a_long_brief_moves_to_the_method():
    brief = "You are a senior analyst. " * 9
    markdown = render_markdown(report(topic=brief, title="Tidal power"), EN)
    assert markdown.startswith("# Tidal power\n\n## Conclusion")
    assert brief.strip() in part(markdown, "Method")


def test_a_section_without_text_is_kept_only_above_a_subsection_with_some():
    blocks = [Block(kind="list", sentences=[said("power")])]
    outline = [
        ("First", 2, blocks),
        ("Bare", 1, []),
        ("Empty", 2, []),
        ("Parent", 1, []),
        ("Child", 2, blocks),
    ]
    sections = [Section(title=title, level=level, blocks=own) for title, level, own in outline]
    headings = re.findall("^#+ .*", render_markdown(report(sections=sections), EN), re.MULTILINE)
    assert headings[2:6] == ["## First", "## Parent", "### Child", "## References"]
    deck = render_markdown(report(sections=sections, style="slides"), EN)
    assert re.findall("^#+ .*", deck, re.MULTILINE)[2:4] == ["## First", "## Parent: Child"]


def test_a_timeline_is_a_table():
    timeline = Block(kind="table", show_as="timeline", rows=[Row(label="May 2024", cells=[said("seals")])])
    markdown = render_markdown(report(sections=[Section(title="T", blocks=[timeline])]), EN)
    assert (
        part(markdown, "T")
        == "| When | Event |\n| --- | --- |\n| May 2024 | Seals avoid it. [1] [unverified] |"
    )


def test_a_relayed_quote_names_whom_it_relays():
    relayed = report(said("seals"), origins=[Origin(id="blog", name="the Ministry", sources=[])])
    assert "“blog supports seals.” (relays the Ministry)" in render_markdown(relayed, EN)


@pytest.mark.parametrize(
    ("resolution", "mark"),
    [("unresolved", "[disputed]"), ("superseded", EN.earlier), ("outweighed", "[disputed]")],
)
def test_a_dispute_shows_both_sides_with_dates_and_how_it_ended(resolution, mark):
    markdown = render_markdown(
        report(disputes=[Dispute(claims=["cheap", "dear"], resolution=resolution)]), EN
    )
    assert part(markdown, "Where sources disagree") == (
        f"{getattr(EN, resolution)}\n\n"
        "- It cost 310 million. [1] [disputed] (gov.example, 2024-03-05)\n"
        f"- It cost 395 million. [2] {mark} (blog.example, undated)"
    )


def test_dissent_that_is_no_claim_of_its_own_is_quoted():
    shown = part(render_markdown(report(said("cheap")), EN), "Where sources disagree")
    assert "- “blog contradicts cheap.” [2] (blog.example, undated)" in shown


def test_a_table_has_cited_cells_and_empty_ones():
    rows = [Row(label="A|B", cells=[said("seals"), None]), Row(label="C", cells=[said("depth")])]
    table = Section(title="T", blocks=[Block(kind="table", columns=["Wildlife", "Noise"], rows=rows)])
    html = MarkdownIt().enable("table").render(render_markdown(report(sections=[table]), EN))
    assert re.findall("<td>(.*)</td>", html) == [
        *("A|B", "Seals avoid it. [1] [unverified]", ""),
        *("C", "It lies 30 m deep. [2] (single source: gov.example)", ""),
    ]


def test_no_evidence_says_what_was_tried_and_what_is_missing():
    empty = report(status="no_evidence", claims=[], queries=["tidal output"], sources=[source("blog")])
    markdown = render_markdown(empty, EN)
    assert part(markdown, "What was tried") == (
        "- Searched for “tidal output”\n- Read “The blog page” (blog.example)"
    )
    assert "What does the station produce?" in part(markdown, "What could not be found")
    assert "## References" not in markdown
    assert conclusion_text(empty, EN) == EN.no_evidence


def test_a_partial_report_says_so_first():
    assert render_markdown(report(said("power"), status="partial"), EN).split("\n\n")[1] == f"> {EN.partial}"


def test_notices_of_a_kind_are_listed_together_and_none_is_lost():
    pairs = [
        ("skip", "Skipped a."),
        ("budget", "Out of time."),
        ("skip", "Skipped b."),
        ("skip", "Skipped a."),
    ]
    markdown = render_markdown(report(notices=[Notice(code=c, text=t) for c, t in pairs]), EN)
    assert part(markdown, "Notices") == "- Skipped a. (×2); Skipped b.\n- Out of time.\n"


@pytest.mark.parametrize(("cost", "shown"), [(None, "unknown"), (0, "US$0.00"), (0.0031, "US$0.0031")])
def test_an_unknown_cost_is_not_shown_as_free(cost, shown):
    assert f"Cost: {shown}." in render_markdown(report(usage=Usage(cost_usd=cost)), EN)


def test_a_long_topic_gets_a_short_title_and_is_still_shown_whole():
    question = "How much power do tidal stations in cold seas produce?"
    topic = f"I work for a fund.\n{question} " + "Cover costs and wildlife too. " * 5
    markdown = render_markdown(report(topic=topic), EN)
    assert markdown.startswith(f"# {question}\n\nTopic: I work for a fund. {question}")
    assert title_of("tidal power " * 40) == ("tidal power " * 10).strip() + "…"
    assert title_of("请调研潮汐电站的发电量。" + "并比较各国的成本，" * 10) == "请调研潮汐电站的发电量"


def test_chinese_is_set_with_chinese_marks_and_spacing():
    sentences = [said("depth", text="水深三十米。"), said("seals", text="海豹避开它。")]
    assert (
        conclusion(*sentences, labels=ZH) == "水深三十米。[1]（单一来源：gov.example）海豹避开它。[2][未核实]"
    )
    assert (
        conclusion_text(report(*sentences), ZH) == "水深三十米。（单一来源：gov.example）海豹避开它。[未核实]"
    )


def test_the_terminal_gets_marks_but_no_citations_or_control_characters():
    shown = report(said("power", text="It makes\x1b\x07\n48\u202e MW."), said("seals"))
    assert conclusion_text(shown, EN) == "It makes 48 MW. Seals avoid it. [unverified]"
    assert counts_line(shown, EN) == "Claims: 2 verified, 4 unverified, 2 disputed. Sources read: 5."


def test_notes_hold_the_work_on_a_question():
    question = SubQuestion(
        text="How deep is it?",
        queries=["station depth"],
        hits=[Hit(url="https://gov.example/page", title="Depth", publisher="gov.example")],
        notes=[Note(text="It lies 30 m deep.", source="gov", quote="30 m down", confidence="high")],
    )
    notes = render_notes(question, [CLAIMS["depth"]], [source("gov")], EN)
    assert part(notes, "Intent") == "How deep is it?"
    assert part(notes, "Queries") == "- station depth"
    assert part(notes, "Hits") == "- [Depth](https://gov.example/page), gov.example"
    assert part(notes, "Notes") == "- It lies 30 m deep. (high confidence; gov, gov.example)\n  > “30 m down”"
    assert part(notes, "Summary") == "- It lies 30 m deep. (unverified, medium confidence; gov.example)\n"


def test_a_misspelt_placeholder_in_a_label_is_refused_on_loading():
    with pytest.raises(ValidationError, match=r"\{publsher\}; this phrase can use \{publisher\}"):
        Labels(**{**RAW_LABELS["en"], "single_source": "(only {publsher})"})
