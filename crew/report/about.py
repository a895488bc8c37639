"""What a report says about itself: its counts, what it rests on, its method and its notices."""

import re
from collections import Counter
from collections.abc import Sequence

from crew.dossier import Report
from crew.report.escape import one_line, run_on, unique
from crew.report.marks import Marker
from crew.report.references import shown_address, source_name, source_title
from crew.report.verdicts import counted_as, outcomes
from crew.settings.labels import Labels

_NAMED_ORIGINS = 2
_NOTICES_OF_A_KIND = 6
_FILE_ADDRESS = re.compile(r"file:/\S+")
# What means the same in any language: an address, a setting in backticks, a quoted query or a file's name.
_NAME_IN_NOTICE = re.compile(r"https?://\S+(?<![.,:;)])|`[^`]+`|“[^”]+”|[^\s,]+\.(?:pdf|docx|html?|md|txt)\b")


def no_conclusion(report: Report, labels: Labels) -> str:
    """What to say in place of an empty conclusion."""
    if report.summary:
        return ""
    if report.checked:
        return labels.check_note
    return labels.no_evidence if report.status == "no_evidence" else labels.no_conclusion


def counts_line(report: Report, labels: Labels) -> str:
    """A check counts the user's claims, and those that sources refute apart from the unverified."""
    counts: Counter[str]
    if report.checked:
        outcome_of = outcomes(report)
        counts = Counter(counted_as(outcome_of[claim_id]) for claim_id in report.checked)
    else:
        counts = Counter(claim.status for claim in report.claims)
    refuted = {name: counts[name] for name in ("contradicted", "superseded") if counts[name]}
    line = labels.counts.format(
        verified=counts["verified"],
        unverified=counts["unverified"],
        disputed=counts["disputed"],
        refuted="".join(getattr(labels.refuted, name).format(count=n) for name, n in refuted.items()),
        sources=len(report.sources),
    )
    if "{refuted}" in labels.counts:
        return line
    # A user's own phrase may have no place for them.
    rest = [labels.named.format(name=getattr(labels.verdict, name), text=n) for name, n in refuted.items()]
    return run_on([line, labels.semicolon.join(rest)], labels)


def reading_note(report: Report, labels: Labels, basis: str) -> str:
    """`basis`, which is what the report rests on; then what "verified" means, and how to read the marks."""
    meaning = labels.verified_means.format(min_sources=report.min_sources)
    if not any(report.sentences()):
        return run_on([basis, meaning if report.checked else ""], labels)
    initials = []
    for name, letters in Marker(report, labels).short_names.items():
        if name in basis:
            basis = basis.replace(name, run_on([name, labels.aside.format(text=letters)], labels), 1)
        else:
            initials.append(labels.stands_for.format(initials=letters, name=name))
    return run_on([basis, meaning, labels.marks_mean, *initials], labels)


def rests_on(report: Report, labels: Labels) -> str:
    """The Writer's words for it, or else a count of the claims that the report uses."""
    if one_line(report.rests_on):
        return report.rests_on
    marker, phrases = Marker(report, labels), labels.rests_on
    claims = marker.claims_of(report.sentences())
    if not claims:
        return ""
    total = len(claims)
    verified = sum(claim.status == "verified" for claim in claims)
    alone = [claim for claim in claims if claim.status == "unverified" and len(marker.origins(claim)) == 1]
    sound = [claim for claim in alone if claim.basis in ("primary", "trusted")]
    leaders = Counter(marker.origins(claim)[0] for claim in sound).most_common(_NAMED_ORIGINS)
    if 2 * verified > total:
        return phrases.verified.format(count=verified, total=total)
    if leaders and 2 * leaders[0][1] > total:
        return phrases.one_origin.format(name=leaders[0][0], count=leaders[0][1], total=total)
    if 2 * len(sound) > total:
        names = labels.reasons.separator.join(name for name, _ in leaders)
        return phrases.primary.format(count=len(sound), total=total, names=names)
    if 2 * (len(alone) - len(sound)) > total:
        return phrases.single.format(count=len(alone) - len(sound), total=total)
    return phrases.mixed.format(verified=verified, primary=len(sound), others=total - verified - len(sound))


