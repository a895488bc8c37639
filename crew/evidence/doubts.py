"""What code holds against a model's word that a page supports a claim. Meaning is otherwise the model's."""

from collections import Counter

from crew.dossier import Source
from crew.text.dates import take_dates
from crew.text.figures import figures, missing_figure
from crew.text.impossible import PageFigures
from crew.text.links import missing_address
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import language_of, wording

_OFTEN = 3  # mentions


class Refusals:
    """The only grounds on which a page's support is refused outright."""

    def __init__(self, source: Source) -> None:
        self._text = "\n".join([source.title, source.publisher, source.text])
        self._figures = PageFigures(self._text, source.published)

    def of(self, claim: str) -> str | None:
        """A figure, date or address of the claim that cannot have come from the page."""
        return missing_address(claim, self._text) or self._figures.impossible(claim)


class Doubts:
    """Why a ruling gets a second look: its quote lacks a figure or a name, or differs in a denial.

    A page does not repeat its subject and its day in every sentence. So a quote may lack a name
    that the page keeps coming back to, or a date that it gives elsewhere, unless it has another in its place.
    """

    def __init__(self, source: Source) -> None:
        self._heading, self._published = f"{source.title}\n{source.publisher}", source.published or ""
        self._dates = "; ".join(date.text for date in figures(source.text).dates)
        names = Counter(term for word in _capitalised(source.text) for term in wording(word))
        plain = wording(" ".join(word for word in source.text.split() if word.islower()))
        self._subjects = {term for term, count in names.items() if count >= _OFTEN} - plain
        self._names = names.keys() - plain

    def of(self, claim: str, quote: str) -> str | None:
        context = f"{self._heading}\n{quote}"
        has_other_date = not all(map(figures(claim).has_date, figures(quote).dates))
        dates = self._published if has_other_date else f"{self._published}; {self._dates}"
        if figure := missing_figure(claim, f"{context}\n{dates}"):
            return figure
        if language_of(claim) != language_of(quote):
            return None
        names = _capitalised(take_dates(claim)[1])  # even a first word may be a name
        if wording(quote) & self._names <= wording(f"{claim}\n{self._heading}"):
            context += "\n" + " ".join(name for name in names if wording(name) <= self._subjects)
        if missing := [name for name in names if not wording(name) <= wording(context)]:
            return " ".join(missing)
        return missing_name(claim, context) or ("a denial" if polarity_differs(claim, quote) else None)


def _capitalised(text: str) -> list[str]:
    return [word for word in text.split() if word[0].isupper()]
