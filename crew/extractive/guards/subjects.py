"""Whose figure is it? A passage may hold a claim's subject and its number and not connect the two,
or leave out a subject that the page around it has named.
"""

import re
from collections.abc import Callable, Iterator
from functools import partial

from crew.dossier import Source
from crew.extractive.words import chinese, pattern
from crew.text.clauses import clause_spans, split_clauses
from crew.text.dates import take_dates
from crew.text.figures import Figures, figures, has_figure
from crew.text.names import missing_name, opening_name
from crew.text.numbers import Quantity
from crew.text.sentences import split_sentences
from crew.text.words import HAN, language_of, terms, wording

_IN_TURN = pattern("respectively")
_LIST_JOINT = re.compile(r",? and |, |[、和与及]")
_PRONOUN = pattern("pronoun")
_SETS_APART = pattern("sets_apart")
_HAN_NAME = re.compile(f"[{HAN}]{{2,8}}")
_HAN_FUNCTION = re.compile(chinese("function_character"))
_SUBJECT_TERMS = 2
_JOINTS = ("and", "versus", "against", "compared", "、")
_SMALL = 32
_SAME_ORDER = 100  # bare numbers further apart than this count different things

States = Callable[[Figures], bool]


_MOST_NAMES = 2
_HEADING = 40  # characters
_LOOK_BACK = 3000


def misplaced_figure(claim: str, passage: str) -> str | None:
    """A figure of the claim that the passage states only of something else."""
    sentences = split_sentences(passage)
    for part, text, states, rivals in _claimed_figures(claim):
        stating = [sentence for sentence in sentences if states(figures(sentence))]
        if stating and claim.startswith(part) and all(has_other_subject(part, each) for each in stating):
            return text
        if stating and all(_is_set_apart(part, each, states) for each in stating):
            return text
        if stating and rivals(figures(passage)) and _fits_another_figure(part, sentences, states, rivals):
            return text
    return None


def missing_subject(claim: str, evidence: str) -> str | None:
    """Chinese has no capitals to find names by, so the opening of a one-clause claim is taken for one."""
    claim = _undated(claim)
    if language_of(claim) != "zh" or len(split_clauses(claim, _JOINTS)) > 1:
        return None
    opening = _han_opening(claim.removeprefix("该"), evidence)
    return opening if opening and opening not in evidence else None


def _claimed_figures(claim: str) -> Iterator[tuple[str, str, States, States]]:
    """For each figure: its part of the claim, its text, and tests for it and for another of its kind."""
    parts = _stretches(_paired(claim), lambda stated: bool(_significant(stated)))
    for part in parts:
        for amount in _significant(claimed := figures(part)):
            states = partial(Figures.has_amount, amount=amount)
            yield part, amount.text, states, partial(_other_amount, claimed, amount)
    # Beside an amount, a date only says which amount is meant.
    if not figures(claim).amounts and len(split_clauses(_undated(claim), _JOINTS)) == 1:
        for date in (claimed := figures(claim)).dates:
            yield claim, date.text, partial(Figures.has_date, date=date), partial(_other_date, claimed)


def _significant(stated: Figures) -> list[Quantity]:
    """Without small bare numbers, which are mostly labels: Line 7, a 5–4 win."""
    return [amount for amount in stated.amounts if amount.unit or amount.value >= _SMALL]


def _other_amount(claimed: Figures, amount: Quantity, given: Figures) -> bool:
    return any(
        other.unit == amount.unit
        and (amount.unit or amount.value / _SAME_ORDER < other.value < amount.value * _SAME_ORDER)
        and not any(other.implies(own) for own in claimed.amounts)
        for other in given.amounts
    )


def _other_date(claimed: Figures, given: Figures) -> bool:
    return any(all(other.clashes(own) for own in claimed.dates) for other in given.dates)


def _fits_another_figure(claim: str, sentences: list[str], states: States, rivals: States) -> bool:
    """Whether the claim's words go with another figure, wherever the passage gives the claim's own."""
    stretches = [
        stretch
        for sentence in sentences
        for stretch in _stretches(_paired(sentence), lambda stated: states(stated) or rivals(stated))
    ]
    own = [n for n, stretch in enumerate(stretches) if states(figures(stretch))]
    others = [n for n in range(len(stretches)) if n not in own]
    for n in own:
        if not any(_fits_better(claim, stretches[m], stretches[n], is_later=m > n) for m in others):
            return False
    return bool(own)


def _fits_better(claim: str, rival: str, own: str, is_later: bool) -> bool:
    """A later stretch may leave out what an earlier one said ("… and Estmark 200"), but not the reverse."""
    wanted, theirs, ours = _labels(claim), _labels(rival), _labels(own)
    only_theirs, only_ours = wanted & theirs - ours, wanted & ours - theirs
    if is_later and any(only_theirs & subject and not only_ours & subject for subject in _subjects(claim)):
        return True
    if not only_theirs or not ours - wanted - theirs:
        return False
    if _has_year(only_theirs) and _has_year(ours) and not _has_year(ours & wanted):
        return True
    if is_later:
        return len(only_theirs) > len(theirs - ours - wanted)
    return not only_ours and not _PRONOUN.search(own)


def _stretches(sentence: str, is_wanted: States) -> list[str]:
    """The sentence cut into one stretch for each figure, with the words that lead up to it."""
    found, start = [], 0
    for _, end in clause_spans(sentence, _JOINTS):
        if is_wanted(figures(sentence[start:end])):
            found.append(sentence[start:end])
            start = end
    if found:
        found[-1] += sentence[start:]
    return found