def tried(report: Report, labels: Labels) -> list[str]:
    searches = [labels.searched.format(query=labels.quoted.format(text=query)) for query in report.queries]
    pages = [
        labels.page_read.format(title=labels.quoted.format(text=source_title(s)), publisher=source_name(s))
        for s in report.sources
    ]
    return unique(searches + (pages or [labels.no_page_read]))


def gaps(report: Report, labels: Labels) -> tuple[str, list[str]]:
    """The words that they all open with, if there are several, and the rest of each."""
    texts, opening = unique(report.gaps), labels.gap_unanswered.partition("{question}")[0]
    if len(texts) < 2 or not all(text.startswith(opening) for text in texts):
        return "", texts
    return opening.strip(), [text.removeprefix(opening) for text in texts]


def method(report: Report, labels: Labels) -> list[str]:
    usage, model = report.usage, labels.none if report.model == "none" else report.model
    run = [
        labels.method_date.format(date=report.date) if report.date else "",
        labels.method_model.format(model=model) if model else "",
        labels.method_judge.format(judge=report.judge) if report.judge else "",
        labels.method_usage.format(
            searches=usage.searches,
            pages=usage.pages,
            calls=usage.llm_calls,
            tokens=f"{usage.prompt_tokens + usage.completion_tokens:,}",
            seconds=f"{usage.seconds:,.0f}",
            cost=labels.unknown if usage.cost_usd is None else dollars(usage.cost_usd),
        ),
    ]
    return [
        labels.method_rule.format(min_sources=report.min_sources),
        run_on(run, labels),
        *_sums(report, labels),
    ]


def _sums(report: Report, labels: Labels) -> list[str]:
    """Each sentence with a figure that code has worked out, and the formulas."""
    sums = []
    for sentence in report.sentences():
        if sentence.kind == "analysis" and sentence.calculations:
            formulas = labels.semicolon.join(sentence.calculations)
            formulas = formulas.replace("**", "^").replace("*", "×").replace("/", "÷")
            quoted = labels.quoted.format(text=sentence.text)
            sums.append(run_on([quoted, labels.calculated.format(formulas=formulas)], labels))
    return unique(sums)


def notices(report: Report, labels: Labels) -> list[str]:
    """One entry for each kind of notice; a repeated notice is counted, never dropped."""
    by_code: dict[str, list[str]] = {}
    for notice in report.notices:
        text = _FILE_ADDRESS.sub(lambda match: shown_address(match[0]), notice.text)
        by_code.setdefault(notice.code, []).append(one_line(text))
    phrases = {code: labels.notice.get(code, "{detail}") for code in by_code}
    entries = [
        phrases[code].format(detail=_detail(texts), names=_names(texts, labels), count=len(texts))
        for code, texts in by_code.items()
    ]
    is_abridged = any(
        "{names}" in phrases[code] or len(set(texts)) > _NOTICES_OF_A_KIND for code, texts in by_code.items()
    )
    return [*entries, labels.notices_in_full] if is_abridged else entries


def _detail(texts: Sequence[str]) -> str:
    counted = [text if count == 1 else f"{text} (×{count})" for text, count in Counter(texts).items()]
    if len(counted) > _NOTICES_OF_A_KIND:
        counted[_NOTICES_OF_A_KIND:] = [f"(+{len(counted) - _NOTICES_OF_A_KIND})"]
    ended = [text if text.endswith((".", "。")) else f"{text};" for text in counted[:-1]]
    return " ".join([*ended, counted[-1]])


def _names(texts: Sequence[str], labels: Labels) -> str:
    """In brackets, or nothing, so that a phrase reads well either way."""
    names = unique(name.strip("`") for text in texts for name in _NAME_IN_NOTICE.findall(text))
    return labels.aside.format(text=labels.reasons.separator.join(names)) if names else ""


def dollars(amount: float) -> str:
    return f"US${amount:.4f}" if 0 < amount < 0.01 else f"US${amount:,.2f}"
