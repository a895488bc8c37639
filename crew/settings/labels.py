"""The model of one language in labels.yaml."""

from string import Formatter
from typing import Annotated, Self

from pydantic import AfterValidator

from crew.settings.base import Strict
from crew.text.scripts import traditional


def _takes(*allowed: str) -> AfterValidator:
    """Refuses a wrong placeholder on loading: otherwise it would fail only once the research is done."""

    def check(phrase: str) -> str:
        for _, name, spec, conversion in Formatter().parse(phrase):
            if name is not None and (name not in allowed or spec or conversion):
                choices = ", ".join(f"{{{choice}}}" for choice in allowed)
                raise ValueError(f"unusable placeholder {{{name}}}; this phrase can use {choices}")
        return phrase

    return AfterValidator(check)


class ConfidenceLabels(Strict):
    high: str
    medium: str
    low: str


class StatusLabels(Strict):
    verified: str
    unverified: str
    disputed: str


class MergeLabels(Strict):
    """Why sources count as one origin."""

    publisher: str
    owner: Annotated[str, _takes("name")]
    archive: Annotated[str, _takes("name")]
    work: Annotated[str, _takes("name")]
    author: Annotated[str, _takes("name")]
    unknown_author: Annotated[str, _takes("name")]
    same_text: Annotated[str, _takes("name", "other")]
    credit: Annotated[str, _takes("name", "other")]
    voice: Annotated[str, _takes("name")]
    tool: str
    separator: str


class ReasonLabels(Strict):
    """Why a claim has its status."""

    verified: Annotated[str, _takes("count", "backers")]
    too_few: Annotated[str, _takes("backers", "needed")]
    primary: Annotated[str, _takes("backers")]
    not_judged: str
    disputed: Annotated[str, _takes("backers", "opponents")]
    contradicted: Annotated[str, _takes("opponents")]
    unstated: str
    opinion: Annotated[str, _takes("holder")]
    supersedes: Annotated[str, _takes("reason", "opponents")]
    outweighs: Annotated[str, _takes("reason", "opponents")]
    user_written: Annotated[str, _takes("backers")]
    separator: str


class VerdictLabels(StatusLabels):
    contradicted: str
    superseded: str
    not_found: str
    not_judged: str


class RefutedLabels(Strict):
    """What the counts of a check add, where there are such claims."""

    contradicted: Annotated[str, _takes("count")]
    superseded: Annotated[str, _takes("count")]


class RestsOnLabels(Strict):
    """What most of a report's claims rest on."""

    verified: Annotated[str, _takes("count", "total")]
    one_origin: Annotated[str, _takes("name", "count", "total")]
    primary: Annotated[str, _takes("names", "count", "total")]
    single: Annotated[str, _takes("count", "total")]
    mixed: Annotated[str, _takes("verified", "primary", "others")]


class FollowUpLabels(Strict):
    """An answer to a follow-up question, and what has changed in a refreshed report."""

    follows: Annotated[str, _takes("topic", "date")]
    changes: str
    counts: Annotated[str, _takes("date", "new", "changed", "gone")]
    unchanged: Annotated[str, _takes("date")]
    unaffected: Annotated[str, _takes("date")]
    none_found: Annotated[str, _takes("date")]
    minor: Annotated[str, _takes("count")]
    not_read_again: Annotated[str, _takes("count")]
    new: str
    changed: str
    gone: str
    was: Annotated[str, _takes("status")]
    replaces: Annotated[str, _takes("text", "status")]
    unstated: Annotated[str, _takes("status")]
    before: str
    now: str
    additions: Annotated[str, _takes("date")]


class HtmlLabels(Strict):
    """The controls, the evidence panel and the grid of report.html."""

    contents: str
    hint: str
    show: str
    everything: str
    analysis: str
    opinion: str
    citation: Annotated[str, _takes("number")]
    evidence: str
    close: str
    open_at_quote: str
    empty_cell: str
    picture: str
    picture_note: Annotated[str, _takes("min_sources")]
    claim: str
    relays: str
    several_pages: str
    copy_of: str
    other_origins: str
    primary: str
    trusted: str
    run_start: str
    faint_bars: str
    see_quotes: Annotated[str, _takes("count")]
    user_written: Annotated[str, _takes("publishers")]


class AuditVerdictLabels(Strict):
    supported: str
    partly_supported: str
    not_supported: str
    contradicted: str
    unreadable: str
    uncited: str
    no_claim: str