def _paired(sentence: str) -> str:
    """Rewrites "A and B are 1 and 2 respectively" as "A 1; B 2"."""
    first = re.search(r"[$€£¥]?\d", sentence)
    if not first or not _IN_TURN.search(sentence):
        return sentence
    subjects, values = (
        _LIST_JOINT.split(half) for half in (sentence[: first.start()], sentence[first.start() :])
    )
    if len(subjects) != len(values):
        return sentence
    joint = "" if language_of(sentence) == "zh" else " "
    pieces = [subject.split() if joint else list(subject) for subject in subjects]
    subjects[-1] = joint.join(pieces[-1][: len(pieces[0])])  # what follows the last subject is said of all
    unit = re.sub(r"^[\d.,]+", "", values[-1])
    values = [value + unit if value[-1:].isdigit() else value for value in values]
    return "; ".join(f"{subject} {value}" for subject, value in zip(subjects, values, strict=True))


def has_other_subject(claim: str, sentence: str) -> bool:
    """Whether the sentence lacks the claim's subject and opens with one of its own."""
    if language_of(claim) == "en":
        ours, theirs = opening_name(claim), opening_name(sentence, sure=True)
        if not ours or not theirs or _PRONOUN.search(sentence):
            return False
        return bool(missing_name(ours, sentence) and wording(theirs).isdisjoint(wording(claim)))
    claim, sentence = _undated(claim), _undated(sentence)
    return bool(_han_opening(claim, sentence) and _han_opening(sentence, claim))


def _is_set_apart(claim: str, sentence: str, states: States) -> bool:
    """Whether the claim's subject is named only to be set apart: "Varn pays 900 euros, unlike Osk"."""
    subject = opening_name(claim) if language_of(claim) == "en" else _undated(claim)[:2]
    apart = [c for c in split_clauses(sentence, _JOINTS) if _SETS_APART.search(c) and not states(figures(c))]
    rest = " ".join(clause for clause in split_clauses(sentence, _JOINTS) if clause not in apart)
    named = wording(subject or "")
    return (
        bool(named)
        and named.isdisjoint(wording(rest))
        and any(named <= wording(clause) and not sentence.startswith(clause) for clause in apart)
    )


def _han_opening(text: str, other: str) -> str | None:
    """What a Chinese text says before its first word in common with another, if that could be a name."""
    shared = next((n for n in range(len(text) - 1) if text[n : n + 2] in other), 0)
    opening = text[:shared].rstrip("于在的对把从是为")
    is_name = (
        _HAN_NAME.fullmatch(opening) and not _PRONOUN.search(opening) and not _HAN_FUNCTION.search(opening)
    )
    return opening if is_name else None


def _undated(text: str) -> str:
    return take_dates(text)[1].replace(" ; ", "").lstrip("在于，, ")


def _subjects(claim: str) -> tuple[set[str], set[str]]:
    """Two guesses at a claim's subject: the name that it opens with, and its first terms."""
    return set(terms(opening_name(claim) or "")), set(terms(take_dates(claim)[1])[:_SUBJECT_TERMS])


def _labels(text: str) -> set[str]:
    """What tells one figure from another: words, years and small numbers."""
    stated = figures(text)
    small = (f"#{amount.value}" for amount in stated.amounts if amount not in _significant(stated))
    return {*wording(text), *small, *(str(date.year) for date in stated.dates if date.year)}


def _has_year(labels: set[str]) -> bool:
    return any(label.isdigit() for label in labels)


def implied_title(claim: str, quote: str, source: Source) -> str:
    """The page's title, after those of the claim's names that the page gives and the quote takes as read."""
    title = source.title
    if language_of(claim) != language_of(quote) or _has_own_subject(quote, claim, source):
        return title
    for _ in range(_MOST_NAMES):
        context = f"{title}\n{quote}"
        name = missing_name(claim, context) or missing_subject(claim, context)
        if not name or not _is_implied(name, claim, quote, source):
            break
        title = f"{name}: {title}" if title else name
    return title


def _is_implied(name: str, claim: str, quote: str, source: Source) -> bool:
    if not has_figure(claim):
        return _mentions(f"{source.publisher}\n{source.text}", name)
    # A figure belongs to the subject named last: a page may go through one region after another.
    start = source.text.index(quote)
    for sentence in reversed(split_sentences(source.text[max(0, start - _LOOK_BACK) : start])):
        if _has_own_subject(sentence, claim, source):
            return False
        if _mentions(sentence, name):
            return True
        if len(sentence) <= _HEADING and sentence[-1].isalpha() and _is_another(sentence, claim, source):
            return False
        if language_of(sentence) == "zh":
            break  # without capitals, another subject could pass unseen
    return _mentions(source.publisher, name)


def _mentions(text: str, name: str) -> bool:
    return name in text if language_of(name) == "zh" else not missing_name(name, text)


def _has_own_subject(sentence: str, claim: str, source: Source) -> bool:
    name = opening_name(sentence, sure=True) if language_of(sentence) == "en" else None
    return bool(name and not name.isupper() and _is_another(name, claim, source))


def _is_another(name: str, claim: str, source: Source) -> bool:
    """Whether it could name a subject other than the claim's. What the page also writes small is no name."""
    if not wording(name).isdisjoint(wording(claim)):
        return False
    ordinary = wording(" ".join(word for word in source.text.split() if word.isascii() and word.islower()))
    return not wording(name) <= ordinary
