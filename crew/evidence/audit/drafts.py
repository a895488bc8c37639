"""What code can tell of a written sentence: whether the claims that it cites could carry it."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from crew.dossier import Claim, Draft, Sentence
from crew.evidence.audit import prose
from crew.evidence.audit.arithmetic import Calculation, calculate, without_results, year_spans
from crew.evidence.verdicts import weakest
from crew.text.languages import base_language, is_translation, written_in
from crew.text.links import has_link, missing_address
from crew.text.words import language_of, length_in_words, words

_HEADING_WORDS = 16
_ID = r"\^?[CSO]?\d{1,3}"
_MARKS = re.compile(
    rf"\s*(?:[\[【]{_ID}(?:\s*[,;，、–-]\s*{_ID})*[\]】]"
    r"|[(（](?:claims? )?C\d+(?:\s*(?:[,;，、]|and)\s*C\d+)*[)）]"
    r"|[\[(（【](?:(?:un)?verified|disputed|analysis|single[ -]source"
    r"|已核实|未核实|未经核实|已验证|未验证|有争议|单一来源|分析)(?:[:：][^\])）】]*)?[\])）】])",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Heading:
    """A section's title, or the label of a table's row or column."""

    text: str
    claims: tuple[str, ...]


@dataclass(frozen=True)
class Rejected:
    draft: Draft
    reason: str
    if_cleared: Sentence | None = None
    """Where the reason is only a doubt from matching words: the sentence, should a capable model clear it."""


def audit(
    draft: Draft,
    claims: Mapping[str, Claim],
    topic: str,
    credits: Mapping[str, str] | None = None,
    language: str = "en",
    dates: Mapping[str, Sequence[str]] | None = None,
) -> Sentence | Rejected:
    """The draft as a sentence with its status, or the reason why it cannot stand.

    `credits` name the sources of each claim, and `dates` are their pages', so that a sentence may say who
    stated it and when. `language` is the report's. A translation's sense is left to the judge.
    """
    ids = list(dict.fromkeys(draft.claims))
    if not ids:
        return Rejected(draft, "it cites no claim")
    if unknown := [claim_id for claim_id in ids if claim_id not in claims]:
        return Rejected(draft, f"there is no claim {unknown[0]}")
    cited = [claims[claim_id] for claim_id in ids]
    if len(cited) == 1 and draft.kind == "finding" and draft.text == _attributed(cited[0]):
        return as_finding(cited[0])
    text, is_analysis = _unmarked(draft.text), draft.kind == "analysis"
    known = "\n".join([topic, *((credits or {}).get(claim_id, "") for claim_id in ids)])
    stated = _stated_figures(cited, topic)
    sums = calculate(draft.formulas if is_analysis else (), stated)
    if sum(claim.status == "disputed" for claim in cited) > 1 and any(done.is_blend for done in sums):
        return Rejected(draft, "it averages figures that are in dispute")
    spans = "".join(f"\n{span} years" for span in year_spans(stated) if is_analysis)
    published = "".join(f"\n{date}" for claim_id in ids for date in (dates or {}).get(claim_id, ()))
    if figure := prose.unstated_figure(
        without_results(prose.in_digits(text), sums), stated + spans + published
    ):
        return Rejected(draft, f"its claims do not state {figure}{_unworked(sums) if is_analysis else ''}")
    grounds = f"{known}\n{_grounds(cited)}"
    if not words(text):
        return Rejected(draft, "it is empty")
    if has_link(text) or missing_address(text, grounds):
        return Rejected(draft, "it contains a URL")
    status = weakest(cited)
    if is_analysis and status == "verified":
        status = "unverified"
    formulas = [done.formula for done in sums]
    sentence = Sentence(text=text, kind=draft.kind, status=status, claims=ids, calculations=formulas)
    if name := _new_name(text, grounds, cited, language):
        return Rejected(draft, f"its claims do not name {name}", sentence)
    if not is_analysis and (reason := _misreading(text, draft.place, cited, known, language)):
        return Rejected(draft, reason, sentence)
    return sentence


def as_finding(claim: Claim) -> Sentence:
    """A claim in its own words, which is what replaces a sentence that fails the audit."""
    return Sentence(text=_attributed(claim), status=claim.status, claims=[claim.id])


def heading_is_safe(
    text: str, topic: str, claims: Iterable[Claim] | Mapping[str, Claim], language: str = "en"
) -> bool:
    """Whether a heading or table label is short and brings no link, figure or name of its own."""
    claims = list(claims.values() if isinstance(claims, Mapping) else claims)
    known = f"{topic}\n{_grounds(claims)}"
    if not words(text) or length_in_words(text) > max(_HEADING_WORDS, length_in_words(topic)):
        return False
    if has_link(text) or _MARKS.search(text) or missing_address(text, known):
        return False
    if prose.unstated_figure(text, known):
        return False
    is_title_case = all(word[0].isupper() for word in text.split() if len(word) > 4)
    if is_title_case:  # its capitals mean nothing
        text = " ".join(word.lower() if word.istitle() else word for word in text.split())
    alike = [claim for claim in claims if not is_translation(text, [claim.text], language)]
    return not _new_name(text, known, alike or claims, language)


def _stated_figures(cited: list[Claim], topic: str) -> str:
    """A figure found only in one quote of a verified claim has a single source, so it is left out."""
    bare = [
        claim.model_copy(update={"evidence": []}) if claim.status == "verified" else claim for claim in cited
    ]
    return prose.in_digits(f"{_grounds(bare)}\n{_numbered_names(topic)}")


def _unworked(sums: Sequence[Calculation]) -> str:
    """What the Writer needs to know to mend a figure."""
    results = "; ".join(f"{done.formula} is {done.result:.6g}" for done in sums)
    return f", and {results}" if sums else ", and no formula on their figures gives it"


def _new_name(text: str, grounds: str, cited: Sequence[Claim], language: str) -> str | None:
    """A name of the text's own, as far as spelling can tell: Germany is Allemagne, and 德国."""
    if language == "de" or not (name := prose.unstated_name(text, grounds)):  # German capitalises every noun
        return None
    originals = [claim.text for claim in cited]
    if not is_translation(text, originals, language):
        return name
    spelling = language_of(name)  # Chinese text leaves a Latin name as it is
    is_kept = base_language(language) in ("en", "zh") and all(
        written_in(o) in (spelling, language_of(text)) for o in originals
    )
    return name if is_kept else None


