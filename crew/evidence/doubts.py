"""What code holds against a model's word that a page supports a claim. Meaning is otherwise the model's."""

from crew.dossier import Source
from crew.text.figures import missing_figure
from crew.text.impossible import PageFigures
from crew.text.links import missing_address
from crew.text.names import missing_name
from crew.text.negation import polarity_differs
from crew.text.words import language_of, wording


class Refusals:
    """The only grounds on which a page's support is refused outright."""

    def __init__(self, source: Source) -> None:
        self._text = "\n".join([source.title, source.publisher, source.text])
        self._figures = PageFigures(self._text, source.published)

    def of(self, claim: str) -> str | None:
        """A figure, date or address of the claim that cannot have come from the page."""
        return missing_address(claim, self._text) or self._figures.impossible(claim)


def doubt(claim: str, quote: str, source: Source) -> str | None:
    """Why a ruling gets a second look: its quote lacks a figure or a name, or differs in a denial."""
    context = f"{source.title}\n{source.publisher}\n{quote}"
    if figure := missing_figure(claim, f"{context}\n{source.published or ''}"):
        return figure
    if language_of(claim) != language_of(quote):
        return None
    capitalised = " ".join(word for word in claim.split() if word[0].isupper())
    if not wording(capitalised) <= wording(context):  # even a first word may be a name
        return capitalised
    return missing_name(claim, context) or ("a denial" if polarity_differs(claim, quote) else None)