class AuditLabels(Strict):
    """The audit of someone else's report."""

    title: Annotated[str, _takes("title")]
    note: str
    verdict: AuditVerdictLabels
    means: AuditVerdictLabels
    counts: Annotated[str, _takes("count", "verdicts")]
    count: Annotated[str, _takes("count", "verdict")]
    statuses: Annotated[str, _takes("verified", "disputed", "min_sources")]
    searched: Annotated[str, _takes("count", "total")]
    not_searched: str
    nothing_read: str
    fix_first: str
    nothing_to_fix: str
    more: Annotated[str, _takes("count")]
    dead_links: str
    dead_link: Annotated[str, _takes("problem", "count")]
    no_address: str
    not_given: str
    out_of_time: str
    one_origin: str
    same_page: Annotated[str, _takes("marks", "name")]
    same_origin: Annotated[str, _takes("marks", "name")]
    same_voice: Annotated[str, _takes("marks", "name", "count")]
    document: str
    hint: str
    to_fix: str
    sentence: Annotated[str, _takes("number")]
    nearest: str
    instead: Annotated[str, _takes("text")]
    lacks: Annotated[str, _takes("text")]
    loosely: str
    unread: Annotated[str, _takes("marks")]
    not_judged: str
    stated_elsewhere: Annotated[str, _takes("names")]
    opposed_elsewhere: Annotated[str, _takes("names")]
    two_sources: str
    method: Annotated[str, _takes("min_sources")]
    other_sources: str
    cited_pages: str
    paragraph: str


class Labels(Strict):
    """Every heading, mark and fixed phrase of a report. Phrases are filled with `str.format`."""

    language_name: str

    space: str
    comma: str
    semicolon: str
    aside: Annotated[str, _takes("text")]
    quoted: Annotated[str, _takes("text")]
    named: Annotated[str, _takes("name", "text")]

    topic: str
    conclusion: str
    findings: str
    other_findings: str
    earlier_figures: str
    disagreements: str
    tried: str
    gaps: str
    references: str
    method: str
    notices: str
    comparison: str
    recommendation: str
    main_finding: str
    key_points: str
    settled: str
    quotes: str
    when: str
    event: str

    counts: Annotated[str, _takes("verified", "unverified", "disputed", "refuted", "sources")]
    refuted: RefutedLabels
    verified_means: Annotated[str, _takes("min_sources")]
    marks_mean: str
    stands_for: Annotated[str, _takes("initials", "name")]
    rests_on: RestsOnLabels
    partial: str
    no_evidence: str
    no_conclusion: str
    gap_unanswered: Annotated[str, _takes("question")]
    searched: Annotated[str, _takes("query")]
    page_read: Annotated[str, _takes("title", "publisher")]
    no_page_read: str

    unverified: str
    disputed: str
    single_source: Annotated[str, _takes("publisher")]
    same_source: str
    earlier: str
    partly_earlier: str
    too_few_sources: Annotated[str, _takes("count", "needed", "publishers")]
    analysis: str
    analysis_of_unverified: str
    analysis_of_disputed: str
    calculated: Annotated[str, _takes("formulas")]
    opinion: str
    opinion_of: Annotated[str, _takes("holder")]
    as_of: Annotated[str, _takes("date")]

    unresolved: str
    superseded: str
    outweighed: str
    dissent: str
    see_further: Annotated[str, _takes("count")]
    all_accounts: Annotated[str, _takes("subjects")]
    further_subjects: Annotated[str, _takes("subjects")]

    check_title: str
    check_note: str
    check_claims: str
    verdict: VerdictLabels
    supports: str
    contradicts: str
    reasons: ReasonLabels

    published: Annotated[str, _takes("date")]
    undated: str
    local_files: str
    tool_source: Annotated[str, _takes("name")]
    further_sources: str
    accessed: Annotated[str, _takes("date")]
    one_origin: Annotated[str, _takes("name")]
    relays: Annotated[str, _takes("name")]
    merges: MergeLabels

    method_rule: Annotated[str, _takes("min_sources")]
    method_date: Annotated[str, _takes("date")]
    method_model: Annotated[str, _takes("model")]
    method_judge: Annotated[str, _takes("judge")]
    method_usage: Annotated[str, _takes("searches", "pages", "calls", "tokens", "seconds", "cost")]
    unknown: str
    none: str
    notice: dict[str, Annotated[str, _takes("detail", "names", "count")]]
    notices_in_full: str
    missing_characters: str

    tool_preface: Annotated[str, _takes("min_sources")]
    tool_left_out: Annotated[str, _takes("count")]
    tool_folder: Annotated[str, _takes("path")]

    html: HtmlLabels
    audit: AuditLabels
    follow_up: FollowUpLabels

    intent: str
    queries: str
    hits: str
    notes: str
    summary: str
    nothing: str
    confidence: ConfidenceLabels
    status: StatusLabels

    def stock_headings(self) -> set[str]:
        """Those that code gives to sections, which need no audit."""
        return {
            self.findings,
            self.other_findings,
            self.earlier_figures,
            self.comparison,
            self.recommendation,
            self.main_finding,
            self.key_points,
        }

    def in_traditional_chinese(self) -> Self:
        converted = self.model_validate_json(traditional(self.model_dump_json()))
        return converted.model_copy(update={"language_name": "Traditional Chinese"})