def _misreading(text: str, place: str, cited: list[Claim], known: str, language: str) -> str | None:
    """How a finding departs from what its claims say. A cell is read with its row and column."""
    said = f"{place} {text}"
    for claim in cited:
        if claim.kind == "opinion" and not prose.is_attributed(said, _holder(claim)):
            return f"it states an opinion of {_holder(claim)} as a fact"
    if is_translation(said, (claim.text for claim in cited), language):
        return None
    grounds = _grounds(cited)
    if prose.is_unrelated(said, grounds):
        return "it has nothing in common with its claims"
    if prose.says_far_more(said, f"{known}\n{grounds}"):
        return "it says more than its claims do"
    if prose.reverses(text, grounds):
        return "it is a negation of its claims"
    return None


def _grounds(claims: Iterable[Claim]) -> str:
    return "\n".join(
        part
        for claim in claims
        for part in (claim.text, claim.attributed_to, claim.as_of, *(item.quote for item in claim.support))
        if part
    )


def _numbered_names(topic: str) -> str:
    """The 3.11 of Python 3.11 in a topic names its subject; any other number there is no evidence."""
    return "\n".join(re.findall(r"\b[A-Z][A-Za-z]*[ -]?\d{1,3}(?:\.\d+)*\b(?![,%])", topic))


def _unmarked(text: str) -> str:
    """Citations and status marks are for code to write."""
    while _MARKS.search(text):
        text = _MARKS.sub("", text)
    return " ".join(text.split())


def _holder(claim: Claim) -> str:
    return claim.attributed_to or ("某来源" if language_of(claim.text) == "zh" else "one source")


def _attributed(claim: Claim) -> str:
    text, holder = _unmarked(claim.text), _holder(claim)
    if claim.kind == "fact" or holder.casefold() in text.casefold():
        return text
    return f"{holder}认为：{text}" if language_of(text) == "zh" else f"According to {holder}: {text}"
