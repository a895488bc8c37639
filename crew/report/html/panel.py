"""The evidence panel: a card for each claim, with the reason for its status and the quotes for and against.

Any page can have it. It needs `render_panel()` in its body, `assets("base.css", "panel.css")` as a style
and `assets("panel.js")` as a script after the panel. An element with `data-cards="KEY KEY"` then opens it.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from markupsafe import Markup

from crew.dossier import Claim, Evidence, Report, Source
from crew.report.html.templates import templates
from crew.report.verdicts import Outcome, outcomes
from crew.settings.labels import Labels


@dataclass(frozen=True)
class CardQuote:
    text: str
    stance: str
    source: Source
    number: int | None
    """None for a source that is not among the references."""
    remark: str
    """Why the source is not an origin of its own."""


@dataclass(frozen=True)
class Card:
    key: int
    """What the page knows the claim by. An id from report.json could hold anything."""
    claim: Claim
    outcome: Outcome
    standing: str
    quotes: list[CardQuote]


class Cards:
    def __init__(self, report: Report, labels: Labels, numbers: Mapping[str, int]) -> None:
        """`numbers` has, by source id, the number N of each source that the page lists at `#source-N`."""
        self.numbers, self._labels = numbers, labels
        self._sources = {source.id: source for source in report.sources}
        self._origins = {origin.id: origin for origin in report.origins}
        self._outcomes = outcomes(report)
        self.by_id = {claim.id: self._card(key, claim) for key, claim in enumerate(report.claims, 1)}

    def keys(self, claim_ids: Iterable[str], number: int | None = None) -> str:
        """The value of `data-cards` for these claims. Those that quote the source `number` come first."""
        cards = [self.by_id[claim_id] for claim_id in claim_ids]
        if number:
            cards.sort(key=lambda card: all(quote.number != number for quote in card.quotes))
        return " ".join(str(card.key) for card in cards)

    def _card(self, key: int, claim: Claim) -> Card:
        labels, outcome = self._labels, self._outcomes[claim.id]
        standing = [getattr(labels.verdict, outcome)]
        if claim.kind == "opinion":
            standing.append(labels.html.opinion)
        elif outcome in ("verified", "unverified", "disputed"):
            standing.append(getattr(labels.confidence, claim.confidence))
        if outcome == "unverified" and claim.basis in ("primary", "trusted"):
            standing.append(getattr(labels.html, claim.basis))
        quotes = [self._quote(item) for item in claim.evidence if item.source in self._sources]
        return Card(key, claim, outcome, labels.comma.join(standing), quotes)

    def _quote(self, item: Evidence) -> CardQuote:
        source, origin, remark = self._sources[item.source], self._origins.get(item.origin), ""
        if origin and source.id not in origin.sources:
            remark = self._labels.relays.format(name=origin.name)
        elif origin and len(origin.sources) > 1 and source.publisher != origin.name:
            remark = self._labels.one_origin.format(name=origin.name)
        return CardQuote(item.quote, item.stance, source, self.numbers.get(source.id), remark)


def render_panel(cards: Cards, labels: Labels, more: Markup | None = None) -> Markup:
    """`more` holds further cards, each an `article.card` with a `data-key` and an `hgroup`."""
    return Markup(templates().get_template("panel.html").render(cards=cards, labels=labels, more=more))
